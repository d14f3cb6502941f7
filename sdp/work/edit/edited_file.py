"""One file under a reply's edits: where each goes, and with what text."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from sdp.messages import Message
from sdp.text.prose import excerpt
from sdp.work.compare.splices import Splice, spliced
from sdp.work.edit.cleaning import Cleaner
from sdp.work.edit.formats import Format
from sdp.work.edit.indenting import indent
from sdp.work.edit.matching import Passages, Place, without_diff_signs
from sdp.work.edit.nearest import nearest

_MOST_EXPLAINED = 10  # passages of one file that are answered with the nearest
_MOST_BLAMED = 20  # edits of one file that are parsed one by one


class Refused(Exception):
    """A block that cannot be taken. `detail` is the case of `bad_edit`."""

    def __init__(self, detail: str, name: str, excerpt: str = "", facts: Mapping[str, str] = {}) -> None:
        self.detail, self.name, self.excerpt, self.facts = detail, name, excerpt, dict(facts)


class _Found(NamedTuple):
    places: list[Place]
    old: str
    new: str


class EditedFile:
    """One file, and the edits that were placed in it so far."""

    def __init__(self, name: str, text: str, *, shown_as_diff: bool, seen: Sequence[range] = ()) -> None:
        """`seen` has the lines that the model was shown, if it was not shown all."""
        self._seen = seen
        self.name, self.text, self._shown_as_diff = name, text, shown_as_diff
        self.passages, self.cleaner = Passages(text), Cleaner(name, text)
        self.splices: dict[Splice, int] = {}  # with the block's index
        self._missed = 0

    @cached_property
    def format(self) -> Format:
        return Format(self.name, self.text)

    def edit(self, index: int, written: str, new: str) -> None:
        """Places an edit. One that comes twice counts once. Raises Refused."""
        if not written.strip():
            raise Refused("empty", self.name)
        places, old, new = self._find(written, new)
        if len(places) > 1 and len(shown := self._shown_places(old)) == 1:
            places = shown
            self.cleaner.notes.append(Message("edit.shown_one_replaced", old=excerpt(old)))
        if len(places) != 1:
            facts = {} if places else self._nearest(old)
            raise Refused("several" if places else "no_match", self.name, old, facts)
        wrapped = old != written and written.lstrip().startswith(("```", "~~~"))
        new = self.cleaner.replacement(new, old, wrapped=wrapped, at=places[0].start)
        splice = self._meant(self.passages.splices(places[0], old, new), old, new)
        self.splices.setdefault(splice, index)

    def holds(self, old: str) -> bool:
        return bool(self._find(old, "").places)

    def breaking(self) -> list[int]:
        """The edits that break the file's format by themselves, or else all."""
        few = self.splices if 1 < len(self.splices) <= _MOST_BLAMED else {}
        alone = [index for splice, index in few.items() if self.format.fault(spliced(self.text, [splice]))]
        return alone or list(self.splices.values())

    def _find(self, old: str, new: str) -> _Found:
        if places := self.passages.find(old):
            return _Found(places, old, new)
        clean = self.cleaner.passage(old)
        if clean != old and (places := self.passages.find(clean)):
            return _Found(places, clean, new)
        if self._shown_as_diff and (bare := without_diff_signs(clean)):
            lines = self.cleaner.passage(new)
            if signless := without_diff_signs(lines):
                self.cleaner.notes.append(Message("edit.signs_removed"))
            return _Found(self.passages.find(bare), bare, signless or new)
        return _Found([], clean, new)

    def _shown_places(self, old: str) -> list[Place]:
        starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        spans = (
            (starts[lines.start - 1], starts[lines.stop - 1])
            for lines in self._seen
            if lines.stop <= len(starts)
        )
        found = (
            Place(at + one.start, at + one.end)
            for at, end in spans
            for one in Passages(self.text[at:end]).find(old)
        )
        return list(dict.fromkeys(found))

    def _meant(self, ways: list[Splice], old: str, new: str) -> Splice:
        """Picks the indentation. Where it may carry meaning and nothing tells, the model is asked."""
        if len(ways) > 1 and self.format.indented:
            ways = [way for way in ways if not self.format.fault(spliced(self.text, [way]))]
        elif len(ways) > 1 and "\n\n" not in new:
            ways = ways[:1]
        if len(ways) != 1:
            raise Refused("indent", self.name, old)
        # The first line takes the passage's place. Only what happens to the others is news.
        if _later_indents(new) != _later_indents(ways[0].text):
            self.cleaner.notes.append(Message("edit.indented", old=excerpt(old)))
        return ways[0]

    def _nearest(self, old: str) -> dict[str, str]:
        self._missed += 1
        near = nearest(self.text, old) if self._missed <= _MOST_EXPLAINED else None
        if not near:
            return {}
        pairs = (f'"{excerpt(ours)}" → "{excerpt(theirs)}"' for ours, theirs in near.differences[:4])
        return {"line": str(near.line), "nearest": near.text, "differences": "; ".join(pairs)}


def _later_indents(text: str) -> list[str]:
    return [indent(line) for line in text.strip().split("\n")[1:] if line.strip()]
