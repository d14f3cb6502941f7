"""Where an edit's passage stands in a file, and the text that takes its place."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from sdp.work.compare.splices import Splice
from sdp.work.edit.indenting import reindented, with_own_lines
from sdp.work.edit.words import TOKEN, is_boundary

_WORD = re.compile(r"\S+")
_NEXT_LINE = re.compile(r"\n([^\S\n]*+\S)")
_REST_OF_LINE = re.compile(r"[^\S\n]*+(?=\n|\Z)")
# The most occurrences that are looked at. With more, the passage counts as standing several times.
_MOST_EXACT, _MOST_LOOSE = 100_000, 200


class Place(NamedTuple):
    start: int
    end: int


class Passages:
    """Finds passages in one file's text."""

    def __init__(self, text: str) -> None:
        self._text = text

    def find(self, old: str) -> list[Place]:
        """The first two places, which is enough to tell none, one and several apart."""
        if not old.strip():
            return []
        return list(islice(self._exact(old), 2)) or list(islice(self._loose(old), 2))

    def splices(self, place: Place, old: str, new: str) -> list[Splice]:
        """The ways to put `new` there: one, or two or none where its indentation is unclear."""
        start, end = place
        if self._text[start:end] != old:
            old, new = old.strip("\n").rstrip(), new.strip("\n").rstrip()
        elif old.endswith("\n") and new and not new.endswith("\n"):
            new += "\n"
        margin, rest = self._margin(start), _REST_OF_LINE.match(self._text, end)
        at_line_end = rest is not None and self._text[end - 1] != "\n"
        if not new and margin is not None and rest and at_line_end:  # leaves no empty line behind
            return [Splice(start - len(margin), min(rest.end() + 1, len(self._text)), "")]
        if margin is None or old.startswith("\n"):
            texts = [new if self._text[start:end] == old else new.lstrip()]
        else:
            start -= len(margin)
            following = _NEXT_LINE.search(self._text, end - 1)
            texts = reindented(old, new, self._text[start:end], following[1] if following else "")
        real = self._text[start:end]
        if real != old:
            texts = [with_own_lines(old, text, real) for text in texts]
        if rest and rest[0] and at_line_end and all(text.startswith(real + "\n") for text in texts):
            # Lines are added after the passage, and its trailing spaces stay on its own line.
            return [Splice(start, rest.end(), real + rest[0] + text[len(real) :]) for text in texts]
        return [Splice(start, end, text) for text in texts]

    def _exact(self, old: str) -> Iterator[Place]:
        for count, start in enumerate(_occurrences(self._text, old)):
            if count > _MOST_EXACT or (
                is_boundary(self._text, start) and is_boundary(self._text, start + len(old))
            ):
                yield from [Place(start, start + len(old))] * (1 + (count > _MOST_EXACT))

    def _loose(self, old: str) -> Iterator[Place]:
        """Finds the same words with other white space between them."""
        wanted, words = "".join(old.split()), TOKEN.findall(old)
        for count, at in enumerate(_occurrences(self._squeezed[0], wanted)):
            start, end = self._position(at), self._position(at + len(wanted) - 1) + 1
            whole = is_boundary(self._text, start) and is_boundary(self._text, end)
            if count > _MOST_LOOSE or (whole and TOKEN.findall(self._text, start, end) == words):
                yield from [Place(start, end)] * (1 + (count > _MOST_LOOSE))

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


def _occurrences(text: str, wanted: str) -> Iterator[int]:
    at = -1
    while (at := text.find(wanted, at + 1)) >= 0:
        yield at


def without_diff_signs(text: str) -> str:
    """The new side of lines that were copied from a hunk, or "" if they were not."""
    lines = text.split("\n")
    if not all(line[:1] in "+- " for line in lines) or not any(line.startswith("+") for line in lines):
        return ""
    return "\n".join(line[1:] for line in lines if not line.startswith("-"))
