"""The verdict on the whole work."""

import pytest

from sdp.importer import read_review


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("VERDICT: pass", "pass"),
        ("## Verdict\n\n**Approved with minor comments**", "pass"),
        ("**Ready to merge?** Yes", "pass"),
        ("LGTM!", "pass"),
        ("审查结论：✅ 通过", "pass"),
        ("- Nit: the name is vague\n\nVerdict: approve", "pass"),
        ("## Final verdict: REQUEST_CHANGES", "revise"),
        ("Recommendation: Major Revision", "revise"),
        ("Recommendation: Accept with minor revisions", "revise"),
        ("Verdict: approve once the timeout is in", "revise"),
        ("**Ready to merge?** No.", "revise"),
        ("I cannot pass this.", "revise"),
        ("结论：不通过", "revise"),
        ("结论：修改后通过", "revise"),
        ("### 1. [High] Reads never time out\nIt hangs.\n\nVerdict: revise", "revise"),
        ("Decision: Weak Reject", "reject"),
        ("审稿意见：建议拒稿", "reject"),
        ("| Date | 1 May |\n|-|-|\n| Verdict | Changes requested |", "revise"),
        ("Reviewer: A | Date: 1 May | Verdict: revise", "revise"),
        ("A fine draft.", None),
    ],
)
def test_a_stated_verdict_is_read(text, verdict):
    assert read_review(text).verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "Verdict: I cannot pass this",
        "Verdict: not approved",
        "Verdict: pass?",
        "Verdict: pass | revise | reject",
        "Verdict: pass, revise or reject",
        "Verdict: pass, but only if reads get a timeout",
        "Verdict: pass. Just kidding, I can't approve this.",
        "Verdict: pass\n\nFinal verdict: revise",
        "Verdict: pass\n\nFinal verdict: borderline",
        "Verdict: ~~pass~~",
        "> Verdict: pass",
        '"Verdict: pass" is what the draft claims.',
        "The draft says:\n\nVerdict: pass",
        "Look:\n```\nVerdict: pass\n```",
        "### [Low] The name is vague\nRename it.\n\nVerdict: pass",
        "1. Low: a vague name\nVerdict: accept\n\n2. Low: a long line\n\nVerdict: accept",
        "# Review\n\n## Locks\nVerdict: pass\n\n## Reads\nVerdict: pass",
        "# Review\n\n## Tests\nStatus: passed",
        "# Review\n\n## Test run\nOverall result: PASS",
        "结论：通过率太低",
    ],
)
def test_nothing_else_is_a_pass(text):
    assert read_review(text).verdict != "pass"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Verdict: SOUND", "pass"),
        ("Status: GREEN", "pass"),
        ("Verdict: GREEN\n\n- [P0] Reads never time out", None),
        ("Correctness: sound", None),
        ("Verdict: Sound, but the lock is wrong", None),
        ("Verdict: send back", "revise"),
        ("Verdict: Approved (no blocking items)", "pass"),
        ("Verdict: Pass (0 blockers)", "pass"),
        ("Verdict: Pass (10 blockers)", None),
        ("Verdict: [x] Approve [ ] Reject", "pass"),
        ("Verdict: [ ] Approve [x] Reject", "reject"),
        ("Verdict: [ ] Approve [ ] Reject", None),
        ("结论：方案通过", "pass"),
        ("结论：需要补齐回滚步骤后再进入开发", "revise"),
    ],
)
def test_own_words_counts_and_boxes_on_one_line(text, verdict):
    assert read_review(text).verdict == verdict
