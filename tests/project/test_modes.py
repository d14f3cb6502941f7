from pathlib import Path

from sdp.api import internal
from tests.support import ANSWERS, DISPUTE, REBUT, REJECT_SUGGESTION, RESOLVED, REVIEW, Desk, blocks


def test_lite_has_one_marked_handoff_for_the_other_model_and_no_check(here):
    desk = Desk.start(mode="lite")
    assert "[LITE MODE]" in desk.text
    desk.reply(REVIEW, REBUT)
    assert (desk.status["state"], desk.status["open_blocking"]) == ("gate", 0)
    assert desk.point("BLOCK-1")["flags"] == ["unchecked"]


def test_in_lite_a_dispute_stays_open(here):
    desk = Desk.start(mode="lite").reply(REVIEW, DISPUTE + REJECT_SUGGESTION)
    assert (desk.status["state"], desk.status["open_blocking"]) == ("gate", 1)


def test_same_model_needs_five_blocking_findings_and_keeps_those_it_has(here):
    desk = Desk.start(mode="same-model")
    assert desk.handoff["seat"] == "author"
    assert desk.refused(ANSWERS + blocks(1, 3) + "VERDICT: revise") == ["too_few_blocking"]
    assert "BLOCK-4: <" in desk.text
    desk.reply(blocks(4, 5) + "VERDICT: revise")
    assert desk.status["open_blocking"] == 5
    assert "weaker" in desk.status["warnings"][0]
    assert "weaker" in desk.project.report()["markdown"]


def test_lowering_the_minimum_takes_the_refused_reply_without_another_paste(here):
    desk = Desk.start(mode="same-model")
    desk.refused(ANSWERS + blocks(1, 3) + "VERDICT: revise")
    desk.project.set({"min_blocking": "3"})
    assert desk.handoff["kind"] == "rebut"


def test_a_switch_writes_the_open_handoff_again_under_a_new_id(desk):
    old = desk.handoff
    desk.project.set({"mode": "lite"})
    assert desk.handoff["id"].startswith("002-review")
    assert not Path(old["path"]).exists()
    taken = desk.project.submit(desk.wrap(REVIEW, old))
    assert [p["code"] for p in taken["problems"]] == ["wrong_handoff"]


def test_a_switch_keeps_a_handoff_that_it_does_not_change(desk):
    before = desk.reply(REVIEW).handoff["id"]
    desk.project.set({"mode": "same-model"})
    assert desk.handoff["id"] == before
    assert desk.point("BLOCK-1")["mode"] == "full"


def test_a_reply_that_waits_is_taken_in_before_a_switch_replaces_its_handoff(desk):
    desk.drop(REVIEW)
    desk.project.set({"mode": "lite"})
    assert desk.handoff["kind"] == "rebut"


def test_a_switch_to_lite_drops_the_check_and_closes_no_point(desk):
    desk.reply(REVIEW, DISPUTE + REJECT_SUGGESTION)
    desk.project.set({"mode": "lite"})
    assert (desk.status["state"], desk.point("BLOCK-1")["state"]) == ("gate", "disputed")


def test_the_authors_own_seat_cannot_withdraw_the_reviewers_finding(desk):
    desk.reply(REVIEW, REBUT)
    desk.project.set({"mode": "same-model"})
    desk.reply("BLOCK-1: withdrawn. It was never a fault.\nVERDICT: pass")
    assert desk.point("BLOCK-1")["flags"] == ["withdrawn_by_other"]
    assert (desk.status["open_blocking"], desk.status["verdict"]) == (1, "revise")


def test_the_estimate_names_each_seat_its_pool_and_the_cheaper_modes_until_the_first_reply(here):
    desk = Desk.start(reviewer_pool="team plan")
    estimate = desk.status["estimate"]
    seats = {
        seat["seat"]: (seat["pastes"], seat["pastes_at_most"], seat["pool"]) for seat in estimate["seats"]
    }
    assert seats == {"reviewer": (2, 3, "team plan"), "author": (1, 2, "")}
    assert [mode["mode"] for mode in estimate["cheaper"]] == ["lite", "same-model"]
    assert desk.reply(REVIEW).status["estimate"] is None


def test_two_labels_of_one_family_are_warned_of_and_never_pasted(here):
    desk = Desk.start(author_model="GPT-5", reviewer_model="ChatGPT")
    assert "one model family" in desk.status["warnings"][0]
    assert "GPT" not in desk.text
    desk.project.set({"reviewer_model": "Gemini"})
    assert desk.status["warnings"] == []


def test_two_routes_to_one_family_are_warned_of_too(desk):
    for seat, route in (("author", "cli:claude"), ("reviewer", "api:openai/claude-sonnet")):
        assert desk.status["warnings"] == []
        internal.record_use(desk.project, desk.handoff["id"], {"seat": seat, "route": route})
    assert "one model family (Anthropic)" in desk.status["warnings"][0]


def test_a_switch_says_that_it_leaves_a_refused_reply_behind(here):
    desk = Desk.start(mode="same-model")
    desk.refused(REVIEW)
    desk.project.set({"mode": "full"})
    assert "was refused, and the handoff then withdrawn" in desk.status["warnings"][0]
    assert desk.reply(REVIEW).status["warnings"] == []


def test_switching_back_from_lite_brings_the_dropped_check_back_and_takes_its_reply(desk):
    on_its_way = desk.reply(REVIEW, REBUT).wrap(RESOLVED)
    desk.project.set({"mode": "lite"})
    desk.project.set({"mode": "full"})
    assert (desk.status["state"], desk.point("BLOCK-1")["flags"]) == ("waiting", [])
    assert desk.project.submit(on_its_way)["ok"]
    assert (desk.status["state"], desk.point("BLOCK-1")["state"]) == ("gate", "resolved")


def test_a_gate_that_lite_reached_by_itself_stays_open_after_a_switch(here):
    desk = Desk.start(mode="lite").reply(REVIEW, REBUT)
    desk.project.set({"mode": "full"})
    assert desk.status["state"] == "gate"
