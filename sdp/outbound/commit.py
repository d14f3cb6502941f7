"""Ending a transaction: its texts are written from its last state, and all is stored as one commit."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sdp.model import effects
from sdp.outbound import handoffs
from sdp.outbound.follow_ups import write_follow_ups
from sdp.outbound.sharing import share_out
from sdp.store.store import Store
from sdp.views.report import document
from sdp.workspace.transaction import Transaction


@contextmanager
def writing(store: Store, *, overridden: Collection[str] = ()) -> Iterator[Transaction]:
    """A transaction under the project's lock, which is committed unless the block raises."""
    with store.lock():
        txn = Transaction(store, store.read(), overridden=overridden)
        yield txn
        commit(txn)


def commit(txn: Transaction) -> None:
    txn.apply_hand_edits()
    share_out(txn)
    while txn.texts:
        text = txn.texts.pop(0)
        if isinstance(text, effects.Write):
            txn.files.write(text.path, document(txn, text.template))
        elif (handoff := txn.state.handoff(text.handoff)) and handoff.state == "open":
            if isinstance(text, effects.Send):
                handoffs.write_handoff(txn, handoff)
            write_follow_ups(txn, handoff)
    txn.store_changes()
