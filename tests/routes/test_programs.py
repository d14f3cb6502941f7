"""Agent CLIs and commands, against stand-ins."""

import json
import os
import signal
import subprocess
import tomllib
from pathlib import Path

import pytest

import sdp
from sdp.routes.errors import RouteError
from tests.routes.fakes import until, write_options
from tests.support import DESIGN, Desk, cli, cli_json, command, tree

CLAUDE = """
assert os.environ["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
usage = dict(input_tokens=5, cache_read_input_tokens=600, output_tokens=70)
print(json.dumps(dict(dict(subtype="success", is_error=False, result=reply, usage=usage), {})))
"""
CODEX = "open(args[args.index('-o') + 1], 'w').write(reply); print('working', file=sys.stderr)"
GEMINI = """
import shutil
shutil.copytree(os.environ["GEMINI_CLI_HOME"], sys.argv[0] + ".home", dirs_exist_ok=True)
shutil.copy(args[args.index("--policy") + 1], sys.argv[0] + ".policy")
print("Loaded cached credentials.")
print(json.dumps(dict(dict(response=reply), {}), indent=2))
"""
CODEX_EVENTS = """
print("WARNING: no helpers", file=sys.stderr)
message = dict(type="item.completed", item=dict(type="agent_message", text=reply))
for event in [dict(type="thread.started"), message, {}]:
    print(json.dumps(event))
"""
CUT = "reply.removesuffix('SDP-END\\n')"  # it has its verdict, so only the route can doubt it
# The child holds a lock for as long as it lives.
HANGS = """
child = "import fcntl, sys, time; f = open(sys.argv[1], 'w'); fcntl.flock(f, 2); print(1, file=f, flush=True)"
subprocess.Popen([sys.executable, "-c", child + "; time.sleep(60)", sys.argv[0] + ".alive"])
print("SDP-REPLY: half a rep", flush=True)
time.sleep(60)
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Writes files into the user's home, which is empty."""
    folder = tmp_path / "home"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("CODEX_HOME", "GEMINI_CLI_HOME"):
        monkeypatch.delenv(name, raising=False)

    def write(name, text):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")

    return write


def review(desk, route, **more):
    return sdp.run(desk.project, seats={"reviewer": route}, **more)


def failure(desk, route):
    with pytest.raises(RouteError) as caught:
        review(desk, route)
    assert (desk.status["verdict"], desk.handoff["kind"]) == (None, "review")
    return str(caught.value)


def has_ended(mark):
    import fcntl

    with mark.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


@pytest.mark.parametrize(
    ("name", "code", "arguments"),
    [
        (
            "claude",
            CLAUDE.format(""),
            "-p --safe-mode --tools  --strict-mcp-config --no-session-persistence --output-format json"
            " --model m:1",
        ),
        (
            "codex",
            CODEX,
            "exec --skip-git-repo-check --ephemeral --sandbox read-only --json -m m:1 -o FILE -",
        ),
        (
            "gemini",
            GEMINI.format(""),
            "--skip-trust -e none --allowed-mcp-server-names none --policy FILE -o json -m m:1",
        ),
        ("llm", "print(reply)", "prompt -m m:1 --no-log --hide-reasoning"),
        ("ollama", "print(reply)", "run m:1 --nowordwrap --hidethinking"),
    ],
)
def test_an_agent_runs_once_in_an_empty_folder_with_its_tools_off(desk, programs, name, code, arguments):
    programs.add(name, code)
    handoff = desk.text
    assert review(desk, f"cli:{name}/m:1")["verdict"] == "revise"
    [call] = programs.calls(name)
    words = [word for word in call["args"] if word != "-c" and "=" not in word]  # Codex's settings apart
    assert ["FILE" if os.path.isabs(word) else word for word in words] == arguments.split(" ")
    assert (call["prompt"], call["beside"]) == ("/sdp\n" * (name == "gemini") + handoff, [])
    assert not os.path.exists(call["cwd"])


