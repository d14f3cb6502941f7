"""Which lines two texts share.

difflib and rapidfuzz take quadratic time on long files. Here, lines that occur once on each side are matched
first (patience diff), and Myers' search fills the gaps within a budget. Past it, a gap counts as replaced:
the diff is then longer than it need be, and still right.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from sdp.model.work import LineChange

Pairs = list[tuple[int, int]]


def split_lines(text: str) -> list[str]:
    """Splits text into lines, with their ends. Unlike `str.splitlines`, only LF ends a line."""
    *lines, last = text.split("\n")
    return [line + "\n" for line in lines] + ([last] if last else [])


def shared_lines(old: Sequence[str], new: Sequence[str]) -> Pairs:
    """Index in `old` and index in `new` of each line that stays, in order."""
    budget = 500_000 + 10 * (len(old) + len(new))
    pairs: Pairs = []
    i = j = 0
    for next_i, next_j in [*_unique_matches(old, new), (len(old), len(new))]:
        if i < next_i and j < next_j:
            found, budget = _match_gap(old[i:next_i], new[j:next_j], budget)
            pairs += [(i + x, j + y) for x, y in found]
        pairs.append((next_i, next_j))
        i, j = next_i + 1, next_j + 1
    return pairs[:-1]


def line_changes(old: Sequence[str], new: Sequence[str]) -> list[LineChange]:
    """Each run of lines that differ, in order."""
    found = []
    i = j = 0
    for next_i, next_j in [*(shared_lines(old, new) if old and new else ()), (len(old), len(new))]:
        if (i, j) != (next_i, next_j):
            found.append(LineChange(range(i, next_i), range(j, next_j)))
        i, j = next_i + 1, next_j + 1
    return found


def same_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many lines, or characters, the two share at their start, and then at their end."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    return head, next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)


def _unique_matches(old: Sequence[str], new: Sequence[str]) -> Pairs:
    """The longest run of unique lines that both sides have in the same order."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: j for j, line in enumerate(new) if in_new[line] == 1}
    unique = [(i, places[line]) for i, line in enumerate(old) if in_old[line] == 1 and line in places]
    ends: list[int] = []
    ranks = []
    for _, j in unique:
        rank = bisect_left(ends, j)
        ends[rank : rank + 1] = [j]
        ranks.append(rank)
    pins: Pairs = []
    for pair, rank in zip(reversed(unique), reversed(ranks), strict=True):
        if rank == len(ends) - len(pins) - 1:
            pins.append(pair)
    return pins[::-1]


def _match_gap(old: Sequence[str], new: Sequence[str], budget: int) -> tuple[Pairs, int]:
    head, tail = same_ends(old, new)
    common = set(old[head : len(old) - tail]) & set(new[head : len(new) - tail])
    xs = [x for x in range(head, len(old) - tail) if old[x] in common]
    ys = [y for y in range(head, len(new) - tail) if new[y] in common]
    found, budget = _myers([old[x] for x in xs], [new[y] for y in ys], budget)
    start = [(n, n) for n in range(head)]
    end = [(len(old) - n, len(new) - n) for n in range(tail, 0, -1)]
    return start + [(xs[x], ys[y]) for x, y in found] + end, budget


def _myers(old: Sequence[str], new: Sequence[str], budget: int) -> tuple[Pairs, int]:
    """Matches lines by Myers' search. `reach[d][k]` is how far into `old` d changes get on diagonal k."""
    reach = [{1: 0}]
    while budget > 0:
        last, changes = reach[-1], len(reach) - 1
        reach.append({})
        for k in range(-changes, changes + 1, 2):
            x = start = max(last.get(k + 1, -1), last.get(k - 1, -2) + 1)
            while x < len(old) and x - k < len(new) and old[x] == new[x - k]:
                x += 1
            reach[-1][k] = x
            budget -= 1 + x - start
            if x >= len(old) and x - k >= len(new):
                return _trace(reach, k), budget
    return [], budget


def _trace(reach: list[dict[int, int]], k: int) -> Pairs:
    pairs: Pairs = []
    for step in range(len(reach) - 1, 0, -1):
        down, right = reach[step - 1].get(k + 1, -1), reach[step - 1].get(k - 1, -2) + 1
        pairs += [(x, x - k) for x in range(reach[step][k] - 1, max(down, right) - 1, -1)]
        k += 1 if down >= right else -1
    return pairs[::-1]


def where_removed(old: list[str], new: list[str], line: int) -> int:
    """The line of the new file that follows the last one kept before it."""
    kept = max((j + 1 for i, j in shared_lines(old, new) if i + 1 < line), default=0)
    return max(1, min(kept + 1, len(new)))
