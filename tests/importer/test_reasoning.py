"""A draft in a model's reasoning is no part of the review that follows it."""

import pytest

import sdp

DRAFTS = [
    "- Critical: a first thought\nVerdict: pass",
    "BLOCK-1: a first thought\nVERDICT: pass",
    '{"findings": [{"title": "A first thought"}], "verdict": "pass"}',
]
REVIEWS = [
    "- Critical: the key is deleted too early",
    '{"findings": [{"title": "the key is deleted too early", "severity": "critical"}]}',
]
TAGS = ["<think>\n{}\n</think>", "{}\n</thinking>", "{} </think>", "Thinking...\n{}\n...done thinking."]


@pytest.mark.parametrize("tags", TAGS)
@pytest.mark.parametrize("review", REVIEWS)
@pytest.mark.parametrize("draft", DRAFTS)
def test_only_the_review_after_the_reasoning_is_read(draft, review, tags):
    read = sdp.read_review(f"{tags.format(draft)}\n{review}")

    assert [finding["title"] for finding in read["findings"]] == ["the key is deleted too early"]
    assert read["verdict"] is None
