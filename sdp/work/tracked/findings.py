"""Where a finding's quote stands in a document's text, and which finding a change was made for."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sdp.model.points import Point
from sdp.model.work import Work
from sdp.work.compare.quotes import QuoteIndex
from sdp.work.tracked.edits import WORD, Change, lines, words

_MOST_PLACES = 20
_ELLIPSIS = re.compile(r"\.{3,}|…")


class Quotes:
    def __init__(self, name: str, text: str) -> None:
        self._text, self._index = text, QuoteIndex(Work({name: text}))
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def spans(self, point: Point) -> list[tuple[int, int]]:
        """The start and end of each place that fits the point's quote, the nearest to its line first."""
        places = self._index.best_places(point.quote) if point.quote else []
        numbers = sorted((place.line for place in places), key=lambda line: abs(line - (point.line or 0)))
        return [self._in_line(point.quote, line) for line in numbers[:_MOST_PLACES]] or self._nearly(
            point.quote
        )

    def _in_line(self, quote: str, line: int) -> tuple[int, int]:
        start = self._starts[line - 1]
        end = start + len(self._text[start:].partition("\n")[0])
        if start <= (at := self._text.find(quote, start)) < end:
            return at, at + len(quote)
        offsets = [at for at in range(start, end + 3 * len(quote)) if self._text[at : at + 1].isalnum()]
        letters = "".join(self._text[at].lower()[0] for at in offsets)
        parts = [part for text in _ELLIPSIS.split(quote) if (part := _letters(text))] or ["\n"]
        first = letters.find(parts[0])
        last = letters.find(parts[-1], first)
        return (
            (offsets[first], offsets[last + len(parts[-1]) - 1] + 1)
            if min(first, last) >= 0
            else (start, end)
        )

    def _nearly(self, quote: str) -> list[tuple[int, int]]:
        """The one paragraph that holds most of a quote that was not copied exactly, word after word."""
        wanted = _pairs(quote)
        scores = [(len(wanted & _pairs(line.text)), line) for line in lines(self._text) if len(wanted) > 3]
        scores = sorted(scores, reverse=True)[:2]
        if not scores or 3 * scores[0][0] < 2 * len(wanted) or (scores[1:] and scores[1][0] == scores[0][0]):
            return []
        return [(scores[0][1].start, scores[0][1].end)]


class Cause(NamedTuple):
    points: list[Point]
    is_sure: bool  # the change is at their quotes


def causes(name: str, old: str, changes: Sequence[Change], points: Sequence[Point]) -> dict[Change, Cause]:
    """The findings behind each change. A reply does not say which edit is for which, so it is inferred."""
    quotes = Quotes(name, old)
    spans = {
        point.id: [span for one in point.wordings if one.file in ("", name) for span in quotes.spans(one)]
        for point in points
    }
    found: dict[Change, Cause] = {}
    for change in changes:
        after = _letters(change.passages(old, 200)[1])
        touched = [
            point
            for point in points
            if any(_distance(old, change, span) == 0 for span in spans[point.id])
            # A check's finding quotes what an earlier edit wrote.
            or (not spans[point.id] and point.file == name and _letters(point.quote)[:30] in after)
        ]
        if touched:
            found[change] = Cause(touched, True)
    for change in (one for one in changes if one not in found):
        near = [
            (gap, point)
            for point in points
            for span in spans[point.id]
            if (gap := _distance(old, change, span))
        ]
        named = _named_by(old, change, points)
        if near:
            # One paragraph may be changed for several findings, so sharing it with a quote proves nothing.
            nearest = min(near, key=lambda pair: pair[0])[1]
            others = [point for point in named if point is not nearest]
            found[change] = Cause([*others, nearest], not others)
        elif named:
            found[change] = Cause(named, False)
    placed = {point.id for cause in found.values() for point in cause.points}
    rest = [point for point in points if point.id not in placed and point.state != "rejected"] or list(points)
    return {change: found.get(change, Cause(rest, False)) for change in changes}


def _distance(old: str, change: Change, span: tuple[int, int]) -> int | None:
    """The characters between a change and a quote, if they share a paragraph or the change adds the next."""
    first, last = sorted((min(change.end, span[1]), max(change.start, span[0])))
    if change.start <= span[1] and span[0] <= change.end:
        return 0
    between = old[first:last]
    is_before = change.kind == "added" and between.startswith("\n") and "\n" not in between.lstrip("\n")
    return len(between) + 10_000 * is_before if "\n" not in between or is_before else None


def _named_by(old: str, change: Change, points: Sequence[Point]) -> list[Point]:
    """The finding whose text, with its answers, has most of the longer words that changed."""
    changed = words(" ".join(f"{old[edit.start : edit.end]} {edit.text}" for edit in change.edits))
    changed = {word for word in changed if len(word) > 3 or not (word.isascii() and word.isalpha())}
    said = [
        words(" ".join([point.text, point.quote, *(entry.text for entry in point.thread)]))
        for point in points
    ]
    # A word that all the findings use tells none apart.
    scores = [sum(1 / sum(word in other for other in said) for word in changed & own) for own in said]
    best = max(scores, default=0)
    return [points[scores.index(best)]] if best >= len(changed) / 6 > 0 and scores.count(best) == 1 else []


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(WORD, text.casefold())))


def _letters(text: str) -> str:
    return "".join(char.lower()[0] for char in text if char.isalnum())
