"""Ending a transaction: its texts are written from its last state, and all is stored as one commit."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sdp.engine import effects
from sdp.model.state import State
from sdp.outbound import handoffs
from sdp.store.store import Store
from sdp.workspace.history import all_stages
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
    if _may_need_shares(txn.state):
        from sdp.outbound.sharing import share_out

        share_out(txn)
    while txn.texts:
        text = txn.texts.pop(0)
        if isinstance(text, effects.Write):
            txn.files.write(text.path, _document(txn, text.template))
        elif (handoff := txn.state.handoff(text.handoff)) and handoff.state == "open":
            if isinstance(text, effects.Send):
                handoffs.write_handoff(txn, handoff)
            if handoff.attempts or handoff.served:
                from sdp.outbound.follow_ups import write_follow_ups  # as a rule, the first try is accepted

                write_follow_ups(txn, handoff)
    txn.store_changes()


def _document(txn: Transaction, template: str) -> str:
    from sdp.views.documents import render  # most commits write none
    from sdp.views.formats.markdown import report

    stages = all_stages(txn)
    return report(txn, stages) if template == "report" else render(txn, template, stages)


def _may_need_shares(state: State) -> bool:
    """Whether the work is past one chat, is in shares already, or is shown as a change of unknown size."""
    limit = state.settings.get("chat_tokens")
    is_big = limit and state.work and state.work.tokens > limit
    return bool(is_big) or any(task.share or task.after for task in state.tasks)
