import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from sdp.cli.main import COMMANDS
from tests.support import (
    ANSWERS,
    BLOCK,
    DESIGN,
    DISPUTE,
    REBUT,
    REJECT_SUGGESTION,
    RESOLVED,
    REVIEW,
    Desk,
    blocks,
    cli,
    cli_json,
    command,
    on_terminal,
    tree,
)

needs_pty = pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
THREE = ["--risk", "Stale.", "--question", "One region?", "--focus", "The order."]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_help_has_an_example_of_its_command(name):
    assert re.search(rf"Examples?\b.*\bsdp {name}\b", cli(name, "--help").stdout, re.DOTALL)


def test_status_json_is_as_the_protocol_gives_it(desk):
    status = cli_json("status")
    assert {
        key: status[key] for key in ("project", "flow", "mode", "stage", "state", "verdict", "open_blocking")
    } == {
        "project": "cache",
        "flow": "review",
        "mode": "full",
        "stage": "review",
        "state": "waiting",
        "verdict": None,
        "open_blocking": 0,
    }
    (handoff,) = status["handoffs"]
    assert re.fullmatch(r"001-review-[0-9a-f]{4}", handoff["id"])
    assert handoff["reply_path"] == str(desk.dir / "dialogue/001-review.reply.md")
    assert (handoff["repair_path"], handoff["problems"]) == (None, [])
    assert (
        status["points"][0].items() >= {"id": "RISK-1", "kind": "risk", "state": "open", "flags": []}.items()
    )


