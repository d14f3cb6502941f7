"""Whether two findings are about one fault: the same place in the work, and the same complaint."""

from math import sqrt

from sdp.model.points import Point
from sdp.text.prose import terms

ENOUGH = 0.4


def likeness(one: Point, other: Point) -> float:
    """From 0 to 1. Findings at different places have 0."""
    if not one.file or one.file != other.file or not _same_place(one, other):
        return 0
    quoted = terms(one.quote) | terms(other.quote)
    first, second = terms(one.text) - quoted, terms(other.text) - quoted
    return len(first & second) / sqrt(len(first) * len(second) or 1)


def _same_place(one: Point, other: Point) -> bool:
    first, second = (" ".join(point.quote.split()) for point in (one, other))
    return (first in second or second in first) and (one.version != other.version or one.line == other.line)
