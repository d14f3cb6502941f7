"""`sdp ask`: one more opinion at any time, and a ruling on a deadlock."""

import random
from contextlib import suppress

import pytest

import sdp
from tests.puppet import fill
from tests.reviewers.table import DISPUTED, FIXED, LIFETIME, OUTAGE, STALE, STALE_TOO, Table, checked, review
from tests.support import GENERATE, cli, edit

SHORTER = "BLOCK-2: fixed. One minute.\n" + edit("ten minutes", "one minute")


@pytest.fixture
def one(here):
    """An ordinary review, whose reviewer has raised BLOCK-1."""
    return Table.seat().say(reviewer=review(STALE))


@pytest.fixture
def deadlock(here):
    table = Table.seat(settings={"rebuttals": 1}).say(reviewer=review(STALE), author=f"BLOCK-1: {DISPUTED}")
    return table.say(reviewer=checked(b1="unresolved"))


def test_before_the_review_it_gets_a_seat_in_it(here):
    table = Table(sdp.review("cache.md"))
    assert "has a seat in the coming review" in cli("ask", "Gemini").output
    table.say(author=GENERATE)
    assert table.waiting == [("reviewer", "review"), ("gemini", "review")]


def test_during_the_review_the_first_handoff_stays_good(here):
    table = Table.seat()
    first = table.handoff
    table.project.ask("bob")
    assert table.project.submit(table.wrap(review(STALE), first))["ok"]
    assert table.say(bob=review(STALE_TOO)).findings == {"BLOCK-1": ["reviewer", "bob"]}


def test_it_sees_the_authors_points_and_nothing_that_the_first_reviewer_said(here):
    table = Table.seat().say(reviewer="The design leans on luck with its timing.\n" + review(STALE))
    table.project.ask("bob")
    text = table.text_of("bob")
    assert "[RISK-1]" in text
    assert not any(said in text for said in ("leans on luck", "Real, at this load", "stale price back"))


def test_its_findings_go_into_the_authors_open_handoff(one):
    rebut = one.handoff["id"]
    one.project.ask("bob")
    one.say(bob=review(LIFETIME, STALE_TOO))
    assert (one.handoff["id"], one.handoff["must_answer"]) == (rebut, ["BLOCK-1", "BLOCK-2"])
    assert STALE_TOO.split("\n")[0] in one.text
    assert one.point("BLOCK-1")["reviewers"] == 2


def test_an_author_who_had_the_handoff_already_gets_the_new_finding_in_the_repair_note(one):
    one.project.ask("bob")
    one.say(bob=review(LIFETIME))
    assert one.refused(FIXED) == ["unanswered"]
    assert "A sale of five minutes" in one.text
    assert "stale price back" not in one.text
    assert one.say(author=SHORTER).handoff["must_answer"] == ["BLOCK-1", "BLOCK-2"]


def test_the_check_waits_for_it_so_that_one_serves_all(one):
    one.project.ask("bob")
    assert one.say(author=FIXED).waiting == [("bob", "review")]
    one.say(bob=review(LIFETIME), author=SHORTER)
    assert one.waiting == [("reviewer", "check")]
    assert one.handoff["must_answer"] == ["BLOCK-1", "BLOCK-2"]


@pytest.mark.parametrize("first", ["bob", "reviewer"])
@pytest.mark.parametrize("verdict", ["revise", "reject"])
def test_a_check_beside_it_does_not_outvote_it(one, first, verdict):
    one.say(author=FIXED).project.ask("bob")
    said = {"bob": review(verdict=verdict), "reviewer": checked(b1="resolved")}
    one.say(**{first: said.pop(first)})
    assert one.status["state"] == "waiting"
    assert (one.say(**said).status["state"], one.status["verdict"]) == ("gate", verdict)


def test_a_check_beside_it_keeps_its_own_finding_though_the_number_is_taken_meanwhile(one):
    one.say(author=FIXED).project.ask("bob")
    assert "BLOCK-1: <" in one.text_of("bob")
    assert "BLOCK-2: <" in one.text_of("reviewer")
    one.say(bob=review(LIFETIME)).project.note("Keep the API.")
    one.say(reviewer=f"BLOCK-1: resolved. It is safe.\nBLOCK-2: {OUTAGE}\nVERDICT: revise")
    assert one.findings == {"BLOCK-1": ["reviewer"], "BLOCK-2": ["bob"], "BLOCK-3": ["reviewer"]}
    assert one.handoff["must_answer"] == ["BLOCK-2", "BLOCK-3"]


def test_at_the_gate_it_reads_the_present_version_and_an_earlier_yes_is_void(one):
    shown = one.say(author=FIXED, reviewer=checked(b1="resolved")).project.gate()["shown"]
    one.project.ask("bob")
    assert "commit, then delete the key" in one.text
    one.say(bob=review())
    assert (one.status["state"], one.status["verdict"]) == ("gate", "pass")
    with pytest.raises(sdp.IllegalMove, match="changed after"):
        one.project.approve("final", shown=shown)


