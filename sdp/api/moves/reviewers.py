"""Several reviewers: seating them, asking one more, going on without one, and undoing a join."""

from collections.abc import Mapping, Sequence
from typing import Any

from sdp.engine import signals
from sdp.engine.flow import Flow
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.model.points import point_id
from sdp.model.reviews import reviewer_name, reviewer_names
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.workspace.transaction import Transaction


def seated(flow: Flow, names: Sequence[str], settings: Mapping[str, Any]) -> list[str]:
    """The seats of the reviewers that a start names."""
    _require(flow)
    if settings["mode"] == "same-model":
        raise InputError.of("start.same_model_reviewers")
    return reviewer_names(names)


def ask(txn: Transaction, name: str, points: Sequence[str]) -> None:
    _require(txn.flow)
    ids = dict.fromkeys(txn.state.point(point_id(point)).id for point in points)
    txn.apply(signals.Ask(reviewer_name(name), [*ids]))


def skip(txn: Transaction, who: str, reason: str) -> None:
    _require(txn.flow)
    why = " ".join(reason.split()) or Message("alarm.skipped")
    txn.apply(signals.Skip(_awaited(txn.state, who).id, why))


def unjoin(txn: Transaction, point: str) -> None:
    _require(txn.flow)
    txn.apply(signals.Unjoin(point_id(point)))


def _awaited(state: State, who: str) -> Handoff:
    """The open handoff that `who` names, as a seat or by its id. With no name, the only one."""
    name, handoffs = " ".join(who.lower().split()), state.open_handoffs
    for handoff in handoffs:
        if name == handoff.seat or handoff.is_named(name) or (not name and len(handoffs) == 1):
            return handoff
    if not handoffs:
        raise IllegalMove(Message("move.no_reply_awaited"), Message("advice.see_status"))
    cause = Message("move.not_awaited_from", who=who[:60]) if name else Message("move.several_handoffs")
    raise InputError(
        cause, Message("move.name_a_seat", seats=", ".join(dict.fromkeys(h.seat for h in handoffs)))
    )


def _require(flow: Flow) -> None:
    if signals.Ask not in flow.signals:
        raise IllegalMove.of("move.no_further_reviewers", flow=flow.name)
