"""Compares two ways on the same cases. The case is the unit, since one document holds several flaws."""

import random
from collections import Counter
from collections.abc import Sequence

DRAWS = 4000


def interval(gains: Sequence[int], faults: Sequence[int]) -> tuple[float, float]:
    """A 95% bootstrap interval for the share of faults gained. Each case has its gain and its faults."""
    lot = random.Random(0)
    draws = (lot.choices(range(len(gains)), k=len(gains)) for _ in range(DRAWS))
    shares = sorted(sum(gains[n] for n in draw) / sum(faults[n] for n in draw) for draw in draws)
    return shares[DRAWS // 40], shares[-1 - DRAWS // 40]


def p_value(gains: Sequence[int]) -> float:
    """How often a total so far from zero comes when each case's gain takes its sign by the toss of a coin."""
    totals = Counter({0: 1})
    for gain in gains:
        up, down = ({total + step: count for total, count in totals.items()} for step in (gain, -gain))
        totals = Counter(up) + Counter(down)
    return sum(count for total, count in totals.items() if abs(total) >= abs(sum(gains))) / totals.total()
