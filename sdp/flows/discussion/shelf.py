"""What a discussion can shelve: the rounds that neither the next handoff nor `undo` can need."""

from collections.abc import Callable

from sdp.engine import shelving
from sdp.engine.flow import UNDO_DEPTH, Turn
from sdp.flows.discussion.turn_taking import turn_memo
from sdp.model.points import Point
from sdp.model.state import State
from sdp.model.tasks import sequence


def shelve(turn: Turn, settled: Callable[[Point], bool]) -> None:
    line, last = _last_old(turn.state)
    points = [point for point in turn.state.points if settled(point) and 0 < _last_touched(point) <= last]
    shelving.shelve(turn, last, points, line)


def _last_old(state: State) -> tuple[int, int]:
    """The numbers of the last line and the last handoff that may go. Whole rounds go, or stay."""
    now = turn_memo(state)
    answered = [handoff.id for handoff in state.handoffs if handoff.state == "answered"]
    reach = set(answered[-UNDO_DEPTH:])
    rounds = [line["round"] for line in now["log"] if line.get("handoff") in reach]
    kept = min([now["round"] - max(2, state.settings["silent_rounds"]), *rounds])
    old = [line for line in now["log"] if line["round"] < kept]
    return (
        max((line["number"] for line in old), default=0),
        max((sequence(line.get("handoff", "")) for line in old), default=0),
    )


def _last_touched(point: Point) -> int:
    """The number of the last handoff that touched the point, or 0 if none did and its age is unknown."""
    return max(map(sequence, [point.handoff, *(entry.handoff for entry in point.thread)]))
