"""Reading reproducers, and what running them proves."""

import json
import shutil
import sys

import pytest

import sdp
from tests.proof.shop import (
    FINDING,
    FIXED,
    GOOD_FIX,
    PYTHON,
    RESOLVED,
    SIGNED,
    fixed,
    prove,
    review_with,
    start,
)
from tests.support import ANSWERS, THREE, Desk, cli, edit

pytestmark = pytest.mark.usefixtures("shop")

NO_FIX = FIXED + edit("def mean", "# The mean.\ndef mean", "prices.py")
RENAME = FIXED + edit("def mean", "def average", "prices.py")
ASSERTS = SIGNED.replace('print("REPRODUCED")', "assert False")
EXITS = SIGNED.replace('print("REPRODUCED")', "exit(1)")
CRASHES = "from prices import mean\nmean([])"


@pytest.mark.parametrize(
    ("code", "fix", "result"),
    [
        (SIGNED, GOOD_FIX, "gone"),
        (SIGNED, NO_FIX, "still_there"),
        (SIGNED, RENAME, "unproven"),
        (SIGNED.replace("[]", "[1]"), GOOD_FIX, "not_reproduced"),
        (SIGNED.replace("try:", "try"), GOOD_FIX, "unproven"),
        ('print("REPRODUCED"', GOOD_FIX, "unproven"),
        ('print("REPRODUCED")', NO_FIX, "unproven"),
        (SIGNED.replace("mean([])", "mean([], 2)"), NO_FIX, "unproven"),
        (SIGNED.replace("mean", "average"), RENAME, "unproven"),
        (ASSERTS, NO_FIX, "still_there"),
        (EXITS, NO_FIX, "still_there"),
        ("import prices\nassert hasattr(prices, 'average')", RENAME, "gone"),
        (CRASHES, GOOD_FIX, "gone"),
        (CRASHES + "\nassert )", NO_FIX, "unproven"),
        ("import no_such_package\n" + ASSERTS, NO_FIX, "unproven"),
        ("from prices import average", RENAME, "unproven"),
        ("from prices import mean\nassert mean(1, 2, 3)", NO_FIX, "unproven"),
    ],
)
def test_what_a_reproducer_proves(code, fix, result):
    assert prove(fixed(fix, review=review_with(code), tests=())) == [result]


@pytest.mark.parametrize(
    ("language", "program", "good", "bad"),
    [
        ("sh", "sh", "if grep -q '/ len' prices.py; then echo REPRODUCED; fi", "if then echo REPRODUCED"),
        (
            "js",
            "node",
            "if (require('fs').readFileSync('prices.py').includes('/ len')) console.log('REPRODUCED')",
            "console.log('REPRODUCED'",
        ),
        ("perl", "perl", 'open F, "prices.py"; exit(grep(m{/ len}, <F>) ? 1 : 0)', "exit(1"),
    ],
)
def test_a_syntax_error_proves_nothing_in_any_language(language, program, good, bad):
    if not shutil.which(program):
        pytest.skip(f"needs {program}")
    desks = [fixed(GOOD_FIX, review=review_with(code, language), tests=()) for code in (good, bad)]
    assert [prove(desk) for desk in desks] == [["gone"], ["unproven"]]


def test_the_thread_the_check_and_the_report_say_it():
    desk = start(tests=()).reply(review_with())
    assert "`sdp prove BLOCK-1`" in desk.status["next"][-1]
    assert prove(desk) == ["reproduced"]
    assert "Reproduced. The reproducer by reviewer shows the fault in v1." in desk.text
    assert "sdp prove" not in "".join(desk.status["next"])

    check = desk.reply(GOOD_FIX).handoff["id"]
    assert prove(desk) == ["gone"]
    assert (desk.handoff["id"], "Reproduced, and now gone." in desk.text) == (check, True)
    assert "[reproduced, gone in v2]" in cli("status").output
    assert "Reproduced, and now gone." in desk.reply(RESOLVED).project.report()["markdown"]


