"""Markdown's code fences."""

import re
from collections.abc import Iterable, Iterator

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


def listing_lines(lines: Iterable[str], mark: re.Pattern[str] = FENCE) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is a fence or inside one. `mark` has the groups that `FENCE` has."""
    opening = ""
    for line in lines:
        found = mark.match(line)
        yield line, bool(opening or found)
        if found and not opening:
            opening = found[1]
        elif found and found[1].startswith(opening) and not found[2].strip():
            opening = ""


def ends_in_listing(lines: Iterable[str]) -> bool:
    """Whether a fence is still open after these lines."""
    return list(listing_lines([*filter(FENCE.match, lines), ""]))[-1][1]
