"""Puts the pieces of a PDF page in reading order.

Most programs draw a page in that order, tables by row. So the order of drawing stands, except where it
crosses back and forth between two columns of running prose.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from sdp.work.documents import marks

_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\d_]+")
_MOST_GUTTERS = 8


@dataclass
class Piece:
    """Letters on one line, with no wide gap among them."""

    left: float
    right: float
    baseline: float
    size: float
    letters: list[tuple[str, str]] = field(default_factory=list)  # each with "^", "_" or "" for its height

    def add(self, letter: str, *, space: bool, baseline: float, size: float) -> None:
        rise, sign = (baseline - self.baseline) / (self.size or 1), ""
        if size < 0.9 * self.size and abs(rise) > 0.1:
            sign = "^" if rise > 0 else "_"
        else:
            began_raised = self.size < 0.9 * size and rise < -0.2 and len(self.letters) < 4
            if began_raised:  # as with a note's number
                self.letters = [("^", one) for _, one in self.letters]
            self.baseline, self.size = baseline, size
        if space and self.letters:
            self.letters.append((sign if sign == self.letters[-1][0] else "", " "))
        self.letters.append((sign, letter))

    @property
    def text(self) -> str:
        runs = groupby(self.letters, key=lambda letter: letter[0])
        joined = ((sign, "".join(letter for _, letter in run)) for sign, run in runs)
        return "".join(marks.scripted(text, sign) if sign else text for sign, text in joined)


def in_reading_order(pieces: list[Piece]) -> list[Piece]:
    starts = Counter(round(piece.left) for piece in pieces).most_common(_MOST_GUTTERS)
    for start in sorted(start for start, lines in starts if lines > 1):
        pieces = _split_at(start - 2, pieces)
    return pieces


def _split_at(gutter: float, pieces: list[Piece]) -> list[Piece]:
    ordered = []
    for _, group in groupby(pieces, key=lambda piece: piece.left < gutter < piece.right):
        run = list(group)
        left, right = [p for p in run if p.left < gutter], [p for p in run if p.left >= gutter]
        returns = [(a, b) for a, b in pairwise(run) if a.left >= gutter > b.left]
        by_row = sum(0 <= a.baseline - b.baseline < 3 * a.size for a, b in returns)
        is_interleaved = by_row > 0 and by_row >= min(len(left), len(right)) / 4
        ordered += left + right if is_interleaved and _is_prose(left) and _is_prose(right) else run
    return ordered


def _is_prose(column: list[Piece]) -> bool:
    """Whether the lines are long and mostly go on with a sentence, as a table's cells do not."""
    lines = [piece.text for piece in column]
    going_on = sum(line[0].isalpha() and not line[0].isupper() for line in lines[1:])
    words = sum(len(_WORD.findall(line)) for line in lines)
    return len(lines) > 1 and words >= 3.5 * len(lines) and going_on >= (len(lines) - 1) / 2
