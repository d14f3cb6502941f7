"""How a handoff lists the pages of its file of figures."""

import re
from collections.abc import Sequence
from itertools import groupby

_NUMBERED = re.compile(r"(.*, (?:page|picture)) (\d+)")


def contents(pages: Sequence[str]) -> list[str]:
    """Each page's number with what it shows. Pages that count on make one line: `3–9: a.pdf, page 1–7`."""

    def run(page: tuple[int, str]) -> tuple[str, int | None]:
        found = _NUMBERED.fullmatch(page[1])
        return (found[1], int(found[2]) - page[0]) if found else (page[1], None)

    lines = []
    for (name, ahead), group in groupby(enumerate(pages, 1), run):
        numbers = [number for number, _ in group]
        own = "" if ahead is None else f" {_span(numbers[0] + ahead, numbers[-1] + ahead)}"
        lines.append(f"{_span(numbers[0], numbers[-1])}: {name}{own}")
    return lines


def _span(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)
