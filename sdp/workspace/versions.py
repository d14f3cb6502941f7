"""The copies of each version in `work/vN`, which are for people. `.sdp/versions` holds the record."""

from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.model.state import State
from sdp.model.work import Work
from sdp.workspace import layout
from sdp.workspace.files import Files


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
