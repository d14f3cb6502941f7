"""What is a finding, how grave it is, and what it holds."""

import pytest

from sdp.importer import find_findings, read_review

DETAILED = """## Findings

### F1: Reads never time out (High)
A slow store hangs each request.

### F2: The metric has a vague name (Low)
Nobody can tell what it counts.
"""


def listed(text):
    return [(finding.kind, finding.title) for finding in read_review(text).findings]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "## Critical\n\nNone.\n\n## Major\n- None found\n\n## Minor\nNo minor issues were found.",
        "## 严重问题\n\n无。\n\n## 一般问题\n\n- 未发现明显问题",
        "- Critical: 0\n- High: 2\n- Low: 3 issues",
        "| Severity | Count |\n|---|---|\n| High | 2 |",
        "## Strengths\n1. **High cohesion**: no module does two jobs\n2. Critical paths are tested",
        "## Resolved issues\n- [High] Reads never time out",
        "## Rollout phases\n- P0: Shadow traffic\n- P1: One region",
        "The plan's phase P1 is sound.\n\n- P1: Moves one region\n- P2: Moves the rest",
        "Confidence: High\n\nHigh availability is a goal. Low latency is another.",
        "```python\n# Critical: hold the lock\n```",
        "The work says:\n\n> Critical: never delete the key first",
        "Verdict: approve\n\n- Reads do not hang now\n- No key is lost",
    ],
)
def test_these_hold_no_finding(text):
    assert listed(text) == []


def test_a_finding_may_open_with_no():
    assert listed("## Major\n- No timeout on reads\n- None of the writes retry\n- 没有超时设置") == [
        ("blocking", "No timeout on reads"),
        ("blocking", "None of the writes retry"),
        ("blocking", "没有超时设置"),
    ]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("High (non-blocking)", "suggestion"),
        ("Non\u2011blocking", "suggestion"),
        ("Medium (must fix)", "blocking"),
        ("High (should fix)", "blocking"),
        ("Important", "suggestion"),
        ("🟡 Major", "blocking"),
        ("Medium-High", ""),
        ("Weaknesses", ""),
        ("主要问题", ""),
    ],
)
def test_the_plainest_word_decides_and_doubt_is_left_to_the_person(heading, kind):
    assert listed(f"## {heading}\n- Reads never time out") == [(kind, "Reads never time out")]


def test_a_findings_own_tag_wins_over_its_section_but_words_in_its_body_do_not():
    text = "## Minor\n- [Blocker] Reads never time out\n- The name is vague. It is a critical metric."

    assert [kind for kind, _ in listed(text)] == ["blocking", "suggestion"]


@pytest.mark.parametrize(
    ("legend", "grave", "slight"),
    [
        ("Legend: P0 = blocks merge, P1 = non-blocking", "[P0]", "[P1]"),
        ("## Severity scale\n- S1: must fix\n- S2: optional\n\n## Findings", "[S1]", "[S2]"),
        ("Legend: 🟡 must fix | 🔵 nit", "🟡", "🔵"),
        (
            "## 级别定义\n| 级别 | 含义 |\n|-|-|\n| 甲 | 必须修复 |\n| 乙 | 可选 |\n\n## 问题",
            "【甲】",
            "【乙】",
        ),
    ],
)
def test_a_legend_defines_the_reviews_own_words(legend, grave, slight):
    text = f"{legend}\n\n- {grave} Reads never time out\n- {slight} The name is vague"

    assert listed(text) == [("blocking", "Reads never time out"), ("suggestion", "The name is vague")]


@pytest.mark.parametrize(
    "recap",
    [
        "## Summary\n- High: hanging requests\n- Low: naming",
        "## At a glance\n| ID | Issue | Severity |\n|-|-|-|\n| F1 | Hanging requests | High |\n"
        "| F2 | Unclear naming | Low |",
        "## Recommendations\n1. Add a deadline\n2. Rename it",
        "## What I would do first\n1. High: reads never time out\n2. Low: vague metric name",
    ],
)
def test_a_recap_before_or_after_adds_no_finding(recap):
    assert listed(f"{DETAILED}\n{recap}") == listed(f"{recap}\n\n{DETAILED}") == listed(DETAILED)
    assert len(listed(DETAILED)) == 2


def test_a_summary_table_gives_severities_and_the_rows_that_were_not_written_out():
    text = """## Issues
### F1: Reads never time out
It hangs.

## Summary
| ID | Issue | Severity |
|----|-------|----------|
| F1 | Hanging requests | High |
| F2 | The name is vague | Low |
"""
    assert listed(text) == [("blocking", "Reads never time out"), ("suggestion", "The name is vague")]


def test_a_list_that_nothing_announces_has_unknown_severities():
    text = "I read it twice.\n\n1. **Reads never time out.** It hangs.\n2. **Stale prices.** A reader wins."

    assert listed(text) == [("", "Reads never time out"), ("", "Stale prices")]


