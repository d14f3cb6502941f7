"""Versions of the work. `.sdp/versions` holds the record, and `work/vN` the same files for people."""

from sdp.messages import Message
from sdp.model.codec import bytes_digest, clone, digest
from sdp.model.errors import InputError
from sdp.model.state import State
from sdp.model.work import Work
from sdp.workspace import layout
from sdp.workspace.files import Files

# The version that was stored last, with its bytes, by digest: a command goes on to show what it stored.
_just_stored: dict[str, tuple[bytes | None, Work]] = {}


def save(files: Files, number: int, work: Work) -> str:
    """Writes a version's record, and gives the digest of its texts."""
    files.save(name := layout.work_record(number), work)
    files.works[number] = work
    _just_stored.clear()
    _just_stored[key := digest(work.files)] = files.read(name), clone(work)
    return key


def load(files: Files, state: State, number: int | None = None) -> Work:
    """Loads a version of the work, by default the present one. It is shared, so clone it to change it."""
    number = state.version if number is None else number
    if number == 0:
        return Work()
    known = state.version_info(number)
    if known is None:
        have = ", ".join(f"v{version.number}" for version in state.versions) or Message("work.no_versions")
        raise InputError.of("work.no_such_version", number=number, have=have)
    if number not in files.works:
        files.works[number] = _read(files, layout.work_record(number), known.digest)
    return files.works[number]


def _read(files: Files, name: str, expected: str) -> Work:
    if (stored := _just_stored.get(expected)) and stored[0] == files.read(name):
        return clone(stored[1])
    work = files.load(name, Work)
    if digest(work.files) != expected:
        raise files.damaged(name)
    return work


def view_data(files: Files, name: str, work: Work) -> bytes:
    """A file of the work as people and clients get it."""
    if name not in work.documents:
        return work.files[name].encode("utf-8", "replace")
    return files.document(work.documents[name])


def view_name(number: int, name: str, work: Work) -> str:
    # A PDF's text under a PDF's name would open in no program.
    source = work.sources.get(name)
    is_cells = source and source.trim and source.trim.kind == "cells"
    as_text = is_cells or (source and source.read_only and name not in work.documents)
    return f"{layout.work_view(number)}/{name}{'.txt' if as_text else ''}"


def edited_views(files: Files, number: int, work: Work) -> dict[str, str]:
    """The files of the work whose copy in `work/vN` someone has changed, each with that copy's name."""
    edited = {}
    for name in work.files:
        view = view_name(number, name, work)
        data = files.read(view)
        if data is not None and bytes_digest(data) != bytes_digest(view_data(files, name, work)):
            edited[name] = view
    return edited


def refuse_edited_view(files: Files, state: State, work: Work) -> None:
    """Raises if a copy under `work/` was edited: that would look like part of the result."""
    for view in edited_views(files, state.version, work).values():
        path = str(files.dir / view)
        advice = Message("work.restore" if state.outcome else "work.keep_or_restore", path=path)
        raise InputError(Message("work.edited_copy"), advice, source=path)
