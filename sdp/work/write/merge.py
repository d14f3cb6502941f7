"""Joining two sets of changes to one text, line by line."""

from sdp.work.compare.align import shared_lines, split_lines


def merge(base: str, ours: str, theirs: str) -> str | None:
    """None where both changed the same or neighbouring lines, in different ways."""
    old, left, right = (split_lines(text.removesuffix("\n") + "\n") for text in (base, ours, theirs))
    in_left, in_right = dict(shared_lines(old, left)), dict(shared_lines(old, right))
    stable = [(i, in_left[i], in_right[i]) for i in range(len(old)) if i in in_left and i in in_right]
    merged: list[str] = []
    i = j = k = 0
    for next_i, next_j, next_k in [*stable, (len(old), len(left), len(right))]:
        gap = _join(old[i:next_i], left[j:next_j], right[k:next_k])
        if gap is None:
            return None
        merged += gap + old[next_i : next_i + 1]
        i, j, k = next_i + 1, next_j + 1, next_k + 1
    return "".join(merged)


def _join(was: list[str], one: list[str], other: list[str]) -> list[str] | None:
    if was in (one, other) or one == other:
        return other if one == was else one
    # One side only added lines before or after those that the other side rewrote.
    for grown, changed in ((one, other), (other, one)):
        if was and grown[: len(was)] == was:
            return changed + grown[len(was) :]
        if was and grown[-len(was) :] == was:
            return grown[: -len(was)] + changed
    return None
