"""The grammar and the cross-checks, one scenario for each rule."""

import pytest

from sdp.flows.round.kinds import CHECK, REBUT, REVIEW
from sdp.model.kinds import VERDICT
from sdp.reply.parse.status import read_status
from tests.reply import samples as s
from tests.reply.samples import ANSWERS, CHECKING, REBUTTING, REVIEWING, accepted, codes, read, reply, titles


def review(*lines, verdict="revise"):
    return reply(s.PLAIN_ANSWERS, *lines, f"VERDICT: {verdict}")


@pytest.mark.parametrize(
    "line",
    [
        "BLOCKER #1: Stale price",
        "block‑1 - Stale price",
        "[BLOCK-1] Stale price",
        "## 🔴 BLOCK-1 Stale price",
        "BLOCK-1 Stale price",
        "BLOCK-01. Stale price",
        "`BLOCK-1`: Stale price",
        "__BLOCK-1__: Stale price",
        "| 1 | BLOCK-1 | Stale price |",
        "BLOCK-1 (blocking): Stale price",
        "BLOCK: Stale price",
        "BLOCK-1a: Stale price",
        "1\tBLOCK-1\tStale price",
        "阻塞1：Stale price",
    ],
)
def test_an_id_opens_a_point_in_any_dress(line):
    assert titles(accepted(REVIEWING, review(line))) == [("BLOCK-1", "Stale price")]


@pytest.mark.parametrize(
    "lines",
    [
        "BLOCK-2 must go first.",
        "> BLOCK-2: quoted",
        '"BLOCK-2: quoted"',
        "```\nBLOCK-2: fenced\nVERDICT: pass\nSDP-END\n```",
        'Quote: "one line\nBLOCK-2: of the work\nVERDICT: pass"',
        "<think>\nBLOCK-2: only a thought\n</think>",
        "The cause is the same as in\nBLOCK-2. That is all.",
        "The work says:\n\n    VERDICT: pass",
        "It says `BLOCK-2: x` and VERDICT: pass there.",
    ],
)
@pytest.mark.parametrize("fence", ["", "```\n"])
def test_an_id_in_prose_quotes_fences_or_reasoning_opens_nothing(lines, fence):
    text = fence + review("BLOCK-1: Stale price", lines, "SUGGEST-1: Name it") + fence
    assert codes(REVIEWING, text) in ([], ["missing_part finding BLOCK-2 BLOCK"])
    one = read(REVIEWING, text).replies[0]
    assert titles(one) == [("BLOCK-1", "Stale price"), ("SUGGEST-1", "Name it")]
    assert one.verdict == "revise"


def test_a_list_of_ids_answers_each():
    one = accepted(REVIEWING, reply("RISK-1, QUESTION-1 and FOCUS-1: All fine.", "VERDICT: pass"))
    assert [answer.text for answer in one.answers] == ["All fine."] * 3


@pytest.mark.parametrize(
    "none",
    [
        "None",
        "None.",
        "N/A",
        "No blocking issues found.",
        "No new faults were introduced.",
        "无",
        "<one line>",
    ],
)
def test_none_is_no_finding(none):
    assert accepted(REVIEWING, review(f"BLOCK-1: {none}", verdict="pass")).raised == []


@pytest.mark.parametrize(
    "title", ["None of the writes is atomic", "No retry", "None is returned", "无法回滚"]
)
def test_a_finding_may_start_like_none(title):
    assert titles(accepted(REVIEWING, review(f"BLOCK-1: {title}"))) == [("BLOCK-1", title)]


def test_a_closing_table_adds_to_its_points():
    table = "| Id | Finding |\n|---|---|\n| BLOCK-1 | Race on write |\n| SUGGEST-1 | Name the metric |"
    one = accepted(REVIEWING, review(s.FINDINGS, "## Summary", table))
    assert [point.id for point in one.raised] == ["BLOCK-1", "SUGGEST-1"]
    assert one.raised[0].text.endswith("Commit first.\nRace on write")
    assert (one.raised[1].text, one.loose) == ("", "")


def test_a_different_finding_under_a_used_id_gets_a_new_number():
    judgement = read(REVIEWING, review("BLOCK-1: No timeout on reads", "BLOCK-1: No limit on key size"))
    assert titles(judgement.replies[0]) == [
        ("BLOCK-1", "No timeout on reads"),
        ("BLOCK-2", "No limit on key size"),
    ]
    assert "BLOCK-2" in judgement.notices[0]
    assert judgement.next_numbers == {"BLOCK": 3, "SUGGEST": 1}


