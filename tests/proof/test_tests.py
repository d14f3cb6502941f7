"""The user's tests in a review."""

import textwrap

import pytest

import sdp
from tests.proof.shop import (
    BAD_FIX,
    CHECKS,
    FIXED,
    GOOD_FIX,
    MEND,
    PRICES,
    PYTHON,
    RESOLVED,
    SIGNED,
    TESTS,
    fixed,
    prove,
    results,
    review_with,
    start,
)
from tests.support import PASS, Desk, cli, cli_json, edit, tree

pytestmark = pytest.mark.usefixtures("shop")


def test_a_fix_waits_for_the_tests_and_the_check_shows_them():
    desk = fixed(GOOD_FIX)
    assert desk.status["handoffs"] == []
    assert "`sdp test`" in desk.status["next"][0]
    assert [test["result"] for test in desk.status["tests"]] == ["due"]

    assert results(desk) == ["passed"]
    assert desk.handoff["kind"] == "check"
    assert f"`{TESTS}` passes on v2 (exit status 0)" in desk.text
    assert desk.reply(RESOLVED).project.gate()["alarms"] == []


def test_a_fix_that_breaks_the_tests_goes_back_with_the_output_before_any_check(shop):
    before = {name: data for name, data in tree(shop).items() if not name.startswith("workspace/")}
    desk = fixed(BAD_FIX)
    assert results(desk) == ["broken"]
    assert (desk.handoff["seat"], desk.handoff["must_answer"]) == ("author", ["BLOCK-2"])
    assert "(output)\nhalves are lost\n" in desk.text
    assert "An empty list crashes mean" in desk.text
    assert "sdp-scratch" not in desk.text

    assert results(desk.reply(MEND)) == ["passed"]
    assert desk.point("BLOCK-2")["state"] == "resolved"
    assert desk.handoff["must_answer"] == ["BLOCK-1"]
    assert desk.reply(RESOLVED).status["open_blocking"] == 0
    report = desk.project.report()
    assert [(test["version"], test["status"]) for test in report["tests"]] == [(2, 1), (3, 0)]
    assert "halves are lost" in report["markdown"]
    assert {name: data for name, data in tree(shop).items() if not name.startswith("workspace/")} == before


@pytest.mark.parametrize(
    "answer",
    [
        "BLOCK-2: fixed. Tidied.\n" + edit("max(1,", "max(+1,", "prices.py"),
        "BLOCK-2: disputed. The test is wrong.",
    ],
)
def test_it_goes_back_only_once_and_then_stands_at_the_gate(answer):
    desk = fixed(BAD_FIX)
    results(desk)
    sdp.run(desk.reply(answer).project)
    assert [handoff["seat"] for handoff in desk.status["handoffs"]] == ["reviewer"]
    assert "halves are lost" in desk.text

    gate = desk.reply(RESOLVED).project.gate()
    assert (gate["blocking"], gate["verdict"]) == (["BLOCK-2"], "revise")
    assert "halves are lost" in cli("show", "final").output
    with pytest.raises(sdp.IllegalMove, match="BLOCK-2 still blocks"):
        desk.project.approve("final")


def test_a_test_that_failed_before_is_no_fault_of_the_fix(shop):
    (shop / "checks.py").write_text(CHECKS + "assert False, 'old'\n", encoding="utf-8")
    desk = fixed(GOOD_FIX)
    assert results(desk) == ["failed"]
    assert desk.handoff["kind"] == "check"
    gate = desk.reply(RESOLVED).project.gate()
    assert gate["blocking"] == []
    assert "It failed on v1 too" in gate["alarms"][0]


SUITE = """import unittest
from prices import mean

class Mean(unittest.TestCase):
    def test_a_empty(self):
        self.assertEqual(mean([]), 0)
    def test_b_halves(self):
        self.assertEqual(mean([1, 2]), 1.5)
"""


@pytest.mark.parametrize("runner", ["unittest", "pytest -q -p no:cacheprovider"])
def test_a_new_failure_is_told_from_an_old_one_by_its_name(shop, runner):
    (shop / "test_prices.py").write_text(SUITE, encoding="utf-8")
    desk = fixed(BAD_FIX, tests=[f"{PYTHON} -m {runner}"])
    assert results(desk) == ["broken"]
    assert "test_b_halves" in desk.point("BLOCK-2")["title"]
    assert "test_a_empty" not in desk.point("BLOCK-2")["title"]


def test_a_test_that_a_run_never_reached_is_not_said_to_have_passed(shop):
    (shop / "test_prices.py").write_text(SUITE.replace("1.5", "7"), encoding="utf-8")
    assert results(fixed(GOOD_FIX, tests=[f"{PYTHON} -m unittest -f"])) == ["failed"]


def test_tests_that_pass_without_the_changed_files_are_named_at_the_gate():
    desk = fixed(BAD_FIX, tests=["exit 0"])
    assert results(desk) == ["passed"]
    assert "it does not test them" in desk.reply(RESOLVED).project.gate()["alarms"][0]


def test_status_never_runs_them_and_next_and_run_do(tmp_path):
    mark = tmp_path / "ran"
    desk = fixed(GOOD_FIX, tests=[f'echo 1 >> "{mark}"'])
    assert "has yet to run on v2" in cli("status").output
    assert not mark.exists()
    assert "check the fixes" in cli("next").stdout
    assert mark.exists()

    desk.project.undo()
    desk.reply(GOOD_FIX)
    assert cli_json("run")["handoffs"][0]["kind"] == "check"


