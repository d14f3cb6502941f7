"""Checking a decision at a gate, recording it, and carrying it out."""

from msgspec.structs import replace

from sdp.engine.flow import Flow, GateRule, Turn
from sdp.engine.gates import close_gate, find_open_gate, pass_gate
from sdp.engine.shelving import shelve_old_rounds
from sdp.engine.stages import advance, enter, finish
from sdp.messages import Message
from sdp.model.codec import to_data
from sdp.model.errors import IllegalMove
from sdp.model.points import PERSON, Entry
from sdp.model.state import Decision, Gate, State

AUTOPILOT = "autopilot"
_MOST_ROUNDS = 1000


def decide(turn: Turn, decision: Decision) -> None:
    if is_giving_up(turn.state, decision):
        _give_up(turn, decision)
        return
    gate = check_decision(turn.state, turn.flow, decision)
    if decision.action == "approve":
        if not _approve(turn, gate, decision):
            raise IllegalMove.of("gate.needs_person", gate=gate.id)
        return
    decision = _record(turn, gate, decision)
    close_gate(gate)
    if decision.action == "abandon":
        finish(turn, abandoned=True)
    elif decision.back_to:
        for point in turn.state.stage_points("blocking"):  # the stage, when it comes again, takes these up
            point.unflag("unchecked")
            point.move("dispute_sent_back")
        enter(turn, decision.back_to)
        turn.state.sent_back.append(decision.note)
    else:
        if decision.note:
            turn.state.sent_back = [*(n for n in turn.state.sent_back if n != decision.note), decision.note]
        if not turn.flow.shelves_itself:
            shelve_old_rounds(turn)
        turn.flow.gate(gate.id).rejected(turn, decision)


def is_giving_up(state: State, decision: Decision) -> bool:
    """Whether the decision abandons the project while no gate is open."""
    plain = not (decision.shown or decision.back_to or decision.extend or decision.check_only)
    return decision.action == "abandon" and plain and not state.open_gate


def _give_up(turn: Turn, decision: Decision) -> None:
    state = turn.state
    for handoff in state.open_handoffs:
        handoff.state = "replaced"
    state.memo["held"] = list(dict.fromkeys(t.handoff for t in state.tasks if t.reply and t.handoff))
    state.tasks = []
    state.decisions.append(replace(decision, gate="", at=turn.now, version=state.version))
    turn.log("abandoned", by=decision.by, who=decision.who, how=decision.how, note=decision.note)
    finish(turn, abandoned=True)


def pass_by_autopilot(turn: Turn) -> bool:
    gate = turn.state.open_gate
    if gate is None or turn.state.blocking:
        return False
    if turn.state.verdict == "reject" or any(handoff.warnings for handoff in turn.state.handoffs):
        return False
    person_follows = any(later.hard and later.state == "ahead" for later in turn.state.gates)
    if not person_follows and any(point.is_unjudged for point in turn.state.points):
        return False
    return _approve(turn, gate, Decision(gate.id, "approve", by=AUTOPILOT))


def check_decision(state: State, flow: Flow, decision: Decision) -> Gate:
    """Raises what `decide` would for a person, so that a door can refuse before it asks for a yes."""
    rule = flow.gate(decision.gate)
    gate = find_open_gate(state, flow, rule.id)
    if (decision.shown or decision.action == "approve") and decision.shown != state.shown_digest(gate):
        raise IllegalMove.of("gate.changed", gate=gate.id)
    if decision.action == "approve":
        _check_waivers(state, decision)
        _check_picks(state, rule, decision)
    else:
        _check_rejection(state, flow, rule, decision)
    return gate


def _check_waivers(state: State, decision: Decision) -> None:
    blocking = [point.id for point in state.blocking]
    for id in decision.waivers:
        if state.point(id).id not in blocking:
            raise IllegalMove.of("gate.not_blocking", id=id)
    left = [point.id for point in state.to_waive if point.id not in decision.waivers]
    if left:
        waive = " ".join(f"--waive {id}" for id in blocking)
        raise IllegalMove.of(
            "gate.still_blocks",
            points=", ".join(left),
            verb="blocks" if len(left) == 1 else "block",
            gate=decision.gate,
            waive=waive,
        )
    if decision.waivers and decision.by != PERSON:
        raise IllegalMove.of("gate.waiver_needs_person", gate=decision.gate)
    if decision.waivers and not decision.note.strip():
        raise IllegalMove.of("gate.waiver_needs_reason")


def _check_picks(state: State, rule: GateRule, decision: Decision) -> None:
    if rule.picks is None:
        if decision.picks:
            raise IllegalMove.of("gate.nothing_to_pick", gate=rule.id)
        return
    choices = rule.picks(state)
    if not choices:
        raise IllegalMove.of("gate.nothing_left", gate=rule.id)
    wrong = [id for id in decision.picks if id not in choices]
    if wrong or not decision.picks:
        cause = (
            Message("gate.bad_pick", wrong=wrong[0]) if wrong else Message("gate.needs_pick", gate=rule.id)
        )
        raise IllegalMove(cause, Message("gate.pick_from", choices=", ".join(choices)))


def _check_rejection(state: State, flow: Flow, rule: GateRule, decision: Decision) -> None:
    if not 0 <= decision.extend <= _MOST_ROUNDS:
        raise IllegalMove.of("gate.bad_rounds", extend=decision.extend, most=_MOST_ROUNDS)
    if decision.extend and not rule.extends:
        raise IllegalMove.of("gate.no_rounds", gate=rule.id)
    if decision.back_to and (decision.action == "abandon" or decision.extend):
        raise IllegalMove(Message("gate.back_alone"), Message("advice.choose_one"))
    if decision.check_only and (decision.action == "abandon" or decision.back_to):
        raise IllegalMove(Message("gate.check_alone"), Message("advice.choose_one"))
    if decision.check_only and not rule.can_check(state):
        raise IllegalMove.of("gate.nothing_to_check", gate=rule.id)
    if decision.action == "reject" and not (decision.note.strip() or decision.extend or decision.check_only):
        raise IllegalMove.of("gate.needs_note")
    again = decision.action == "reject" and not decision.back_to
    if again and (why := rule.why_not_again(state)):
        raise IllegalMove(why, Message("gate.other_ways"))
    if decision.back_to:
        behind = [*flow.before(state.stage), state.stage]
        if flow.stage(decision.back_to).name not in behind:
            raise IllegalMove.of("gate.stage_ahead", stage=decision.back_to, behind=", ".join(behind))


def _approve(turn: Turn, gate: Gate, decision: Decision) -> bool:
    if not pass_gate(gate, decision.by):
        return False
    state = turn.state
    decision = _record(turn, gate, decision)
    for id in decision.waivers:
        point = state.point(id)
        point.move("waived")
        point.thread.append(Entry(PERSON, decision.note, "waived", mode=state.mode, version=state.version))
    passed = turn.flow.gate(gate.id).passed
    if passed:
        passed(turn, decision)
    else:
        advance(turn)
    return True


def _record(turn: Turn, gate: Gate, decision: Decision) -> Decision:
    state = turn.state
    gate.shown = state.shown_digest(gate)
    decision = replace(decision, at=turn.now, shown=gate.shown, version=state.version)
    state.decisions.append(decision)
    state.undo = []
    turn.write("report.md", "report")
    event = "gate_passed" if decision.action == "approve" else "gate_rejected"
    facts = {name: fact for name, fact in to_data(decision).items() if name != "at"}
    turn.log(event, **facts)
    return decision
