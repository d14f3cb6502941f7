"""Versions of the work. `.sdp/versions` holds the record, and `work/vN` the same files for people."""

from collections import deque

from sdp.messages import Message
from sdp.model.codec import bytes_digest, clone, digest
from sdp.model.errors import InputError
from sdp.model.state import State, Version
from sdp.model.work import Work
from sdp.text.tokens import count_tokens
from sdp.work.compare.diff import shown
from sdp.workspace import layout, originals
from sdp.workspace.files import Files

# The digest, record and work of the version that was added last, which its command goes on to read.
_last_added: deque[tuple[str, bytes | None, Work]] = deque(maxlen=1)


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


def _read(files: Files, record: str, wanted: str) -> Work:
    for known, data, work in _last_added.copy():
        if known == wanted and data == files.read(record):
            return clone(work)
    work = files.load(record, Work)
    if digest(work.files) != wanted:
        raise files.damaged(record)
    return work


def add(files: Files, state: State, work: Work, by: str) -> Version:
    """Stores the work as the next version."""
    last = load(files, state)
    work, before = originals.keep(files, state, work, last), last.files
    number = max((version.number for version in state.versions), default=0) + 1
    files.save(layout.work_record(number), work)
    files.works[number], files_digest = work, digest(work.files)
    _last_added.append((files_digest, files.read(layout.work_record(number)), clone(work)))
    write_view(files, number, work)
    texts = [text for _, text in shown(work)]
    return Version(
        number,
        files_digest,
        by,
        chars=sum(map(len, texts)),
        tokens=sum(map(count_tokens, texts)),
        parent=state.version,
        changed=sorted(name for name in {*before, *work.files} if before.get(name) != work.files.get(name)),
        read_only=work.read_only,
        pages=originals.page_counts(files, work),
        tracked=work.tracked,
        untracked=originals.untracked(files, state, work, last),
    )


def write_view(files: Files, number: int, work: Work) -> None:
    for name in work.files:
        files.write(view_name(number, name, work), view_data(files, name, work))


def view_data(files: Files, name: str, work: Work) -> bytes:
    """A file of the work as people and clients get it."""
    if name not in work.documents:
        return work.files[name].encode("utf-8", "replace")
    return originals.load(files, work.documents[name])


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
