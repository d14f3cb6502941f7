"""What turns a copy of the user's files, as they are now, into one version of the work."""

import os
from pathlib import Path

from msgspec.structs import replace

from sdp.model.codec import text_digest
from sdp.model.work import Work
from sdp.work.git import commits, objects
from sdp.work.git.listing import LINK, SUBMODULE, new_side
from sdp.work.names import on_disk
from sdp.work.write.file_bytes import file_bytes
from sdp.work.write.writeback import whole_text
from sdp.workspace.transaction import Transaction


def overlay(txn: Transaction, number: int, root: Path, top: Path) -> dict[Path, bytes | None]:
    """The files to write or remove, by their place from `top`. `root` is where the work's names start."""
    work = txn.work(number)
    found = _as_committed(work, root)
    for version in txn.state.lineage:
        other = txn.work(version.number)
        for name in {*other.files, *other.sources} - {*work.files, *_documents(other)}:
            found |= _lacking(work, other, name, root)
    for old in work.git.renamed.values() if work.git else ():
        found[on_disk(root, old)] = None
    for name in work.files.keys() - _documents(work) - _only_filtered(txn, work):
        found |= _written(work, name, whole_text(work, name, root), root)
    return {path.relative_to(top): data for path, data in found.items() if path.is_relative_to(top)}


def path_of(work: Work, name: str, root: Path) -> Path:
    return on_disk(root, work.source(name).path)


def _documents(work: Work) -> set[str]:
    """The files of which the work has only the text. The copy has them as they are."""
    return {*work.documents, *(name for name, source in work.sources.items() if source.read_only)}


def _only_filtered(txn: Transaction, work: Work) -> set[str]:
    """The files that differ from the user's only by what a filter of git's made of them."""
    sources = txn.work().sources
    names = (
        name for name in (work.git.filtered if work.git else ()) if name in work.files and name in sources
    )
    return {name for name in names if text_digest(work.files[name]) == sources[name].digest}


def _written(work: Work, name: str, text: str, root: Path) -> dict[Path, bytes | None]:
    """The text in the encoding and with the line ends of the user's own file."""
    path = path_of(work, name, root)
    before = path.read_bytes() if os.path.isfile(path) else b""
    return {path: file_bytes(name, text, work.source(name).encoding, before, True)}


def _lacking(work: Work, other: Work, name: str, root: Path) -> dict[Path, bytes | None]:
    """Undoes a file that only `other` has: removes it, or puts back what the base commit had."""
    path = path_of(other, name, root)
    if name in work.sources or name in work.base or name not in other.sources:
        return {path: None}
    if name in other.base and other.origin(name) == name:
        as_it_was = replace(other, files={name: other.base[name]})
        return _written(other, name, whole_text(as_it_was, name, root), root)
    if name in other.base:
        return {path: None} | _written(Work(), other.origin(name), other.base[name], root)
    was_seen = any(path.is_relative_to(on_disk(root, named)) for named in work.paths)
    left_out = any(path.is_relative_to(on_disk(root, place)) for place in work.left_out)
    return {path: None} if was_seen and not left_out else {}


def _as_committed(work: Work, root: Path) -> dict[Path, bytes | None]:
    """Takes the tree back to the version's commit, where that is not the one which is checked out."""
    if not work.git or not work.git.head:
        return {}
    head, exact = work.git.head, work.git.from_commits
    if not exact and commits.present_head(root, work.git) == head:
        return {}
    with new_side(root) as side:
        entries = side.differences(head, renames=False)
        places = [one.place for one in entries if {LINK, SUBMODULE}.isdisjoint((one.mode, one.old_mode))]
        places += side.untracked() if exact else []
    contents = objects.contents(root, objects.blobs_at(root, head, places))
    return {on_disk(root, place): contents.get(place) for place in places}
