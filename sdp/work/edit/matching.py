"""Where an edit's passage stands in a file, and the text that takes its place."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

_WORD = re.compile(r"\S+")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Passages:
    def __init__(self, text: str, *, shown_as_diff: bool = False) -> None:
        self._text = text
        self._shown_as_diff = shown_as_diff

    def find(self, old: str, new: str) -> list[Splice]:
        """The first two places, which is enough to tell none, one and several apart."""
        found = self._exact(old, new) or self._loose(old, new)
        if not found and self._shown_as_diff and (bare := _without_diff_signs(old)):
            new = _without_diff_signs(new) or new
            return self._exact(bare, new) or self._loose(bare, new)
        return found

    def _exact(self, old: str, new: str) -> list[Splice]:
        if old.endswith("\n") and new and not new.endswith("\n"):
            new += "\n"
        found = []
        for start in _first_two(self._text, old):
            margin = self._margin(start)
            rest = [line for line in new.split("\n")[1:] if line.strip()]
            # One line, copied without its indentation, becomes several that have none either.
            if margin and "\n" not in old and rest and len(_indent(rest[0])) < len(margin + _indent(old)):
                new = re.sub(r"\n(?=.)", "\n" + margin, new)
            found.append(self._splice(start, start + len(old), new))
        return found

    def _loose(self, old: str, new: str) -> list[Splice]:
        wanted = "".join(old.split())
        found = []
        for at in _first_two(self._squeezed[0], wanted):
            start, end = self._position(at), self._position(at + len(wanted) - 1) + 1
            margin = self._margin(start)
            lines = _reindented(new, old, (margin or "") + self._text[start:end])
            if margin is None:
                found.append(self._splice(start, end, lines.strip()))
            else:
                found.append(self._splice(start - len(margin), end, lines.strip("\n").rstrip()))
        return found

    def _splice(self, start: int, end: int, new: str) -> Splice:
        """The splice that puts `new` there. Lines that are removed leave no empty line behind."""
        margin = self._margin(start)
        ends_line = self._text.startswith("\n", end) and self._text[end - 1] != "\n"
        if not new and margin is not None and ends_line:
            return Splice(start - len(margin), end + 1, "")
        return Splice(start, end, new)

    def _margin(self, at: int) -> str | None:
        """The white space from the start of the line, or None if there is text as well."""
        before = self._text[self._text.rfind("\n", 0, at) + 1 : at]
        return None if before.strip() else before

    @cached_property
    def _squeezed(self) -> tuple[str, list[int], list[int]]:
        """The text without white space, and where each line starts in it and in the real text."""
        lines = self._text.split("\n")
        squeezed = ["".join(line.split()) for line in lines]
        real = [0, *accumulate(len(line) + 1 for line in lines)]
        return "".join(squeezed), [0, *accumulate(map(len, squeezed))], real

    def _position(self, at: int) -> int:
        _, starts, real = self._squeezed
        line = bisect_right(starts, at) - 1
        left = at - starts[line]
        words = _WORD.finditer(self._text, real[line])
        while left >= len((word := next(words))[0]):
            left -= len(word[0])
        return word.start() + left


def _first_two(text: str, wanted: str) -> list[int]:
    first = text.find(wanted)
    return [] if first < 0 else [at for at in (first, text.find(wanted, first + 1)) if at >= 0]


def _without_diff_signs(text: str) -> str:
    """The new side of lines that were copied from a hunk, or "" if they were not."""
    lines = text.split("\n")
    if not all(line[:1] in "+- " for line in lines) or not any(line.startswith("+") for line in lines):
        return ""
    return "\n".join(line[1:] for line in lines if not line.startswith("-"))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _reindented(new: str, old: str, real: str) -> str:
    """`new`, with its indentation changed as that of `old` must be to give the file's own."""
    written = [_indent(line) for line in old.split("\n") if line.strip()]
    actual = [_indent(line) for line in real.split("\n") if line.strip()]
    pairs = (
        list(zip(written, actual, strict=True)) if len(written) == len(actual) else [(written[0], actual[0])]
    )
    # The first line often lost its indentation alone, so the others have the last word.
    levels = dict([pairs[0], *reversed(pairs[1:])])
    lines = new.strip("\n").split("\n")
    moved = [_moved(line, levels) if line.strip() else "" for line in lines]
    if _indent(lines[0]) == written[0] and lines[0].strip():
        moved[0] = actual[0] + lines[0].lstrip()
    return "\n".join(moved)


def _moved(line: str, levels: dict[str, str]) -> str:
    indent = _indent(line)
    near = max((level for level in levels if indent.startswith(level)), key=len, default=None)
    if near is None:  # further out than any line of the passage
        near = min(levels, key=len)
        if "\t" in levels[near] and "\t" not in near:
            return "\t" * (len(indent) * len(levels[near]) // len(near)) + line.lstrip()
        return levels[near][: max(0, len(levels[near]) - len(near) + len(indent))] + line.lstrip()
    deeper = indent[len(near) :]
    if any("\t" in level for level in levels.values()):
        deeper = deeper.replace(" " * _tab_width(levels), "\t")
    return levels[near] + deeper + line.lstrip()


def _tab_width(levels: dict[str, str]) -> int:
    """How many spaces the model wrote for each of the file's tabs."""
    first, last = min(levels, key=len), max(levels, key=len)
    spaces, tabs = len(last) - len(first), len(levels[last]) - len(levels[first])
    if first == last:
        spaces, tabs = len(last), len(levels[last])
    return spaces // tabs if spaces > tabs > 0 else 4
