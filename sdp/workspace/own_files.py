"""The user's own files: where they are, and what changed in them since they were last read.

The code that reads them again is imported on first use, as `status` seldom needs it.
"""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from sdp.messages import Message
from sdp.model.codec import Stored, WrongShape, bytes_digest, from_data, text_digest
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.store import disk
from sdp.system import real_path, repository_top
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction

if TYPE_CHECKING:
    from sdp.work.edit.changes import Changes


class _Local(Stored):
    root: str
    folder: int  # the project's inode


def remember(txn: Transaction, root: Path) -> None:
    """Marks the project as started here, by its folder's inode, which a move keeps and a copy lacks."""
    txn.files.save(layout.LOCAL, _Local(str(root), txn.files.dir.stat().st_ino))


def first_root(txn: Transaction) -> Path | None:
    """Where the files were at the start, or None for a project that was started elsewhere."""
    try:
        local = from_data(_Local, json.loads(txn.files.read(layout.LOCAL) or b""))
        return Path(local.root) if local.folder == txn.files.dir.stat().st_ino else None
    except (ValueError, WrongShape, OSError):
        return None


def root(txn: Transaction, work: Work) -> Path:
    """Where the files are: beside a project that moved with them, else where they first were."""
    beside = (txn.files.dir / txn.state.root).resolve()
    if any((beside / source.path).exists() for source in work.sources.values()):
        return beside
    return first_root(txn) or beside


def within_reach(txn: Transaction, work: Work) -> bool:
    """Whether the work's files may be read. A stranger's project may name only those close at hand."""
    if first_root(txn):
        return True
    dir, base = txn.files.dir.resolve(), root(txn, work)
    near = (Path.cwd().resolve(), dir.parent.parent if dir.parent.name == layout.WORKSPACE else dir)
    named = [".", *work.paths, *(source.path for source in work.sources.values())]
    return all(any((base / path).resolve().is_relative_to(folder) for folder in near) for path in named)


def root_in_reach(txn: Transaction, work: Work) -> Path | None:
    return root(txn, work) if within_reach(txn, work) else None


def repository_folder(txn: Transaction, work: Work) -> Path | None:
    """The top of the work's git repository. A stranger's project reaches only the present folder."""
    if not work.sources:
        return None
    base = root(txn, work)
    first = real_path(base / next(iter(work.sources.values())).path).parent
    top = repository_top(base if work.diff_base else first)
    reach = txn.reach or (None if first_root(txn) else Path.cwd().resolve())
    if top is None or reach is None or top.is_relative_to(reach):
        return top
    return reach if reach.is_relative_to(top) else None


def changes(txn: Transaction, work: Work) -> "Changes":
    from sdp.work.edit.changes import user_changes

    readable = work if within_reach(txn, work) else Work()
    return user_changes(
        readable,
        root(txn, work),
        applied=txn.state.applied,
        skip=[txn.files.dir],
        context=txn.state.context_paths,
    )


def unsynced(txn: Transaction, work: Work) -> list[str]:
    """The paths of the user's files that have edits which the work lacks."""
    if not within_reach(txn, work) or work.reads_commits:
        return []
    base, read = root(txn, work), (source for source in work.sources.values() if source.digest)
    digests = {base / source.path: source.trim.whole if source.trim else source.digest for source in read}
    if all(_digest(path) == digest for path, digest in digests.items()):
        return []
    found, known = changes(txn, work), set(map(os.path.normpath, digests))
    paths = (os.path.normpath(base / found.found.sources[name].path) for name in found.present)
    return [path for path in paths if path in known]


def _digest(path: Path) -> str:
    try:
        data = disk.read(path, MAX_WORK_BYTES)
    except OSError:
        return ""
    return "" if data is None else bytes_digest(data)


def with_changes(txn: Transaction) -> Work | None:
    """The present version with the user's changes in it, or None if there are none to take."""
    from sdp.work.edit.revising import revise

    work = txn.work()
    revision = revise(work, [], changes(txn, work))
    if revision.problems:
        problem = revision.problems[0]
        raise InputError(problem.message, conflict_advice(txn, problem.part))
    return revision.work if revision.changed else None


def as_last_read(txn: Transaction, work: Work, name: str) -> str:
    source = work.sources[name]
    earlier = (txn.work(v.number).files.get(name, "") for v in txn.state.lineage)
    return source.text or next((text for text in earlier if text_digest(text) == source.digest), "")


def conflict_advice(txn: Transaction, name: str) -> str:
    work = txn.work()
    path = root(txn, work) / work.source(name).path
    return Message("step.conflict", path=layout.short(path))
