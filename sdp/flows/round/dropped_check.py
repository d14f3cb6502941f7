"""A check that a switch to Lite dropped comes back with the mode, so that its reply is not wasted."""

from sdp.engine.flow import Turn
from sdp.engine.gates import close_gate
from sdp.engine.questions import same_work
from sdp.engine.signals import Mode
from sdp.flows.round.stored import memo
from sdp.model.codec import from_data, to_data
from sdp.model.tasks import Task


def mode_changed(turn: Turn, signal: Mode) -> None:
    state, opening = turn.state, turn.state.counters.get("opening", 0)
    if state.mode == "lite":
        if tasks := [to_data(t) for t in state.tasks if t.step == "check" and t.handoff and not t.reply]:
            at = [opening + 1, state.version]
            memo(state)["dropped_check"] = {"task": tasks[0], "beside": tasks[1:], "at": at}
        return
    dropped, gate = memo(state).pop("dropped_check", None), state.open_gate
    if not (
        dropped and gate and dropped["at"][0] == opening and same_work(state, dropped["at"][1], state.version)
    ):
        return
    tasks = [from_data(Task, task) for task in (dropped["task"], *dropped.get("beside", ()))]
    if handoffs := [handoff for task in tasks if (handoff := state.handoff(task.handoff))]:
        close_gate(gate)
        for handoff in handoffs:
            handoff.state = "open"
        state.tasks += tasks
        for point in state.stage_points():
            point.unflag("unchecked")
        turn.log("gate_withdrawn", gate=gate.id)
