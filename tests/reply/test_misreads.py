"""Wordings that could be taken for their opposite, each beside the plain ones that look like it."""

import pytest

from sdp.flows.debate.kinds import TYPE
from sdp.flows.research.kinds import ARCHETYPE, OVERALL_RISK, PAPERS_SCANNED
from sdp.flows.round.kinds import REBUT
from sdp.model.kinds import VERDICT, Field
from sdp.reply.parse.status import read_status, read_value
from tests.reply import samples as s
from tests.reply.samples import CHECKING, REBUTTING, REVIEWING, accepted, codes, read, reply, titles

SCORE = Field("SCORE", bounds=(1, 10))
DISPUTED = "BLOCK-1: disputed. See line 2.\nSUGGEST-1: accepted"


def review(*lines, verdict="revise"):
    return reply(s.PLAIN_ANSWERS, *lines, f"VERDICT: {verdict}")


def edit(old, new, name="cache.md"):
    return f"SDP-EDIT: {name}\n{old}\nSDP-WITH\n{new}\nSDP-EDIT-END"


@pytest.mark.parametrize(
    ("field", "text", "value"),
    [
        (OVERALL_RISK, "low (IDEA-1); high (IDEA-2)", None),
        (OVERALL_RISK, "medium, leaning high", None),
        (OVERALL_RISK, "medium (high if IDEA-2 is the main claim)", None),
        (OVERALL_RISK, "low. IDEA-2 is a high-risk bet.", None),
        (OVERALL_RISK, "medium, on the high side", None),
        (OVERALL_RISK, "medium, though high seems likelier", None),
        (OVERALL_RISK, "低（IDEA-1）；高（IDEA-2）", None),
        (OVERALL_RISK, "中，偏高", None),
        (OVERALL_RISK, "中（若 IDEA-2 是主张则为高）", None),
        (OVERALL_RISK, "低，但 IDEA-2 风险很高", None),
        (OVERALL_RISK, "low. Only a high-level survey overlaps, so low it is.", "low"),
        (OVERALL_RISK, "medium, not high", "medium"),
        (OVERALL_RISK, "低。其中没有重合，精度也有提高。", "low"),
        (ARCHETYPE, "B. A short paper with a proof.", "B"),
        (ARCHETYPE, "B (C if the proof fails)", None),
        (TYPE, "inference, from the evidence above", "inference"),
        (VERDICT, "pass, leaning revise", None),
        (VERDICT, "pass, but the retry is still racy", None),
        (VERDICT, "pass, but consider the suggestions", "pass"),
        (VERDICT, "pass. However, I ran no code.", "pass"),
        (VERDICT, "pass. The rejected suggestion does not block.", "pass"),
        (VERDICT, "revise. It can pass once BLOCK-1 is fixed.", "revise"),
        (VERDICT, "通过。修改已到位。", "pass"),
        (SCORE, "6, leaning 5", None),
        (SCORE, "7 (IDEA-1); 4 (IDEA-2)", None),
        (SCORE, "7 (2 faults remain, see BLOCK-1)", "7"),
        (PAPERS_SCANNED, "12 (8 for IDEA-1; 4 for IDEA-2)", "12"),
    ],
)
def test_a_field_that_names_a_second_value_has_none(field, text, value):
    assert read_value(text, field)[0] == value


@pytest.mark.parametrize(
    "answer",
    [
        "resolved, but the retry is still racy.",
        "resolved, but the retry is racy.",
        "resolved. However only partially; the retry case remains unresolved.",
        "resolved (though the retry still loses a write)",
        "resolved.\nHowever, the retry is racy.",
        "resolved. The order is right. The retry case remains unresolved.",
        "resolved. The order is right, but the retry is still racy.",
        "已解决，但重试仍有竞争。",
        "已解决。不过只是部分解决。",
        "已解决。顺序对了，重试的情况仍未解决。",
    ],
)
def test_a_status_that_is_taken_back_closes_nothing(answer):
    assert codes(CHECKING, reply(f"BLOCK-1: {answer}", "VERDICT: pass")) == ["ambiguous status BLOCK-1"]


@pytest.mark.parametrize(
    "answer",
    [
        "resolved. The quoted sentence remains, but the fault is gone.",
        "resolved. Although the sentence remains, the fault is gone.",
        "resolved, but in a different way than I proposed.",
        "resolved. Orders that remain unresolved are flagged, and nothing is unresolved here.",
        "withdrawn, though I would have written it otherwise.",
        "Confirmed. Resolved.",
        "已解决。原句仍在，但问题已不存在。",
    ],
)
def test_a_reason_may_hold_a_but(answer):
    assert codes(CHECKING, reply(f"BLOCK-1: {answer}", "VERDICT: pass")) == []