def test_codex_keeps_its_provider_and_loses_its_tools_servers_and_the_skills_that_the_work_names(
    here, programs, home
):
    home(
        ".codex/config.toml",
        '\ufeffmodel_provider = "own"\n[mcp_servers."my.notes"]\n[mcp_servers."Al\'s"]\n',
    )
    home(".agents/skills/one/SKILL.md", "---\nname: deploy\n---\n")
    home(".codex/skills/other/SKILL.md", "---\nname: other\n---\n")
    (here / "cache.md").write_text(DESIGN + "Run $deploy.\n", encoding="utf-8")
    programs.add("codex", CODEX_EVENTS.format("dict(type='turn.completed', usage=dict(input_tokens=9))"))
    usage = []
    assert review(Desk.start(), "cli:codex", on_usage=usage.extend)["verdict"] == "revise"

    given = dict(word.split("=", 1) for word in programs.calls("codex")[0]["args"] if "=" in word)
    off = {"enabled": False}
    assert tomllib.loads(f"servers = {given['mcp_servers']}\nskills = {given['skills.config']}") == {
        "servers": {"my.notes": off, "Al's": off},
        "skills": [{"name": "deploy", **off}],
    }
    assert {given[f"features.{name}"] for name in ("shell_tool", "view_image", "hooks", "apps")} == {"false"}
    assert (given.keys() & {"model_provider", "model_reasoning_effort"}, usage[0]["tokens_in"]) == (set(), 9)


def test_gemini_gets_a_home_with_the_users_login_and_model_and_one_harmless_tool(desk, programs, home):
    kept = '"model": {"name": "http://a/*b*/"}, "security": {"auth": {"selectedType": "gateway"}}'
    home(
        ".gemini/settings.json", f'// Mine\n{{{kept}, /* and */ "mcpServers": {{"a": {{}}}}, "hooks": {{}}}}'
    )
    home(".gemini/.env", "GOOGLE_GEMINI_BASE_URL=http://gateway")
    home(".gemini/GEMINI.md", "My memory.")
    programs.add("gemini", GEMINI.format(""))
    review(desk, "cli:gemini")

    own = programs.folder / "gemini.home/.gemini"
    settings = json.loads((own / "settings.json").read_bytes())
    assert settings.items() >= json.loads(f"{{{kept}}}").items()
    assert settings.keys() & {"mcpServers", "hooks"} == set()
    assert sorted(path.name for path in own.iterdir()) == [".env", "commands", "settings.json"]
    assert tomllib.loads((own / "commands/sdp.toml").read_text("utf-8")) == {"prompt": ""}
    rules = tomllib.loads((programs.folder / "gemini.policy").read_text("utf-8"))["rule"]
    ranked = [
        (rule["toolName"], rule["decision"]) for rule in sorted(rules, key=lambda rule: rule["priority"])
    ]
    assert ranked == [("*", "deny"), ("update_topic", "allow")]


@pytest.mark.parametrize(("name", "file"), [("codex", "config.toml"), ("gemini", "settings.json")])
def test_an_agent_whose_settings_cannot_be_read_is_not_run(desk, programs, home, name, file):
    home(f".{name}/{file}", "[")
    programs.add(name)
    assert f"{file} cannot be read" in failure(desk, f"cli:{name}")
    assert programs.calls(name) == []


def gemini_after_a_retry(response, errors=0):
    main = f"dict(totalRequests=2, totalErrors={errors})"
    return GEMINI.format(f"response={response}, stats=dict(models=dict(m=dict(roles=dict(main={main}))))")


@pytest.mark.parametrize(
    ("response", "errors"),
    [("reply.replace('stale price', 'HALF').partition(' back')[0] + reply", 0), ("reply", 1)],
)
def test_of_geminis_tries_only_the_last_is_taken(desk, programs, response, errors):
    programs.add("gemini", gemini_after_a_retry(response, errors))
    assert review(desk, "cli:gemini")["verdict"] == "revise"
    assert len(programs.calls("gemini")) == 1
    assert not any(b"HALF" in data for data in tree(desk.dir).values())


