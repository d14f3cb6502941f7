"""Where a text may be cut: at its headings, definitions or hunks, else between paragraphs or lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from sdp.text.endings import DOCUMENTS, PROSE
from sdp.work.lookup.outline import definition_starts

_TEX_LEVELS = ("part", "chapter", "section", "subsection", "subsubsection")
_HEADING = re.compile(
    r"^(?:(?P<fence>```|~~~)"
    r"|(?P<marks>#{1,6}|={1,6}) +\S"
    rf"|\\(?P<tex>{'|'.join(_TEX_LEVELS)})\b"
    r"|\S.{0,100}\n(?P<rule>[=~^-])(?P=rule){2,} *$"
    r"|(?P<number>\d{1,3}(?:\.\d{1,3})*)\.? +[A-Z\u4e00-\u9fff].{0,70}(?<![.,;:。，；：])$"
    r"|(?i:chapter|section|article|appendix) [\dA-Z]+\b.{0,70}(?<![,;])$|第.{1,5}[章节条].{0,40}$)",
    re.MULTILINE,
)
_HUNK = re.compile(r"^@@ .*? @@ ?(.*)", re.MULTILINE)
_PARAGRAPH = re.compile(r"\n[+ -]?\n(?=[+-]?( *+)[^\n])")
_PARAMETERS = re.compile(r"(?<=\w)\(.*")
# Past this size, looking for definitions would take seconds. A block at the margin, with its comment, does.
_HUGE = 1_000_000
_TOP_BLOCK = re.compile(r"\n\n(?:(?:[#@]|//|/\*| \*).*+\n){0,12}+(\w[^\n(]{0,100})")
_UNTITLED = 100  # the rank of a paragraph, below every heading


class Opening(NamedTuple):
    """The start of a section. A text is cut at the lowest rank first."""

    at: int
    rank: int
    title: str = ""


def is_prose(name: str) -> bool:
    return PurePosixPath(name.lower()).suffix in PROSE + DOCUMENTS


def find_openings(name: str, text: str, *, is_patch: bool) -> list[Opening]:
    """The sections that have a title, in their order."""
    if is_patch:  # the first hunk keeps the lines that name the file
        return [Opening(hunk.start(), 0, hunk[1] or "@@") for hunk in _HUNK.finditer(text)][1:]
    if is_prose(name):
        return list(_headings(text))
    if len(text) > _HUGE:
        return [Opening(block.start() + 2, 0, block[1]) for block in _TOP_BLOCK.finditer(text)]
    return sorted({opening.at: opening for opening in _definitions(text)}.values())


def cuts(text: str, openings: Sequence[Opening], span: range, size: int) -> list[int]:
    """Where the sections of the span begin, when none may be longer than `size`. Short neighbours are one."""
    if len(span) <= size:
        return [span.start]
    inside = openings[bisect_right(openings, (span.start + 1,)) : bisect_left(openings, (span.stop,))]
    if not (inside := inside or _paragraphs(text, span)):
        return list(_by_lines(text, span, size))
    rank = min(opening.rank for opening in inside)
    bounds = [span.start, *(opening.at for opening in inside if opening.rank == rank), span.stop]
    joined = size if rank >= _UNTITLED else size // 3
    found: list[int] = []
    for start, stop in pairwise(bounds):
        if not found or stop - found[-1] > joined:
            found += cuts(text, inside, range(start, stop), size)
    return found


def _paragraphs(text: str, span: range) -> list[Opening]:
    gaps = _PARAGRAPH.finditer(text, span.start, span.stop)
    return [Opening(gap.end(), _UNTITLED + len(gap[1])) for gap in gaps]


def _by_lines(text: str, span: range, size: int) -> Iterator[int]:
    at = span.start
    yield at
    while span.stop - at > size:
        ends = (text.rfind(mark, at + size // 2, at + size) + 1 for mark in ("\n", "。", " "))
        at = next(filter(None, ends), at + size)
        yield at


def _headings(text: str) -> Iterator[Opening]:
    fence = ""
    for found in _HEADING.finditer(text):
        if found["fence"]:
            fence = "" if fence == found["fence"] else fence or found["fence"]
        elif not fence:
            title = text[found.start() : found.start() + 200].partition("\n")[0]
            yield Opening(found.start(), _level(found), title.strip())


def _level(heading: re.Match[str]) -> int:
    if heading["marks"]:
        return len(heading["marks"])
    if heading["tex"]:
        return _TEX_LEVELS.index(heading["tex"])
    if heading["rule"]:
        return "=-~^".index(heading["rule"]) + 1
    # Plain text has only such guesses, and a list item can look the same.
    return 8 + heading["number"].count(".") if heading["number"] else 7


def _definitions(text: str) -> Iterator[Opening]:
    lines = text.split("\n")
    before = [0, *accumulate(map(len, lines))]  # characters, without the line ends
    for first, at, depth in definition_starts(lines):
        yield Opening(
            before[first] + first, min(depth, _UNTITLED - 1), _PARAMETERS.sub("", lines[at].strip())
        )
