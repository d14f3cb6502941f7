"""Files that a person brings into the work."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from sdp.intake import judging
from sdp.messages import Message
from sdp.model import events
from sdp.model.codec import clone, text_digest
from sdp.model.errors import IllegalMove, InputError
from sdp.model.points import PERSON
from sdp.model.work import Work
from sdp.registry import get_service
from sdp.work.edit.merging import merge_file
from sdp.work.read.adding import add_files
from sdp.work.read.content import codec_named, read_file
from sdp.workspace import branch, layout, own_files, services, versions
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction


def add(
    txn: Transaction,
    paths: Sequence[Path],
    name: str,
    by: str,
    replace: bool,
    encoding: str,
    tex_comments: bool,
    stand_ins: Mapping[str, Path] | None = None,
) -> None:
    """Makes the next version. `stand_ins` come from elsewhere, by the name of the file that each replaces."""
    work = before = txn.work()
    branch.require_checked_out(txn, work)
    stand_ins, from_disk, overwritten = stand_ins or {}, False, list[str]()
    named = bool(paths or stand_ins)
    documents: services.Documents | None = get_service(txn.flow, "documents")
    for target, group in [(name, paths), *((old, [new]) for old, new in stand_ins.items())]:
        if documents:
            work, group = documents.add(txn, work, group, target)
        work, group = _take_edited_views(txn, work, group, codec_named(encoding))
        work.tex_comments |= tex_comments
        if group and work.reads_commits:
            raise InputError.of("work.reads_commits")
        if group:
            root, from_disk, was = own_files.root(txn, before), True, work
            work = add_files(work, root, group, name=target, skip=[txn.files.dir], encoding=encoding)
            if name:
                overwritten = [file for file, text in was.files.items() if work.files.get(file, text) != text]
    if not named or (from_disk and work.git):
        work = _with_all_changes(txn, before, work)
    replaced = _merge_reply_edits(txn, before, work, replace)
    replaced += _merge_into_stand_ins(txn, before, work, stand_ins, replace)
    replaced += _merge_into_stand_ins(txn, before, work, overwritten, replace=True)
    for settled in txn.state.locked:
        if by != PERSON and work.files.get(settled) != before.files.get(settled):
            raise IllegalMove.of("work.settled", settled=settled)
    if work == before and not ((named and txn.state.wanted) or txn.state.awaits_files):
        raise InputError(
            Message("work.unchanged", which="these" if named else "your"), Message("advice.see_status")
        )
    keep = _handoff_to_keep(txn, work)
    txn.apply(events.WorkAdded(add_version(txn, work, PERSON), keep, [*dict.fromkeys(replaced)]))


def _with_all_changes(txn: Transaction, before: Work, work: Work) -> Work:
    """The work with all that the user changed. A diff is taken as a whole, since its base may have moved."""
    changes = own_files.changes(txn, work)
    new = changes.added_to(work)
    if new.git:
        added = work.files.keys() - before.files.keys()
        new.git.whole += sorted(name for name in added if new.files.get(name) == new.base.get(name, ""))
    return new


def _merge_reply_edits(txn: Transaction, before: Work, work: Work, replace: bool) -> list[str]:
    """Merges the replies' unapplied edits into the added files. Returns those whose edits were dropped."""
    replaced = []
    for name, source in before.sources.items():
        theirs, read_again = work.files.get(name, ""), work.sources.get(name)
        if name in before.read_only or not read_again:
            continue
        is_as_read = read_again.digest == text_digest(theirs) or (
            source.original and read_again.text in ("", theirs)
        )
        edited = before.files.get(name)
        if not is_as_read or edited in (None, theirs) or text_digest(edited or "") == source.digest:
            continue
        if source.original and edited == source.text:
            continue
        takes_edits = not read_again.read_only or read_again.path.lower().endswith(".docx")
        merged = (
            None
            if replace or not takes_edits
            else merge_file(name, own_files.as_last_read(txn, before, name), edited or "", theirs)
        )
        if merged is not None:
            work.files[name], read_again.text = merged, theirs
        elif replace:
            replaced.append(name)
        else:
            raise _same_lines(txn, before, name)
    return replaced


def _merge_into_stand_ins(
    txn: Transaction, before: Work, work: Work, names: Iterable[str], replace: bool
) -> list[str]:
    """Merges the replies' edits into texts from elsewhere, whose file is still read from its old place."""
    replaced = []
    for name in names:
        if name in before.files and work.sources.get(name) == before.sources.get(name):
            merged = _with_reply_edits(txn, name, work.files[name])
            if replace and merged != work.files[name]:
                replaced.append(name)
            elif merged is None:
                raise _same_lines(txn, before, name)
            else:
                work.files[name] = merged
    return replaced


def _with_reply_edits(txn: Transaction, name: str, text: str) -> str | None:
    """The text with the replies' edits that stand in the file, which it may have already. None on a clash."""

    def at(number: int) -> str:
        return txn.work(number).files.get(name, "")

    merged: str | None = text
    present = at(txn.state.version)
    # A file's first text is no edit.
    changing = (one for one in txn.state.lineage if at(one.parent) not in ("", at(one.number)))
    for is_persons, group in groupby(changing, lambda version: version.by == PERSON):
        run = list(group)
        old, new = at(run[0].parent), at(run[-1].number)
        if not is_persons and merged is not None and merge_file(name, old, new, present) in (present, None):
            merged = merge_file(name, old, new, merged)
    return merged


def _same_lines(txn: Transaction, work: Work, name: str) -> InputError:
    copy = layout.short(txn.files.dir / versions.view_name(txn.state.version, name, work))
    return InputError.of("work.same_lines", name=name, copy=copy)


def _take_edited_views(
    txn: Transaction, work: Work, paths: Sequence[Path], encoding: str
) -> tuple[Work, list[Path]]:
    """Takes edited copies under `work/vN` into the work. Returns it, and the other paths."""
    number, work = txn.state.version, clone(work)
    edited = versions.edited_views(txn.files, number, work)
    views = {(txn.files.dir / view).resolve(): name for name, view in edited.items()}
    for path in paths:
        if name := views.get(path.resolve()):
            txn.files.write(edited[name], work.files[name])
            work.files[name] = read_file(path, str(path), encoding=encoding).text
    return work, [path for path in paths if path.resolve() not in views]


def _handoff_to_keep(txn: Transaction, work: Work) -> str:
    """The id of a handoff whose refused reply fits the new `work`, so that no paste is wasted."""
    mended = ("work_conflict", "unchanged_work", "missing_part")
    for handoff in txn.state.open_handoffs:
        if any(problem.code in mended for problem in handoff.problems):
            kept = judging.kept_submission(txn, handoff, handoff.refusals[-1])
            judgement = judging.judge_submission(txn, handoff, kept, against=work) if kept else None
            if judgement and not judgement.problems:
                # A whole file from the model would wipe out what the person has just added.
                now = txn.work().files
                blocks = [block for reply in judgement.replies for block in reply.blocks]
                whole = [block.file for block in blocks if block.action != "edit"]
                return handoff.id if all(now.get(n) == work.files.get(n) for n in whole) else ""
    return ""
