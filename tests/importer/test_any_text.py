"""What holds for every input, and the figures on real reviews."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.read_reviews import Score, score_findings, score_folder
from sdp.importer import find_findings, read_review
from sdp.importer.text.lines import MOST_LINES
from sdp.model.errors import InputError
from sdp.model.reply import Raised
from tests.reply import samples

REVIEWS = Path(__file__).parents[3].parent / "shared" / "reviews"
PIECES = [
    *("\n", "\n", "\n", "\n\n", "  ", "\t", "# ", "### ", "- ", "1. ", "2. ", "> ", "**", "`", "```", "---"),
    *("|", " | ", ": ", ". ", "(", ")", "[", "]", "Critical", "Minor", "P1", "Issues", "Summary", "Severity"),
    *("Fix", "Problem", "Quote", "Verdict", "pass", "None", "Legend", "严重", "问题", "：", "🔴", "Issue 1"),
    *("\n- High: ", "\n## Major\n", "\n| Severity | Issue |\n| High | never times out ", *["WORD"] * 12),
]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=50))
def test_every_word_is_in_a_finding_or_in_the_rest(pieces):
    text = "".join(f"word{at}x " if piece == "WORD" else piece for at, piece in enumerate(pieces))

    review = read_review(text)

    kept = " ".join([review.rest, *(f"{found.title} {found.text}" for found in review.findings)])
    assert set(re.findall(r"word\d+x", text)) == set(re.findall(r"word\d+x", kept))
    assert all(found.title and 1 <= found.reply_line <= text.count("\n") + 1 for found in review.findings)


@seeded
@given(st.lists(st.one_of(st.text(max_size=5), st.sampled_from(PIECES)), max_size=30).map("".join))
def test_any_text_is_read(text):
    assert read_review(text).verdict in ("pass", "revise", "reject", None)
    assert {found.kind for found in find_findings(text)} <= {"blocking", "suggestion", ""}


def test_lists_may_nest_without_end():
    text = "\n".join(f"{'  ' * depth}- Critical:" for depth in range(2000)) + " Reads never time out"

    assert "Reads never time out" in str(read_review(text))


@pytest.mark.parametrize(
    "text",
    [
        "- a\n" * (MOST_LINES + 1),
        ("Issues: " + " ".join(f"{number}. a" for number in range(1, 99)) + "\n") * 400,
        '{"issues": [' + '"a", ' * 2 * MOST_LINES + '"a"]}',
    ],
    ids=["lines", "lists run into lines", "JSON on one line"],
)
def test_a_review_past_the_limit_is_refused(text):
    with pytest.raises(InputError, match="more than 30,000 lines"):
        read_review(text)


def test_loose_text_past_the_limit_is_a_problem_of_the_reply():
    loose = "- a\n" * (MOST_LINES + 1)
    assert samples.codes(samples.REVIEWING, samples.reply(loose)) == ["too_large points"]


def test_blank_lines_do_not_count_and_lines_keep_their_numbers():
    [finding] = read_review("\n" * 2 * MOST_LINES + "- High: Reads never time out").findings

    assert finding.reply_line == 2 * MOST_LINES + 1


def test_the_score_counts_one_output_for_each_label():
    entry = {"file": "x", "titles": ["stale price", "no timeout"], "severities": ["blocking", "blocking"]}
    merged, doubled = Score(), Score()

    score_findings(merged, entry, [Raised("", "blocking", "A stale price and no timeout")])
    score_findings(doubled, entry, [Raised("", kind, "A stale price") for kind in ("suggestion", "blocking")])

    assert (merged.recall, merged.precision) == (0.5, 1)
    assert (doubled.recall, doubled.precision) == (0, 0.5)


@pytest.mark.skipif(not REVIEWS.is_dir(), reason="the labelled reviews are not part of the repository")
def test_real_reviews_are_read_with_95_percent_recall_and_precision():
    score = score_folder(REVIEWS)

    assert score.recall >= 0.95, score.misses
    assert score.precision >= 0.95, score.misses
    assert (score.reached, score.false_passes) == (score.labels, 0)
