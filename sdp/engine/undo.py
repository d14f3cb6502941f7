"""Taking back the last reply. Settings, constraints and sequence numbers stay as they are now."""

from sdp.engine.flow import Turn
from sdp.engine.tasks import refresh, withdraw
from sdp.model import effects
from sdp.model.codec import clone
from sdp.model.errors import IllegalMove
from sdp.model.state import State, Undoable

DEPTH = 10
_RESTORED = ("tasks", "gates", "points", "remarks", "memo", "settled", "verdict", "version")


def mark(turn: Turn, what: str, handoff: str = "") -> None:
    number = turn.state.count("snapshot")
    turn.state.undo = [*turn.state.undo, Undoable(number, what, handoff)][-DEPTH:]
    turn.effects.append(effects.Snapshot(number))


def last_undoable(state: State) -> Undoable:
    if state.undo:
        return state.undo[-1]
    if state.decisions and state.decisions[-1].gate:
        gate = state.decisions[-1].gate
        raise IllegalMove(
            f"there is no reply to take back since the decision at gate `{gate}`, and undo never crosses one",
            "`sdp status` shows what you can do now.",
        )
    raise IllegalMove("there is no reply to take back", "`sdp status` shows the next step.")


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
        turn.signal("mode")
    if turn.flow.undone:
        turn.flow.undone(turn, given_up)
    refresh(turn)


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