def test_the_gate_says_when_a_resolved_fault_is_still_there():
    desk = fixed(NO_FIX, tests=()).reply(RESOLVED)
    shown = desk.project.gate()["shown"]
    prove(desk)
    with pytest.raises(sdp.IllegalMove, match="changed after"):
        desk.project.approve("final", shown=shown)
    assert desk.project.gate()["alarms"] == ["The reproducer of BLOCK-1 still shows the fault in v2."]


@pytest.mark.parametrize(
    "written",
    [
        "Reproducer:\n```python\n{}```",
        "**Reproducer:**\n\n```py\n{}```",
        "- Repro: run this from the root.\n```\n{}```",
        "#### To reproduce\n~~~python\n{}~~~",
        "复现脚本：\n```python\n{}```",
        "Reproducer: ```python\n{}```",
    ],
)
@pytest.mark.parametrize("wrapper", ["{}", "````\n{}````\n"])
def test_a_reproducer_is_read_as_written(written, wrapper):
    desk = start(tests=())
    body = ANSWERS + FINDING + written.format(SIGNED) + "\nSUGGEST-1: Name the unit\nVERDICT: revise"
    assert desk.project.submit(wrapper.format(desk.wrap(body)).replace("\n", "\r\n"))["ok"]
    [found] = desk.project.reproducers("BLOCK-1")["reproducers"]
    assert (found["code"], found["language"][:2]) == (SIGNED.strip(), "py")
    assert desk.point("SUGGEST-1")["state"] == "open"


def test_a_reproducer_in_json_keeps_its_indents():
    desk = start(tests=())
    finding = {
        "severity": "blocking",
        "title": "It crashes",
        "parts": {"Reproducer": f"```python\n{SIGNED}```"},
    }
    answers = dict(line.split(": ") for line in ANSWERS.splitlines())
    reply = {"handoff": desk.handoff["id"], "answers": answers, "findings": [finding], "verdict": "revise"}
    assert desk.project.submit(json.dumps(reply))["ok"]
    assert desk.project.reproducers("BLOCK-1")["reproducers"][0]["code"] == SIGNED.strip()


def test_steps_in_words_and_the_code_of_a_fix_are_no_reproducer():
    words = "BLOCK-1: It crashes\nReproducer: call `mean` with no prices.\nFix:\n```python\nreturn 0\n```\n"
    desk = start(tests=()).reply(ANSWERS + words + "VERDICT: revise")
    assert "BLOCK-1 has no reproducer" in cli("prove", "BLOCK-1").output
    assert "sdp prove" not in "".join(desk.status["next"])


def test_a_language_that_cannot_be_run_says_so():
    start(tests=()).reply(review_with("fn main() {}", "rust"))
    said = cli("prove", "BLOCK-1").output
    assert "no way to run 'rust'" in said
    assert "--command" in said


def test_a_joined_finding_runs_the_reproducer_of_each_reviewer():
    desk = Desk(sdp.review("prices.py", **THREE, reviewers=["ada", "bo"]))
    desk.reply(review_with(SIGNED), review_with(SIGNED.replace("[]", "[1]")))
    assert desk.status["open_blocking"] == 1
    assert prove(desk) == ["reproduced", "not_reproduced"]


@pytest.mark.skipif(sys.platform == "win32", reason="quotes for sh")
def test_a_person_attaches_a_command_to_their_answer_and_needs_no_yes_for_it(shop):
    desk = start(tests=(), author="me").reply(ANSWERS + FINDING + "VERDICT: revise")
    (shop / "prices.py").write_text("def mean(prices):\n    return 0\n", encoding="utf-8")
    own = f"{PYTHON} -c 'import prices; prices.mean([])' 2>&1 | tail -1 | (! grep Zero)"
    said = cli("answer", "BLOCK-1", "fixed", "It gives 0.", "--command", own).output
    assert "Reproduced, and now gone." in said
    assert "Reproduced, and now gone." in desk.text

    (shop / "prices.py").write_text("def mean(prices):\n    return 1\n", encoding="utf-8")
    desk.project.add("prices.py")
    assert "and not in v3" in cli("prove", "BLOCK-1").output
