"""Applies an event to a state, and gives the new state and its effects."""

from collections.abc import Callable
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from sdp.engine import deciding, effects, evidence, signals, undo
from sdp.engine.flow import Flow, Turn
from sdp.engine.forms import set_rubric
from sdp.engine.shares import share_out
from sdp.engine.stages import begin_again, enter
from sdp.engine.tasks import bring_back, refresh, settle, withdraw
from sdp.engine.threads import Speaker, record_answer, record_point, record_points, record_reply
from sdp.messages import Message, joined
from sdp.model import events
from sdp.model.codec import WrongShape, from_data
from sdp.model.errors import IllegalMove, InputError
from sdp.model.kinds import strictest
from sdp.model.points import PERSON, Entry
from sdp.model.reviews import Review
from sdp.model.state import Gate, State, Version
from sdp.model.tasks import Ask, Attempt, Handoff, Task

_AFTER_THE_END = (events.Reopened, events.Applied, events.Configured, events.RouteUsed)


def step(state: State, event: events.Event, flow: Flow, now: str) -> tuple[State, list[effects.Effect]]:
    """Gives the next state and its effects. `state` is left as it was, so a refused move changes nothing."""
    if not isinstance(event, _AFTER_THE_END):
        state.refuse_if_ended()
    turn = Turn(state, flow, now)
    try:
        _HANDLERS.get(type(event), _signalled)(turn, event)
        settle(turn)
        # So that nothing is stored that would not load. The hook takes a `Message`, and nothing else.
        from_data(State, to_builtins(turn.state, enc_hook=str.__str__))
        flow.check(turn.state)
    except WrongShape as error:
        raise InputError.of("move.cannot_store", error=error) from None
    gate = turn.state.open_gate
    if gate:
        gate.shown = turn.state.shown_digest(gate)
    if gate or state.open_gate or turn.state.outcome:
        turn.write("report.md", "report")
    if flow.board:
        turn.write(*flow.board)
    return turn.state, turn.effects


def _started(turn: Turn, event: events.Started) -> None:
    state = turn.state
    state.gates = [Gate(rule.id, rule.hard) for rule in turn.flow.gates]
    turn.log("started", flow=state.flow, mode=state.mode)
    _new_version(turn, event.version)
    enter(turn, event.stage or turn.flow.stages[0].name)
    record_points(turn, event.points, PERSON)
    for seat, review in event.reviews.items():
        record_reply(turn, Task(0, "", 0, ask=Ask(review.kind, seat), reply=review, mode=state.mode))
        state.reviews.append(Review(seat, state.version, "imported", review.verdict))
        state.verdict = strictest([state.verdict, review.verdict])


def _reopened(turn: Turn, event: events.Reopened) -> None:
    state = turn.state
    begin_again(turn, event.reviewed)
    _new_version(turn, event.version)
    state.brief, state.options = event.brief or state.brief, state.options | event.options
    record_points(turn, event.points, PERSON)
    turn.signal(event)
    turn.write("report.md", "report")


def _written(turn: Turn, event: events.Written) -> None:
    handoff = _open_handoff(turn, event.handoff)
    name = "handoff_held" if event.held else "handoff_rewritten" if handoff.chars else "handoff_written"
    handoff.digest, handoff.held = event.digest, event.held
    handoff.chars, handoff.parts = event.chars, event.parts
    handoff.figures, handoff.figure_pages = event.figures, event.figure_pages
    handoff.abridged = event.abridged
    turn.log(name, handoff=handoff.id, seat=handoff.seat, chars=event.chars or None, reason=event.held)


def _replied(turn: Turn, event: events.Replied) -> None:
    handoff = _open_handoff(turn, event.handoff)
    turn.allow_undo(Message("notice.of_reply", handoff=handoff.id), handoff.id)
    _add_attempt(turn, handoff, event.attempt)
    handoff.state = "answered"
    for task, reply in zip(turn.state.tasks_of(handoff.id), event.replies, strict=True):
        task.state, task.reply, task.mode = "answered", reply, turn.state.mode
    digest, via = event.attempt.digest, handoff.attempts[-1].via or None
    turn.log("reply_accepted", handoff=handoff.id, seat=handoff.seat, reply=digest, via=via)
    _new_version(turn, event.version)


def _refused(turn: Turn, event: events.Refused) -> None:
    handoff = _open_handoff(turn, event.handoff)
    _add_attempt(turn, handoff, event.attempt)
    turn.effects.append(effects.Repair(handoff.id))
    codes = list(dict.fromkeys(problem.code for problem in event.attempt.problems))
    turn.log("reply_refused", handoff=handoff.id, reply=event.attempt.digest, problems=codes)


def _requested(turn: Turn, event: events.Requested) -> None:
    handoff, served = _open_handoff(turn, event.handoff), event.served
    if not event.again:
        served = replace(served, at=turn.now, moves=turn.state.counters.get("snapshot", 0))
    handoff.served = [*(handoff.served[:-1] if event.again else handoff.served), served]
    turn.effects.append(effects.Repair(handoff.id))
    found = {"files": [*event.files], "chars": event.chars, "unserved": served.unserved}
    turn.log("material_served", handoff=handoff.id, needs=served.needs, via=served.via, **found)


def _context_added(turn: Turn, event: events.ContextAdded) -> None:
    turn.state.context = event.digest
    turn.state.context_paths = list(dict.fromkeys([*turn.state.context_paths, *event.paths]))
    turn.log("context_added", files=[*event.files])
    refresh(turn)


