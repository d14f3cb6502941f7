"""What the flow's documents say: the phases' summaries, milestones, decisions and lessons."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from sdp.engine.flow import Stage, Turn
from sdp.flows.delivery import board, framework, promise, scanning
from sdp.flows.delivery.kickoff import standing
from sdp.flows.delivery.kinds import DECISION, LESSON, MILESTONE, PHASE, TOPIC
from sdp.flows.delivery.priorities import priority
from sdp.flows.delivery.stored import memo
from sdp.model.events import WorkAdded
from sdp.model.kinds import FINDING_KINDS, WHY
from sdp.model.points import PERSON, Point
from sdp.model.state import Decision, State, latest_points

README, LOG, MEMORY = "PHASE_README.md", "DECISION_LOG.md", "MEMORY.md"
DOCUMENTS = (README, LOG, MEMORY, promise.SYNTHESIS, framework.HANDOFF)
WITHHELD = "holds_term"
# By phase: the file of the work, and the path and template of its copy for reading.
_COPIES = {
    "research": (promise.SYNTHESIS, promise.SYNTHESIS, "synthesis"),
    "framework": (promise.OUTLINE, framework.HANDOFF, "framework"),
}


class Phase(NamedTuple):
    name: str
    archive: str
    ended: Decision
    replies: int
    files: list[str]
    facts: list[list[str]]  # the direction or the promise that it put to the person
    points: list[Point]  # the topics and decisions that it set down
    findings: list[tuple[Point, str]]  # each with its priority


def with_summary(stage: Stage) -> Stage:
    """The same stage, which as it begins also writes the summary of the one before."""

    def begin(turn: Turn) -> None:
        _reach(turn.state, turn.flow.before(stage.name))
        if turn.state.finished:
            turn.write(README, "phases")
        else:
            turn.write("outbox/.keep", "outbox")
        stage.begin(turn)

    return replace(stage, begin=begin)


def close(turn: Turn) -> None:
    _reach(turn.state, turn.flow.stage_names)
    for path, template in ((README, "phases"), (LOG, "decisions"), (MEMORY, "memory")):
        turn.write(path, template)


def after_adding(turn: Turn, event: WorkAdded) -> None:
    scanning.work_changed(turn)
    _renew_copies(turn, turn.state)


def after_undo(turn: Turn, given_up: State) -> None:
    if "said" in memo(given_up):  # what agents said of their tasks is no move of the person's
        memo(turn.state)["said"] = memo(given_up)["said"]
    _renew_copies(turn, given_up)


def _renew_copies(turn: Turn, newest: State) -> None:
    """Writes again the copies of the work whose phase's gate has opened."""
    opened = {gate.id for gate in newest.gates if gate.opened}
    changed = newest.work.changed if newest.work else []
    for phase, (name, path, template) in _COPIES.items():
        if phase in opened and (phase == newest.stage or name in changed):
            turn.write(path, template)


def _reach(state: State, passed: Sequence[str]) -> None:
    for point in standing(state, MILESTONE.kind):
        point.parts["Status"] = "reached" if point.parts[PHASE.name] in passed else "open"


def view(stages: Sequence[State], files: Mapping[str, str]) -> dict[str, Any]:
    state = stages[-1]
    choices = [(point, _reason(point)) for point in standing(state, DECISION.kind)]
    stops = {shown: (number, why) for s in stages for shown, number, why in memo(s).get("stops", ())}
    promised = [memo(stage)["promise"] for stage in stages if "promise" in memo(stage)]
    framed = [h for stage in stages for h in stage.handoffs if (h.kind, h.state) == ("framework", "answered")]
    points = latest_points(stages)
    return {
        "board": board.rows(stages),
        "phases": [_phase(*pair) for pair in zip(stages, (s.archive for s in state.finished), strict=False)],
        "open_milestones": [p for p in standing(state, MILESTONE.kind) if p.parts.get("Status") == "open"],
        "choices": choices,
        "unrecorded": [point for point, reason in choices if not reason],
        "gate_decisions": [(decision, stops.get(decision.shown)) for decision in state.decisions],
        "turned_down": [p for p in points.values() if p.state == "rejected" or p.kind == "ruled-out"],
        "points": points,
        "lessons": [point for point in standing(state, LESSON.kind) if WITHHELD not in point.flags],
        "withheld": [point.id for point in standing(state, LESSON.kind) if WITHHELD in point.flags],
        "direction": promise.facts(state, "DIRECTION"),
        "promise": promised[-1] if promised else [],
        "framer": framed[-1].seat if framed else "",
        "framed_by": [handoff.id for handoff in framed[-1:]],
        "outline": files.get(promise.OUTLINE, ""),
        "synthesis": files.get(promise.SYNTHESIS, ""),
    }


def _reason(point: Point) -> str:
    """The reason for a decision: the seat's own, or one that the person gave with `sdp answer`."""
    return point.parts.get(WHY.name) or next((e.text for e in reversed(point.thread) if e.by == PERSON), "")


def _put_to_the_person(memo: Mapping[str, Any]) -> list[list[str]]:
    return [["DIRECTION", memo["direction"]]] if "direction" in memo else list(memo.get("promise", ()))


def _phase(stage: State, archive: str) -> Phase:
    made = (version for version in stage.lineage if version.number > stage.began_with)
    return Phase(
        stage.stage,
        archive,
        stage.decisions[-1],
        sum(handoff.state == "answered" for handoff in stage.handoffs),
        sorted({name for version in made for name in version.changed}),
        _put_to_the_person(memo(stage)),
        [p for p in stage.stage_points(TOPIC.kind, DECISION.kind) if p.state == "noted"],
        [(point, priority(point)) for point in stage.stage_points(*FINDING_KINDS)],
    )
