"""The passage that is most like one that was not found, and how the two differ."""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from sdp.work.edit.words import TOKEN

_COMPARED = 3000  # characters of the passage
_SHOWN = 600


class Nearest(NamedTuple):
    line: int
    text: str
    differences: list[tuple[str, str]]  # what the passage has, and what the file has there


def nearest(text: str, passage: str) -> Nearest | None:
    """Finds the nearest passage of the text. None if nothing is much like it."""
    passage = passage.strip()[:_COMPARED]
    rated = [found for start in _likely_starts(text, passage) if (found := _compare(text, start, passage))]
    likeness, best = max(rated, key=lambda pair: pair[0], default=(0, None))
    return best if likeness >= 0.3 else None


def _likely_starts(text: str, passage: str) -> list[int]:
    """Lets each long word vote for where the passage would start. A rare word counts for more."""
    words = {word[0]: word.start() for word in TOKEN.finditer(passage)}
    step = max(20, len(passage) // 4)
    votes: dict[int, float] = defaultdict(float)
    for word in sorted(words, key=len, reverse=True)[:40]:
        places = [found.start() for found in islice(re.finditer(re.escape(word), text, re.IGNORECASE), 500)]
        for bucket in {(place - words[word]) // step for place in places}:
            votes[bucket] += len(word) / len(places)
    return [bucket * step for bucket in sorted(votes, key=votes.__getitem__, reverse=True)[:5]]


def _compare(text: str, start: int, passage: str) -> tuple[float, Nearest] | None:
    slack = max(60, len(passage) // 2)
    ours = list(TOKEN.finditer(passage))
    theirs = list(TOKEN.finditer(text, max(0, start - slack), start + len(passage) + slack))
    left, right = ([token[0].casefold() for token in side] for side in (ours, theirs))
    runs = SequenceMatcher(None, left, right).get_matching_blocks()[:-1]
    if not runs:
        # The passage may be a piece of one word.
        theirs = [token for token in theirs if passage.casefold() in token[0].casefold()][:1]
    else:
        theirs = theirs[max(0, runs[0].b - runs[0].a) : runs[-1].b + len(ours) - runs[-1].a]
    if not theirs:
        return None
    changes = SequenceMatcher(None, [token[0] for token in ours], [token[0] for token in theirs])
    differences = [
        (_span(ours[max(0, i - 1) : i_end + 1]), _span(theirs[max(0, j - 1) : j_end + 1]))
        for tag, i, i_end, j, j_end in changes.get_opcodes()
        if tag != "equal"
    ]
    first, last = theirs[0].start(), theirs[-1].end()
    # Whole lines, so that a word or number that the passage cuts is seen whole.
    head = text[max(0, first - 80) : first].rpartition("\n")[2]
    tail = text[last : last + 80].partition("\n")[0]
    shown = (head + text[first:last] + tail).strip()
    differences = differences or [(passage, shown)]
    likeness = 2 * sum(run.size for run in runs) / (len(ours) + len(theirs)) if runs else 0.3
    return likeness, Nearest(text.count("\n", 0, first) + 1, shown[:_SHOWN], differences)


def _span(tokens: list[re.Match[str]]) -> str:
    return tokens[0].string[tokens[0].start() : tokens[-1].end()] if tokens else ""
