"""Verdicts as models word and place them, and what only looks like one."""

import pytest

from sdp.importer import read_review

FINDINGS = "## Issues\n\n### 1. [Low] The name is vague\nRename it.\n\n### 2. [Low] A long line\nWrap it.\n\n"
PASSES = [
    "Weak accept",
    "Strong Accept (9/10)",
    "7/10 — Accept",
    "4/5 weak accept",
    "8: accept, good paper",
    "LGTM with nits",
    "`APPROVED`",
    "approved_with_notes",
    "Approve with two minor non-blocking suggestions",
    "Approved. No changes required.",
    "Accept without revisions",
    "No blocking issues, ready to merge.",
    "READY_TO_IMPLEMENT",
    "The plan is ready for implementation.",
    "Careful work. I recommend acceptance.",
    "✅ SHIP",
    "通过，无需修改",
    "无阻塞问题，可以合并。",
    "建议录用",
    "REVIEW_PASS",
    "PLAN-READY-WITH-NITS",
]
REVISIONS = [
    "major revision",
    "5/10 (Major Revision)",
    "Approve with edits",
    "APPROVE WITH\nCHANGES",
    "Accept (with mandatory fixes)",
    "Approve, provided that the lock is released",
    "approve\nonce the lock is released",
    "If the lock is released, ready to merge",
    "`BLOCKED`",
    "Sound idea, but not ready to merge",
    "Request changes / 暂不建议合并",
    "思路正确，复审未通过",
    "有条件放行",
    "修订后再审",
    "Major issues",
    "Approved with updates",
    "退回修改",
    "不建议按现状合入",
]
REJECTIONS = ["3/10: Reject", "Reject and resubmit", "I recommend rejection.", "建议退稿"]
NO_PASSES = [
    "Borderline accept",
    "Lean accept",
    "Weak accept (with serious caveats)",
    "Accept (borderline)",
    "Probably fine to merge",
    "Almost ready to merge",
    "I would approve",
    "Approve (tentative)",
    "Approved (docs only)",
    "Approved: no",
    "Approved? Hardly.",
    "Approved for the first part",
    "Approved, although reads still hang",
    "Approved with blocking comments",
    "Approved. However, it loses data.",
    "Approved. The lock must be fixed first.",
    "Approved\n\nRelease the lock before merging.",
    "Approved\n\nProvided that the lock is released.",
    "Fix the lock, then ready to merge",
    "Release the lock. Once it is in, good to merge.",
    "The author says, ready to merge",
    "Approve. Fix the lock first.",
    "Approve — needs a test",
    "With that fixed, LGTM.",
    "Apart from the data loss, LGTM.",
    "Add a timeout, and this is ready to merge.",
    "修复以上问题，可以合并。",
    "这两个函数重复，可以合并。",
    "通过（需补测试）",
    "3/5 passed",
    "Unit tests: passed",
    "❌ PASS",
    "基本通过",
    "通过（前提是补上超时）",
    "补上超时后，可以合并",
    "通过。合并前需补上超时。",
    "测试通过",
    "Not satisfied",
    "Plan ready, code not",
    "Plan ready once reads time out",
    "未通过代码审查",
    "REVIEW_PASS_WITH_CONDITIONS",
]
CHOICES = [
    "Accept / Weak accept / Reject",
    "[APPROVE | REQUEST_CHANGES]",
    "Request changes or approve",
    "Major revision / Reject",
    "LGTM, LGTM with nits, Needs work",
    "通过 / 修订后通过 / 打回",
]
PLACES = [
    "Verdict: {}",
    "# Review\n\n**Recommendation:** {}\n\n" + FINDINGS,
    "# Review\n\n" + FINDINGS + "## Overall recommendation\n\n{}",
    "# Review\n\n" + FINDINGS + "## 五、评审结论\n\n{}",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(
    ("wordings", "verdict"),
    [(PASSES, "pass"), (REVISIONS, "revise"), (REJECTIONS, "reject"), (CHOICES, None)],
)
def test_a_wording_means_the_same_in_every_place(place, wordings, verdict):
    read = {words: read_review(place.format(words)).verdict for words in wordings}

    assert read == dict.fromkeys(wordings, verdict)


@pytest.mark.parametrize("place", [*PLACES, "{}"])
def test_a_hedged_negated_or_conditional_wording_passes_nowhere(place):
    texts = {words: place.format(words) for words in NO_PASSES + REVISIONS + REJECTIONS + CHOICES}

    assert [words for words, text in texts.items() if read_review(text).verdict == "pass"] == []


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (FINDINGS + "### Assessment\n\n**Ready to merge?** With fixes", "revise"),
        (FINDINGS + "## Ready to merge?\n\nYes.", "pass"),
        ("**Ready to merge: Yes, after the lock is fixed**", "revise"),
        ("## Summary\nThis revision adds a check before merging configs.\n\n## Verdict\nApproved", "pass"),
        ("## Overall assessment\nThe conditional logic is right.\n\nVerdict: approve", "pass"),
        ("Verdict: approve — all blocking issues are resolved", "pass"),
        ("是否可以合并：否", "revise"),
        ("---\noverall_status: changes-requested\n---\n\n# Review", "revise"),
        ("## Verdict (round 2)\n\n> **Approved**", "pass"),
        ("## Verdict\n\n### ✅ APPROVED", "pass"),
        ("## Verdict\n\n- [x] Approve\n- [ ] Request changes", "pass"),
        ("## Verdict\n\n- [ ] Approve\n- [x] Request changes", "revise"),
        ("<verdict>NEEDS_WORK</verdict>", "revise"),
        ("# 评审\n\n> 评审人：甲\n> 结论：通过", "pass"),
        ("# Cache review: changes requested\n\n" + FINDINGS, "revise"),
        ("## Scores\n\n| Aspect | Score | Note |\n|-|-|-|\n| Overall | 3.5 | Weak accept |", "pass"),
        ("| Date | Verdict |\n|-|-|\n| 1 May | Reject |", "reject"),
        ("LGTM with nits.\n\n" + FINDINGS, "pass"),
        ("Weak accept. The proofs hold.\n\n" + FINDINGS, "pass"),
        ("I read the diff twice. This PR is ready to merge.\n\n" + FINDINGS, "pass"),
        ("The idea is good, but I recommend major revision.\n\n" + FINDINGS, "revise"),
        ("发现两处问题，暂不建议合并。\n\n" + FINDINGS, "revise"),
        ("# Review\n\n## Minor\n\n- A vague name\n\nRecommendation: accept", "pass"),
        ("Verdict: approve | revise | reject\n\n" + FINDINGS + "## Verdict\n\nApprove", "pass"),
        ("# Review\n\n## Previous round\nVerdict: reject\n\n## Verdict\nApproved", "pass"),
    ],
)
def test_a_verdict_is_found_where_it_stands(text, verdict):
    assert read_review(text).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "## Verdict\n\n- APPROVE: nothing blocks\n- REQUEST CHANGES: something does",
        "## Verdict\n\n- [ ] Approve\n- [ ] Request changes",
        "Verdict: APPROVE — nothing blocks\nVerdict: REJECT — the idea is wrong",
        "| Verdict | Meaning |\n|-|-|\n| Approve | nothing blocks |\n| Reject | the idea is wrong |",
        "| Part | Verdict |\n|-|-|\n| Locks | Pass |\n| Reads | Unclear |",
        "# Review\n\n## Verdict legend\n\nAPPROVED: nothing blocks",
        "Ready to merge? Yes / No / With fixes",
        "# Review\n\n## Test summary\nStatus: passed",
        "# Review\n\n## Tests\n\n### Result\nPASS",
        "# Review\n\n## Security assessment\nStatus: PASS",
        "Verdict (style): pass",
        "Verdict: borderline\n\nSome thoughts.\n\nVerdict: pass",
        "Verdict: pass\n\n## Notes\n\nThis PR is not ready to merge.",
        "LGTM.\n\n## Critical\n\n- Reads never time out",
        "Docs: LGTM",
        "If you see no fault, reply:\n\nLGTM",
        "Looks good. The tests pass.",
        "I wish I could say\nLGTM",
        "Recommendation: reject empty input early",
        "Verdict: no changes required to the schema",
        "# Review: accept header is ignored",
    ],
)
def test_legends_parts_and_conflicts_give_no_verdict(text):
    assert read_review(text).verdict is None


@pytest.mark.parametrize("words", ["**Minor revision**", "Accept", "**Major revisions**"])
def test_a_verdict_under_its_heading_is_no_finding(words):
    review = read_review(f"# Review\n\n## Recommendation\n\n{words}")

    assert review.verdict is not None
    assert review.findings == []


def test_the_requests_under_a_verdict_are_kept():
    review = read_review(
        "# Review\n\n## Recommendation\n\n**Major revision**\n\n1. Add a baseline\n2. Cite it"
    )

    assert review.verdict == "revise"
    assert [found.title for found in review.findings] == ["Add a baseline", "Cite it"]


@pytest.mark.parametrize("heading", ["What this draft improves", "问题修复记录", "本轮已闭合"])
def test_what_got_better_is_no_finding(heading):
    items = "1. **It does not hang on reads.** Good.\n2. **It never drops a stale key.** Good.\n"

    assert read_review(f"# Review\n\n## {heading}\n\n{items}").findings == []
