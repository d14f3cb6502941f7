"""Continuing an earlier review with what has changed since."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from sdp.api.moves.context import add_context
from sdp.api.project import Project
from sdp.api.settings import read_settings
from sdp.flows.review.services.earlier import has_paths, is_review
from sdp.flows.round import memo
from sdp.messages import Message
from sdp.model import events
from sdp.model.codec import clone, text_digest
from sdp.model.errors import IllegalMove, InputError
from sdp.model.points import PERSON
from sdp.model.reply import Raised
from sdp.model.settings import setting_name
from sdp.model.work import Work
from sdp.outbound.handoffs import refuse_secrets
from sdp.system import shell_words
from sdp.work.compare.diff import sent_texts
from sdp.work.edit.merging import merge_file
from sdp.work.edit.since import differs, since
from sdp.work.git import commits
from sdp.work.read.exclusions import as_typed_in
from sdp.workspace import branch, own_files
from sdp.workspace.layout import short
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction


class Given(NamedTuple):
    """What the user gave this time. What is empty stays as it was."""

    paths: Sequence[Path]
    diff: str | None
    exclude: Sequence[str]
    purpose: str
    points: Sequence[tuple[str, str]]  # kind and text
    constraints: Sequence[str]
    settings: Mapping[str, object]
    context: Sequence[Path]
    encoding: str
    tests: Sequence[str]
    options: dict[str, Any]


def review_again(dir: Path, given: Given) -> Project:
    project = Project(dir)
    with project._folder.change(overridden=[*map(setting_name, given.settings)]) as txn:
        if not is_review(txn):
            cause = Message("start.was_abandoned" if txn.state.outcome == "abandoned" else "start.not_yours")
            raise IllegalMove.of("start.cannot_repeat", cause=cause)
        settings = read_settings(txn.flow, given.settings, txn.state)
        if settings.rubric or not settings.changes.items() <= txn.state.settings.items():
            txn.apply(settings)
        _take_changes(txn, given)
        if not (txn.state.outcome or txn.state.open_gate):
            _add_the_rest(txn, given)
    return project


def _take_changes(txn: Transaction, given: Given) -> None:
    """Takes in the user's changes. A review under way goes on, and one that has ended begins again."""
    state, before = txn.state, txn.work()
    work, replaced = _as_it_is_now(txn, _retargeted(txn, before, given))
    if not (state.outcome or state.open_gate):
        if (work.files, work.base) != (before.files, before.base):
            txn.apply(events.WorkAdded(add_version(txn, work, PERSON), "", replaced))
        return
    # An approval covers the edits that no check saw. Without one, they are still to be reviewed.
    reviewed = state.version if state.outcome else memo(state).get("seen", state.version)
    earlier = txn.work(reviewed)
    if not differs(earlier, work):
        return
    if not state.settings["allow_secrets"]:
        refuse_secrets(
            sent_texts(since(earlier, work)), Message("work.the_change"), Message("work.start_with_secrets")
        )
    version = add_version(txn, work, PERSON, reviewed)
    points = tuple(Raised.typed(kind, text) for kind, text in given.points if text.strip())
    txn.apply(events.Reopened(version, reviewed, replaced, points, given.purpose.strip(), given.options))


def _add_the_rest(txn: Transaction, given: Given) -> None:
    for text in map(str.strip, given.constraints):
        if text and text not in txn.state.constraints:
            txn.apply(events.Noted(text))
    if given.context:
        add_context(txn, given.context, given.encoding)
    if given.tests:
        from sdp.proof.calls import by_safe_name, name_tests

        name_tests(txn, by_safe_name(given.tests))


def _retargeted(txn: Transaction, work: Work, given: Given) -> Work:
    """The work, set to follow the commits that are named now."""
    root, diff = own_files.root(txn, work), given.diff
    if not root.is_dir() or not own_files.within_reach(txn, work):
        raise InputError.of("start.files_not_here", source=str(root))
    if not has_paths(root, work, given.paths) or (diff is not None and not work.diff_base):
        code = "start.other_diff" if work.diff_base else "start.other_subject"
        raise InputError(Message(code, paths=", ".join(work.paths)), Message("start.same_subject"))
    excluded = [*work.excluded, *as_typed_in(Path.cwd().resolve(), root, given.exclude)]
    work = replace(clone(work), excluded=list(dict.fromkeys(excluded)))
    if diff is not None:
        work.diff_base, named = commits.named_change(root, diff)
        was_read = work.git or named
        work.git = replace(named, renamed=was_read.renamed, filtered=was_read.filtered, whole=was_read.whole)
    if work.git and commits.is_branch_gone(root, work.git):
        name, base = map(commits.short_name, (work.git.head_ref, work.git.base_ref or work.diff_base[:7]))
        raise InputError.of("git.branch_gone", name=name, base=base, dir=shell_words([short(txn.files.dir)]))
    branch.require_checked_out(txn, work)
    return work


def _as_it_is_now(txn: Transaction, work: Work) -> tuple[Work, list[str]]:
    """The work with the user's changes, and the files in which those replace a reply's unapplied edits."""
    for name, digest in txn.state.applied.items():  # what `apply` wrote counts as read
        was = work.source(name)
        if not was.read_only and digest == work.digest_of(name):
            work.sources[name] = replace(was, digest=digest, text="")
        elif name in work.tracked and txn.state.applied_version == txn.state.version:
            work.sources[name] = replace(was, text=work.files[name])  # what the person rejected stays out
    changes = own_files.changes(txn, work)
    if work.git and not changes.by_git:
        raise InputError.of("start.no_base", diff_base=work.diff_base[:7])
    new, replaced = changes.added_to(work), []
    for name in changes.names:
        source, edited, theirs = work.sources.get(name), work.files.get(name), new.files.get(name)
        if source and source.original and edited != source.text and not new.sources[name].text:
            replaced.append(name)  # the two could not be merged
        if edited is None or (source and (source.read_only or source.digest == text_digest(edited))):
            continue
        last_read = own_files.as_last_read(txn, work, name) if source else ""
        if theirs is not None and (merged := merge_file(name, last_read, edited, theirs)) is not None:
            new.files[name], new.sources[name] = merged, replace(new.sources[name], text=theirs)
        else:
            replaced.append(name)
    return new, replaced
