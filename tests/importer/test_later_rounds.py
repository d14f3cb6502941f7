"""A review that also reports on earlier findings."""

import pytest

from sdp.importer import read_review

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


@pytest.mark.parametrize("heading", ["Prior findings", "Status of round 1 issues", "上一轮问题复核"])
@pytest.mark.parametrize(
    "point",
    ["### 1. {}\n- Severity: High\n- Status: {}", "### [P1] {} — {}\nI read it again.", "- **{}**: {}."],
)
@pytest.mark.parametrize(("done", "left"), [("Resolved", "Partly resolved"), ("已修复", "未修复")])
def test_an_earlier_rounds_point_counts_only_while_it_is_open(heading, point, done, left):
    [title] = titles(f"# Review\n\n## {heading}\n\n{point.format(A, done)}\n\n{point.format(B, left)}")

    assert title.startswith(B)


def test_a_graded_earlier_point_with_no_status_is_kept():
    assert titles(f"## Previous findings\n- [High] {A}\n\n## New issues\n- [High] {B}") == [A, B]


@pytest.mark.parametrize(("again", "count"), [("High", 1), ("Low", 2)])
def test_an_open_blocker_gives_way_only_to_a_blocker_that_restates_it(again, count):
    text = f"## Previous findings\n- [High] {A}: not fixed\n\n## New issues\n- [{again}] {A} on the replica"

    assert len(titles(text)) == count


@pytest.mark.parametrize(("title", "left"), [("Cache review", [A]), ("Cache review, round 2", [])])
def test_a_written_out_finding_is_closed_only_by_a_later_round(title, left):
    assert titles(f"# {title}\n\n## Findings\n\n### [P1] {A}\nStatus: fixed") == left


@pytest.mark.parametrize("status", ["✅ Confirmed", "Fixed, but only for reads", "Fixed?", "Open"])
def test_a_doubtful_status_closes_nothing(status):
    assert titles(f"# Re-review\n\n## Findings\n\n### [P1] {A}\nStatus: {status}") == [A]


@pytest.mark.parametrize(
    "title",
    ["Previous comments are lost on save", "上一次请求的结果没有校验", "Still open: closed sockets leak"],
)
def test_a_title_with_the_words_of_an_earlier_round_is_a_finding(title):
    assert titles(f"# Re-review\n\n## Major\n\n### {title}\nIt matters.") == [title]


@pytest.mark.parametrize(("title", "count"), [(f"~~{A}~~ FIXED", 0), (f"~~{A}~~ Writes hang too", 1)])
def test_a_title_that_is_struck_out_whole_is_no_finding(title, count):
    assert len(titles(f"## Critical\n\n### 1. {title}\nFile: cache.py")) == count


@pytest.mark.parametrize(
    "text",
    [
        "## Blocking\n- Circuit breaker: closed. Every request hits the dead host.",
        "## Blocking\n- 连接状态：已关闭，写入会丢失",
        "## Blocking\n### Writes are lost\n- Result: closed connections lose data",
        "## Blocking\n### Writes are lost\n- Status: fixed for reads; writes hang",
        "## Previous findings\n- [High] Reads hang. The patch now deadlocks on close.",
        "## Round 2 findings\n- Reads now hang",
        "| Severity | Issue | Verdict |\n|-|-|-|\n| High | Reads never time out | ✅ Confirmed |",
    ],
)
def test_the_words_of_a_status_in_a_live_finding_close_nothing(text):
    assert len(titles(f"# Re-review\n\n{text}")) == 1