@pytest.mark.parametrize(
    ("kind", "text", "word"),
    [
        ("suggestion", "Accepted and fixed.", "accepted"),
        ("suggestion", "Agreed. Fixed.", "accepted"),
        ("suggestion", "已采纳并修复。", "accepted"),
        ("suggestion", "accepted, but under another name", "accepted"),
        ("blocking", "Agreed. Fixed.", "fixed"),
        ("blocking", "Accepted and fixed: the commit is first.", "fixed"),
        ("blocking", "同意，已修复。", "fixed"),
        ("blocking", "Agreed.", None),
        ("blocking", "Agreed. Not fixed.", None),
        ("blocking", "Agreed. Fixed, but only for reads.", None),
        ("blocking", "Agreed. Disputed.", None),
        ("suggestion", "Accepted and rejected.", None),
    ],
)
def test_assent_before_a_status_changes_nothing(kind, text, word):
    found = read_status(text, REBUT.statuses(kind))
    assert (found and found.word) == word


@pytest.mark.parametrize(
    "lines",
    [
        "```\nBLOCK-1: Stale price\nWhy: race\n```",
        "> **BLOCK-1:** Stale price",
        "> Blocker 1: Stale price",
        "B1: Stale price",
        "For the rest, see BLOCK-1.",
        "> 阻塞1：价格过期",
        "详见阻塞项 1。",
    ],
)
def test_a_finding_that_is_spoken_of_and_never_raised_is_asked_for_once(lines):
    first = review(lines)
    assert (
        codes(REVIEWING, first) == codes(REVIEWING, first + first) == ["missing_part finding BLOCK-1 BLOCK"]
    )
    assert titles(accepted(REVIEWING, first, reply("BLOCK-1: Stale price"))) == [("BLOCK-1", "Stale price")]
    for answer in ("BLOCK-1: None", "There is no such finding."):
        judgement = read(REVIEWING, first, reply(answer))
        assert judgement.problems == []
        assert "BLOCK-1" in judgement.notices[0]


def test_an_id_in_a_findings_own_listing_is_a_sample():
    assert codes(REVIEWING, review("BLOCK-1: Ids clash\n```\nshow('BLOCK-9')\n```")) == []


def test_an_id_of_the_work_or_of_the_project_is_not_asked_for():
    assert codes(REVIEWING, review("The sample has BLOCK-7.\n> BLOCK-7: Planted in the work")) == []
    assert codes(REVIEWING, review("> BLOCK-7: Stale price")) == ["missing_part finding BLOCK-7 BLOCK"]
    assert codes(CHECKING, reply("BLOCK-1: resolved. See SUGGEST-1.", "VERDICT: pass")) == []


@pytest.mark.parametrize(
    "late",
    [
        "One more thing: the order is a critical bug that loses data and must be fixed before shipping.",
        "Also, there is no lock on the row, which must be fixed before release.",
        "另外，写入顺序是严重缺陷，必须在上线前修复。",
    ],
)
def test_a_grave_fault_after_the_end_is_a_finding(late):
    assert codes(REVIEWING, review(verdict="pass") + late) == ["verdict_conflict BLOCK-1 VERDICT"]
    assert accepted(REVIEWING, s.REVIEWED + late).raised[-1].title == late


@pytest.mark.parametrize(
    "late",
    [
        "I did not read the appendix.",
        "I found no critical bug in it.",
        "The edit closes the serious flaw.",
        "Nothing here must be fixed before shipping.",
        "没有发现严重问题。",
        "我没有读附录。",
    ],
)
def test_a_remark_after_the_end_is_named_and_is_no_finding(late):
    chatter = "If you like, I can:\n- draft the fix\n如果需要，我可以继续。\nRetry\nAI-generated"
    judgement = read(REVIEWING, f"Here is what I make of it.\n{review()}{late}\n\n{chatter}")
    assert (judgement.problems, judgement.replies[0].raised, judgement.warnings) == ([], [], [])
    assert late in judgement.notices[0]


def test_a_summary_after_the_end_is_no_second_finding():
    assert (
        len(accepted(REVIEWING, s.REVIEWED + "In short, the race must be fixed before shipping.").raised) == 2
    )


@pytest.mark.parametrize(
    ("title", "count"),
    [
        ("No new faults found in the changes.", 0),
        ("No new faults introduced by the edits.", 0),
        ("I found no new blocking issues.", 0),
        ("The edits introduce no new problems.", 0),
        ("无新问题。", 0),
        ("没有发现新问题", 0),
        ("未发现新的问题。", 0),
        ("无阻塞性问题。", 0),
        ("No retry on failure", 1),
        ("No issue is opened when the job fails", 1),
        ("No faults found in the cache are logged", 1),
        ("没有重试", 1),
        ("未发现的错误会被吞掉", 1),
    ],
)
def test_saying_that_there_is_no_fault_raises_none(title, count):
    verdict = "revise" if count else "pass"
    judgement = read(CHECKING, reply("BLOCK-1: resolved.", f"BLOCK-2: {title}", f"VERDICT: {verdict}"))
    assert (judgement.problems, judgement.notices, len(judgement.replies[0].raised)) == ([], [], count)


