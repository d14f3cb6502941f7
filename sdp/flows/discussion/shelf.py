"""Keeping the state small: what neither the next handoff nor `undo` can need goes to the archive."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from sdp.engine.undo import DEPTH
from sdp.flows.discussion.floor import floor
from sdp.model.effects import Archive
from sdp.model.points import Point
from sdp.model.state import StageSummary, State

if TYPE_CHECKING:
    from sdp.engine.turn import Turn

_BATCH = 6  # handoffs; fewer are not worth a folder


def shelve(turn: "Turn", settled: Callable[[Point], bool]) -> None:
    state, now = turn.state, floor(turn.state)
    number, last = _last_old(state)
    handoffs = [handoff for handoff in state.handoffs if _sequence(handoff.id) <= last]
    if len(handoffs) < _BATCH:
        return
    lines = [line for line in now["log"] if line["number"] <= number]
    points = [point for point in state.points if settled(point) and _last_touched(point) <= last]
    remarks = [remark for remark in state.remarks if _sequence(remark.handoff) <= last]
    old = replace(state, handoffs=handoffs, points=points, remarks=remarks, memo={"log": lines})
    folder = f"{state.stage}-to-{last:03}"
    turn.effects.append(Archive(folder, replace(old, tasks=[], finished=[], undo=[])))
    state.finished.append(StageSummary(state.stage, folder, points=len(points)))
    gone = {point.id for point in points}
    state.points = [point for point in state.points if point.id not in gone]
    state.handoffs = state.handoffs[len(handoffs) :]
    state.remarks = [remark for remark in state.remarks if _sequence(remark.handoff) > last]
    now["log"] = now["log"][len(lines) :]


def _last_old(state: State) -> tuple[int, int]:
    """The numbers of the last line and the last handoff that may go. Whole rounds go, or stay."""
    now = floor(state)
    answered = [handoff.id for handoff in state.handoffs if handoff.state == "answered"]
    reach = set(answered[-DEPTH:])
    rounds = [line["round"] for line in now["log"] if line.get("handoff") in reach]
    kept = min([now["round"] - max(2, state.settings["silent_rounds"]), *rounds])
    old = [line for line in now["log"] if line["round"] < kept]
    return (
        max((line["number"] for line in old), default=0),
        max((_sequence(line.get("handoff", "")) for line in old), default=0),
    )


def _last_touched(point: Point) -> int:
    return max(map(_sequence, [point.handoff, *(entry.handoff for entry in point.thread)]))


def _sequence(handoff: str) -> int:
    return int(handoff.partition("-")[0] or 0)
