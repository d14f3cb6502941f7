"""Taking back the last move or refused try. Settings, constraints and sequence numbers stay as they are."""

from sdp.engine import effects, signals
from sdp.engine.flow import Turn
from sdp.engine.tasks import refresh, withdraw
from sdp.messages import Message
from sdp.model.codec import clone
from sdp.model.errors import IllegalMove
from sdp.model.events import Tested
from sdp.model.material import Served
from sdp.model.state import State, Undoable
from sdp.model.tasks import Attempt, Handoff

_RESTORED = ("tasks", "gates", "points", "remarks", "reviews", "memo", "settled", "verdict", "version")


def last_undoable(state: State) -> Undoable:
    if state.undo:
        return state.undo[-1]
    if state.decisions and state.decisions[-1].gate:
        gate = state.decisions[-1].gate
        raise IllegalMove.of("move.undo_past_gate", gate=gate)
    raise IllegalMove(Message("move.nothing_to_undo"), Message("advice.see_status"))


def last_try(state: State) -> tuple[Handoff, Attempt | Served] | None:
    """The refused reply or request for material that came after the last move. Undo takes that back first."""
    move = state.undo[-1].number if state.undo else 0
    tries = [(handoff, last) for handoff in state.open_handoffs if (last := _last_at(handoff))]
    return max((pair for pair in tries if pair[1].moves >= move), key=lambda pair: pair[1].at, default=None)


def _last_at(handoff: Handoff) -> Attempt | Served | None:
    request = handoff.requests[-1] if handoff.requests else None
    since = [a for a in handoff.attempts[request.after if request else 0 :] if a.outcome == "refused"]
    return since[-1] if since else request


def describe_try(handoff: Handoff, last: Attempt | Served) -> str:
    return Message(
        "notice.of_request" if isinstance(last, Served) else "notice.of_refused", handoff=handoff.id
    )


def take_back_try(turn: Turn) -> None:
    if not (found := last_try(turn.state)):
        raise IllegalMove(Message("move.no_refused_reply"), Message("advice.see_status"))
    handoff, last = found
    turn.log("undone", what=describe_try(handoff, last))
    if isinstance(last, Served):
        handoff.served.pop()
    if handoff.refusals and handoff.refusals[-1].digest == last.digest:  # one reply can be both
        handoff.refusals[-1].outcome = "undone"
    turn.effects.append(effects.Repair(handoff.id))
    if handoff.missed and not (handoff.refusals or handoff.requests):  # a new chat should see all the work
        refresh(turn, new_work=True)


def take_back(turn: Turn, before: State) -> None:
    state, before, given_up = turn.state, clone(before), clone(turn.state)
    turn.log("undone", what=last_undoable(state).what)
    undone = state.undo.pop()
    for name in _RESTORED:
        setattr(state, name, getattr(before, name))
    if undone.handoff:  # the tasks beside it stay as they are now, with the handoffs that they have
        beside = {task.id: task for task in given_up.tasks if task.state == "open"}
        state.tasks = [clone(beside.get(task.id, task)) for task in state.tasks]
    _reopen_handoffs(turn)
    # Any other handoff may have shown an id that is taken back, and its reply must not answer a new point.
    if [handoff.id for handoff in state.open_handoffs] == [undone.handoff]:
        state.numbers = before.numbers
    if state.counters.get("opening"):  # the first gate brought the report
        turn.write("report.md", "report")
    if before.mode != state.mode:
        turn.signal(signals.Mode())
    turn.signal(Tested(()))  # results outlive an undo
    if turn.flow.undone:
        turn.flow.undone(turn, given_up)
    reopened = state.handoff(undone.handoff)
    refresh(turn, new_work=bool(reopened and reopened.missed))


def _reopen_handoffs(turn: Turn) -> None:
    """Opens the handoffs of the restored tasks, and withdraws all other open ones."""
    state = turn.state
    wanted = {task.handoff for task in state.tasks if task.state == "open"}
    for handoff in state.handoffs:
        if handoff.id not in wanted:
            if handoff.state == "open":
                withdraw(turn, handoff)
        elif handoff.state == "answered":
            handoff.state = "open"
            for attempt in handoff.attempts:
                attempt.outcome = "undone"
        elif handoff.state == "replaced":  # its reply may be on the way, and is good again
            handoff.state = "open"
    for id in wanted - {handoff.id for handoff in state.open_handoffs}:  # shelved since
        for task in state.tasks_of(id):
            task.handoff = ""
