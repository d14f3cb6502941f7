"""A person as the author: going through the findings, one answer for several, and "none"."""

import pytest

import sdp
from tests.support import ANSWERS, DESIGN, SUGGEST, Desk, blocks, cli, cli_json


@pytest.fixture
def mine(here):
    return Desk.start(author="me").reply(ANSWERS + SUGGEST + blocks(1, 3) + "VERDICT: revise")


def states(desk):
    return {p["id"]: p["state"] for p in desk.status["points"] if p["kind"] in ("blocking", "suggestion")}


def save_a_fix(here):
    (here / "cache.md").write_text(DESIGN.replace("ten", "five"), encoding="utf-8")


def test_one_command_goes_through_the_findings_with_those_that_block_first(here, mine):
    save_a_fix(here)
    keys = ["f", "Five minutes now.", "d", "Reads hold the lock.", "fixed. The same edit.", "r", "Not ours."]
    shown = cli("answer", input="\n".join(keys) + "\n").output
    assert shown.index("BLOCK-3: open") < shown.index("4 of 4") < shown.index("SUGGEST-1: open")
    assert list(states(mine).values()) == ["rejected", "fixed", "disputed", "fixed"]
    assert "Reads hold the lock." in mine.text
    assert mine.handoff["kind"] == "check"


def test_a_refused_answer_is_asked_again_and_stopping_keeps_what_was_said(mine):
    keys = ["fixed. So.", "maybe", "d", "", "disputed. It holds.", "", "q"]
    shown = cli("answer", input="\n".join(keys) + "\n").output
    assert shown.count("Not taken") == 3
    assert "the work is the same as before" in shown
    assert [one["point"]["id"] for one in cli_json("answer")["awaited"]] == [
        "BLOCK-2",
        "BLOCK-3",
        "SUGGEST-1",
    ]


def test_with_nothing_to_answer_it_gives_the_next_step(desk):
    result = cli("answer")
    assert result.exit_code
    assert "no finding waits" in result.output
    assert "Paste" in result.output


@pytest.mark.parametrize(
    "ids", [["BLOCK-1", "block2", "SUGGEST-1"], ["BLOCK-1,BLOCK-2,", "suggest-1", "BLOCK-1"]]
)
def test_several_ids_take_one_answer_as_one_move(here, mine, ids):
    save_a_fix(here)
    before = states(mine)
    cli("answer", *ids, "fixed", "One edit mends them.")
    assert states(mine) == before | {"BLOCK-1": "fixed", "BLOCK-2": "fixed", "SUGGEST-1": "accepted"}
    mine.project.undo()
    assert states(mine) == before


@pytest.mark.parametrize("other", ["BLOCK-1", "BLOCK-9"])
def test_if_one_id_cannot_take_the_answer_none_does(mine, other):
    with pytest.raises(sdp.SdpError, match=other):
        mine.project.answer_all(["SUGGEST-1", other], "rejected. Out of scope.")
    assert set(states(mine).values()) == {"open"}


def test_a_remark_may_open_with_an_id(mine):
    cli("answer", "RISK-1", "BLOCK-1", "is", "about", "this")
    assert mine.point("RISK-1")["thread"][-1]["text"] == "BLOCK-1 is about this"


@pytest.mark.parametrize("word", ["none", "None.", "n/a", "-", "no questions", "None that I know of", "暂无"])
def test_none_is_no_point_for_the_reviewer_and_costs_no_paste(here, word):
    desk = Desk(sdp.review("cache.md", risks=["None of the reads lock."], questions=[word], focus=[word]))
    assert (desk.handoff["kind"], desk.handoff["must_answer"]) == ("review", ["RISK-1"])
    assert "QUESTION" not in desk.text


def test_none_answers_the_call_for_a_risk_and_never_reaches_a_check(here):
    desk = Desk.start(three=False, author="me")
    for kind in ("risk", "question", "focus"):
        assert "Nobody is asked" in cli("answer", kind, "none").output
    assert desk.handoff["must_answer"] == []
    desk.project.answer("risk", "nothing")
    assert desk.reply("VERDICT: pass").status["state"] == "gate"
