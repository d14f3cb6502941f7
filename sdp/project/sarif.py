"""Findings at their places in the repository, as plain data and as SARIF 2.1.0."""

import os
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypedDict
from urllib.parse import quote

from sdp.model.errors import InputError
from sdp.model.kinds import FINDING_KINDS, UNRATED
from sdp.model.points import Point
from sdp.model.state import latest_points
from sdp.model.work import Work
from sdp.project import layout, own_files, versions
from sdp.project.cautions import cautions
from sdp.project.history import all_stages
from sdp.project.transaction import Transaction
from sdp.resources import __version__
from sdp.text.safe import printable
from sdp.work.align import shared_lines, split_lines
from sdp.work.names import on_disk
from sdp.work.reading import read_file

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_RULES = {
    "blocking": ("Blocking finding", "The reviewer holds that the work must not go on with this."),
    "suggestion": ("Suggestion", "The reviewer proposes this change, which does not block."),
    UNRATED.kind: ("Finding with no severity", "The review did not say whether this blocks."),
}
_HELP = "A model raised this, and may be wrong. `sdp show ID` prints the finding with every answer to it."
_CLOSED = ("resolved", "withdrawn", "dropped", "accepted", "rejected")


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


class _Place(NamedTuple):
    path: str | None = None
    line: int | None = None
    text: str = ""  # of that line
    note: str = ""


def findings(txn: Transaction) -> list[Located]:
    places = _Places(txn)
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
        for point in _findings(txn)
    ]


def sarif(txn: Transaction) -> dict[str, Any]:
    """The findings that still stand."""
    state, places = txn.state, _Places(txn)
    standing = [point for point in _findings(txn) if point.blocks or point.state not in _CLOSED]
    # An empty list must not pass for a clean review while no review has come.
    finished = bool(state.open_gate or state.outcome == "done")
    warnings = [] if finished else ["The review is not finished, so findings may be missing."]
    warnings += map(str, cautions(state))
    left_out = places.work(state.version).left_out
    warnings += [f"{name} was not reviewed: {why}" for name, why in left_out.items()]
    notifications = [{"level": "warning", "message": _message(text)} for text in warnings]
    run = {
        "tool": {"driver": {"name": "sdp", "version": __version__, "rules": [*map(_rule, _RULES)]}},
        "invocations": [{"executionSuccessful": finished, "toolExecutionNotifications": notifications}],
        "columnKind": "utf16CodeUnits",
        "results": [_result(point, places) for point in standing],
        "properties": {"project": state.name, "mode": state.mode, "verdict": state.verdict},
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _findings(txn: Transaction) -> list[Point]:
    latest = latest_points(all_stages(txn))
    return [point for point in latest.values() if point.kind in (*FINDING_KINDS, UNRATED.kind)]


class _Places:
    def __init__(self, txn: Transaction) -> None:
        self.txn = txn
        self.work = cache(lambda number: versions.load(txn.files, txn.state, number))
        self.root = root = own_files.root(txn, self.work(txn.state.version))
        self.top = next((top for top in (root, *root.parents) if os.path.lexists(top / ".git")), root)
        self._differs = cache(self._differs_from_disk)

    def of(self, point: Point) -> _Place:
        work, name = self.work(point.version), point.file
        if not name:
            why = "Its quote is not in the work" if point.quote else "It quotes nothing"
            return _Place(note=f"{why}, so it has no place of its own.")
        path = self._path(work, name)
        if name not in work.files:
            return _Place(path, note="It is about a file that was deleted.")
        if name in work.read_only or not point.line:
            return _Place(path, note="It has no line of its own in this file.")
        lines, line, notes = split_lines(work.files[name]), point.line, []
        if "quote_removed" in point.flags:
            line = _where_removed(split_lines(work.base[name]), lines, line)
            notes.append(f"It quotes text that was removed here (line {point.line} of the old file).")
        if self._differs(point.version, name):
            view = f"{layout.work_view(point.version)}/{name}"
            notes.append(f"The line is that of the project's {view}, from which your file differs.")
        return _Place(path, line, "".join(lines[line - 1 : line]).rstrip("\n"), " ".join(notes))

    def first_file(self, point: Point) -> str | None:
        work = self.work(point.version)
        return next((self._path(work, name) for name in (*work.files, *work.base)), None)

    def _file(self, work: Work, name: str) -> Path:
        return on_disk(self.root, work.sources[name].path if name in work.sources else name)

    def _path(self, work: Work, name: str) -> str:
        file = self._file(work, name)
        return (file.relative_to(self.top) if file.is_relative_to(self.top) else file).as_posix()

    def _differs_from_disk(self, version: int, name: str) -> bool:
        work = self.work(version)
        if not own_files.within_reach(self.txn, work):
            return False
        hint = work.sources[name].encoding if name in work.sources else ""
        try:
            return read_file(self._file(work, name), name, hint=hint).text != work.files[name]
        except InputError:
            return True


def _where_removed(old: list[str], new: list[str], line: int) -> int:
    """The line of the new file that follows the last one kept before it."""
    kept = max((j + 1 for i, j in shared_lines(old, new) if i + 1 < line), default=0)
    return max(1, min(kept + 1, len(new)))


def _rule(kind: str) -> dict[str, Any]:
    short, full = _RULES[kind]
    texts = {"shortDescription": short, "fullDescription": full, "help": _HELP}
    return {"id": f"sdp/{kind}", **{key: {"text": text} for key, text in texts.items()}}


def _result(point: Point, places: _Places) -> dict[str, Any]:
    place = places.of(point)
    quoted = f'Quote: "{point.quote}"' if point.quote else ""
    answers = [f"{entry.member or entry.by}: {entry.text}" for entry in point.thread]
    result: dict[str, Any] = {
        "ruleId": f"sdp/{point.kind}",
        "level": "error" if point.blocks else "note" if point.kind == "suggestion" else "warning",
        "message": _message(f"{point.id}: {point.text}", quoted, *answers, place.note),
        "properties": {"id": point.id, "state": point.state, "flags": point.flags, "version": point.version},
    }
    # GitHub shows no result that lacks a file and a line.
    if path := place.path or places.first_file(point):
        line, width = place.line or 1, len(place.text.encode("utf-16-le", "replace")) // 2
        region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": width + 1}
        uri = Path(path).as_uri() if os.path.isabs(path) else quote(path)
        result["locations"] = [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}]
    if point.state == "waived":
        why = [entry.text for entry in point.thread if entry.status == "waived"][-1]
        result["suppressions"] = [{"kind": "external", "status": "accepted", "justification": why}]
    return result


def _message(*lines: str) -> dict[str, str]:
    """In SARIF's plain text, braces mark placeholders and `[text](target)` is a link."""
    text = printable("\n".join(filter(None, lines))).replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": text}
