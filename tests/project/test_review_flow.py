import pytest

import sdp
from tests.support import (
    ANSWERS,
    BLOCK,
    DESIGN,
    DISPUTE,
    FIX,
    GENERATE,
    PASS,
    REBUT,
    REJECT_SUGGESTION,
    RESOLVED,
    REVIEW,
    SUGGEST,
    THREE,
    UNRESOLVED,
    Desk,
    blocks,
    edit,
)


def test_a_review_runs_from_generate_to_apply(here):
    desk = Desk.start(three=False)
    turns = []
    for reply in (GENERATE, REVIEW, REBUT, RESOLVED):
        turns.append((desk.handoff["kind"], desk.handoff["seat"]))
        desk.drop(reply)
    assert turns == [
        ("generate", "author"),
        ("review", "reviewer"),
        ("rebut", "author"),
        ("check", "reviewer"),
    ]
    assert (desk.status["state"], desk.status["verdict"]) == ("gate", "pass")
    assert (here / "cache.md").read_text("utf-8") == DESIGN

    desk.project.approve("final")
    applied = desk.project.apply()

    assert "commit, then delete the key" in (here / "cache.md").read_text("utf-8")
    assert (desk.dir / "backup/1/cache.md").read_text("utf-8") == DESIGN
    assert applied["written"] == [str(here / "cache.md")]
    assert desk.status["state"] == "done"


def test_generate_asks_only_for_the_kinds_that_were_not_given(here):
    desk = Desk(sdp.review("cache.md", risks=["Stale prices."]))
    assert "RISK-2" not in desk.text
    desk.reply("QUESTION-1: Is one region enough?\nFOCUS-1: The write order.")
    assert desk.handoff["must_answer"] == ["RISK-1", "QUESTION-1", "FOCUS-1"]


def test_the_files_own_sections_save_the_generate_paste(here):
    own = "\n## 🔴 Risks\n- Stale prices.\n\n## ❓ Questions\n- One region?\n\n## 🔍 Focus\n- The order.\n"
    (here / "cache.md").write_text(DESIGN + own, encoding="utf-8")
    assert Desk.start(three=False).handoff["kind"] == "review"


def test_a_brief_alone_has_the_author_write_the_work(here):
    desk = Desk(sdp.init("plan", flow="review", brief="Plan a cache."))
    assert desk.refused(GENERATE) == ["missing_part"]
    assert "SDP-WORK: plan.md" in desk.text
    desk.reply("SDP-WORK: plan.md\n# Plan\nSDP-WORK-END", PASS)
    desk.project.approve("final")
    desk.project.apply()
    assert (here / "plan.md").read_text("utf-8") == "# Plan\n"


@pytest.mark.parametrize("review", [PASS, ANSWERS + BLOCK + "VERDICT: reject"])
def test_no_findings_or_a_rejection_go_straight_to_the_gate(desk, review):
    assert desk.reply(review).status["state"] == "gate"


def test_suggestions_alone_get_a_rebuttal_and_no_check(desk):
    desk.reply(ANSWERS + SUGGEST + "VERDICT: pass", "SUGGEST-1: accepted. Named.\n" + FIX)
    assert desk.status["state"] == "gate"
    assert desk.point("SUGGEST-1")["flags"] == ["unchecked"]


def test_what_still_blocks_goes_round_twice_and_then_to_the_gate_with_both_sides(desk):
    desk.reply(REVIEW, DISPUTE + REJECT_SUGGESTION, UNRESOLVED)
    assert desk.handoff["must_answer"] == ["BLOCK-1"]
    desk.reply(DISPUTE, UNRESOLVED)
    assert (desk.status["state"], desk.status["open_blocking"]) == ("gate", 1)
    report = (desk.dir / "report.md").read_text("utf-8")
    assert report.count("Reads take the row lock, so none falls between.") == 2
    assert report.count("A slow reader still wins.") == 2


def test_a_second_fix_must_change_the_work_again(desk):
    desk.reply(REVIEW, REBUT, UNRESOLVED)
    assert desk.refused("BLOCK-1: fixed. As before.") == ["unchanged_work"]


def test_a_new_finding_in_the_check_goes_back_to_the_author(desk):
    desk.reply(REVIEW, REBUT, "BLOCK-1: resolved. Safe.\nBLOCK-2: The delete can now fail\nVERDICT: revise")
    assert desk.handoff["must_answer"] == ["BLOCK-2"]