def _checked(turn: Turn, event: events.Checked) -> None:
    task = next((t for t in turn.state.tasks if t.id == event.task and t.state == "open"), None)
    if task is None or task.ask is None or task.ask.by != "code":
        raise IllegalMove(Message("move.no_such_check", task=event.task), Message("advice.see_status"))
    task.state, task.reply, task.mode = "answered", event.result, turn.state.mode
    turn.log("checked", check=task.ask.kind, found=len(event.result.raised))


def _answered(turn: Turn, event: events.Answered) -> None:
    answers = [event.answer, *event.also]
    turn.allow_undo(Message("notice.of_answer", listed=", ".join(answer.point for answer in answers)))
    for answer in answers:
        turn.log("answered", point=answer.point, status=answer.status, by=event.by)
    _new_version(turn, event.version)
    speaker = Speaker(event.by, turn.state.mode, turn.state.version)
    for answer in answers:
        record_answer(turn.state.point(answer.point), answer, speaker, counts=bool(answer.status))
    refresh(turn, new_work=event.version is not None)


def _exposed(turn: Turn, event: events.Exposed) -> None:
    id = record_point(turn, event.point, event.by)
    turn.allow_undo(Message("notice.of_point", point=id))
    turn.log("raised", point=id, by=event.by)
    refresh(turn)


def _work_added(turn: Turn, event: events.WorkAdded) -> None:
    turn.allow_undo(Message("notice.of_files", version=event.version.number))
    _new_version(turn, replace(event.version, dropped=event.replaced))
    for point in (*turn.state.stage_points("blocking"), *turn.state.stage_points("suggestion")):
        if event.replaced and point.file in ("", *event.replaced) and point.move("fix_dropped"):
            text = joined([f"{point.state}.", Message("notice.fix_dropped", version=event.version.number)])
            point.thread.append(
                Entry(PERSON, text, point.state, mode=turn.state.mode, version=turn.state.version)
            )
            if point.blocks:
                turn.state.verdict = "revise"
    turn.signal(event)
    refresh(turn, new_work=True, keep=event.keep)


def _configured(turn: Turn, event: events.Configured) -> None:
    turn.state.settings.update(event.changes)
    if event.rubric:
        set_rubric(turn, event.rubric)
    if event.changes or not event.rubric:
        turn.log("settings_changed", changes=event.changes, by_hand=event.by_hand or None)
    if "mode" in event.changes:
        turn.signal(signals.Mode())
    refresh(turn)


def _noted(turn: Turn, event: events.Noted) -> None:
    turn.state.constraints.append(event.constraint)
    turn.log("constraint_added", text=event.constraint)
    refresh(turn)


def _signalled(turn: Turn, event: events.Event) -> None:
    if not turn.signal(event):
        cause = Message("move.no_such_signal", flow=turn.flow.name, event=type(event).__name__.lower())
        raise IllegalMove(cause, Message("advice.see_status"))
    refresh(turn)


def _split(turn: Turn, event: events.Split) -> None:
    handoff = _open_handoff(turn, event.handoff)
    for task in turn.state.tasks_of(handoff.id):
        task.alone = True
    withdraw(turn, handoff)
    if turn.signal(event):
        refresh(turn)


def _route_used(turn: Turn, event: events.RouteUsed) -> None:
    facts = event.facts
    if facts.keys() >= {"seat", "route"} and not facts.get("failed"):
        turn.state.reached_by[str(facts["seat"])] = str(facts["route"])
    turn.effects.append(effects.Log("route_used", {"handoff": event.handoff, **facts}))


def _applied(turn: Turn, event: events.Applied) -> None:
    turn.state.applied.update(event.files)
    turn.state.applied_version = event.version
    turn.log("applied", version=event.version, files=list(event.files), backup=event.backup)


def _open_handoff(turn: Turn, id: str) -> Handoff:
    handoff = turn.state.handoff(id)
    if handoff is None or handoff.state != "open":
        raise IllegalMove(Message("move.handoff_closed", id=id), Message("advice.see_status"))
    return handoff


def _add_attempt(turn: Turn, handoff: Handoff, attempt: Attempt) -> None:
    attempt = replace(attempt, moves=turn.state.counters.get("snapshot", 0))
    if handoff.just_refused(attempt.digest):
        last = handoff.attempts.pop()
        attempt = replace(attempt, via=attempt.via or last.via, moves=last.moves)
    handoff.attempts.append(attempt)


def _new_version(turn: Turn, version: Version | None) -> None:
    if version:
        turn.state.versions.append(version)
        turn.state.version = version.number
        turn.log("version_added", version=version.number, by=version.by, files=version.changed)


_HANDLERS: dict[type, Callable[[Turn, Any], None]] = {
    events.Started: _started,
    events.Reopened: _reopened,
    events.Written: _written,
    events.SharedOut: share_out,
    events.Replied: _replied,
    events.Refused: _refused,
    events.Requested: _requested,
    events.ContextAdded: _context_added,
    events.Checked: _checked,
    events.TestsNamed: evidence.tests_named,
    events.Tested: evidence.tested,
    events.Proved: evidence.proved,
    events.Answered: _answered,
    events.Exposed: _exposed,
    events.WorkAdded: _work_added,
    events.Configured: _configured,
    events.Noted: _noted,
    events.Split: _split,
    events.RouteUsed: _route_used,
    events.Decided: lambda turn, event: deciding.decide(turn, event.decision),
    events.Undone: lambda turn, event: undo.take_back(turn, event.before),
    events.TryUndone: lambda turn, event: undo.take_back_try(turn),
    events.BroughtBack: lambda turn, event: bring_back(turn, event.handoff, event.missed),
    events.Applied: _applied,
}
