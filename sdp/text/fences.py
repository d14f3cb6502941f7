"""Markdown's code fences."""

import re
from collections.abc import Sequence

FENCE = re.compile(r"\s*+(`{3,}+|~{3,}+) ?([^`]*)$")


def unfenced(lines: list[str]) -> list[str] | None:
    """Gives the inside of one enclosing fence, or None. Two listings, one at each end, are not that."""
    if len(lines) < 2 or not (first := FENCE.match(lines[0])) or not (last := FENCE.match(lines[-1])):
        return None
    if last[2].strip() or not last[1].startswith(first[1]):
        return None
    inner = [found for line in lines[1:-1] if (found := FENCE.match(line)) and found[1].startswith(first[1])]
    if inner and not inner[0][2].strip() and first[2].strip() not in ("markdown", "md"):
        return None
    return lines[1:-1]


def ends_in_listing(lines: Sequence[str]) -> bool:
    """Whether a fence is still open after these lines."""
    opening = ""
    for fence in filter(None, map(FENCE.match, lines)):
        if not opening:
            opening = fence[1]
        elif fence[1].startswith(opening) and not fence[2].strip():
            opening = ""
    return bool(opening)
