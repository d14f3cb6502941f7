"""What the person can do about reviewers: ask one more, go on without one, and undo a join or a drop."""

from collections.abc import Collection
from functools import partial

from sdp.engine.flow import Heard, Turn
from sdp.engine.gates import close_gate
from sdp.engine.signals import Ask, Mode, Skip, Unjoin
from sdp.flows.round.dropped_check import mode_changed
from sdp.flows.round.joining import unjoin
from sdp.flows.round.onward import GATE, note_unheard
from sdp.flows.round.repeat import bring_back
from sdp.flows.round.seats import first_reviews, reviewer_of
from sdp.flows.round.stored import ASIDE, TaskData, memo
from sdp.messages import Message
from sdp.model.errors import IllegalMove
from sdp.model.events import Event
from sdp.model.points import REVIEWER, Point
from sdp.model.reviews import Review
from sdp.model.state import State
from sdp.model.tasks import Task

EVENTS = {
    "asked": ("seat", "points"),
    "absent": ("seat", "handoff", "reason"),
    "joined": ("point", "others"),
    "unjoined": ("point", "others"),
}


def signals(*stages: str) -> dict[type[Event], Heard]:
    """The round's signals, for a flow in which these stages take several reviewers."""
    return {Mode: mode_changed, Ask: partial(_ask, stages), Skip: _skip, Unjoin: _unjoin}


def _ask(stages: Collection[str], turn: Turn, signal: Ask) -> None:
    state, seat = turn.state, signal.seat
    if state.stage not in stages:
        raise IllegalMove.of("move.stage_takes_no_reviewers", stage=state.stage, stages=", ".join(stages))
    if any(task.step in ("review", *ASIDE) and task.ask and task.ask.seat == seat for task in state.tasks):
        raise _already(seat, Message("move.being_asked"))
    turn.allow_undo(Message("notice.of_question", seat=seat))
    turn.log("asked", seat=seat, points=[*signal.points])
    if signal.points:
        _ask_for_ruling(turn, seat, [state.point(id) for id in signal.points])
    else:
        _ask_for_review(turn, seat)
    if gate := state.open_gate:
        close_gate(gate)
        turn.log("gate_withdrawn", gate=gate.id)
        memo(state)["waiting"] = {"step": GATE, "round": memo(state).get("round", 0), "data": {}}


def _ask_for_review(turn: Turn, seat: str) -> None:
    """Seats it beside the reviews that are under way or still to come, or else asks it by itself."""
    state, notes = turn.state, memo(turn.state)
    if any((r.seat, r.version) == (seat, state.version) and not r.absent for r in state.reviews):
        raise _already(seat, Message("move.has_reviewed", version=state.version))
    tasks = [TaskData(reviewer=seat, asked=True)]
    if beside := [task for task in state.tasks if task.step in ("review", "opinion")]:
        if own := [task for task in beside if reviewer_of(task) == seat and not task.ask]:
            for task in own:
                task.data.pop("absent", None)
                task.data |= {"reviewer": seat, "asked": True}
        else:
            turn.ask_each(beside[0].step, tasks, group=beside[0].group)
    elif "seen" not in notes:
        if seat in (first.get("reviewer", REVIEWER) for first in first_reviews(state)):
            raise _already(seat, Message("move.has_a_seat"))
        notes["asked"] = [*notes.get("asked", ()), seat]
    else:
        state.reviews = state.reviews or _unrecorded_review(state)
        turn.ask_each("opinion", tasks)


def _unrecorded_review(state: State) -> list[Review]:
    """The first review of a project from before reviews were recorded, as its points show it."""
    raised = [p for p in state.stage_points("blocking", "suggestion") if not p.is_from_check]
    return [Review(point.by, point.version, "seated") for point in raised[:1]]


def _already(seat: str, what: str) -> IllegalMove:
    return IllegalMove.of("move.asked_already", seat=seat, what=what)


def _ask_for_ruling(turn: Turn, seat: str, points: list[Point]) -> None:
    for point in points:
        if not (point.blocks and point.was_disputed):
            raise IllegalMove.of("move.no_deadlock", point=point.id, seat=seat)
        if seat in (*point.raisers, *(entry.by for entry in point.thread)):
            raise IllegalMove.of("move.has_spoken", seat=seat, point=point.id)
    if not turn.state.open_gate:
        raise IllegalMove(Message("move.deadlock_too_early"), Message("advice.see_status"))
    turn.ask("ruling", reviewer=seat, points=[point.id for point in points])


def can_skip(state: State, task: Task) -> bool:
    """Whether the round can go on without the task's reviewer. Somebody must review."""
    if task.step == "review":
        others = (t for t in state.tasks if t.group == task.group and reviewer_of(t) != reviewer_of(task))
        return bool(state.reviews) or any(other.ask for other in others)
    return task.step in ASIDE or (task.step == "check" and "reviewer" in task.data)


def _skip(turn: Turn, signal: Skip) -> None:
    state = turn.state
    task = state.tasks_of(signal.handoff)[0]
    if not can_skip(state, task):
        raise IllegalMove.of("move.cannot_skip", flow=state.flow, handoff=task.handoff)
    turn.allow_undo(Message("notice.of_absence", names=reviewer_of(task)))
    turn.log("absent", seat=reviewer_of(task), handoff=task.handoff, reason=signal.reason)
    for own in state.tasks:
        if own.group == task.group and reviewer_of(own) == reviewer_of(task) and not own.reply:
            own.data["absent"] = signal.reason


def _unjoin(turn: Turn, signal: Unjoin) -> None:
    state, id = turn.state, signal.point
    head = next((p for p in state.stage_points() if p.has_id(id)), None)
    if head is None or not (head.joined or head in state.repeats):
        raise IllegalMove.of("move.not_joined", id=id)
    turn.allow_undo(Message("notice.of_parting", id=id))
    parted = [point.id for point in head.joined if id in (head.id, point.id)]
    note_unheard(state, unjoin(turn, head, parted) if parted else [bring_back(turn, head)])
    if state.verdict == "pass" and state.blocking:
        state.verdict = "revise"
