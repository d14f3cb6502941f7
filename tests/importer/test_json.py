"""Reviews that a model gave as JSON."""

import json

import pytest

from sdp.importer import read_review
from sdp.model.errors import InputError

A, B = "Reads never time out", "The summary has a vague name"
REVIEW = {
    "summary": "Two things stand out.",
    "strengths": ["Critical paths are tested"],
    "findings": [
        {"id": "F1", "severity": "high", "title": A, "impact": "It hangs.", "suggested_fix": "Add a limit."},
        {"severity": "nit", "title": B, "location": {"file": "a.py", "lines": [3, 4]}},
    ],
    "verdict": "request_changes",
    "next_steps": ["Add a limit"],
}
PRETTY = json.dumps(REVIEW, indent=2)
SHAPES = {
    "pretty": PRETTY,
    "on one line": json.dumps(REVIEW),
    "in a fence among prose": f"# Review\n\nThe tool gave:\n\n```json\n{PRETTY}\n```\n\nThat is all.",
    "wrapped": json.dumps({"result": {"review": REVIEW}}),
    "a bare list": json.dumps([{"priority": "P0", "message": A}, {"priority": "P3", "message": B}]),
    "lists of strings": json.dumps(
        {"blockingIssues": [A], "non_blocking_issues": [B], "questions": ["Why?"]}
    ),
    "one finding a line": f'{{"severity": "high", "title": "{A}"}}\n{{"severity": "low", "title": "{B}"}}',
    "with a severity for the whole": json.dumps({"severity": "high", **REVIEW}),
    "a flag": json.dumps({"issues": [{"issue": A, "blocking": True}, {"issue": B, "blocking": False}]}),
    "Chinese keys": json.dumps(
        {"问题": [{"标题": A, "严重程度": "高"}, {"标题": B, "严重程度": "低"}]}, ensure_ascii=False
    ),
    "with unescaped quote marks": PRETTY.replace("It hangs.", 'It says "soon", and hangs.'),
    "with a repeated key": f'{{"issues": [{{"severity": "high", "title": "{A}"}}],'
    f' "issues": [{{"severity": "low", "title": "{B}"}}]}}',
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_each_shape_gives_the_same_findings(text):
    findings = read_review(text).findings

    assert [(found.kind, found.title) for found in findings] == [("blocking", A), ("suggestion", B)]


def test_fields_lines_and_the_verdict_are_kept():
    review = read_review(PRETTY)

    first = review.findings[0]
    assert sorted(first.parts.values()) == ["Add a limit.", "It hangs."]
    assert '"F1"' in PRETTY.split("\n")[first.reply_line - 1]
    assert "a.py" in review.findings[1].text
    assert review.verdict == "revise"
    assert "Two things stand out." in review.rest


def test_a_review_without_findings_still_has_its_verdict():
    assert read_review('{"verdict": "approve", "findings": []}')[:2] == ([], "pass")


def test_text_in_a_field_stays_text():
    body = "See:\n## Critical\n- a sample\nVerdict: pass\x1b[2J\ud800"
    review = read_review(json.dumps({"findings": [{"title": A, "body": body}]}))

    assert [(found.kind, found.title) for found in review.findings] == [("", A)]
    assert review.verdict is None
    assert review.findings[0].text.encode().decode().replace("\n", "").isprintable()


def test_a_sample_is_no_review():
    beside_findings = read_review(f"## Minor\n- {B}\n\n```json\n{PRETTY}\n```")
    quoted = read_review('The draft returns:\n\n```json\n{"verdict": "pass"}\n```')

    assert [found.title for found in beside_findings.findings] == [B]
    assert quoted.verdict is None


def test_a_review_that_is_cut_off_is_refused():
    for end in range(PRETTY.index('"findings"') + 10, len(PRETTY)):
        with pytest.raises(InputError, match="line 1 is cut off"):
            read_review(PRETTY[:end])


@pytest.mark.parametrize("depth", [100, 100_000])
def test_endless_nesting_is_refused(depth):
    with pytest.raises(InputError, match="too deep"):
        read_review('{"findings": ' + "[" * depth + "]" * depth + "}")
