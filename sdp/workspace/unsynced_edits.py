"""Edits to the user's own files that the work lacks. A handoff pasted without them is a paste wasted."""

import os
from pathlib import Path

from sdp.model.codec import bytes_digest
from sdp.model.errors import StoreError
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.workspace import own_files, versions
from sdp.workspace.transaction import Transaction


def new_commits_warning(txn: Transaction) -> str:
    """Says that the branch has moved on from the work, if it has."""
    if not (work := _work(txn)).git:
        return ""
    from sdp.workspace import branch  # only a diff needs git

    return branch.new_commits_warning(txn, work)


def _work(txn: Transaction) -> Work:
    try:
        return versions.load(txn.files, txn.state)
    except StoreError:  # whatever needs the work says so
        return Work()


def _followed(txn: Transaction) -> dict[Path, str]:
    """The user's files, each with its digest as last read. None while the flow waits for their edits."""
    if txn.state.outcome or any(ask.by == "person" for ask in txn.state.open_asks):
        return {}
    work = _work(txn)
    if not own_files.within_reach(txn, work) or (work.git and work.git.from_commits):
        return {}
    root = own_files.root(txn, work)
    read = (source for source in work.sources.values() if source.digest)
    return {root / source.path: source.trim.whole if source.trim else source.digest for source in read}


def changed(txn: Transaction) -> list[str]:
    """The paths of the user's files that changed since they were read."""
    files = _followed(txn)
    if all(_digest(path) == digest for path, digest in files.items()):
        return []
    known = set(map(os.path.normpath, files))
    return [path for path in own_files.changed_paths(txn) if path in known]


def _digest(path: Path) -> str:
    try:
        return (
            bytes_digest(path.read_bytes())
            if path.is_file() and path.stat().st_size <= MAX_WORK_BYTES
            else ""
        )
    except OSError:
        return ""
