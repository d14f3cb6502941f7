"""Writes a new text into a docx as tracked changes.

The result is read again, accepted and rejected. Whatever does not come out right is left for a comment.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from sdp.text.safe import one_line
from sdp.work.compare.splices import spliced
from sdp.work.documents.marks import DELETED_TEXT, not_shown
from sdp.work.documents.package import Package
from sdp.work.documents.word_xml import ON, W
from sdp.work.tracked import edits
from sdp.work.tracked.comments import Comments
from sdp.work.tracked.document import Document
from sdp.work.tracked.edits import Change, Line
from sdp.work.tracked.marking import mark
from sdp.work.tracked.places import find_places
from sdp.work.tracked.safety import Reason, Unsafe

_TRIES = 8  # each reads the whole document
_SWAPPED = {W + "ins": W + "del", W + "del": W + "ins", W + "t": W + "delText", W + "delText": W + "t"}


def can_track(data: bytes) -> bool:
    """False for a docx that is signed, or locked against editing."""
    package = Package(data)
    lock = package.first(package.main, "settings").find(W + "documentProtection")
    is_locked = (
        lock is not None
        and lock.get(W + "enforcement") in ON
        and lock.get(W + "edit") not in ("trackedChanges", "none", None)
    )
    is_word = package.xml(package.main).tag == W + "document"
    return is_word and not is_locked and not package.linked("", "origin")


def commented(data: bytes, text: str, notes: Iterable[tuple[int, int, str]], date: str) -> bytes:
    """The document with comments, each on a passage of `text`, and with no other change."""
    document = Document(data, text, find_places(data, text), date)
    comments = Comments(document)
    for start, end, note in notes:
        comments.on_passage(start, end, note)
    return document.packed()


class Redline:
    """The changes that turn `old`, the text of the docx `data`, into `new`.

    `refused` has those that cannot be tracked, and why.
    """

    def __init__(self, data: bytes, old: str, new: str) -> None:
        self._data, self._old = data, old
        self.changes = edits.changes(old, new)
        self.refused: dict[Change, Reason] = {}
        self._moves = list(edits.moves(old, self.changes))
        self._places = find_places(data, old)
        for _ in range(_TRIES):
            document, made = self._marked()
            if not made or not (wrong := self._wrong(document, list(made))):
                return
            self._refuse(wrong, "check")
        self._refuse(self.changes, "check")

    def by_hand(self) -> list[tuple[str, Reason]]:
        """A few words of each refused change, with the reason."""
        refused = (change for change in self.changes if change in self.refused)
        return [
            (one_line(max(one.passages(self._old, 20), key=bool), 60), self.refused[one]) for one in refused
        ]

    def write(self, date: str, notes: Callable[[Change, Reason | None], Sequence[str]]) -> bytes:
        """The docx with the changes tracked and commented on.

        `notes` gives the comments for a change. It gets the reason too if the change was refused.
        """
        document, made = self._marked(date)
        comments = Comments(document)
        for change in self.changes:
            if revisions := made.get(change):
                for note in notes(change, None):
                    comments.on(revisions, note)
            elif change in self.refused or change.kind != "label":
                for note in notes(change, self.refused.get(change)):
                    comments.on_passage(change.start, change.end, note)
        return document.packed()

    def _marked(self, date: str = "") -> tuple[Document, dict[Change, list[Any]]]:
        """The document with every change that can be made, and each one's insertions and deletions."""
        while True:
            document, made, known = Document(self._data, self._old, self._places, date), {}, len(self.refused)
            for change in reversed(self.changes):
                try:
                    if change not in self.refused:
                        made[change] = mark(document, change)
                except Unsafe as unsafe:
                    self._refuse([change], unsafe.reason)
            if len(self.refused) == known:
                return document, dict(reversed(made.items()))

    def _refuse(self, changes: Iterable[Change], reason: Reason) -> None:
        waiting = list(changes)
        for change in waiting:
            if change not in self.refused:
                self.refused[change] = reason
                waiting += [other for pair in self._moves if change in pair for other in pair]

    def _wrong(self, document: Document, made: list[Change]) -> list[Change]:
        """The changes to blame if accepting or rejecting them all gives another text than it should."""
        spans, shift = {}, 0
        for change in made:
            growth = sum(len(edit.text) - (edit.end - edit.start) for edit in change.edits)
            spans[change] = (change.start + shift, change.end + shift + growth)
            shift += growth
        wanted = spliced(self._old, (edit for change in made for edit in change.edits))
        if wrong := list(self._blame(wanted, document.read(), spans)):
            return wrong
        _invert(document)
        return list(self._blame(self._old, document.read(), {one: (one.start, one.end) for one in made}))

    def _blame(self, wanted: str, found: str, spans: dict[Change, tuple[int, int]]) -> Iterator[Change]:
        for line, actual in _differences(wanted, found):
            here = [one for one, (start, end) in spans.items() if start <= line.end and line.start <= end]
            label = edits.label(line.text)
            if label and actual.removeprefix(edits.label(actual)) == line.text.removeprefix(label):
                # Only its number is wrong, which comes of a numbered paragraph that came or went above.
                above = [one for one in spans if spans[one][0] <= line.end and self._renumbers(one, label)]
                here = above[-1:] or [one for one in here if one.kind == "label"] or here
            yield from here or [min(spans, key=lambda one: abs(spans[one][0] - line.start))]

    def _renumbers(self, change: Change, label: str) -> bool:
        """Whether the change adds or removes a numbered paragraph of the label's level, or above it."""
        if change.kind not in ("added", "removed"):
            return False
        labels = map(edits.label, "\n".join(change.passages(self._old)).split("\n"))
        shapes = (edits.label_shape(own.strip("# .")) for own in labels if re.search(r"\w", own))
        return any(re.match(shape, label.lstrip("# ")) for shape in shapes)


def _differences(wanted: str, found: str) -> Iterator[tuple[Line, str]]:
    """Each line that did not come out, with what came in its place. An empty one marks extra lines."""
    ours, theirs = _compared(wanted), _compared(found)
    for missing, extra in edits.gaps([line.text for line in ours], [line.text for line in theirs]):
        if len(ours[missing]) == len(theirs[extra]):
            yield from zip(ours[missing], (line.text for line in theirs[extra]), strict=True)
        else:
            place = ours[missing.start - 1].end + 2 if missing.start else 0
            yield from ((line, "") for line in ours[missing] or [Line(place, "")])


def _compared(text: str) -> list[Line]:
    """The lines, without the signs of comments and the reader's note on tracked changes."""
    bare = (Line(line.start, edits.COMMENT_SIGN.sub("", line.text).rstrip()) for line in edits.lines(text))
    return [line for line in bare if line.text and not line.text.startswith(not_shown(DELETED_TEXT))]


def _invert(document: Document) -> None:
    """Swaps our insertions and deletions, so that accepting them rejects them."""
    for root in document.parts.values():
        for revision in [
            one for one in root.iter(W + "ins", W + "del") if one.get(W + "id") in document.own_ids
        ]:
            for one in list(revision.iter(*_SWAPPED)):
                one.tag = _SWAPPED[one.tag]
