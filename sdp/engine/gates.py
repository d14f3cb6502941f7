"""Every change of a gate's state. Only `pass_gate` passes one, and it asks a person of every hard gate."""

from sdp.engine.flow import Flow, Turn
from sdp.messages import Message
from sdp.model.errors import IllegalMove
from sdp.model.points import PERSON
from sdp.model.state import Gate, State


def open_gate(turn: Turn, *, hard: bool = False, to_fix: bool = False) -> None:
    """Opens the stage's last gate. `hard` can make a soft gate hard, never the reverse."""
    state = turn.state
    rule = [r for r in turn.flow.gates if r.stage == state.stage][-1]
    gate = state.gate(rule.id)
    gate.state, gate.by, gate.hard = "open", None, rule.hard or hard
    gate.opened, gate.opening, gate.to_fix = turn.now, state.count("opening"), to_fix
    turn.log("gate_opened", gate=gate.id, hard=gate.hard, version=state.version)


def pass_gate(gate: Gate, by: str) -> bool:
    """Marks the gate as passed. False, with no change, if it is hard and `by` is no person."""
    if gate.hard and by != PERSON:
        return False
    gate.state, gate.by = "passed", by
    return True


def close_gate(gate: Gate) -> None:
    """Puts the gate ahead again, so that it needs a new opening and a new decision."""
    gate.state, gate.by = "ahead", None


def reset_gates(turn: Turn) -> None:
    """Closes the gates from the present stage on, and marks earlier ones that never opened as skipped."""
    earlier = turn.flow.before(turn.state.stage)
    for rule in turn.flow.gates:
        gate = turn.state.gate(rule.id)
        if rule.stage not in earlier:
            close_gate(gate)
            gate.hard = rule.hard
        elif gate.state == "ahead":
            gate.state = "skipped"
            turn.log("gate_skipped", gate=gate.id)


def find_open_gate(state: State, flow: Flow, id: str) -> Gate:
    """The open gate, or an error. An `id`, if given, must name it."""
    gate = state.open_gate
    if gate and id in ("", gate.id):
        return gate
    cause = Message("gate.none_open")
    if id:
        was = next(g.state for g in state.gates if g.id == flow.gate(id).id)
        cause = Message("gate.not_open", id=id) if was == "ahead" else Message("gate.decided", id=id, was=was)
    now = Message("gate.open_one", gate=gate.id) if gate else ""
    raise IllegalMove(cause, Message("gate.see_status", now=now))
