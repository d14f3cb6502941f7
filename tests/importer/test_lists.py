"""Lists that repeat findings, hold none, or stand under an unusual heading."""

import pytest

from sdp.importer import read_review

A, B = "Reads never time out", "The cache key is deleted before the commit"
NIT = "## Findings\n- [P3] The metric has a vague name\n\n"
WRITTEN_OUT = (
    f"## Findings\n\n### 1. {A}\nThe socket has no deadline, so a worker hangs.\n\n"
    f"### 2. {B}\nA reader stores the stale price again.\n\n"
)
REMEDIES = "## Required changes\n- Give the socket a deadline\n- Stop a reader from keeping a stale price\n"


def listed(text):
    return [(found.kind, found.title) for found in read_review(text).findings]


def test_required_changes_in_other_words_grade_the_findings_that_they_repeat():
    assert listed(WRITTEN_OUT + REMEDIES) == [("blocking", A), ("blocking", B)]


def test_a_required_change_that_repeats_nothing_stays():
    found = listed(WRITTEN_OUT + REMEDIES + "- Rotate the signing secret")

    assert found[2:] == [("blocking", "Rotate the signing secret")]


def test_a_required_change_does_not_give_way_to_a_suggestion():
    found = listed(WRITTEN_OUT.replace("Findings", "Minor issues") + REMEDIES)

    assert [kind for kind, _ in found].count("blocking") == 2


def test_one_likeness_does_not_make_a_list_a_recap():
    changes = "## Required changes\n- Log each worker socket\n- Rotate the secret\n- Escape the title"

    assert len(listed(WRITTEN_OUT + changes)) == 5


@pytest.mark.parametrize(
    ("tag", "kind"),
    [("Medium", "blocking"), ("Medium, non-blocking", "suggestion"), ("Nit", "suggestion")],
)
def test_a_middle_grade_under_blocking_issues_still_blocks(tag, kind):
    assert listed(f"## Blocking issues\n- [{tag}] {A}") == [(kind, A)]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Oversights", ""),
        ("Where it breaks", ""),
        ("Cache layer (action needed)", ""),
        ("Caveats", ""),
        ("主要缺口", ""),
        ("Critical missing pieces", "blocking"),
        ("Needs fixing before merge", "blocking"),
        ("建议补充", "suggestion"),
    ],
)
def test_an_unusual_heading_lists_findings(heading, kind):
    assert listed(f"{NIT}## {heading}\n- {A}")[1:] == [(kind, A)]


@pytest.mark.parametrize(
    "section",
    [
        "## 需要澄清的问题\n- 缓存由谁清理？",
        "## 残余风险\n- 本次没有做压测",
        "## 遗留事项\n- 不适用。",
        "## Fixes I checked\n- P1, stale prices: fixed.",
        "## Other issues\n\nNone in the parser.\n\nCommit examined: 4f2a",
    ],
)
def test_questions_and_reports_are_no_findings(section):
    assert len(listed(NIT + section)) == 1


def test_weaknesses_on_one_line_of_a_summary_are_findings_beside_suggestions():
    text = f"## Suggestions\n- Cite more work\n\n## Overall\n\n**Weaknesses:** {A} (see a; b); {B}."

    assert listed(text)[1:] == [("", f"{A} (see a; b)"), ("", B)]


def test_closing_actions_count_only_where_nothing_else_lists_findings():
    actions = "## Top 2 actions\n1. Add the missing deadline\n2. Rotate the secret"

    assert len(listed(actions)) == 2
    assert len(listed(NIT + actions)) == 1


def test_a_note_is_a_grade_only_in_brackets():
    assert listed(f"- [NOTE] {A}\n\nNOTE: I read only the diff.") == [("suggestion", A)]


def test_a_critical_recommendation_counts_beside_lesser_findings():
    assert listed(f"{NIT}## Recommendations\n\n### Critical\n- {A}")[1:] == [("blocking", A)]


def test_a_row_of_an_index_counts_though_it_was_never_written_out():
    rows = f"| ID | Issue | Severity |\n|-|-|-|\n| R1 | {A} | High |\n| R2 | {B} | High |\n"

    found = listed(f"## Summary\n{rows}\n## Findings\n\n### R1: {A} (High)\nA worker hangs.")

    assert found == [("blocking", B), ("blocking", A)]
