"""Agent CLIs and commands, against stand-ins."""

import os
import signal
import subprocess
import tomllib
from pathlib import Path

import pytest

import sdp
from sdp.routes.errors import RouteError
from tests.routes.fakes import until, write_options
from tests.support import command

CLAUDE = """
assert os.environ["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
usage = dict(input_tokens=5, cache_read_input_tokens=600, output_tokens=70)
print(json.dumps(dict(dict(subtype="success", is_error=False, result=reply, usage=usage), {})))
"""
CODEX = "open(args[args.index('-o') + 1], 'w').write(reply); print('working', file=sys.stderr)"
GEMINI = """
open(sys.argv[0] + ".policy", "w").write(open(args[args.index("--policy") + 1]).read())
print("Loaded cached credentials.")
print(json.dumps(dict(response=reply), indent=2))
"""
# The child holds a lock for as long as it lives.
HANGS = """
child = "import fcntl, sys, time; f = open(sys.argv[1], 'w'); fcntl.flock(f, 2); print(1, file=f, flush=True)"
subprocess.Popen([sys.executable, "-c", child + "; time.sleep(60)", sys.argv[0] + ".alive"])
print("SDP-REPLY: half a rep", flush=True)
time.sleep(60)
"""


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
            "exec --skip-git-repo-check --ephemeral --ignore-user-config --sandbox read-only --color never"
            " -c features.shell_tool=false -c web_search=disabled -m m:1 -o FILE -",
        ),
        ("gemini", GEMINI, "--skip-trust -e none --policy FILE -o json -m m:1"),
        ("llm", "print(reply)", "prompt -m m:1 --no-log --hide-reasoning"),
        ("ollama", "print(reply)", "run m:1 --nowordwrap --hidethinking"),
    ],
)
def test_an_agent_runs_once_in_an_empty_folder_with_its_tools_off(desk, programs, name, code, arguments):
    programs.add(name, code)
    handoff = desk.text
    assert review(desk, f"cli:{name}/m:1")["verdict"] == "revise"
    [call] = programs.calls(name)
    assert ["FILE" if os.path.isabs(word) else word for word in call["args"]] == arguments.split(" ")
    assert (call["prompt"], call["beside"]) == (handoff, [])
    assert not os.path.exists(call["cwd"])


def test_gemini_is_denied_every_tool(desk, programs):
    programs.add("gemini", GEMINI)
    review(desk, "cli:gemini")
    policy = tomllib.loads((programs.folder / "gemini.policy").read_text("utf-8"))
    assert policy == {"rule": [{"toolName": "*", "decision": "deny", "priority": 999}]}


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