def test_they_do_not_run_under_the_lock():
    desk = fixed(GOOD_FIX)
    assert results(desk, f'{PYTHON} -m sdp -C "{desk.dir}" note "Noted meanwhile"') == ["passed"]
    assert "Noted meanwhile" in desk.text


def test_a_person_who_is_the_author_mends_their_own_file(shop):
    desk = start(author="me").reply(review_with())
    (shop / "prices.py").write_text(
        PRICES.replace("/ len(prices)", "// (len(prices) or 1)"), encoding="utf-8"
    )
    desk.project.answer("BLOCK-1", "fixed. It gives 0.")
    said = cli("test")
    assert (said.exit_code, "halves are lost" in said.output) == (1, True)
    assert "sdp answer BLOCK-2 fixed" in said.output

    (shop / "prices.py").write_text(PRICES.replace("len(prices)", "(len(prices) or 1)"), encoding="utf-8")
    desk.project.answer("BLOCK-2", "fixed. True division.")
    assert cli("test").exit_code == 0
    assert desk.handoff["kind"] == "check"


def test_a_second_run_that_passes_spares_the_authors_paste(shop):
    desk = fixed(BAD_FIX)
    results(desk)
    (shop / "checks.py").write_text(CHECKS.replace("1.5", "1"), encoding="utf-8")
    assert cli("test").exit_code == 0
    assert desk.handoff["kind"] == "check"


def test_a_version_added_at_the_gate_is_tested_there(shop):
    desk = start().reply(PASS)
    assert desk.project.gate()["alarms"] == ["The tests have not run on v1."]
    assert sdp.run(desk.project)["tests"][0]["result"] == "passed"
    (shop / "prices.py").write_text(PRICES.replace("/", "//"), encoding="utf-8")
    desk.project.add("prices.py")
    status = sdp.run(desk.project)
    assert (status["state"], status["verdict"], status["open_blocking"]) == ("gate", "revise", 1)


def test_each_of_several_commands_is_judged_by_itself_in_lite_mode_too():
    desk = fixed(BAD_FIX, tests=["exit 3", TESTS], mode="lite")
    assert results(desk) == ["failed", "broken"]
    assert results(desk.reply(MEND)) == ["failed", "passed"]
    assert desk.status["state"] == "gate"


def test_a_fix_that_hangs_is_ended_and_sent_back():
    hang = FIXED + edit("def mean", "import time; time.sleep(60)\ndef mean", "prices.py")
    desk = fixed(hang, test_seconds=2)
    assert results(desk) == ["broken"]
    assert "past 2 seconds" in desk.text


def test_output_is_bounded_and_keeps_both_ends(shop):
    noisy = "print('first')\nfor n in range(5000): print('noise', n)\n"
    (shop / "checks.py").write_text(noisy + "raise SystemExit('last')", encoding="utf-8")
    output = fixed(GOOD_FIX, tests=[f"{PYTHON} -u checks.py"]).project.test()[0]["output"]
    assert (output[:5], output[-4:], len(output) < 4100) == ("first", "last", True)


def test_only_a_review_with_tests_invites_reproducers_and_in_its_language():
    assert "Reproducer" not in start(tests=()).text
    assert "print the line REPRODUCED" in start().text
    assert "输出一行 REPRODUCED" in start(lang="zh").text
    desk = fixed(BAD_FIX, lang="zh")
    results(desk)
    assert "在 v1 上通过，在 v2 上失败" in desk.text


def test_a_command_without_its_quotes_is_not_taken_for_several():
    start()
    assert 'sdp test "npm run test"' in cli("test", "npm", "run", "test").output


def test_what_the_person_broke_before_the_review_is_no_fault_of_the_fix(shop):
    desk = start()
    assert results(desk, TESTS) == ["passed"]
    (shop / "prices.py").write_text(PRICES + "raise SystemExit(1)\n", encoding="utf-8")
    desk.project.add("prices.py")
    assert results(desk.reply(review_with(), GOOD_FIX)) == ["failed"]


def test_an_imported_review_has_its_fixes_tested(shop):
    details = textwrap.indent(f"Reproducer:\n```python\n{SIGNED}```\n", "   ")
    (shop / "review.md").write_text(f"## Critical\n\n1. It crashes.\n\n{details}", encoding="utf-8")
    desk = Desk(sdp.review("prices.py", import_review="review.md", tests=[TESTS]))
    assert results(desk.reply(BAD_FIX)) == ["broken"]
    assert prove(desk) == ["gone"]


def test_an_undo_keeps_a_broken_version_from_passing_for_sound():
    desk = fixed(BAD_FIX)
    results(desk)
    results(desk.reply(MEND))
    desk.project.undo()
    assert (desk.status["tests"][0]["result"], desk.handoff["must_answer"]) == ("broken", ["BLOCK-2"])


def test_a_review_of_one_pass_fails_where_the_tests_do():
    once = ("review", "prices.py", "--once", "--seat", f"reviewer=cmd:{PYTHON} -c \"print('VERDICT: pass')\"")
    assert [cli(*once, "--test", command).exit_code for command in (TESTS, "exit 1")] == [0, 1]
