"""How much of a file's text a reply takes away. It is measured, so no wording or language hides it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sdp.text.prose import terms
from sdp.work.compare.align import line_changes
from sdp.work.edit.words import TOKEN

# Sizes are in UTF-8 bytes without white space, so that a Chinese character weighs like a syllable.
_LEAST = 60
_PASSAGE = 150
_PAGE = 2000
_ASIDE = re.compile(
    r"\W*(?:\.\.\.|…|⋯).*|.*(?:\.\.\.|…|⋯)\W*|[\W_]*(?:[(\[（【〔]|<!--).*(?:[)\]）】〕]|-->)[\W_]*"
)
_COMMENT = re.compile(r"(?:#(?!#)|//|/\*|--|%|;|\{/\*).*")


class Gap(NamedTuple):
    """Lines that went and the lines that stand in their place, stripped, without the empty ones."""

    old: list[str]
    new: list[str]


class Loss(NamedTuple):
    much: bool  # enough to ask about. If not, it is a passage that a whole file drops without quoting it
    percent: int
    start: str  # the first line of the largest part that went


class Losses:
    """Compares two versions. Text that moved, within a file or to another, is not lost."""

    def __init__(self, before: Mapping[str, str], after: Mapping[str, str]) -> None:
        self._before = before
        changed = [name for name in {**before, **after} if before.get(name) != after.get(name)]
        self._gaps = {name: _gaps(before.get(name, ""), after.get(name, "")) for name in changed}
        self._added: Counter[str] = Counter()
        for gap in (gap for gaps in self._gaps.values() for gap in gaps):
            self._added.update(_words(gap.new) - _words(gap.old))
        self._after = [after.get(name, "") for name in changed]

    def of(self, name: str, *, whole: bool) -> Loss | None:
        """What the file loses. An edit quotes what it removes, so it may remove more than a `whole` file."""
        gaps = [gap for gap in self._gaps.get(name, ()) if gap.old]
        if not gaps:
            return None
        lost = [self._lost(gap) for gap in gaps]
        size, total, most = _size([self._before[name]]), sum(lost), max(lost)
        start = gaps[lost.index(most)].old[0]
        if total >= max(_LEAST, size * (0.3 if whole else 0.5)) or (whole and most >= _PAGE):
            return Loss(True, _percent(total, size), start)
        for gap, gone in zip(gaps, lost, strict=True):
            if _has_stand_in(gap, gone, whole):
                return Loss(True, _percent(total, size), gap.old[0])
        replaced = sum(_size(gap.old) for gap in gaps)
        if whole and replaced >= max(_PASSAGE, size / 2):  # other text may stand in its place
            old = terms(self._before[name])
            if len(old.difference(*map(terms, self._after))) > 0.6 * len(old):
                return Loss(True, _percent(replaced, size), start)
        worth_naming = whole and (most >= _LEAST or total >= 0.3 * size)
        return Loss(False, _percent(total, size), start) if worth_naming else None

    def _lost(self, gap: Gap) -> int:
        """The size of what went with nothing in its place. Added words can account for a loss only once."""
        shorter = _size(gap.old) - _size(gap.new)
        if shorter <= 0:
            return 0
        missing = _words(gap.old) - _words(gap.new)
        moved = missing & self._added
        if 5 * _size(moved.elements()) < 4 * _size(missing.elements()):  # some words recur by chance
            return shorter
        self._added.subtract(moved)
        return min(shorter, _size((missing - moved).elements()))


def _has_stand_in(gap: Gap, lost: int, whole: bool) -> bool:
    """Whether a line in brackets or with an ellipsis, or in a whole file a comment, took a text's place."""
    notes = [line for line in gap.new if len(line) <= 160 and line not in gap.old]
    asides = [line for line in notes if _ASIDE.fullmatch(line)]
    if asides and not any(_ASIDE.fullmatch(line) for line in gap.old if len(line) <= 160):
        return lost >= _LEAST or (whole and len(gap.old) >= len(gap.new) and lost > 0)
    return whole and lost >= _LEAST and len(notes) == len(gap.new) == 1 and bool(_COMMENT.match(notes[0]))


def _gaps(before: str, after: str) -> list[Gap]:
    old, new = ([bare for line in text.split("\n") if (bare := line.strip())] for text in (before, after))
    return [Gap(old[a.start : a.stop], new[b.start : b.stop]) for a, b in line_changes(old, new)]


def _words(lines: list[str]) -> Counter[str]:
    return Counter(TOKEN.findall("\n".join(lines)))


def _size(pieces: Iterable[str]) -> int:
    return len("".join("".join(pieces).split()).encode(errors="replace"))


def _percent(part: int, size: int) -> int:
    return max(1, round(100 * part / size))
