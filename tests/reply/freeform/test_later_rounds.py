"""A review that also reports on earlier findings."""

import pytest

from sdp.reply.freeform import read_review

A, B = "Reads never time out", "The key is deleted too early"


def titles(text):
    return [found.title for found in read_review(text).findings]


@pytest.mark.parametrize(
    "heading", ["Fixed", "Resolved issues", "Issues that have been fixed", "已修复的问题"]
)
def test_what_is_settled_is_kept_but_is_no_finding(heading):
    text = f"## {heading}\n- [High] {A}\n\n## New issues\n- {B}"

    assert titles(text) == [B]
    assert A in read_review(text).rest


@pytest.mark.parametrize(
    "heading",
    [
        *("Partially resolved", "Not yet fixed", "Not fully addressed", "Should have been fixed"),
        *("Resolved and remaining issues", "Fixed vs. open", "部分已修复", "Strengths and weaknesses"),
    ],
)
def test_a_heading_that_settles_only_some_hides_nothing(heading):
    assert titles(f"## {heading}\n- [High] {A}\n- [Low] {B}") == [A, B]


def test_a_finding_that_is_still_open_counts_under_resolved():
    text = f"## Resolved\n- [High] {A}. Still true of the replica.\n- [High] {B}. It now waits."

    assert titles(text) == [A]


@pytest.mark.parametrize("mark", ["— FIXED", "(resolved)", "✅ 已修复", "- fixed in 3fa9c21"])
def test_one_line_marked_as_fixed_is_no_finding(mark):
    assert titles(f"1. [P1] {A} {mark}\n2. [P1] {B}") == [B]


@pytest.mark.parametrize(
    "mark", ["— NOT FIXED", "— fixed, but only for reads", "(fixed-size pool)", "(部分已修复)"]
)
def test_a_doubtful_mark_settles_nothing(mark):
    assert len(titles(f"1. [P1] {A} {mark}")) == 1


def test_a_status_column_settles_its_row():
    rows = [f"| High | {A} | ✅ Fixed |", f"| High | {B} | Partly fixed |"]

    assert titles("\n".join(["| Severity | Issue | Status |", "|-|-|-|", *rows])) == [B]