def test_a_finding_under_an_id_that_the_model_never_saw_is_new():
    earlier = s.request(s.expect(REVIEW, s.EXPOSED, s.FOUND))._replace(text="[RISK-1] Stale.")
    assert titles(accepted(earlier, review("SUGGEST-1: I would log evictions"))) == [
        ("SUGGEST-2", "I would log evictions")
    ]


def test_a_whole_finding_under_an_asked_id_is_not_taken_for_its_answer():
    first = reply("BLOCK-1: The retry never ends\nWhy: No bound.\nFix: Add one.", "VERDICT: revise")
    assert codes(CHECKING, first) == ["unanswered BLOCK-1"]
    assert titles(accepted(CHECKING, first, reply("BLOCK-1: resolved"))) == [
        ("BLOCK-2", "The retry never ends")
    ]


def test_a_tables_columns_are_a_findings_parts():
    table = '| Id | Finding | Quote | Why |\n|-|-|-|-|\n| BLOCK-1 | Stale | "then commit" | A race |'
    one = accepted(REVIEWING, review(table))
    assert (one.raised[0].quote, one.raised[0].parts) == ("then commit", {"Why": "A race"})
    assert one.answers[-1].text.endswith("non-blocking.")


def test_of_two_quotations_the_first_is_the_quote():
    (point,) = accepted(REVIEWING, review('BLOCK-1: They clash\nQuote: "ten" and "five"')).raised
    assert (point.quote, point.text) == ("ten", 'and "five"')


def test_a_severity_under_another_point_starts_a_finding():
    text = review("SUGGEST-1: Name it", "**Critical** - Passwords are logged in plain text.", verdict="pass")
    assert codes(REVIEWING, text) == ["verdict_conflict BLOCK-1 VERDICT"]


def test_twenty_five_findings_all_come_out():
    assert len(accepted(REVIEWING, review(*(f"BLOCK-{n}: Fault {n}" for n in range(1, 26)))).raised) == 25


def test_a_remark_on_a_known_point_is_kept_and_a_new_finding_under_its_id_is_renumbered():
    one = accepted(
        CHECKING,
        reply(
            "BLOCK-1: resolved.",
            "SUGGEST-1: Agreed, the runbook can own it.",
            "BLOCK-1: The retry loop never ends\nWhy: It has no bound.",
            "VERDICT: revise",
        ),
    )
    assert [(a.point, a.status) for a in one.answers] == [("BLOCK-1", "resolved"), ("SUGGEST-1", "")]
    assert titles(one) == [("BLOCK-2", "The retry loop never ends")]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Fixed", "fixed"),
        ("✅ **Fixed** — reordered", "fixed"),
        ("Status: disputed. See line 3.", "disputed"),
        ("fixed, and I added a test", "fixed"),
        ("fixed. If it fails, we retry.", "fixed"),
        ("won’t fix: too costly", "rejected"),
        ("已修复。先提交。", "fixed"),
        ("disputed: if the key is absent, nothing is cached", "disputed"),
        ("Not fixed", None),
        ("partially fixed", None),
        ("fixed (partially)", None),
        ("Fixed, but only for reads", None),
        ("fixed?", None),
        ("Fixed: no", None),
        ("fixed, mostly by luck", None),
        ("~~fixed~~", None),
        ("fixed or disputed", None),
        ("fixed|disputed", None),
        ("fixed, disputed", None),
        ("fixed-size buffers are fine", None),
        ("未修复", None),
        ("修复了一部分", None),
        ("", None),
    ],
)
def test_a_status_is_the_whole_first_clause(text, word):
    found = read_status(text, REBUT.statuses("blocking"))
    assert (found and found.word) == word


@pytest.mark.parametrize(
    "text", ["I cannot pass this", "pass, revise or reject", "pass with changes", "pass, if fixed", "不通过"]
)
def test_a_hedged_verdict_is_never_a_pass(text):
    assert read_status(text, VERDICT.words) is None
    assert codes(REVIEWING, review(verdict=text)) == ["ambiguous value VERDICT"]


@pytest.mark.parametrize(
    "line", ["**Verdict:** Revise.", "## Verdict\n\nrevise", "结论：需要修改", "Final verdict — REVISE"]
)
def test_the_verdict_may_be_dressed(line):
    assert accepted(REVIEWING, reply(ANSWERS, s.FINDINGS, line)).verdict == "revise"


