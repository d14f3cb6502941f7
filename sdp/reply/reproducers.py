"""Finding the reproducers in a finding's own words."""

import re
import textwrap
from typing import NamedTuple

from sdp.model.kinds import BLOCK, REPRODUCER
from sdp.model.points import CODE, Point
from sdp.text.fences import FENCE

SIGN = "REPRODUCED"  # the line that a reproducer prints where it sees the fault

_NAMES = "|".join(sorted((REPRODUCER.name, *REPRODUCER.also), key=len, reverse=True))
# Not compiled here: `sdp status` loads this file, and seldom needs them.
_LABEL = rf"(?i)[\W_]{{0,8}}(?:{_NAMES})[*_]{{0,3}}(?:[:：][*_]{{0,3}} *(.*)|$)"
_ONE_LINE = r"(`{1,3})((?:(?!\1).)+)\1[.。]?"
_IMPORT = r"(?m)^(?:import \w[\w., ]*$|from [\w.]+ import )"
_LINES_TO_FENCE = 3  # a sentence may stand between the label and the code


class Reproducer(NamedTuple):
    by: str
    language: str  # as its fence names it; "" for a command line
    code: str
    version: int  # of the work that its writer saw


def reproducers(point: Point) -> list[Reproducer]:
    """The reproducers of a blocking finding, one for each reviewer who gave one."""
    if point.kind != BLOCK.kind or point.by == CODE or not point.holds_code:
        return []
    found: dict[tuple[str, str], Reproducer] = {}
    for wording in point.wordings:
        if written := _read(wording.body):
            found.setdefault(written, Reproducer(wording.member or wording.by, *written, wording.version))
    return list(found.values())


def _read(text: str) -> tuple[str, str] | None:
    lines = text.split("\n")
    for at, line in enumerate(lines):
        if label := re.fullmatch(_LABEL, line):
            below = [one for one in (label[1],) if one] + lines[at + 1 :]
            if written := _code(below):
                return written
    return None


def _code(lines: list[str]) -> tuple[str, str] | None:
    """The language and the code with which these lines open."""
    if lines and (span := re.fullmatch(_ONE_LINE, lines[0].strip())):
        return ("python" if re.match(_IMPORT, span[2]) else ""), span[2].strip()
    for at, line in enumerate(lines[:_LINES_TO_FENCE]):
        if line.startswith(tuple(f"{part.name}:" for part in BLOCK.parts)):
            break
        if fence := FENCE.match(line):
            inside = lines[at + 1 :]
            ends = (n for n, text in enumerate(inside) if text.strip().startswith(fence[1]))
            code = textwrap.dedent("\n".join(inside[: next(ends, None)])).strip("\n")
            language = "".join(fence[2].lower().split()[:1]) or ("python" if re.search(_IMPORT, code) else "")
            return (language, code) if code.strip() else None
    return None
