"""Findings at their places in the user's repository."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from msgspec.structs import replace

from sdp.messages import first_few
from sdp.model.errors import InputError
from sdp.model.kinds import FINDING_KINDS, UNRATED
from sdp.model.points import Point
from sdp.model.state import State, latest_points
from sdp.model.work import Work
from sdp.system import repository_top
from sdp.work.compare.align import shared_lines, split_lines, where_removed
from sdp.work.compare.diff import file_changes
from sdp.work.compare.quotes import QuoteIndex
from sdp.work.edit.since import former_names
from sdp.work.names import on_disk
from sdp.work.read.content import last_read, read_file
from sdp.workspace import layout, own_files
from sdp.workspace.transaction import Transaction


class Located(TypedDict):
    id: str
    kind: str
    state: str
    blocks: bool
    title: str
    path: str | None  # from the top of the repository; absolute for a file outside it
    line: int | None
    version: int  # of the work that was reviewed, which `line` counts in
    note: str  # why the place is missing, or may not be what you see in your file


class Place(NamedTuple):
    path: str | None = None
    line: int | None = None
    text: str = ""  # of that line
    note: str = ""


def findings(txn: Transaction, stages: list[State]) -> list[Located]:
    places = Places(txn)
    return [
        Located(
            id=point.id,
            kind=point.kind,
            state=point.state,
            blocks=point.blocks,
            title=point.title,
            path=(place := places.of(point)).path,
            line=place.line,
            version=point.version,
            note=place.note,
        )
        for point in map(places.carried, all_findings(stages))
    ]


def all_findings(stages: list[State]) -> list[Point]:
    latest = latest_points(stages)
    return [point for point in latest.values() if point.kind in (*FINDING_KINDS, UNRATED.kind)]


class Places:
    def __init__(self, txn: Transaction) -> None:
        self.txn = txn
        self.work = txn.work
        self.root = root = own_files.root(txn, self.work(txn.state.version))
        self.top = repository_top(root) or root
        self._differs = cache(self._differs_from_disk)
        self._changes = cache(lambda number: file_changes(self.work(number)))
        self._quotes = cache(lambda number: QuoteIndex(self.work(number)))

    def carried(self, point: Point) -> Point:
        """A finding that stands from an earlier review, moved to where its line is now, if it is left."""
        state = self.txn.state
        shown = point.stands or point.state == "dropped"
        if not (shown and point.line and point.version <= state.reviewed) or "quote_removed" in point.flags:
            return point
        then, now = self.work(point.version), self.work(state.version)
        name = next((name for name, was in former_names(then, now).items() if was == point.file), "")
        old, new = (split_lines(text) for text in (then.files.get(point.file, ""), now.files.get(name, "")))
        at = dict(shared_lines(old, new)).get(point.line - 1)
        return point if at is None else replace(point, file=name, line=at + 1, version=state.version)

    def of(self, point: Point) -> Place:
        work, name = self.work(point.version), point.file
        if not name:
            why = "Its quote is not in the work" if point.quote else "It quotes nothing"
            return Place(note=f"{why}, so it has no place of its own.")
        path = self._path(work, name)
        if "quote_outside" in point.flags:
            return Place(path, point.line, note="It quotes a file that is not under review.")
        if name not in work.files:
            return Place(path, note="It is about a file that was deleted.")
        if not work.has_own_lines(name) or not point.line:
            return Place(path, note="It has no line of its own in this file.")
        lines, line, notes = split_lines(work.files[name]), point.line, []
        if "quote_removed" in point.flags:
            line = where_removed(split_lines(work.base[name]), lines, line)
            notes.append(f"It quotes text that was removed here (line {point.line} of the old file).")
        if "quote_replaced" in point.flags:
            notes.append("It quotes text that stood here at the last review.")
        if "quote_ambiguous" in point.flags:
            places = self._quotes(point.version).best_places(point.quote, point.text)
            places = [one for one in places if (one.file, one.line) != (name, point.line)]
            others = [f"{self._path(work, one.file)}:{one.line}" for one in places]
            notes.append(f"Its quote fits several places: also {first_few(others, 5)}.")
        if self._differs(point.version, name):
            view = f"{layout.work_view(point.version)}/{name}"
            notes.append(f"The line is that of the project's {view}, from which your file differs.")
        return Place(path, line, "".join(lines[line - 1 : line]).rstrip("\n"), " ".join(notes))

    def inside_diff(self, point: Point, place: Place) -> Place:
        """Moves a place to the nearest added line: in its own file, or else the first in any file."""
        work = self.work(point.version)
        for name in sorted(work.files, key=lambda name: name != point.file) if work.diff_base else ():
            if not work.has_own_lines(name) or not (added := self._added_lines(point.version, name)):
                continue
            wanted = (name == point.file and place.line) or 1
            line = min(added, key=lambda line: abs(line - wanted))
            if (self._path(work, name), line) == (place.path, place.line):
                break
            own = ":".join(str(part) for part in (place.path, place.line) if part)
            moved = f"Its own place, {own}, is outside the diff." if own else ""
            text = split_lines(work.files[name])[line - 1].rstrip("\n")
            return Place(self._path(work, name), line, text, f"{place.note} {moved}".strip())
        return place

    def _added_lines(self, version: int, name: str) -> list[int]:
        return [j + 1 for change in self._changes(version).get(name, ()) for j in change.new]

    def first_file(self, point: Point) -> str | None:
        work = self.work(point.version)
        return next((self._path(work, name) for name in (*work.files, *work.base)), None)

    def _file(self, work: Work, name: str) -> Path:
        return on_disk(self.root, work.source(name).path)

    def _path(self, work: Work, name: str) -> str:
        file = self._file(work, name)
        return (file.relative_to(self.top) if file.is_relative_to(self.top) else file).as_posix()

    def _differs_from_disk(self, version: int, name: str) -> bool:
        work = self.work(version)
        if not own_files.within_reach(self.txn, work) or work.reads_commits:
            return False
        try:
            return (
                read_file(self._file(work, name), name, last=last_read(work, name)).text != work.files[name]
            )
        except InputError:
            return True
