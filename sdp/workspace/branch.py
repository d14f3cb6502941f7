"""Where the branch under review stands, beside the work that was read from it."""

from contextlib import suppress

from msgspec.structs import replace

from sdp.messages import Message, first_few
from sdp.model.codec import text_digest
from sdp.model.errors import InputError
from sdp.model.work import Commits, Work
from sdp.work.edit.since import differs
from sdp.work.git import commits
from sdp.work.read.folders import OWN_FOLDER
from sdp.workspace import own_files
from sdp.workspace.transaction import Transaction

_MOST_TRIED = 8


def reviewed_commits(txn: Transaction) -> Commits | None:
    """The commits of the present version. If the same change stands on others by now, it names those."""
    work = txn.work()
    if not work.git or not work.git.head:
        return None
    if _head_moved(txn, work) and (changes := own_files.changes(txn, work)).by_git:
        now = changes.added_to(work)
        if now.git and now.diff_base != now.git.head and not differs(work, now):
            seen = changes.by_git.files
            lacks = any(seen.get(name) != now.files.get(name) for name in (*now.files, *now.base))
            return Commits(now.diff_base, now.git.head, now.git.uncommitted or lacks)
    approved = [d.commits for d in txn.state.decisions if d.commits and d.version == txn.state.version]
    as_read = Commits(work.diff_base, work.git.head, work.git.uncommitted or _has_reply_edits(work))
    found = approved[-1] if approved else as_read
    return (found.uncommitted and _committed_since(txn, work)) or found


def _committed_since(txn: Transaction, work: Work) -> Commits | None:
    """The branch's later commit that holds just this work, whatever came after it or is checked out."""
    with suppress(InputError):
        if work.git and (root := own_files.root_in_reach(txn, work)):
            for id in commits.later(root, work.git)[:_MOST_TRIED]:
                at = replace(work, git=replace(work.git, head=id, head_ref="", from_commits=True))
                if (seen := own_files.changes(txn, at).by_git) and not differs(work, seen):
                    return Commits(seen.diff_base, id)
    return None


def left_out_since(txn: Transaction) -> dict[str, str]:
    """What later commits brought that no review shows, such as a binary file, with the reasons."""
    work = txn.work()
    seen = own_files.changes(txn, work).by_git if _head_moved(txn, work) else None
    return _newly_left_out(work, seen) if seen else {}


def _newly_left_out(work: Work, seen: Work) -> dict[str, str]:
    return {
        name: why for name, why in seen.left_out.items() if name not in work.left_out and why != OWN_FOLDER
    }


def new_commits_warning(txn: Transaction, work: Work) -> str:
    """Says that the branch has moved on from the work, if it has."""
    if txn.state.outcome == "abandoned" or not _head_moved(txn, work):
        return ""
    if not (changes := own_files.changes(txn, work)).by_git:
        try:
            require_checked_out(txn, work)
        except InputError as error:
            return "" if txn.state.outcome else Message("alarm.not_followed", cause=error.why)
    if not changes.by_git or not changes.by_git.git:
        return ""
    moved = Message("alarm.new_commits", head=changes.by_git.git.head[:7])
    is_over = txn.state.outcome or txn.state.open_gate
    if not changes.stamp or (is_over and not differs(work, changes.added_to(work))):
        names = [*_newly_left_out(work, changes.by_git)]
        return Message("alarm.new_left_out", moved=moved, names=first_few(names, 5)) if names else ""
    if is_over and (held := _committed_since(txn, work)) and held.head == changes.by_git.git.head:
        return ""  # what is new is only in the working tree
    if txn.state.outcome:
        return Message("alarm.past_approval", moved=moved)
    how = Message("alarm.review_commits" if txn.state.open_gate else "alarm.take_commits")
    return Message("alarm.lacks_commits", moved=moved, how=how)


def not_covered(txn: Transaction) -> Message | None:
    """That warning, if the branch has changes that the review has not read."""
    warning = new_commits_warning(txn, txn.work())
    codes = ("alarm.past_approval", "alarm.lacks_commits")
    return warning if isinstance(warning, Message) and warning.code in codes else None


def require_checked_out(txn: Transaction, work: Work, *, to_write: bool = False) -> None:
    """Raises InputError while another branch is checked out. A range needs its own only to be written to."""
    if not work.git or not own_files.within_reach(txn, work):
        return
    root = own_files.root(txn, work)
    name = commits.short_name(work.git.head_ref) or work.git.head[:7]
    range_elsewhere = (
        to_write and work.git.from_commits and not commits.has_ancestor(root, "HEAD", work.git.head)
    )
    if range_elsewhere or commits.is_elsewhere(root, work.git):
        way_round = Message("git.or_copy") if to_write else ""
        raise InputError.of("git.not_checked_out", name=name, way_round=way_round)


def _head_moved(txn: Transaction, work: Work) -> bool:
    with suppress(InputError):  # without git there is nothing to notice
        if work.git and own_files.within_reach(txn, work):
            return commits.present_head(own_files.root(txn, work), work.git) != work.git.head
    return False


def _has_reply_edits(work: Work) -> bool:
    read = {name: source.digest for name, source in work.sources.items() if source.digest}
    texts = {name: text_digest(text) for name, text in work.files.items()}
    return any(read.get(name) != texts.get(name) for name in {*read, *texts} - {*work.read_only})
