"""Going from one stage to another, and ending the project."""

from collections.abc import Sequence

from sdp.engine import effects
from sdp.engine.flow import Turn
from sdp.engine.gates import reset_gates
from sdp.model.codec import clone
from sdp.model.points import PERSON, Point
from sdp.model.state import Settled, StageSummary, State


def enter(turn: Turn, name: str) -> None:
    """Ends the present stage and begins another, later or earlier."""
    state, stage = turn.state, turn.flow.stage(name)
    if state.stage:
        _archive(turn)
        last = state.decisions[-1] if state.decisions else None
        judged = last is not None and (last.action, last.by) == ("approve", PERSON)
        state.points = [p for p in state.points if _outlives_stage(p) and not (judged and p.is_unjudged)]
        _clear(state)
    state.stage, state.verdict, state.began_with = name, None, state.version
    earlier = turn.flow.before(name)
    state.settled = [settled for settled in state.settled if settled.stage in earlier]
    reset_gates(turn)
    turn.log("stage_started", stage=name)
    stage.begin(turn)


def begin_again(turn: Turn, reviewed: int) -> None:
    """Begins the last stage anew, with the findings that stand and those that were set aside."""
    state, approved = turn.state, bool(turn.state.outcome)
    if not approved:
        _archive(turn)
    # Until a person has approved, a drop may still be found wrong.
    states = ("unresolved",) if approved else ("unresolved", "dropped")
    kept = (p for p in state.points if _outlives_stage(p) or p.is_set_aside or p.state in states)
    state.points = [point for point in kept if not (approved and point.is_unjudged)]
    _clear(state)
    state.outcome, state.verdict, state.applied = "", None, {}
    state.began_with = state.reviewed = reviewed
    reset_gates(turn)
    turn.log("stage_started", stage=state.stage)


def _clear(state: State) -> None:
    state.handoffs, state.remarks, state.memo, state.sent_back, state.reviews = [], [], {}, [], []


def advance(turn: Turn) -> None:
    later = turn.flow.stage_names[turn.flow.stage_names.index(turn.state.stage) + 1 :]
    if later:
        enter(turn, later[0])
    else:
        finish(turn)


def hand_on(turn: Turn, note: str, facts: Sequence[str] = (), files: Sequence[str] = ()) -> None:
    """Advances, and passes what the gate approved, with the person's notes, to every later stage."""
    state = turn.state
    notes = [*state.sent_back, note] if note else [*state.sent_back]
    state.settled.append(Settled(state.stage, [*facts], [*files], notes))
    advance(turn)


def finish(turn: Turn, *, abandoned: bool = False) -> None:
    turn.state.outcome = "abandoned" if abandoned else "done"
    _archive(turn)
    turn.log("finished", outcome=turn.state.outcome)


def _archive(turn: Turn) -> None:
    state, folder = turn.state, turn.state.archive_folder
    state.undo = []
    turn.effects.append(effects.Archive(folder, clone(state)))
    state.finished.append(StageSummary(state.stage, folder, state.verdict, state.version))


def _outlives_stage(point: Point) -> bool:
    """Whether later stages must still hear of the point."""
    return point.is_open or point.is_unjudged or point.is_ruled_out or point.state in ("noted", "picked")
