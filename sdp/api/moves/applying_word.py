"""What `sdp apply` writes for a docx: the user's own file, with the approved edits as tracked changes."""

import os
from pathlib import Path
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.model.work import Work
from sdp.views.formats.word import with_changes
from sdp.work.documents.reading import document_text
from sdp.work.edit.merging import merge_file
from sdp.work.read.content import read_bytes
from sdp.work.tracked.edits import changes
from sdp.work.write.writeback import FileChange, target
from sdp.workspace.transaction import Transaction


class Tracked(NamedTuple):
    planned: list[FileChange]
    as_comments: list[str]


def plan_own(txn: Transaction, work: Work, root: Path, *, force: bool, merge: bool) -> Tracked:
    """Plans to write over the user's files. One that got its changes already is theirs to go on with."""
    found = Tracked([], [])
    for name in work.tracked:
        source = work.sources[name]
        if not changes(source.text, work.files[name]):
            continue
        path = target(work, root, source.path)
        before = read_bytes(path, name) if os.path.exists(path) else None
        present = bytes_digest(before or b"")
        applied = txn.state.applied_version == txn.state.version and txn.state.applied.get(name)
        if applied and present != source.digest and (present == applied or not force):
            continue
        start = _starting_point(txn, work, name, before, force=force, merge=merge)
        data, as_comments = with_changes(txn, name, *start)
        found.planned.append(FileChange(name, path, data, before))
        found.as_comments.extend(as_comments)
    return found


def plan_copies(txn: Transaction, work: Work, folder: Path, *, force: bool) -> Tracked:
    found = Tracked([], [])
    for name in work.tracked:
        source, path = work.sources[name], target(Work(), folder, name)
        data, as_comments = txn.files.document(source.original), list[str]()
        if changes(source.text, work.files[name]):
            data, as_comments = with_changes(txn, name, data, source.text, work.files[name])
        before = read_bytes(path, name) if os.path.exists(path) else None
        if before not in (None, data) and not force:
            advice = Message("apply.other_folder")
            raise InputError(Message("apply.name_taken"), advice, source=name)
        if before != data:
            found.planned.append(FileChange(name, path, data, before))
            found.as_comments.extend(as_comments)
    return found


def _starting_point(
    txn: Transaction, work: Work, name: str, present: bytes | None, *, force: bool, merge: bool
) -> tuple[bytes, str, str]:
    """The docx to write into, its text and the text wanted. New formatting or pictures of the user's stay."""
    source, approved = work.sources[name], work.files[name]
    if present is not None:
        try:
            text = source.text if bytes_digest(present) == source.digest else _editable_text(present, name)
            may_merge = merge or text == source.text
            if may_merge and (merged := merge_file(name, source.text, approved, text)) is not None:
                return present, text, merged
        except InputError:
            if not force:
                raise
    if force:
        return txn.files.document(source.original), source.text, approved
    advice = Message("apply.copy_or_force")
    if present is None:
        raise InputError(Message("apply.deleted"), advice, source=name)
    if merge:
        raise InputError(Message("apply.same_paragraphs"), advice, source=name)
    raise InputError.of("apply.both_changed", advice=advice, source=name)


def _editable_text(data: bytes, name: str) -> str:
    text = document_text(data, name)
    from sdp.work.tracked.redline import can_track  # needs the extra, whose lack the reader has named

    if not can_track(data):
        raise InputError.of("apply.locked", source=name)
    return text