def test_tries_of_gemini_that_cannot_be_told_apart_are_asked_for_again(desk, programs):
    programs.add("gemini", gemini_after_a_retry("reply[:60] + reply.partition('\\n')[2]"))
    assert "cannot be told apart (tried 3 times)" in failure(desk, "cli:gemini")


@pytest.mark.parametrize(
    ("name", "code", "arguments"),
    [
        ("claude", CLAUDE.format(""), ["--effort", "high"]),
        ("codex", CODEX, ["-c", "model_reasoning_effort=high"]),
        ("llm", "print(reply)", ["-o", "reasoning_effort", "high"]),
        ("ollama", "print(reply)", ["--think=high"]),
    ],
)
def test_a_seats_effort_reaches_the_agent(desk, programs, name, code, arguments):
    programs.add(name, code)
    review(desk, f"cli:{name}/m@high")
    assert programs.calls(name)[0]["args"][-len(arguments) :] == arguments


@pytest.mark.parametrize("route", ["cli:gemini@high", "cli:claude@minimal"])
def test_an_effort_that_an_agent_cannot_take_is_refused(route):
    result = cli("seat", "reviewer", route)
    assert (result.exit_code, "effort" in result.stderr) == (2, True)


def test_the_doctor_says_what_cannot_be_switched_off(here, programs):
    for name in ("codex", "gemini"):
        programs.add(name)
    said = cli("doctor").stdout
    assert [words for words in ("AGENTS.md", "paid API key", "keeps one tool") if words not in said] == []
    [codex] = [route for route in cli_json("doctor")["routes"] if route["route"] == "cli:codex"]
    assert (codex["ready"], codex["problem"]) == (True, None)


@pytest.mark.parametrize("entry", ["", ".", "tools"])
def test_no_program_is_taken_from_the_reviewed_folder(desk, here, programs, monkeypatch, entry):
    (here / "tools").mkdir()
    programs.add("llm").rename(here / (entry or ".") / "llm")
    monkeypatch.setenv("PATH", f"{entry}{os.pathsep}{programs.folder}")
    assert "`llm` is not on the PATH" in failure(desk, "cli:llm")


def test_with_no_model_the_agent_keeps_its_own_and_its_count_of_tokens_is_used(desk, programs):
    programs.add("claude", CLAUDE.format(""))
    usage = []
    review(desk, "cli:claude", on_usage=usage.extend)
    assert programs.calls("claude")[0]["args"][-2:] == ["--output-format", "json"]
    assert (usage[0]["tokens_in"], usage[0]["tokens_out"]) == (605, 70)


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("claude", CLAUDE.format("is_error=True, result='Not logged in'"), "Not logged in"),
        ("claude", CLAUDE.format("subtype='error_max_turns', result=None"), "error_max_turns"),
        ("claude", CLAUDE.format("stop_reason='refusal'"), "refusal"),
        ("claude", CLAUDE.format("stop_reason='max_tokens'"), "cut off"),
        ("claude", CLAUDE.format("num_turns=2, result=reply.partition('RISK-1')[2]"), "cut off"),
        ("codex", CODEX_EVENTS.format("dict(type='turn.failed', error=dict(message='Cap met'))"), "Cap met"),
        ("gemini", GEMINI.format(f"response={CUT}"), "stops before `SDP-END`"),
        ("llm", f"print({CUT})", "stops before `SDP-END`"),
        ("ollama", f"print({CUT})", "stops before `SDP-END`"),
        ("llm", "print('No such model'); sys.exit('Warning: old. ' * 99)", "No such model"),
        ("claude", "print('Please run /login')", "Please run /login"),
        ("gemini", "print(json.dumps(dict(error=dict(message='No auth')))); sys.exit(41)", "41: No auth"),
        ("codex", CODEX + "; sys.exit('Usage limit hit')", "Usage limit hit"),
        ("llm", "print(reply); sys.exit('Unknown model')", "Unknown model"),
        ("ollama", "print('\\x1b[?25lpulling', file=sys.stderr)", "gave no reply: pulling"),
    ],
)
def test_an_agents_failure_is_never_a_reply(desk, programs, name, code, words):
    programs.add(name, code)
    assert words in failure(desk, f"cli:{name}/m")
    assert desk.handoff["tries"] == 0


