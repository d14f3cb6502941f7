"""Severities in unusual headings, tags and columns, and findings under headings that announce none."""

import pytest

from sdp.importer import read_review

A, B, C = "Reads never time out", "The key is deleted too early", "The name is vague"


def listed(text):
    return [(found.kind, found.title) for found in read_review(text).findings]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Issues that must be fixed", "blocking"),
        ("Required before merge", "blocking"),
        ("Hard blockers", "blocking"),
        ("New critical issues introduced", "blocking"),
        ("Findings: High", "blocking"),
        ("必须先解决的问题", "blocking"),
        ("上线阻塞项", "blocking"),
        ("Low-priority leftovers", "suggestion"),
        ("Other non-critical issues", "suggestion"),
        ("剩余 LOW 级别问题", "suggestion"),
        ("Open items", ""),
        ("Issues and suggestions", ""),
        ("Some further non-blocking code health findings", "suggestion"),
        ("遗留事项", ""),
    ],
)
def test_a_heading_grades_its_list_in_any_word_order(heading, kind):
    text = f"# Review\n\n## {heading}\n\n1. {A}\n2. {B}\n\n## Nits\n\n- {C}"

    assert listed(text) == [(kind, A), (kind, B), ("suggestion", C)]


@pytest.mark.parametrize(
    "tag", ["P1 firm —", "[P1 security]", "High / Storage:", "High, storage:", "【P1｜存储】"]
)
def test_a_tag_may_carry_a_qualifier(tag):
    assert listed(f"## Storage\n\n### {tag} {A}\nIt hangs.") == [("blocking", A)]


@pytest.mark.parametrize("opening", ["High latency:", "[HIGH confidence]", "Critical section:"])
def test_a_severity_word_that_describes_something_else_grades_nothing(opening):
    assert [kind for kind, _ in listed(f"## Findings\n- {opening} {A}")] == [""]


@pytest.mark.parametrize(("column", "kind"), [("Class", "blocking"), ("Confidence", ""), ("Effort", "")])
def test_a_column_of_severities_is_known_by_its_cells(column, kind):
    assert listed(f"## Findings\n| {column} | Issue |\n|-|-|\n| High | {A} |") == [(kind, A)]


def test_a_line_may_end_with_its_grade():
    text = f"## Findings\n- {A}. Blocking.\n- {C}. Not blocking.\n- {B}. The call is blocking."

    assert [kind for kind, _ in listed(text)] == ["blocking", "suggestion", ""]


def test_records_in_fences_are_findings_but_a_template_is_not():
    record = "```\nseverity: {}\nfile: cache.py\nissue: {}\nsuggestion: Mend it.\n```\n\n"
    text = record.format("high", A) + record.format("low", C) + record.format("high|low", "One line")

    assert listed(f"# Review\n\n## Issues\n\n{text}") == [("blocking", A), ("suggestion", C)]


def test_a_yaml_header_does_not_repeat_the_findings():
    header = "---\nfindings:\n  - severity: high\n    finding: hangs for ever\n---\n\n"

    assert listed(f"{header}# Review\n\n## Findings\n\n1. HIGH - {A}") == [("blocking", A)]


def test_headings_of_one_series_are_all_findings():
    text = f"# Review\n\n## K1 (blocking): {A}\nIt hangs.\n\n## K2: Typo\nSee line 3."

    assert listed(text) == [("blocking", A), ("", "Typo")]


def test_numbered_headings_that_find_fault_need_no_announcement():
    text = f"# Review\n\n## Storage\n\n### 1. {A}\nTwo problems:\n- one\n- two\n\n### 2. {B}\nA reader wins."

    assert listed(text) == [("", A), ("", B)]


def test_a_topic_with_a_word_of_a_recap_keeps_its_findings():
    text = f"## Findings\n\n### Billing page summary widget\n- High: {A}\n\n### Cache\n- High: {B}"

    assert listed(text) == [("blocking", A), ("blocking", B)]


def test_after_no_issues_only_what_objects_is_a_finding():
    text = f"## Findings\n\nNo blocking issues.\n\n- The lock order is correct\n- {C}"

    assert listed(text) == [("", C)]


def test_the_risk_of_the_whole_work_is_no_finding():
    assert listed(f"# Review\n\n**Risk level:** Low\n\n## Minor\n- {C}") == [("suggestion", C)]


def test_a_summary_table_of_mostly_new_points_is_kept():
    rows = "".join(f"| High | {title} |\n" for title in (B, C, "Prices go stale"))
    text = f"## Summary\n| Severity | Issue |\n|-|-|\n{rows}\n## Findings\n### [High] {A}\nIt hangs."

    assert [title for _, title in listed(text)] == [B, C, "Prices go stale", A]


def test_a_flat_list_of_fields_without_colons_is_cut_into_findings():
    form = "- **Finding ID** X{}\n- **Severity** {}\n- **Area** Storage\n- **Issue** {}\n\n"

    assert listed(f"## Findings\n\n{form.format(1, 'Major', A)}{form.format(2, 'Minor', C)}") == [
        ("blocking", A),
        ("suggestion", C),
    ]


def test_a_graded_path_with_a_fix_is_one_finding():
    text = "## Findings\n\n### [P1] `cache.py`\n- **Trigger**: a slow store\n- **Fix**: add a deadline"

    assert listed(text) == [("blocking", "`cache.py`")]


def test_a_check_that_passed_is_no_finding_unless_it_is_graded():
    text = f"## Findings\n\n### 1. Lock order\nResult: pass\n\n### 2. [High] {A}\nResult: pass"

    assert listed(text) == [("blocking", A)]


@pytest.mark.parametrize("heading", ["Verified findings", "Validation issues"])
def test_a_word_of_checking_does_not_hide_a_list_of_findings(heading):
    assert listed(f"## {heading}\n- {A}\n\n## Nits\n- {C}") == [("", A), ("suggestion", C)]


def test_a_wide_bar_separates_id_severity_and_title():
    assert listed("## 存储\n\n### R1｜P1：读取从不超时\n请求会挂起。") == [("blocking", "读取从不超时")]


def test_numbered_sections_that_find_fault_keep_their_rows_apart():
    table = "| Severity | Issue |\n|-|-|\n| High | {} |\n\n"
    text = f"## 1. Reads do not work\n{table.format(A)}## 2. Writes do not work\n{table.format(B)}"

    assert listed(text) == [("blocking", A), ("blocking", B)]