def test_the_check_shows_the_diff_and_what_was_rejected_and_why(desk):
    text = desk.reply(REVIEW, REBUT).text
    assert "-On a price change we delete the key, then commit." in text
    assert "+On a price change we commit, then delete the key." in text
    assert "The runbook owns metric names." in text


def test_quotes_get_their_place_or_a_flag_that_the_author_sees(desk):
    desk.reply(ANSWERS + BLOCK + 'BLOCK-2: No limit\nQuote: "entries never expire"\nVERDICT: revise')
    assert (desk.point("BLOCK-1")["file"], desk.point("BLOCK-1")["line"]) == ("cache.md", 7)
    assert desk.point("BLOCK-2")["flags"] == ["quote_not_found"]
    assert desk.text.count("code did not find this") == 1


def test_fixed_while_the_quoted_passage_stands_is_flagged(desk):
    desk.reply(REVIEW, "BLOCK-1: fixed. Shorter.\n" + REJECT_SUGGESTION + edit("ten minutes", "one minute"))
    assert desk.point("BLOCK-1")["flags"] == ["passage_unchanged"]
    assert "still there, unchanged" in desk.text


@pytest.mark.parametrize(("check", "flags"), [(RESOLVED, []), (UNRESOLVED, ["passage_unchanged"])])
def test_the_flag_of_an_unchanged_passage_goes_once_the_check_resolves_the_finding(desk, check, flags):
    desk.reply(REVIEW, "BLOCK-1: fixed. Shorter.\n" + REJECT_SUGGESTION + edit("ten minutes", "one minute"))
    assert desk.reply(check).point("BLOCK-1")["flags"] == flags


def test_agreeing_to_everything_in_the_same_words_is_flagged_at_the_gate(here):
    desk = Desk.start(mode="lite")
    desk.reply(ANSWERS + blocks(1, 3) + "VERDICT: revise")
    desk.reply("".join(f"BLOCK-{n}: fixed. Good point.\n" for n in (1, 2, 3)) + FIX)
    assert any("same few words" in alarm for alarm in desk.project.gate()["alarms"])


def test_text_that_belongs_to_no_point_reaches_the_author_and_the_gate(desk):
    remark = "Overall the cache design leans too hard on luck with timing."
    desk.project.submit(desk.wrap(f"{remark}\n\n{REVIEW}"))
    assert remark in desk.text
    desk.reply(REBUT, RESOLVED)
    assert [r["text"] for r in desk.project.gate()["remarks"]] == [remark]


def test_once_is_one_review_with_no_author(here):
    desk = Desk(sdp.review("cache.md", once=True))
    assert desk.handoff["kind"] == "review"
    desk.reply(BLOCK + "VERDICT: revise")
    assert (desk.status["state"], desk.status["open_blocking"]) == ("gate", 1)


def test_an_imported_review_starts_at_the_rebuttal_once_a_person_has_settled_unknown_severities(here):
    (here / "old.md").write_text(
        "## Findings\n\n### 1. [Critical] Stale prices come back\nA read falls between the steps.\n\n"
        "### 2. The metric has no name\nNobody can alert on it.\n\n### 3. [Minor] A typo\nIn the title.\n",
        encoding="utf-8",
    )
    desk = Desk(sdp.review("cache.md", import_review="old.md"))
    assert desk.status["state"] == "needs_input"
    assert "sdp answer FINDING-1 blocking" in desk.status["next"][-1]
    assert desk.project.answer("finding 1", "blocking")["id"] == "BLOCK-2"
    assert sorted(desk.handoff["must_answer"]) == ["BLOCK-1", "BLOCK-2", "SUGGEST-1"]
    assert "Nobody can alert on it." in desk.text


def test_a_second_review_of_one_file_gets_a_folder_of_its_own(here):
    names = [sdp.review("cache.md", **THREE).dir.name for _ in range(2)]
    assert names == ["cache", "cache-2"]


def test_three_different_answers_with_no_spaces_are_no_rubber_stamp(desk):
    desk.reply(ANSWERS + blocks(1, 3) + "VERDICT: revise")
    said = ("先提交再删除", "已补充测试", "改用行锁")
    desk.reply("".join(f"BLOCK-{n}: fixed。{words}\n" for n, words in enumerate(said, 1)) + FIX)
    assert desk.point("BLOCK-1")["flags"] == []
