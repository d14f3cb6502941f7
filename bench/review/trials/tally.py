"""Counts the trials that ended in the right state."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

Outcome = dict[str, str]  # the way, the case, and the state in which each planted thing ended


class Row(NamedTuple):
    key: str  # of an outcome
    title: str
    right: tuple[str, ...]  # the states that count


def table(rows: Sequence[Row], outcomes: Sequence[Outcome]) -> str:
    ways = sorted({one["way"] for one in outcomes})
    lines = [["", *ways], ["---"] * (len(ways) + 1)]
    for key, title, right in rows:
        counts = [Counter(one[key] for one in outcomes if one["way"] == way and key in one) for way in ways]
        if any(counts):
            lines.append([title, *(f"{sum(n[state] for state in right)}/{n.total()}" for n in counts)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
