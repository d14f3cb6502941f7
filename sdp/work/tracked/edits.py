"""What differs between two texts of a document, in words and paragraphs. Each paragraph is one line."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from sdp.work.compare.align import line_changes
from sdp.work.compare.splices import Splice, spliced

# What the reader writes for things that are not words.
MARK = (
    r"\[(?:(?:(?:foot|end)note|comment|picture|not shown:|merged with|its words:|its data:|watermark or)"
    r" [^\]\n]*|page number|number of pages|header|footer|text box)\]"
)
# Somebody's comment stays in the file, whatever an edit does to its sign.
COMMENT_SIGN = re.compile(r"\[comment \d+\]")
MATH = r"\$(?=\S)[^$\n]*(?<=\S)\$(?!\d)"
STYLED = r"\^\{[^{}\n]*\}|_\{[^{}\n]*\}|~~[^~\n]+~~"
# A heading's signs, and a bullet or a number, whether Word gives it or somebody typed it.
LABEL = re.compile(
    r" *(?:#{1,6} )?(?:- |\(?\d{1,3}(?:\.\d{1,3})*[.)]? |\(?[A-Za-z]{1,4}[.)] |[一-十]{1,3}、 )?"
)

_CJK = "\u2e80-\u9fff\uac00-\ud7ff\uf900-\ufaff"
WORD = rf"\d+(?:[.,]\d+)+|[^\W_{_CJK}]+|[{_CJK}]"
_TOKEN = re.compile(rf"{MARK}|{MATH}|{STYLED}|<br>|{WORD}|\n+|.")
_CELL = re.compile(r"\| (?:(.*?) )??(?=\|(?: |$))")
_BOUNDARY = re.compile(r"[.!?]\S{0,3}\s|[。！？]| \| |<br>")
_SHAPES = ((1, 1), (1, 0), (0, 1), (1, 2), (2, 1), (1, 3), (3, 1))  # old and new paragraphs that may pair
_MOST_PAIRS = 100_000
_MOVED = 40  # characters, from which text that goes here and comes there has moved


class Change(NamedTuple):
    """Edits that stand or fall together: those of one sentence, or whole paragraphs that come or go."""

    kind: Literal["words", "label", "row", "added", "removed"]  # `row`: it gains or loses cells
    edits: tuple[Splice, ...]

    @property
    def start(self) -> int:
        return self.edits[0].start

    @property
    def end(self) -> int:
        return self.edits[-1].end

    def passages(self, old: str, around: int = 0) -> tuple[str, str]:
        """The passage before and after, with about `around` characters of its paragraph on each side."""
        around = around if self.kind in ("words", "label") else 0
        left = old[max(0, self.start - around) : self.start].rpartition("\n")[2]
        right = old[self.end : self.end + around].partition("\n")[0]
        left = re.sub(r"^\S*\s", "", left) if len(left) == around else left
        right = re.sub(r"\s\S*$", "", right) if len(right) == around else right
        start, end = self.start - len(left), self.end + len(right)
        moved = (Splice(edit.start - start, edit.end - start, edit.text) for edit in self.edits)
        return old[start:end].strip(), spliced(old[start:end], moved).strip()


class Line(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def lines(text: str) -> list[Line]:
    """The lines that hold something, without the spaces at their ends."""
    return [Line(found.start(), found[0].rstrip()) for found in re.finditer(".+", text) if found[0].strip()]


def words(text: str) -> set[str]:
    return set(re.findall(WORD, text.casefold()))


def label(line: str) -> str:
    found = LABEL.match(line)
    return found[0] if found else ""


def label_shape(label: str) -> str:
    """A pattern that fits the labels of all paragraphs of this one's list and level."""
    counter = r"\d+|\b[A-Za-z]{1,4}(?=[.)])|[一二三四五六七八九十①-⑳]+"
    return r"[\w①-⑳]{1,4}".join(map(re.escape, re.split(counter, label)))


def gaps(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[slice, slice]]:
    """The stretches in which two sequences differ, as slices."""
    return ((slice(a.start, a.stop), slice(b.start, b.stop)) for a, b in line_changes(old, new))


def changes(old: str, new: str) -> list[Change]:
    """What makes `new` of `old`, in order. Blank lines count for nothing."""
    before, after = lines(old), [line.text for line in lines(new)]
    found: list[Change] = []
    for gone, come in gaps([line.text for line in before], after):
        at = before[gone.start - 1].end if gone.start else 0
        for olds, news in _paired(before[gone], after[come]):
            if not olds:
                text = f"\n{news[0]}" if at else f"{news[0]}\n"
                if found and found[-1].kind == "added" and found[-1].start == at:
                    text = found.pop().edits[0].text + text
                found.append(Change("added", (Splice(at, at, text),)))
                continue
            start, at = olds[0].start, olds[-1].end
            if news:
                found += _within(old[start:at], "\n\n".join(news), start)
            else:
                found.append(Change("removed", (Splice(start, at, ""),)))
    return found