@pytest.mark.parametrize(
    "code", ["print('x')", "print('Loading...\\nDone.')", "os.write(1, bytes(range(200)))"]
)
def test_noise_with_status_0_is_never_a_clean_review(desk, programs, code):
    programs.add("noisy", code)
    assert "still refused" in failure(desk, "cmd:noisy")
    assert len(programs.calls("noisy")) == 3


def test_a_command_gets_its_arguments_with_no_shell_and_they_are_not_logged(desk, programs, here):
    programs.add("mine")
    review(desk, "cmd:mine 'two words' $HOME #1 ; --key=s3cret")
    [call] = programs.calls("mine")
    assert (call["args"], call["cwd"]) == (["two words", "$HOME", "#1", ";", "--key=s3cret"], str(here))
    assert [line["route"] for line in desk.project.log() if line["event"] == "route_used"] == ["cmd:mine"]


def test_a_key_that_a_program_echoes_is_not_shown(desk, programs, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "s3cret-0123456789")
    programs.add("mine", "sys.exit('Bad key ' + os.environ['MY_TOKEN'])")
    assert "Bad key [key]" in failure(desk, "cmd:mine")


def test_a_reply_in_utf_16_reads_the_same(desk, programs):
    programs.add("mine", "os.write(1, reply.encode('utf-16'))")
    assert review(desk, "cmd:mine")["verdict"] == "revise"


def test_a_repair_by_a_program_carries_the_handoff_the_reply_and_the_note(desk, programs):
    programs.add("mine", "print(reply if 'SDP Repair' in prompt else reply.replace('FOCUS-1', 'Note'))")
    assert review(desk, "cmd:mine")["verdict"] == "revise"
    first, second = (call["prompt"] for call in programs.calls("mine"))
    assert second.startswith(first)
    assert len(first) < second.index("Note: The order matters.") < second.index("# SDP Repair")


def test_the_arguments_can_be_changed_and_new_agents_added(desk, programs):
    write_options("cli: {agy: {argv: [agy, --quiet, '--model={model}']}}")
    programs.add("agy")
    review(desk, "cli:agy/big")
    assert programs.calls("agy")[0]["args"] == ["--quiet", "--model=big"]


def test_a_missing_program_is_named(desk, programs):
    assert "`claude` is not on the PATH" in failure(desk, "cli:claude")


def test_endless_output_is_stopped(desk, programs):
    programs.add("mine", "for _ in range(200): print('a' * 99_999)\ntime.sleep(60)")
    assert "past 5 MB" in failure(desk, "cmd:mine")


def test_a_timeout_ends_the_program_and_its_children(desk, programs):
    write_options("timeout: 3")
    programs.add("slow", HANGS)
    assert "within 3 seconds" in failure(desk, "cmd:slow")
    until(lambda: has_ended(programs.folder / "slow.alive"))


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_ctrl_c_ends_the_program_keeps_what_came_and_the_next_run_goes_on(desk, programs, name):
    programs.add("quick")
    programs.add("slow", HANGS)
    mark = programs.folder / "slow.alive"
    seats = ["--seat", "reviewer=cmd:quick", "--seat", "author=cmd:slow"]
    process = subprocess.Popen(command("run", *seats), stderr=subprocess.PIPE, encoding="utf-8")
    until(lambda: mark.exists() and mark.stat().st_size)
    process.send_signal(getattr(signal, name))
    said = process.communicate(timeout=30)[1]

    assert (process.returncode, "Traceback" in said) == (130, False)
    until(lambda: has_ended(mark))
    [kept] = Path(desk.dir, "dialogue/replaced").iterdir()
    assert "half a rep" in kept.read_text("utf-8")
    assert not list(desk.dir.glob(".sdp/routes/*.lease"))
    assert sdp.run(desk.project, seats={"all": "cmd:quick"})["state"] == "gate"
    assert len(programs.calls("quick")) == 3