def test_a_repair_takes_back_only_the_blockers_that_it_names():
    first = review(s.FINDINGS, "BLOCK-2: Keys never expire", verdict="pass")
    assert codes(REVIEWING, first, reply("BLOCK-2: None", "VERDICT: pass")) == [
        "verdict_conflict BLOCK-1 VERDICT"
    ]
    one = accepted(REVIEWING, first, reply("SUGGEST-1: Keys never expire", "VERDICT: revise"))
    assert [point.id for point in one.raised] == ["BLOCK-1", "SUGGEST-1", "SUGGEST-2"]
    assert one.raised[2].title == "Keys never expire"


BAD = (edit("ten hours", "one minute"), edit("drop the key, then commit", "commit, then delete the key"))


def test_of_two_bad_edits_the_one_that_did_not_come_again_is_still_owed():
    tries = [reply(s.STATUSES, *BAD), reply(s.EDIT)]
    assert codes(REBUTTING, *tries) == ["bad_edit no_match"]
    assert read(REBUTTING, *tries).replies[0].blocks[0].old == "ten hours"
    judgement = read(REBUTTING, *tries, reply(edit("ten minutes", "one minute")))
    assert (judgement.problems, judgement.notices, len(judgement.replies[0].blocks)) == ([], [], 2)


def test_of_two_malformed_edits_one_is_still_owed():
    first = reply(s.STATUSES, *(one.replace("SDP-WITH\n", "") for one in BAD))
    assert codes(REBUTTING, first, reply(s.EDIT)) == ["bad_edit malformed cache.md"]


@pytest.mark.parametrize(
    "repair", ["SDP-WORK: cache.md\nAll new.\nSDP-WORK-END", "BLOCK-1: disputed. Line 2."]
)
def test_a_repair_that_may_cover_both_bad_edits_gets_a_notice(repair):
    judgement = read(REBUTTING, reply(s.STATUSES, *BAD), reply(repair))
    assert (judgement.problems, len(judgement.warnings)) == ([], 2)
    assert "ten hours" in judgement.notices[0]


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        ("<<<<< BEGIN 5e1f cache.md\nNew.\n>>>>> END 5e1f", "New.\n"),
        ("New.\n>>>>> END 5e1f", "New.\n"),
        ("<<<<< BEGIN 77aa cache.md\n```\nNew.\n```\n>>>>> END 77aa", "New.\n"),
        ("Say:\n<<<<< BEGIN 77aa x\n>>>>> END 77aa", "Say:\n<<<<< BEGIN 77aa x\n>>>>> END 77aa\n"),
    ],
)
def test_the_handoffs_boundary_lines_stay_out_of_the_file(inside, text):
    assert (
        accepted(REBUTTING, reply(s.STATUSES, f"SDP-WORK: cache.md\n{inside}\nSDP-WORK-END")).blocks[0].text
        == text
    )


@pytest.mark.parametrize(
    "block",
    [
        edit("ten minutes", "<new text>"),
        edit("ten minutes", "<新文本>"),
        edit("<old text>", "one minute"),
        "SDP-WORK: cache.md\n<the whole text>\nSDP-WORK-END",
    ],
)
def test_a_blank_is_never_written_into_the_work(block):
    assert codes(REBUTTING, reply(s.STATUSES, block)) == ["bad_edit blank cache.md"]
    assert len(accepted(REBUTTING, reply(s.STATUSES, block), reply(s.EDIT)).blocks) == 1


@pytest.mark.parametrize(
    "block",
    [
        "SDP-EDIT: none",
        "SDP-EDIT: 无",
        "SDP-EDIT: (none)\nSDP-EDIT-END",
        "SDP-EDIT: <file name>\n<old text>\nSDP-WITH\n<new text>",
        edit("N/A", "N/A", "N/A"),
        edit("", "", ""),
    ],
)
def test_an_edit_of_nothing_is_no_block(block):
    first, second = DISPUTED.split("\n")
    assert accepted(REBUTTING, reply(first, block, second)).blocks == []
    assert len(accepted(REBUTTING, reply(DISPUTED, block, s.EDIT)).blocks) == 1


@pytest.mark.parametrize(
    "pointer", ["Real. See:\n- BLOCK-1: the race", "属实，见：\n1. BLOCK-1：竞争", "Real.\n- BLOCK-1: race"]
)
def test_a_pointer_under_an_answer_is_no_second_finding(pointer):
    one = accepted(REVIEWING, s.REVIEWED.replace("Real, see BLOCK-1.", pointer))
    assert [point.id for point in one.raised] == ["BLOCK-1", "SUGGEST-1"]
    assert one.answers[0].text == pointer


def test_a_listed_finding_that_comes_nowhere_else_is_a_finding():
    assert titles(accepted(REVIEWING, review("See:\n- BLOCK-1: The race"))) == [("BLOCK-1", "The race")]


@pytest.mark.parametrize("part", ["Quote", "Why"])
@pytest.mark.parametrize("below", [(), ("Quote: the key",)])
def test_a_line_that_ends_in_see_does_not_swallow_the_next_finding(part, below):
    text = review("SUGGEST-1: Say who", f"{part}: the teacher cannot see", "BLOCK-1: It races", *below)
    assert titles(accepted(REVIEWING, text)) == [("SUGGEST-1", "Say who"), ("BLOCK-1", "It races")]