def moves(old: str, found: Sequence[Change]) -> Iterator[tuple[Change, Change]]:
    """The pairs in which one change puts in what the other takes out. Half a move loses or doubles text."""
    added = [(change, "\n".join(edit.text for edit in change.edits)) for change in found]
    for change in found:
        for edit in change.edits:
            gone = old[edit.start : edit.end].strip()
            if len(gone := gone.removeprefix(label(gone))) >= _MOVED:
                ends = gone[:_MOVED], gone[-_MOVED:]
                yield from ((change, other) for other, text in added if any(end in text for end in ends))


def _paired(old: list[Line], new: list[str]) -> list[tuple[list[Line], list[str]]]:
    """Sorts the lines of a changed stretch: which became which, which went, and which came."""
    if len(old) * len(new) > _MOST_PAIRS:
        half, other = len(old) // 2, len(new) // 2
        return _paired(old[:half], new[:other]) + _paired(old[half:], new[other:])
    olds, news = [_Paragraph.of(line.text) for line in old], [*map(_Paragraph.of, new)]
    best = {(0, 0): (0.0, 0, 0)}  # the score, and how many lines of each side the last step took
    for i in range(len(old) + 1):
        for j in range(not i, len(new) + 1):
            best[i, j] = max(
                (best[i - a, j - b][0] + _likeness(olds[i - a : i], news[j - b : j]), a, b)
                for a, b in _SHAPES
                if a <= i and b <= j
            )
    pairs, i, j = [], len(old), len(new)
    while i or j:
        _, a, b = best[i, j]
        pairs.append((old[i - a : i], new[j - b : j]))
        i, j = i - a, j - b
    return pairs[::-1]


class _Paragraph(NamedTuple):
    text: str
    words: set[str]
    shape: str  # "" for a plain paragraph

    @classmethod
    def of(cls, line: str) -> "_Paragraph":
        return cls(line, words(line), "|" if _is_row(line) else label_shape(label(line)))


def _likeness(old: list[_Paragraph], new: list[_Paragraph]) -> float:
    if not old or not new:
        return 0
    if len(old) == len(new):
        return _shared(old[0].words, new[0].words) + (0.01 if old[0].shape == new[0].shape else -0.4)
    (whole,), parts = sorted((old, new), key=len)
    if not whole.shape and whole.text == " ".join(one.text for one in parts):
        return 2
    if whole.shape or any(
        one.shape or 3 * len(one.words & whole.words) <= 2 * len(one.words) for one in parts
    ):
        return -1
    return _shared(whole.words, set().union(*(one.words for one in parts))) - 0.02 * len(parts)


def _shared(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _is_row(line: str) -> bool:
    return line.startswith("| ") and line.endswith(" |")


def _within(old: str, new: str, start: int) -> Iterator[Change]:
    """The changes inside a paragraph or a row, which stands at `start`."""
    if _is_row(old):
        cells, others = (list(_CELL.finditer(line)) for line in (old, new))
        if len(cells) != len(others):
            yield Change("row", (Splice(start, start + len(old), new),))
            return
        for cell, other in zip(cells, others, strict=True):
            yield from _by_sentence(cell[1] or "", other[1] or "", start + cell.start() + 2)
        return
    was, now = label(old), label(new)
    if was != now and was and re.fullmatch(label_shape(was), now):
        yield Change("label", tuple(_edits(was, now, start)))
        old, new, start = old[len(was) :], new[len(now) :], start + len(was)
    yield from _by_sentence(old, new, start)


def _by_sentence(old: str, new: str, start: int) -> Iterator[Change]:
    group: list[Splice] = []
    for edit in _edits(old, new, start):
        if group and _BOUNDARY.search(old, group[-1].end - start, edit.start - start):
            yield Change("words", tuple(group))
            group = []
        group.append(edit)
    if group:
        yield Change("words", tuple(group))


def _edits(old: str, new: str, start: int) -> list[Splice]:
    """Whole words, and one edit for neighbours that only a space parts, as a person would mark them."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    offsets = [*accumulate(map(len, before), initial=start)]
    found: list[Splice] = []
    for gone, come in gaps(before, after):
        edit = Splice(offsets[gone.start], offsets[gone.stop], "".join(after[come]))
        if found and (between := old[found[-1].end - start : edit.start - start]) == " ":
            last = found.pop()
            edit = Splice(last.start, edit.end, last.text + between + edit.text)
        found.append(edit)
    return found
