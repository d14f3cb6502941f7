"""Copying the approved work back to the user's own files."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from sdp.api.moves import applying_word
from sdp.messages import Message
from sdp.model.codec import bytes_digest, clone, text_digest
from sdp.model.errors import IllegalMove, InputError
from sdp.model.events import Applied as WasApplied
from sdp.model.work import Source, Work
from sdp.views.results.calls import Applied
from sdp.work.git.merge import merge as merge_lines
from sdp.work.read.content import read_file
from sdp.work.write.writeback import FileChange, plan_apply, whole_text
from sdp.workspace import branch, layout, own_files, versions
from sdp.workspace.transaction import Transaction


def apply(txn: Transaction, *, to: Path | None, force: bool, merge: bool, utf8: bool) -> Applied:
    state = txn.state
    if state.outcome != "done":
        cause = Message("apply.abandoned" if state.outcome else "apply.not_approved")
        raise IllegalMove.of("apply.nothing", cause=cause)
    if not txn.flow.applies and not to:
        raise IllegalMove(Message("apply.changes_no_files", flow=state.flow), Message("advice.see_report"))
    work = txn.work()
    versions.refuse_edited_view(txn.files, state, work)
    if to:
        own = own_files.root_in_reach(txn, work)
        texts = (name for name in work.files if name not in (*work.read_only, *work.tracked))
        editable = {name: whole_text(work, name, own) for name in texts}
        documents = applying_word.plan_copies(txn, work, to.resolve(), force=force)
        planned = plan_apply(Work(editable), to.resolve(), applied={}, force=force, utf8=True)
    else:
        root, wanted = _root(txn, work), _with_user_edits(txn, work, force) if merge else work
        branch.require_checked_out(txn, work, to_write=True)
        planned = plan_apply(
            _unfiltered(txn, wanted, root), root, applied=state.applied, force=force, utf8=utf8
        )
        documents = applying_word.plan_own(txn, work, root, force=force, merge=merge)
    written = {c.name: "" if c.data is None else text_digest(work.files[c.name]) for c in planned}
    written |= {change.name: bytes_digest(change.data or b"") for change in documents.planned}
    planned += documents.planned
    kept = [change for change in planned if change.before is not None]
    backup = next(
        folder for folder in map(layout.backup, count(1)) if _is_free_for_backups(txn, folder, kept)
    )
    for change in kept:
        txn.files.write(f"{backup}/{change.name}", change.before or b"")
    txn.outside.update({change.path: change.data for change in planned})
    if to:
        txn.note("exported", version=state.version, files=[change.name for change in planned])
    elif planned or state.applied_version != state.version:
        txn.apply(WasApplied(state.version, written, backup if kept else ""))
    return Applied(
        version=state.version,
        written=[str(change.path) for change in planned if change.data is not None],
        deleted=[str(change.path) for change in planned if change.data is None],
        read_only=work.read_only,
        tracked=[
            str(change.path)
            for change in documents.planned
            if work.files[change.name] != work.sources[change.name].text
        ],
        as_comments=documents.as_comments,
        backup=str(txn.files.dir / backup) if kept else None,
    )


def _with_user_edits(txn: Transaction, work: Work, force: bool) -> Work:
    """The work with the user's own edits merged in. A conflict raises InputError, unless `force`."""
    changes, merged = own_files.changes(txn, work), clone(work)
    for name in changes.found.files.keys() & work.files.keys() & work.sources.keys() - {*work.tracked}:
        base, theirs = own_files.as_last_read(txn, work, name), changes.found.files[name]
        if (text := merge_lines(base, work.files[name], theirs)) is not None:
            merged.files[name], merged.sources[name] = text, changes.found.sources[name]
        elif not force:
            raise InputError.of("apply.same_lines", source=name)
    return merged


def _unfiltered(txn: Transaction, work: Work, root: Path) -> Work:
    """The work with what git's filters took out of an edited file put back, where the two can be merged."""
    merged = clone(work)
    for name in work.git.filtered if work.git else ():
        edited = name in work.files and text_digest(work.files[name]) != work.sources[name].digest
        if edited and (root / name).is_file():
            own = read_file(root / name, name)
            text = merge_lines(own_files.as_last_read(txn, work, name), work.files[name], own.text)
            if text is not None:
                merged.files[name], merged.sources[name] = text, Source(name, own.digest, own.encoding)
    return merged


def _is_free_for_backups(txn: Transaction, folder: str, kept: Sequence[FileChange]) -> bool:
    """Whether the folder lacks these backups, or has the same ones from an apply that was stopped."""
    return all(txn.files.read(f"{folder}/{change.name}") in (None, change.before) for change in kept)


def _root(txn: Transaction, work: Work) -> Path:
    root = own_files.root(txn, work)
    if root.is_dir() and own_files.within_reach(txn, work):
        return root
    raise InputError(
        Message("apply.started_elsewhere") if root.is_dir() else Message("apply.folder_gone"),
        Message("apply.run_there"),
        source=str(root),
    )