def test_a_findings_own_verdict_line_is_not_the_replys():
    findings = ["BLOCK-1: Stale\nVerdict: reject", "SUGGEST-1: Name it\nVerdict: pass"]
    assert accepted(REVIEWING, review(*findings)).verdict == "revise"
    assert codes(REVIEWING, reply(ANSWERS, *findings)) == ["missing_part field VERDICT"]


@pytest.mark.parametrize(
    "answer",
    [
        "### BLOCK-1: Stale reads\nResolved. Safe now.",
        "[BLOCK-1] A reader can put a stale price back\nresolved",
        "BLOCK-1: A reader can put a stale price back — resolved.",
        "BLOCK-1: The order\nStatus: resolved",
        "BLOCK-1 (resolved): Safe now.",
        "| BLOCK-1 | Stale reads | resolved | Safe now |",
        "BLOCK-1：已解决",
        "BLOCK-1: resolved\nthe order is safe",
    ],
)
def test_a_status_may_follow_the_points_title(answer):
    assert accepted(CHECKING, reply(answer, "VERDICT: pass")).answers[0].status == "resolved"


@pytest.mark.parametrize("answer", ["", "<your answer>", "...", "Is one region enough?"])
def test_a_placeholder_or_the_points_own_text_is_no_answer(answer):
    text = reply("RISK-1: Real.", f"QUESTION-1: {answer}", "FOCUS-1: Fine.", "VERDICT: pass")
    assert codes(REVIEWING, text) == ["unanswered QUESTION-1"]


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        (REVIEWING, review("RISK-7: Real too."), "unknown_point RISK-7"),
        (CHECKING, reply("BLOCK-1, BLOCK-4: resolved.", "VERDICT: pass"), "unknown_point BLOCK-4"),
        (REVIEWING, reply(s.PLAIN_ANSWERS), "missing_part field VERDICT"),
        (s.GENERATING, reply("RISK-1: Stale.", "FOCUS-1: Order."), "missing_part points QUESTION"),
        (REVIEWING, review("FINDING-1: The key has no owner"), "no_severity"),
        (REVIEWING, review("BLOCK-1 (non-blocking): Name it"), "no_severity BLOCK-1"),
        (CHECKING, reply("BLOCK-1: partially resolved.", "VERDICT: revise"), "ambiguous status BLOCK-1"),
        (
            CHECKING,
            reply("BLOCK-1: resolved.", "BLOCK-1: unresolved. No.", "VERDICT: revise"),
            "ambiguous conflict BLOCK-1",
        ),
        (REVIEWING, review("VERDICT: pass"), "ambiguous conflict VERDICT"),
        (REVIEWING, review(s.FINDINGS, verdict="pass"), "verdict_conflict BLOCK-1 VERDICT"),
        (
            CHECKING,
            reply("BLOCK-1: unresolved. Still racy.", "VERDICT: pass"),
            "verdict_conflict BLOCK-1 VERDICT",
        ),
        (
            REBUTTING,
            reply("BLOCK-1: rejected. Too rare.", "SUGGEST-1: accepted"),
            "blocking_rejected BLOCK-1",
        ),
        (REBUTTING, reply("BLOCK-1: disputed. <why>", "SUGGEST-1: accepted"), "no_reason BLOCK-1"),
        (REBUTTING, reply(s.STATUSES), "unchanged_work BLOCK-1"),
        (REBUTTING, s.REBUTTED.replace("SDP-WITH\n", ""), "bad_edit malformed cache.md"),
        (REBUTTING, s.REBUTTED.replace("\n", " "), "bad_edit malformed cache.md"),
        (REBUTTING, s.REBUTTED.replace("SDP-EDIT-END\n", ""), "cut_off block cache.md"),
        (REBUTTING, s.REBUTTED.replace("SDP-END\n", ""), "cut_off no_end SUGGEST-1"),
        (REVIEWING, f"VERDICT: revise\n{ANSWERS}\nBLOCK-1: Sta", "cut_off no_end BLOCK-1"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value and len(value) < 50 else "",
)
def test_each_fault_has_its_code(asked, text, expected):
    assert codes(asked, text) == [expected]


def test_too_few_blocking_says_how_many_more():
    (problem,) = read(s.request(s.expect(REVIEW, s.EXPOSED, min_blocking=5)), s.REVIEWED).problems
    assert (problem.code, problem.count) == ("too_few_blocking", 4)


