"""Phase `init`: direction, topics and milestones from the orchestrator; seats and terms from the person."""

import re
from graphlib import CycleError, TopologicalSorter
from unicodedata import normalize

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.flows.delivery import promise, scanning, seats
from sdp.flows.delivery.kinds import DECISION, DIRECTION, MILESTONE, NEEDS, PHASE, TOPIC
from sdp.flows.delivery.stored import memo
from sdp.messages import Message
from sdp.model.points import Point
from sdp.model.reply import Problem, Raised, Reply
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

_NOTHING = re.compile(r"(?i)\W*(?:$|(?:none|no|nothing|n/?a)\b|无|没有)")


def standing(state: State, kind: str) -> list[Point]:
    return [point for point in state.points if point.kind == kind and point.state == "noted"]


def needs(topic: Point | Raised) -> list[str]:
    return re.findall(r"TOPIC-\d+", topic.parts.get(NEEDS.name, ""))


def _the_plan(state: State) -> list[Point]:
    return [p for p in state.stage_points(TOPIC.kind, MILESTONE.kind, DECISION.kind) if p.state == "noted"]


def _ask(state: State, task: Task) -> Ask:
    return Ask(
        "kickoff",
        seats.ORCHESTRATOR,
        "delivery/kickoff",
        show=[point.id for point in _the_plan(state)],
        least={TOPIC.name: 1, MILESTONE.name: 1},
        data={"files": promise.inputs(state)},
    )


def _vet(state: State, task: Task, reply: Reply) -> list[Problem]:
    """Refuses a plan with a topic that could never start."""
    topics = {raised.id: raised for raised in reply.raised if raised.kind == TOPIC.kind}
    wrong = [topic for topic in topics.values() if not _read_needs(topic) or set(needs(topic)) - set(topics)]
    try:
        TopologicalSorter({id: needs(topic) for id, topic in topics.items()}).prepare()
    except CycleError as error:
        wrong.append(topics[error.args[1][0]])
    return [
        Problem(
            "missing_part",
            Message("problem.topic_needs", topic=t.id),
            t.id,
            t.reply_line,
            part=NEEDS.name,
            detail="point_field",
        )
        for t in wrong
    ]


def _read_needs(topic: Raised) -> bool:
    text = normalize("NFKC", topic.parts.get(NEEDS.name, ""))
    if _NOTHING.match(text):
        topic.parts.pop(NEEDS.name, None)
        return True
    numbers = re.findall(r"\d{1,6}", re.split(r"[(\n]", text)[0])
    if numbers:
        topic.parts[NEEDS.name] = ", ".join(f"{TOPIC.name}-{int(number)}" for number in numbers)
    return bool(numbers)


def _after_plan(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    for point in _the_plan(state):
        if point.handoff != task.handoff:
            point.state = "dropped"
        elif point.kind == MILESTONE.kind:
            phase = PHASE.word_in(normalize("NFKC", point.parts[PHASE.name])) or "delivery"
            point.parts = {PHASE.name: phase, "Status": "open"}
    memo(state)["direction"] = task.reply.fields[DIRECTION.name] if task.reply else ""
    turn.keep_fields(task, DIRECTION.name)
    open_gate(turn)


def _approved(turn: Turn, decision: Decision) -> None:
    promise.settle(turn, decision, [(DIRECTION.name, memo(turn.state)["direction"])])


def _tables(state: State) -> list[Table]:
    classes = [term["class"] for term in scanning.terms(state)]
    counts = [[level, str(classes.count(level))] for level in ("P0", "P1")]
    return [seats.table(state), Table("forbidden_terms", ["class", "count"], counts)]


STAGE = Stage(
    "init",
    lambda turn: turn.ask("kickoff"),
    lambda state, mode: [Planned(seats.ORCHESTRATOR, 600)],
    scanning.no_terms,
    _tables,
)
GATE = GateRule("init", "init", lambda turn, decision: turn.ask("kickoff"), _approved)
STEPS = {"kickoff": Step(_ask, _after_plan, _vet)}
