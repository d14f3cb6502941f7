"""Taking back the last move or refused try, and removing the reply's file with it."""

from collections.abc import Collection

from sdp.engine.undo import describe_try, last_try, last_undoable
from sdp.model import events
from sdp.model.codec import bytes_digest
from sdp.model.state import State
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def undo(txn: Transaction) -> str:
    """Takes back whichever came last, and gives its description."""
    if not (found := last_try(txn.state)):
        return undo_move(txn)
    handoff, last = found
    txn.apply(events.TryUndone())
    _remove_files(txn, [last.digest])
    return describe_try(handoff, last)


def undo_move(txn: Transaction) -> str:
    last = last_undoable(txn.state)
    answered = {handoff.id for handoff in txn.state.handoffs if handoff.state == "answered"}
    txn.apply(events.Undone(txn.files.load(layout.snapshot(last.number), State)))
    undone = [h for h in txn.state.handoffs if h.id in answered and h.state != "answered"]
    _remove_files(txn, {attempt.digest for handoff in undone for attempt in handoff.attempts})
    return last.what


def _remove_files(txn: Transaction, digests: Collection[str]) -> None:
    """Deletes these replies, which the next look would take in again. `dialogue/judged` keeps them."""
    for file in txn.files.names(layout.DIALOGUE):
        if bytes_digest(txn.files.read_saved(f"{layout.DIALOGUE}/{file}")) in digests:
            txn.files.delete(f"{layout.DIALOGUE}/{file}")
