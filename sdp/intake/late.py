"""A reply to a handoff that was replaced. It is still good if the questions and the files it saw stand."""

from sdp.engine.questions import successor
from sdp.model.events import BroughtBack
from sdp.model.request import Request
from sdp.model.tasks import Handoff
from sdp.reply.clean.echo import is_echo
from sdp.reply.submission import Submission
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def late_reply(txn: Transaction, submission: Submission, to: str = "") -> BroughtBack | None:
    """The event that lets this reply be judged, if it is a late one. `to` may name either handoff."""
    state, ids = txn.state, submission.handoff_ids
    if submission.unreadable or any(handoff.id in ids for handoff in state.open_handoffs):
        return None
    for old in reversed(state.handoffs):
        meant = old.id in ids if ids else old.is_named(to)
        new = successor(state, old) if meant else None
        if new and (not to or old.is_named(to) or new.is_named(to)) and not _is_copy(txn, submission, old):
            missed = _added_files(txn, submission, old, new)
            return None if missed is None else BroughtBack(old.id, missed)
    return None


def _added_files(txn: Transaction, submission: Submission, old: Handoff, new: Handoff) -> list[str] | None:
    """The files that the work has gained. None if it has changed in any other way that matters."""
    then = txn.work(old.version).files
    now = txn.work(txn.state.asks_of(new.id)[0].version).files
    added = [name for name in now if name not in then]
    # A reply that names a file which it never saw may bring its own, and would write over the person's.
    clash = txn.flow.kind(old.kind).takes_work and any(n in line for n in added for line in submission.lines)
    return added if then.items() <= now.items() and not clash else None


def _is_copy(txn: Transaction, submission: Submission, old: Handoff) -> bool:
    """Whether it is the old handoff itself, or nothing."""
    text = txn.files.read(layout.replaced(layout.handoff_name(old))) or b""
    request = Request(old.id, text.decode("utf-8", "replace").replace("\r\n", "\n"), ())
    return not any(map(str.strip, submission.lines)) or is_echo(submission.lines, request)
