"""Taking back the last move, and removing the reply's file with it."""

from sdp.engine.undo import last_undoable
from sdp.model import events
from sdp.model.codec import bytes_digest
from sdp.model.state import State
from sdp.workspace import layout, reply_files
from sdp.workspace.transaction import Transaction


def undo(txn: Transaction) -> str:
    """Takes back the last move, and gives its description."""
    last = last_undoable(txn.state)
    before = txn.state
    txn.apply(events.Undone(txn.files.load(layout.snapshot(last.number), State)))
    undone = set()
    for handoff in txn.state.open_handoffs:
        earlier = before.handoff(handoff.id)
        if earlier and earlier.state == "answered":
            undone |= {attempt.digest for attempt in handoff.attempts}
    # Else the next look would take them in again. `dialogue/judged` keeps the same bytes.
    for file in txn.files.names(layout.DIALOGUE):
        if bytes_digest(reply_files.read_if_there(txn.files.dir / layout.DIALOGUE / file)) in undone:
            txn.files.delete(f"{layout.DIALOGUE}/{file}")
    return last.what
