"""Going from one step of the round to the next, and to the gate.

A second opinion is asked beside the round's own steps. The round waits for it between two of them, and
puts its findings to the author before it goes on, so that one check serves all.
"""

from collections.abc import Sequence

from sdp.engine.flow import Turn
from sdp.engine.gates import open_gate
from sdp.flows.round.checks import check_tasks
from sdp.flows.round.stored import ASIDE, TaskData, memo
from sdp.model.kinds import FINDING_KINDS, strictest
from sdp.model.points import Point
from sdp.model.state import State

GATE = "gate"


def go_on(turn: Turn, step: str, round: int = 0, data: TaskData | None = None) -> None:
    """Asks for the step, or with `GATE` ends the round. While a second opinion is out, it waits."""
    state, notes, data = turn.state, memo(turn.state), data or TaskData()
    if any(task.step in ASIDE for task in state.tasks):
        notes["waiting"] = {"step": step, "round": round, "data": data}
        return
    late_verdict = notes.pop("late_verdict", None)
    state.verdict = strictest([state.verdict, late_verdict]) or state.verdict
    if late_verdict == "reject":
        step = GATE
    elif unheard(state) and step != "rebut" and state.verdict != "reject" and not state.options.get("once"):
        step, round, data = "rebut", max(round, 1), {**data, "late": True}
    if step == GATE:
        end_round(turn)
    elif step == "check":
        turn.ask_each(step, [{**data, **own} for own in check_tasks(state)], round=round)
    else:
        turn.ask(step, round=round, **data)


def resume(turn: Turn) -> None:
    """Goes on with what waited for a second opinion."""
    if waiting := memo(turn.state).pop("waiting", None):
        go_on(turn, waiting["step"], waiting["round"], waiting["data"])


def note_unheard(state: State, findings: Sequence[Point]) -> None:
    if ids := [*memo(state).get("unheard", ()), *(point.id for point in findings)]:
        memo(state)["unheard"] = list(dict.fromkeys(ids))


def unheard(state: State) -> list[Point]:
    """The findings that came in between the round's steps, and that the author has yet to answer."""
    ids = memo(state).get("unheard", ())
    return [
        p for p in state.stage_points(*FINDING_KINDS) if p.id in ids and p.state in ("open", "unresolved")
    ]


def end_round(turn: Turn) -> None:
    state = turn.state
    seen = memo(state).get("seen")
    for point in state.stage_points(*FINDING_KINDS):
        if point.state == "fixed" or (point.state == "accepted" and _changed_since(point, seen)):
            point.flag("unchecked")
    if state.verdict == "pass" and state.blocking:
        state.verdict = "revise"
    open_gate(turn)


def _changed_since(point: Point, seen: int | None) -> bool:
    accepted = [entry.version for entry in point.thread if entry.status == "accepted"]
    return seen is None or accepted[-1] > seen
