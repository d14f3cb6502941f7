"""Whether a demo still goes the way that was recorded."""

from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


def goes_on(txn: Transaction) -> bool:
    """Whether the recording has a reply to an open handoff."""
    stems = txn.state.options.get("recording", {}).get("handoffs", ())
    return any(handoff.stem in stems for handoff in txn.state.open_handoffs) and not has_left(txn)


def has_left(txn: Transaction) -> bool:
    """Whether the person decided otherwise than was recorded. The later replies then no longer fit."""
    picks = set(txn.state.options.get("recording", {}).get("picks", ()))
    decisions = (decision for stage in all_stages(txn) for decision in stage.decisions)
    return any(one.action == "reject" or (one.picks and set(one.picks) != picks) for one in decisions)
