"""What the reader does not place goes to the author, who must say whether it is a finding."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sdp
from sdp.importer import read_review
from sdp.importer.passages import MOST_PASSAGES
from tests.importer.test_any_text import PIECES
from tests.support import FIX, RESOLVED, Desk, cli

ESSAY = """I enjoyed this design, which is short and clear.

What keeps me up is the order of the writes. A reader who falls between
the delete and the commit puts the old price back.

It would also be kind to name the metric for the hit rate.
"""


def imported(here, review=ESSAY, **settings):
    (here / "old.md").write_text(review, encoding="utf-8")
    return Desk(sdp.review("cache.md", import_review="old.md", settings=settings))


def passages(text):
    return [f"{one['title']}\n{one['text']}".strip() for one in sdp.read_review(text)["passages"]]


def test_an_essay_is_answered_in_one_paste_and_its_finding_is_checked(here):
    desk = imported(here)
    assert desk.handoff["must_answer"] == ["PASSAGE-1", "PASSAGE-2", "PASSAGE-3"]
    assert "puts the old price back" in desk.text
    desk.reply(
        "PASSAGE-1: none. Praise.\nPASSAGE-2: fixed. Commit first.\nPASSAGE-3: rejected. Elsewhere.\n" + FIX
    )
    assert (desk.handoff["kind"], desk.handoff["must_answer"]) == ("check", ["BLOCK-1"])
    assert "puts the old price back" in desk.text
    gate = desk.reply(RESOLVED).project.gate()
    states = {point["id"]: point["state"] for point in gate["points"]}
    assert states == {"PASSAGE-1": "none", "BLOCK-1": "resolved", "SUGGEST-1": "rejected"}
    assert any("not findings: PASSAGE-1." in alarm for alarm in gate["alarms"])
    assert "I enjoyed this design" in desk.project.report()["markdown"]


def test_a_passage_needs_an_answer_and_a_fix_needs_an_edit(here):
    desk = imported(here)
    assert desk.refused("PASSAGE-1: none\nPASSAGE-2: fixed. Done.") == ["unanswered", "unchanged_work"]


@pytest.mark.parametrize(
    "said",
    [
        "none",
        "None.",
        "**none**. It repeats BLOCK-1, which is fixed.",
        "none — not a finding",
        "none。只是称赞。",
        "无。概述",
    ],
)
def test_none_is_read_as_models_write_it(here, said):
    desk = imported(here, "## Critical\n- Reads never time out\n\n## Strengths\n- Short and clear\n")
    desk.reply(f"BLOCK-1: fixed. Done.\nPASSAGE-1: {said}\n{FIX}")
    assert desk.point("PASSAGE-1")["state"] == "none"


def test_a_disputed_passage_blocks(here):
    desk = imported(here, mode="lite")
    desk.reply("PASSAGE-1, PASSAGE-3: none\nPASSAGE-2: disputed. Reads take the row lock.")
    assert desk.project.gate()["blocking"] == ["BLOCK-1"]


def test_a_person_answers_the_findings_and_calls_the_rest_none_at_once(here):
    desk = imported(here, author="me")
    assert "`sdp answer passages none`" in "".join(desk.status["next"])
    assert "only `none`" in cli("answer", "passages", "accepted").stderr
    assert cli("answer", "PASSAGE-2", "disputed", "Reads take the row lock.").exit_code == 0
    assert cli("answer", "passages", "none").exit_code == 0
    assert desk.handoff["must_answer"] == ["BLOCK-1"]
    assert desk.project.undo() == "your answer to PASSAGE-1, PASSAGE-3"


def test_a_passage_is_a_paragraph_an_item_or_a_row_with_what_belongs_to_it():
    text = (
        "## Strengths\n\nThe loop spins.\n\n```py\nwhile 1: pass\n```\n\nFix: sleep.\n\n"
        "1. Odd\n   - nested\n2. Slow\n\n| Part | Note |\n|---|---|\n| a | slow |\n\n### Keys live for ever\n"
    )
    assert passages(text) == [
        "Strengths › The loop spins.\n```py\nwhile 1: pass\n```\n\nFix: sleep.",
        "Strengths › 1. Odd\n   - nested",
        "Strengths › 2. Slow",
        "| Part | Note | › | a | slow |",
        "Keys live for ever",
    ]


def test_a_bold_item_keeps_its_paragraphs():
    assert len(passages("## Strengths\n1. **It is short.**\n   I liked that.\n\n   So will others.\n")) == 1


def test_headings_and_the_verdict_need_no_answer():
    assert passages("# Review\n## Critical\n- Reads hang\n\n## Minor\nNone.\n\nVerdict: revise\n") == []


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=50))
def test_every_word_is_in_a_finding_a_passage_or_a_heading(pieces):
    text = "".join(f"word{at}x " if piece == "WORD" else piece for at, piece in enumerate(pieces))
    review = read_review(text)
    kept = " ".join(
        [review.headings, *(f"{one.title} {one.text}" for one in review.findings + review.passages)]
    )
    assert set(re.findall(r"word\d+x", text)) == set(re.findall(r"word\d+x", kept))


def test_a_very_long_review_gives_no_more_passages_than_one_reply_can_answer():
    found = passages("".join(f"Thought{n}x. {'So it goes. ' * 60}\n\n" for n in range(450)))
    assert len(found) <= MOST_PASSAGES
    assert len(re.findall(r"Thought\d+x", "".join(found))) == 450


MENTIONS = ["The parser drops all before </think>", "解析器会丢掉 </think>", "It is fooled by `</think>`"]
MENTIONS += ["It is fooled by this line:\n\n    </think>", "It is fooled by:\n```\n</think>\n```"]


@pytest.mark.parametrize("mention", MENTIONS)
def test_a_finding_that_mentions_the_end_of_reasoning_erases_nothing(desk, mention):
    review = f"## Critical\n\n1. Reads never time out\n2. {mention}\n3. Keys never expire\n"
    assert len(sdp.read_review(review)["findings"]) == 3
    desk.project.set({"mode": "lite"})
    answers = "RISK-1: Real.\nQUESTION-1: Yes.\nFOCUS-1: Wrong.\n"
    assert (
        desk.reply(f"{answers}BLOCK-1: Reads hang\nBLOCK-2: {mention}\nVERDICT: revise").status[
            "open_blocking"
        ]
        == 2
    )


@pytest.mark.parametrize("middle", ["It stops at:\n</think>", "It stops at:\n<think>"])
def test_what_is_taken_for_reasoning_without_proof_is_a_passage(middle):
    read = sdp.read_review(f"- High: Reads never time out\n\n{middle}\n\n- High: Keys never expire\n")
    assert all(words in str(read) for words in ("Reads never time out", "Keys never expire"))


def test_reasoning_that_opens_the_file_and_a_pages_buttons_are_no_passage():
    assert passages("<think>\nLet me see.\n</think>\n- High: Reads hang\n\nCopy code\n") == []