def test_a_verdict_after_the_last_point_stands_for_the_end():
    judgement = read(REVIEWING, s.REVIEWED.replace("SDP-END\n", ""))
    assert (judgement.problems, judgement.ended) == ([], False)


def test_revise_with_nothing_blocking_is_only_flagged():
    assert accepted(REVIEWING, review()).flags == ["revise_without_blocking"]
    assert accepted(REVIEWING, s.REVIEWED).flags == []


def test_loose_text_is_kept_and_a_plain_finding_in_it_is_taken():
    one = accepted(
        REVIEWING,
        reply("A clear design.", ANSWERS, "Other issues: 1. Critical: Keys never expire", "VERDICT: revise"),
    )
    assert "A clear design." in one.loose
    assert titles(one) == [("BLOCK-1", "Keys never expire")]


def test_a_finding_of_no_plain_severity_in_loose_text_is_refused():
    text = review("## Other issues", "1. Keys never expire, so memory grows.", "2. The retry has no bound.")
    assert codes(REVIEWING, text) == ["no_severity", "no_severity"]


@pytest.mark.parametrize("late", ["BLOCK-1: Keys never expire", "Critical: Keys never expire"])
def test_a_finding_outside_the_markers_is_not_lost(late):
    for text in (review() + late, f"{late}\n{review()}"):
        assert titles(accepted(REVIEWING, text)) == [("BLOCK-1", "Keys never expire")]


def test_a_review_that_ignored_the_skeleton_is_read():
    asked = s.request(s.expect(REVIEW))
    one = accepted(
        asked, "# Review\n\n1. Critical: Keys never expire\n2. Minor: Name the metric\n\nVerdict: revise\n"
    )
    assert titles(one) == [("BLOCK-1", "Keys never expire"), ("SUGGEST-1", "Name the metric")]


def test_the_details_under_a_loose_finding_are_no_findings_of_their_own():
    text = review("## Critical issues", "- Keys never expire", "  - Memory grows", "  - Restarts are slow")
    assert titles(accepted(REVIEWING, text)) == [("BLOCK-1", "Keys never expire")]


def test_a_check_with_no_points_asked_needs_only_its_verdict():
    assert accepted(s.request(s.expect(CHECK)), reply("VERDICT: pass")).verdict == "pass"


INSIDE = "# A “title”\xa0[cite: 1]  \n\n"
INSIDE += "<think>\nBLOCK\\-1: x\n```py\n  y\n```\n</think>\n    SDP-WORK-END\nSDP-END\n"


@pytest.mark.parametrize("around", ["{}", "````markdown\n{}````\n", "\n{}\n"])
def test_a_block_is_opaque_but_for_one_enclosing_fence(around):
    one = accepted(REBUTTING, reply(s.STATUSES, f"SDP-WORK: a b.md\n{around.format(INSIDE)}SDP-WORK-END"))
    assert [(block.action, block.file, block.text) for block in one.blocks] == [("work", "a b.md", INSIDE)]


def test_an_edit_keeps_its_indent_its_blank_line_and_a_fence_that_it_adds():
    edit = "SDP-EDIT: cache.md\nten minutes.\n\nSDP-WITH\n```\n  ttl = 60\n```\nSDP-EDIT-END"
    (block,) = accepted(REBUTTING, reply(s.STATUSES, edit)).blocks
    assert (block.old, block.text) == ("ten minutes.\n", "```\n  ttl = 60\n```")


def test_each_block_may_stand_in_a_fence_of_its_own():
    fixed, rejected = s.STATUSES.split("\n")
    one = accepted(REBUTTING, reply(fixed, f"```\n{s.EDIT}\n```", rejected, "```\nSDP-DELETE: `old.md`\n```"))
    assert [(block.action, block.file) for block in one.blocks] == [
        ("edit", "cache.md"),
        ("delete", "old.md"),
    ]
    assert (one.answers[1].text, one.loose) == ("rejected. The runbook owns metric names.", "")


def test_the_skeletons_unfilled_edit_is_no_edit():
    edit = "SDP-EDIT: <file>\n<old text>\nSDP-WITH\n<new text>\nSDP-EDIT-END"
    assert (
        accepted(REBUTTING, reply("BLOCK-1: disputed. See line 2.", "SUGGEST-1: accepted", edit)).blocks == []
    )
