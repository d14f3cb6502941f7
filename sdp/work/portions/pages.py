"""The work as a handoff shows it, a page for each file, and pieces of those pages."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from sdp.model.work import Work
from sdp.work.compare.diff import shown
from sdp.work.portions.sections import Opening, cuts, find_openings

_BLOCK = 2048
_HUNK = re.compile(r"@@ -(\d+)\S* \+(\d+)")


class Page:
    """One file's text, or its patch."""

    def __init__(self, name: str, text: str, *, is_patch: bool = False) -> None:
        self.name, self.text, self.is_patch = name, text, is_patch

    @property
    def whole(self) -> "Piece":
        return Piece(self, 0, len(self.text))

    @cached_property
    def openings(self) -> list[Opening]:
        return find_openings(self.name, self.text, is_patch=self.is_patch)

    @cached_property
    def titled(self) -> list[tuple[Opening, "Piece"]]:
        """The sections, the highest and longest first. Each runs to the next that is as high."""
        found, later = [], list[Opening]()
        for opening in reversed(self.openings):
            while later and later[-1].rank > opening.rank:
                later.pop()
            found.append((opening, Piece(self, opening.at, later[-1].at if later else len(self.text))))
            later.append(opening)
        return sorted(found, key=lambda pair: (pair[0].rank, -pair[1].size, pair[0].at))

    def line_at(self, offset: int) -> int:
        """The line of the file that stands there. In a patch, a removed line counts as the next one."""
        block = offset // _BLOCK
        row = self._rows_before[block] + self.text.count("\n", block * _BLOCK, offset)
        return max(1, self._numbers[row][1]) if self.is_patch else row + 1

    def lines(self, first: int, last: int, *, removed: bool = False) -> "Piece | None":
        """The piece with these lines of the file, or of the base commit's. None if a patch has none."""
        if self.is_patch:
            side, sign = (0, "+") if removed else (1, "\\")
            rows = [
                row
                for row, numbers in enumerate(self._numbers[:-1])
                if first <= numbers[side] <= last and self.text[self._starts[row]] not in (sign, "@")
            ]
            return Piece(self, self._starts[rows[0]], self._end_of(rows[-1])) if rows else None
        end = len(self._starts) - 1
        return Piece(self, self._starts[min(max(first - 1, 0), end)], self._end_of(max(first, last) - 1))

    def _end_of(self, row: int) -> int:
        return self._starts[row + 1] if row + 1 < len(self._starts) else len(self.text)

    @cached_property
    def _rows_before(self) -> list[int]:
        """The count of lines before each block of the text. A list of all lines would be slow to make."""
        blocks = range(0, len(self.text), _BLOCK)
        return [0, *accumulate(self.text.count("\n", at, at + _BLOCK) for at in blocks)]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]

    @cached_property
    def _numbers(self) -> list[tuple[int, int]]:
        """For each row of a patch, its line in the old file and in the new. 0 above the first hunk."""
        found, old, new, begun = [], 0, 0, False
        for row in self.text.split("\n"):
            if hunk := _HUNK.match(row):
                old, new, begun = int(hunk[1]), int(hunk[2]), True
            found.append((old, new))
            old += begun and row.startswith((" ", "-"))
            new += begun and row.startswith((" ", "+"))
        return found


class Piece(NamedTuple):
    page: Page
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.page.text[self.start : self.stop]

    @property
    def size(self) -> int:
        return self.stop - self.start

    @property
    def is_whole(self) -> bool:
        return self.size == len(self.page.text)

    @property
    def lines(self) -> range:
        return range(self.page.line_at(self.start), self.page.line_at(max(self.start, self.stop - 1)) + 1)

    @property
    def label(self) -> str:
        """The file's name, with the lines unless it is all of them. An edit may copy either form."""
        if self.is_whole:
            return self.page.name
        lines = f"{self.lines[0]}-{self.lines[-1]}"
        return f"{self.page.name} (diff, {lines})" if self.page.is_patch else f"{self.page.name}:{lines}"

    def sections(self, size: int) -> list["Piece"]:
        if self.size <= size:
            return [self]
        starts = cuts(self.page.text, self.page.openings, range(self.start, self.stop), size)
        return [Piece(self.page, start, stop) for start, stop in pairwise([*starts, self.stop])]


class Pages:
    """All pages of one version. A span counts characters through them, with one more for each page."""

    def __init__(self, work: Work) -> None:
        self.work = work
        self.shown = {
            name: Page(name, text, is_patch=text != work.files.get(name)) for name, text in shown(work)
        }
        starts = accumulate((len(page.text) + 1 for page in self.shown.values()), initial=0)
        self._starts = dict(zip(self.shown, starts, strict=False))
        self._files = {name: page for name, page in self.shown.items() if not page.is_patch}

    def file(self, name: str) -> Page | None:
        """The page of the file's own text, even where the work shows a patch."""
        if name not in self._files and name in self.work.files:
            self._files[name] = Page(name, self.work.files[name])
        return self._files.get(name)

    def joined(self, pieces: Iterable[Piece]) -> list[Piece]:
        """The pieces in the work's order, with those that touch as one."""

        def order(piece: Piece) -> tuple[int, str, bool, int]:
            page = piece.page
            return self._starts.get(page.name, -1), page.name, not page.is_patch, piece.start

        found: list[Piece] = []
        for piece in sorted(pieces, key=order):
            if found and found[-1].page is piece.page and piece.start <= found[-1].stop:
                found[-1] = found[-1]._replace(stop=max(piece.stop, found[-1].stop))
            else:
                found.append(piece)
        return found

    def spans(self, pieces: Iterable[Piece]) -> list[list[int]]:
        found: list[list[int]] = []
        for page, start, stop in self.joined(pieces):
            at = self._starts[page.name]
            begin = found.pop()[0] if found and found[-1][1] == at + start else at + start
            found.append([begin, at + stop + (stop == len(page.text))])
        return found

    def pieces(self, spans: Iterable[list[int]]) -> Iterator[Piece]:
        for begin, end, *_ in spans:
            for name, page in self.shown.items():
                start, stop = begin - self._starts[name], end - self._starts[name]
                if start <= len(page.text) and stop > 0:
                    yield Piece(page, max(start, 0), min(stop, len(page.text)))

    def without(self, pieces: Iterable[Piece]) -> list[Piece]:
        """All of the work that the pieces leave."""
        taken: dict[Page, list[int]] = {}
        for page, start, stop in self.joined(pieces):
            taken.setdefault(page, []).extend((start, stop))
        found = []
        for page in self.shown.values():
            bounds = [0, *taken.get(page, ()), len(page.text)]
            gaps = (Piece(page, *gap) for gap in zip(bounds[::2], bounds[1::2], strict=True))
            found += [gap for gap in gaps if gap.size or page not in taken]
        return found