def test_a_finding_keeps_its_text_quote_parts_and_line():
    review = read_review("""Thanks for the draft.

## Blockers

1. **A reader can put a stale price back.** It happens under load.
   - Quote: "delete the key, then commit"
   - **Impact**: A read between the steps caches the old row.
   - **Suggested fix**:
     ```python
     commit(**options)
     ```

Overall this is close.
""")
    (finding,) = review.findings

    assert (finding.id, finding.reply_line) == ("", 5)
    assert finding.title == "A reader can put a stale price back"
    assert finding.quote == "delete the key, then commit"
    assert finding.parts["Why"] == "A read between the steps caches the old row."
    assert "commit(**options)" in finding.parts["Fix"]
    assert finding.text.startswith("It happens under load.\n- Quote")
    assert review.rest == "Thanks for the draft.\n\n## Blockers\n\n\nOverall this is close."


def test_quote_marks_alone_are_no_quote_of_the_work():
    first, second = read_review(
        '- High: Call it "hit rate" instead.\n- High: Wrong order. The plan says "delete the key first".'
    ).findings

    assert (first.quote, second.quote) == ("", "delete the key first")


def test_a_title_that_a_terminal_wrapped_is_joined():
    assert listed("- [P1] The key is deleted before\n  the commit. A reader wins.") == [
        ("blocking", "The key is deleted before the commit")
    ]


@pytest.mark.parametrize(
    "loose",
    [
        "Sure! Here is my review.\n\nOverall a solid design with no major issues. Hope this helps!",
        "Summary:\n- Critical: the order of writes\n- Minor: naming",
        "Strengths:\n1. Clear structure\n2. Nothing is missing",
        "Blocking: BLOCK-1, BLOCK-2\nSuggestions: SUGGEST-1",
        "Must fix:\n- BLOCK-1 (the order of writes)\n- The missing timeout on all reads (BLOCK-2)",
        "| ID | Severity | Issue |\n|-|-|-|\n| BLOCK-1 | High | The order of writes is wrong |",
        "Other issues: none.",
        "Critical: 2, Minor: 1",
        "Blocking findings: 2. Suggestions: 1.",
        "Important: I could not run the tests.",
        "Next steps:\n1. Do not ship yet\n2. Add the missing test",
        "Suggestion: fix BLOCK-1 first, then send it back for another look.",
        "总结：整体不错，建议先修复BLOCK-1。",
        "阻塞问题：见BLOCK-1和BLOCK-2。",
    ],
)
def test_loose_text_that_raises_nothing_costs_no_paste(loose):
    assert find_findings(loose) == []


@pytest.mark.parametrize(
    ("loose", "kind"),
    [
        ("Other issues: 1. Critical: Reads never time out", "blocking"),
        ("Other issues: Critical: Reads never time out", "blocking"),
        ("Thanks!\n\nOther issues:\n- Reads never time out", ""),
        ("One more issue: Reads never time out.", ""),
        ("Nit: Reads never time out.", "suggestion"),
        ("Major: Reads never time out. Unlike BLOCK-1, this hits every request.", "blocking"),
    ],
)
def test_loose_text_gives_up_a_plain_finding(loose, kind):
    assert [(found.kind, found.title) for found in find_findings(loose)] == [(kind, "Reads never time out")]


def test_a_title_keeps_the_marks_that_belong_to_its_first_word():
    assert listed("- High: --force skips the lock\n- High: .env is committed") == [
        ("blocking", "--force skips the lock"),
        ("blocking", ".env is committed"),
    ]


def test_a_minor_point_on_the_subject_of_a_major_one_is_no_repeat():
    text = "## Major\n### M1: Reads never time out\nIt hangs.\n## Minor\n- m1: Log reads that time out"

    assert [kind for kind, _ in listed(text)] == ["blocking", "suggestion"]


def test_numbered_claims_under_a_plain_topic_are_findings_beside_the_graded_ones():
    topic = "## Build\n1. **The wrapper is not pinned.** Pin it.\n2. **Skipped tests never fail.** Fix it."

    assert [kind for kind, _ in listed(DETAILED + topic)] == ["blocking", "suggestion", "", ""]


@pytest.mark.parametrize(
    "title",
    [
        "Connection closed twice",
        "Token passed in a URL",
        "Missing validation",
        "Summary omits totals",
        "验证缺失",
    ],
)
def test_a_title_with_the_word_of_a_section_is_still_a_finding(title):
    assert listed(f"## Major\n\n### {title}\nIt matters.") == [("blocking", title)]


def test_observations_are_findings_where_they_find_fault():
    nit = "\n\n## Nits\n- A vague name"

    assert len(listed(f"## Observations\n- Reads never time out\n- The lock is missing{nit}")) == 3
    assert len(listed(f"## Observations\n- The code is tidy\n- The tests are quick{nit}")) == 1


def test_graded_recommendations_add_to_ungraded_findings():
    text = "## Concerns\n- The name is vague\n\n## Recommendations\n1. High: Put a limit on reads"

    assert listed(text) == [("", "The name is vague"), ("blocking", "Put a limit on reads")]


@pytest.mark.parametrize(
    "line",
    ["Verdict: two issues open (P2)", "Date: 1 May | Verdict: revise (P2)", "1. Add the limit (P2 #1)"],
)
def test_a_verdict_or_a_pointer_is_no_finding(line):
    assert len(listed(f"{DETAILED}\n## Wrapping up\n\n{line}")) == 2
