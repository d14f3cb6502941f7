"""A check that a switch to Lite dropped comes back with the mode, so that its reply is not wasted."""

from typing import Any

from sdp.engine.flow import Turn
from sdp.engine.gates import close_gate
from sdp.engine.questions import same_work
from sdp.flows.round.stored import memo
from sdp.model.codec import from_data, to_data
from sdp.model.tasks import Task


def mode_changed(turn: Turn, data: dict[str, Any]) -> None:
    state, opening = turn.state, turn.state.counters.get("opening", 0)
    if state.mode == "lite":
        if task := next((task for task in state.tasks if task.step == "check" and task.handoff), None):
            memo(state)["dropped_check"] = {"task": to_data(task), "at": [opening + 1, state.version]}
        return
    dropped, gate = memo(state).pop("dropped_check", None), state.open_gate
    if not (
        dropped and gate and dropped["at"][0] == opening and same_work(state, dropped["at"][1], state.version)
    ):
        return
    task = from_data(Task, dropped["task"])
    if handoff := state.handoff(task.handoff):
        close_gate(gate)
        handoff.state = "open"
        state.tasks.append(task)
        for point in state.stage_points():
            point.unflag("unchecked")
        turn.log("gate_withdrawn", gate=gate.id)