def test_status_fits_one_screen_and_ends_with_the_next_step(desk):
    desk.drop(ANSWERS + blocks(1, 40) + "VERDICT: revise")
    lines = cli("status").stdout.splitlines()
    assert sum(max(1, -(-len(line) // 80)) for line in lines) <= 24
    assert lines[-1].endswith("workspace/cache/dialogue/002-rebut.reply.md, then run `sdp status`.")


def test_submit_and_validate_give_the_problems_and_exit_1(desk, here):
    (here / "reply.md").write_text(desk.wrap(ANSWERS + BLOCK + "VERDICT: pass"), encoding="utf-8")
    for name in ("validate", "submit"):
        result = cli(name, "reply.md", "--json")
        data = json.loads(result.stdout)
        assert (result.exit_code, data["ok"], data["problems"][0]["code"]) == (1, False, "verdict_conflict")
        assert (
            data["reply"]["findings"][0].items()
            >= {"id": "BLOCK-1", "severity": "blocking", "line": 7}.items()
        )
    assert cli("submit", "-", input="VERDICT: revise\nSDP-END\n").exit_code == 0
    assert desk.handoff["must_answer"] == ["BLOCK-1"]


def test_run_says_by_its_exit_status_what_it_needs(desk):
    assert cli("run").exit_code == 3
    desk.reply(REVIEW, REBUT).drop(RESOLVED)
    assert cli("run").exit_code == 4
    desk.project.approve("final")
    assert cli("run").exit_code == 0


def test_next_prints_the_handoff_exactly_and_names_the_file_where_there_is_no_clipboard(desk, monkeypatch):
    assert cli("next").stdout_bytes == Path(desk.handoff["path"]).read_bytes()

    def no_clipboard(text):
        raise OSError

    monkeypatch.setattr("pyperclip.copy", no_clipboard)
    result = cli("next", "--copy")
    assert result.exit_code == 2
    assert "001-review.handoff.md" in result.stderr


def test_answer_takes_the_status_word_and_its_reason_as_two_arguments(here):
    desk = Desk.start(author="me").reply(REVIEW)
    assert cli("answer", "suggest-1", "rejected", "the runbook owns it").exit_code == 0
    assert cli_json("show", "SUGGEST-1")["thread"][0]["text"] == "rejected. the runbook owns it"
    assert desk.status["next"][-1].startswith("Answer BLOCK-1")


def test_approve_with_no_terminal_asks_for_a_person(desk):
    desk.reply(REVIEW, REBUT, RESOLVED)
    result = cli("approve", "final", input="y\n")
    assert (result.exit_code, desk.status["state"]) == (2, "gate")
    assert "Fetch a person" in result.stderr


@needs_pty
def test_approve_shows_everything_and_needs_a_yes(here):
    desk = Desk.start(mode="lite").reply(REVIEW, DISPUTE + REJECT_SUGGESTION)
    code, seen = on_terminal("approve", "final", keys="y\n")
    assert (code, "--waive BLOCK-1" in seen, "Reads take the row lock" in seen) == (2, True, True)
    waive = ["--waive", "BLOCK-1", "--note", "For now."]
    assert (on_terminal("approve", "final", *waive, keys="\n")[0], desk.status["state"]) == (2, "gate")
    assert (on_terminal("approve", "final", *waive, keys="y\n")[0], desk.status["state"]) == (0, "done")
    assert desk.project.report()["decisions"][0]["how"] == "terminal"


@needs_pty
def test_a_start_on_a_terminal_asks_for_the_mode_and_for_the_authors_three(here):
    keys = "2\nStale.\nCold.\n\nOne region?\n\nThe order.\n\n"
    assert on_terminal("review", "cache.md", "--author", "me", keys=keys)[0] == 0
    status = cli_json("status")
    assert (status["mode"], status["handoffs"][0]["must_answer"]) == (
        "lite",
        ["RISK-1", "RISK-2", "QUESTION-1", "FOCUS-1"],
    )


@needs_pty
@pytest.mark.parametrize("args", [["status"], ["show", "BLOCK-1"], ["next"], ["report"], ["diff"], ["log"]])
def test_no_control_character_of_a_reply_or_the_work_reaches_the_terminal(here, monkeypatch, args):
    monkeypatch.setenv("NO_COLOR", "1")
    evil = "\x1b]0;owned\x07\x1b[2J\x9b1m\u202e"
    desk = Desk.start().reply(REVIEW.replace("stale price", f"stale {evil} price"))
    desk.project.note(evil)
    desk.reply(REBUT.replace("commit, then delete", f"commit {evil}"))
    code, seen = on_terminal(*args)
    assert (code, set(seen) & set("\x1b\x07\x9b\u202e")) == (0, set())


def test_a_console_with_no_emoji_does_not_crash(desk):
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command("status"), env=env, capture_output=True, check=True)
    assert b"Next: Paste" in done.stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["review", "gone.md"], "gone.md"),
        (["review", "picture.png"], "picture.png"),
        (["review", "empty"], "empty"),
        (["review"], "nothing to review"),
        (["review", "cache.md", "--set", "max_chars=few"], "max_chars cannot be 'few'"),
        (["review", "cache.md", "--dir", "foreign"], "would write over it"),
        (["init", "x", "--brief", "y", "--flow", "poem"], "no flow 'poem'"),
        (["status"], "no sdp project"),
        (["-C", "foreign", "status"], "PROJECT_STATE.yaml"),
        (["-C", "nowhere", "status"], "no such folder"),
    ],
)
def test_bad_input_gets_a_cause_and_a_next_step_and_changes_nothing(here, args, cause):
    (here / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    for name in ("empty", "foreign"):
        (here / name).mkdir()
    (here / "foreign/PROJECT_STATE.yaml").write_text("phase: build\n", encoding="utf-8")
    before = tree(here)
    result = cli(*args)
    assert (result.exit_code, result.stdout, tree(here)) == (2, "", before)
    assert cause in result.stderr
    assert "\nNext: " in result.stderr


def test_an_error_is_json_too_when_json_is_asked_for(desk):
    assert cli_json("submit", "gone.md")["error"]["source"] == "gone.md"


def test_a_command_finds_the_only_unfinished_project_or_lists_them(desk, here, monkeypatch):
    started = cli("review", "cache.md", *THREE)
    assert "`sdp -C workspace/cache-2 status`" in started.stdout
    result = cli("status")
    assert (result.exit_code, result.stderr.count("sdp -C workspace/cache")) == (2, 2)
    assert cli_json("-C", "cache-2", "status")["project"] == "cache-2"
    desk.reply(REVIEW, REBUT, RESOLVED).project.approve("final")
    assert cli_json("status")["project"] == "cache-2"
    monkeypatch.chdir(desk.dir / "dialogue")
    assert cli_json("status")["project"] == "cache"
    monkeypatch.setenv("SDP_PROJECT", str(here / "workspace/cache-2"))
    assert cli_json("status")["project"] == "cache-2"


def test_the_commands_that_look_show_the_thread_the_diff_the_log_and_the_report(desk, here):
    desk.reply(REVIEW, REBUT, RESOLVED)
    assert "The commit now comes first." in cli("show", "block1").stdout
    assert "Changed: cache.md (+1 -1)" in cli("show", "final").stdout
    assert "+On a price change we commit" in cli("diff", "v1", "2").stdout
    assert cli("log", "-n", "1").stdout.split()[1] == "gate_opened"
    assert cli("report").stdout == (desk.dir / "report.md").read_text("utf-8")
    assert (cli("doctor").exit_code, (here / "cache.md").read_text("utf-8")) == (0, DESIGN)


def test_a_bare_number_is_named_as_it_was_typed(desk):
    assert "there is no point 4\n" in cli("answer", "4", "disputed", "why").stderr


def test_the_shell_completes_commands_and_point_ids(desk):
    def complete(*words):
        env = {**os.environ, "_SDP_COMPLETE": "bash_complete", "COMP_WORDS": " ".join(words)}
        env["COMP_CWORD"] = str(len(words) - 1)
        return subprocess.run(command(), env=env, capture_output=True, text=True, check=False).stdout.split()

    assert "_SDP_COMPLETE" in cli("completion", "zsh").stdout
    assert complete("sdp", "app") == ["plain,approve", "plain,apply"]
    assert complete("sdp", "show", "ri") == ["plain,RISK-1"]
