"""What `sdp apply` must write to bring the user's files in line with the work."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sdp.messages import Message, joined
from sdp.model.codec import text_digest
from sdp.model.errors import InputError
from sdp.model.work import Source, Work
from sdp.system import real_path
from sdp.text.decode import NotText
from sdp.work.names import on_disk
from sdp.work.read.content import decode_again, read_bytes
from sdp.work.read.folders import Bounds
from sdp.work.trimming.kinds import trimmed
from sdp.work.write.file_bytes import file_bytes
from sdp.work.write.untrimming import restored


class FileChange(NamedTuple):
    name: str
    path: Path  # with links followed, so that it can be replaced by a rename
    data: bytes | None  # None deletes it
    before: bytes | None  # None if it is new


def plan_apply(
    work: Work, root: Path, *, applied: Mapping[str, str], force: bool = False, utf8: bool = False
) -> list[FileChange]:
    """Lists the files to write or delete. One that only the user changed is left alone.

    Raises one InputError for all files that are in the way.
    """
    root = real_path(root)
    if work.sources and not os.path.isdir(root):
        advice = Message("apply.put_back")
        raise InputError(Message("apply.root_gone"), advice, source=str(root))
    bounds = Bounds(root)
    planned, refusals = [], []
    for name in dict.fromkeys([*work.files, *work.sources, *applied]):
        source, text = work.source(name), work.files.get(name)
        known, wanted = {source.digest, applied.get(name, source.digest)}, work.digest_of(name)
        if source.read_only or known == {wanted}:
            continue
        try:
            path = _target(work, root, bounds, source.path, deleting=text is None)
            before = read_bytes(path, name) if os.path.exists(path) else None
            whole, present, encoding = _as_it_is(before, source, {*known, wanted})
            if present == wanted or (present not in known and wanted in known):
                continue
            if text is not None and source.trim and (text := restored(whole, text, source.trim)) == whole:
                continue
            if present not in known and not force:
                raise _changed_too(name, before, known)
            data = None if text is None else file_bytes(name, text, encoding, before or b"", utf8)
            planned.append(FileChange(name, path, data, before))
        except InputError as error:
            refusals.append(error)
    if refusals:
        ways_on = joined(dict.fromkeys(error.advice for error in refusals))
        raise InputError(joined([error.placed for error in refusals], "; "), ways_on)
    return planned


def target(work: Work, root: Path, place: str) -> Path:
    """Where a file of the work is to be written. Raises InputError if it may not be."""
    root = real_path(root)
    return _target(work, root, Bounds(root), place, deleting=False)


def whole_text(work: Work, name: str, root: Path | None) -> str:
    """A file of the work, with what it was trimmed of if the user's file under `root` still has that."""
    source, whole = work.sources.get(name), ""
    if not source or not source.trim:
        return work.files[name]
    if root and os.path.isfile(path := on_disk(root, source.path)):
        whole = _as_it_is(read_bytes(path, name), source, set())[0]
    return restored(whole, work.files[name], source.trim)


def _as_it_is(data: bytes | None, source: Source, known: set[str]) -> tuple[str, str, str]:
    """The user's file: its whole text, the digest of the part that the work holds, and its encoding."""
    if data is None:
        return "", "", source.encoding
    try:
        whole, encoding = decode_again(data, source.encoding, known)
        return whole, text_digest(trimmed(whole, source.trim) if source.trim else whole), encoding
    except (NotText, InputError):
        return "", "unreadable", source.encoding


def _changed_too(name: str, before: bytes | None, known: set[str]) -> InputError:
    cause = Message("apply.deleted" if before is None else "apply.both_changed")
    merge = "" if before is None or known == {""} else Message("apply.can_merge")
    return InputError(
        Message("apply.name_taken") if known == {""} else cause,
        joined([merge, Message("apply.merge_or_force")]),
        source=name,
    )


def _target(work: Work, root: Path, bounds: Bounds, place: str, *, deleting: bool) -> Path:
    path = on_disk(root, place)
    real = real_path(path)
    folders = [root, *(on_disk(root, named) for named in work.paths)]
    if place not in work.paths and not any(real.is_relative_to(folder) for folder in folders):
        cause = Message("apply.leads_out", real=real)
    elif bounds.forbids(real) and not bounds.forbids(root):
        cause = Message("apply.in_project")
    elif not os.path.isdir(next(folder for folder in real.parents if os.path.lexists(folder))):
        cause = Message("apply.file_in_way")
    elif os.path.isdir(real):
        cause = Message("apply.folder_in_way")
    else:
        return path if deleting and os.path.islink(path) and real.exists() else real
    raise InputError(cause, Message("apply.clear_the_way"), source=place)