def test_what_it_finds_at_the_gate_is_answered_and_checked(one):
    one.say(author=FIXED, reviewer=checked(b1="resolved")).project.ask("bob")
    one.say(bob=review(LIFETIME), author=SHORTER, reviewer=checked(b2="resolved"))
    assert (one.status["state"], one.status["verdict"]) == ("gate", "pass")


def test_a_fault_that_is_raised_again_is_not_joined_to_a_closed_finding(one):
    one.say(author=f"BLOCK-1: {DISPUTED}", reviewer=checked(b1="withdrawn")).project.ask("bob")
    assert one.say(bob=review(STALE_TOO)).handoff["must_answer"] == ["BLOCK-2"]


def test_a_pass_at_the_gate_ends_no_deadlock_and_a_suggestion_stirs_none_up(deadlock):
    deadlock.project.ask("bob")
    assert deadlock.say(bob=review(suggest=[OUTAGE])).handoff["must_answer"] == ["SUGGEST-1"]
    gate = deadlock.say(author="SUGGEST-1: rejected. The runbook has it.").project.gate()
    assert (gate["verdict"], gate["blocking"]) == ("revise", ["BLOCK-1"])


@pytest.mark.parametrize("way_back", ["undo", "skip"])
def test_the_person_can_go_back_to_the_gate_without_it(deadlock, way_back):
    deadlock.project.ask("bob")
    getattr(deadlock.project, way_back)()
    assert deadlock.project.gate()["blocking"] == ["BLOCK-1"]
    assert deadlock.waiting == []


@pytest.mark.parametrize(
    ("word", "flag"), [("withdrawn", "ruled_for_author"), ("unresolved", "ruled_for_reviewer")]
)
def test_a_fresh_seat_reads_both_sides_and_the_person_still_decides(deadlock, word, flag):
    assert any("`sdp ask NAME BLOCK-1`" in choice for choice in deadlock.project.gate()["choices"])
    assert cli("ask", "judy", "block1").exit_code == 0
    assert all(side in deadlock.text for side in ("impartial", "row lock", "The text shows it"))
    gate = deadlock.say(judy=checked(b1=word)).project.gate()
    assert (gate["blocking"], gate["verdict"]) == (["BLOCK-1"], "revise")
    assert deadlock.point("BLOCK-1")["flags"] == [flag]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["reviewer", "BLOCK-1"], "has spoken on BLOCK-1"),
        (["judy", "RISK-1"], "not a blocking finding that stands in dispute"),
        (["judy", "BLOCK-9"], "no point BLOCK-9"),
        (["reviewer"], "has reviewed v1 already"),
        (["author"], "cannot be a reviewer's name"),
        (["judy=nowhere"], "nowhere"),
    ],
)
def test_a_question_that_would_waste_a_paste_is_refused(deadlock, words, cause):
    result = cli("ask", *words)
    assert result.exit_code == 2
    assert cause in result.output
    assert deadlock.status["state"] == "gate"


def test_a_seat_asked_by_name_is_another_model_in_same_model_mode(here):
    table = Table.seat(settings={"mode": "same-model"})
    table.project.ask("bob")
    assert "at least 5" in table.text_of("author")
    assert "at least 5" not in table.text_of("bob")
    assert "independent reviewer" in table.text_of("bob")


@pytest.mark.parametrize("seed", range(12))
def test_whatever_the_person_does_each_finding_is_answered_or_stands_at_the_gate(here, seed):
    rng, lang = random.Random(seed), ("en", "zh")[seed % 2]
    table = Table.seat("ann", "bob", settings={"lang": lang})
    project, names = table.project, iter("cdefghijklmnopqrstuvwxyz")
    moves = [
        lambda: project.ask(next(names)),
        lambda: project.ask(next(names), [rng.choice([*table.findings, "none"])]),
        lambda: project.skip(rng.choice([*table.waiting] or [("",)])[0]),
        lambda: project.set({"mode": rng.choice(["full", "lite", "same-model"])}),
        project.undo,
    ]
    for turn in range(60):
        handoffs = table.status["handoffs"]
        assert bool(handoffs) != (table.status["state"] == "gate")
        if turn < 16 and (not handoffs or rng.random() < 0.4):
            with suppress(sdp.IllegalMove):
                rng.choice(moves)()
        elif handoffs:
            taken = project.submit(fill(project.next(to=rng.choice(handoffs)["id"])["text"], rng=rng))
            assert taken["ok"], taken["problems"]
    gate = project.gate()
    assert gate["verdict"] != "pass" or not gate["blocking"]
    unanswered = [p for p in gate["points"] if p["state"] == "open" and "-review-" in p["handoff"]]
    assert (
        not unanswered
        or any(one["verdict"] == "reject" for one in table.status["reviewers"])
        or gate["verdict"] == "reject"
    )
