"""Phase `delivery`: lessons, the structure check and the last scan; after the person's yes, the snapshot."""

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.engine.stages import finish
from sdp.flows.delivery import promise, scanning, seats, summaries
from sdp.flows.delivery.kinds import LESSON
from sdp.messages import Message
from sdp.model.settings import Setting
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

SNAPSHOT = "snapshot"
SETTINGS = (Setting("ask_lessons", True, "the orchestrator writes lessons for MEMORY.md"),)


def _begin(turn: Turn) -> None:
    scanning.adopt_inputs(turn)
    turn.ask("lessons")


def _wants_lessons(state: State) -> bool:
    """Whether to ask for lessons: once, and only if there was an earlier phase to learn from."""
    has_some = any(point.kind == LESSON.kind for point in state.points)
    return bool(state.settings["ask_lessons"] and state.finished and not has_some)


def _lessons(state: State, task: Task) -> Ask | None:
    if not _wants_lessons(state):
        return None
    return Ask("lessons", seats.ORCHESTRATOR, "delivery/lessons", least={LESSON.name: 1}, data={"files": []})


def _approved(turn: Turn, decision: Decision) -> None:
    turn.ask("snapshot", version=decision.version)


def _snapshot(state: State, task: Task) -> Ask:
    return Ask("snapshot", seats.SCANNER, by="code", data={"version": task.data["version"]})


def _after_snapshot(turn: Turn, tasks: list[Task]) -> None:
    state, reply = turn.state, tasks[0].reply
    for id in reply.fields["withheld"].split() if reply else ():
        state.point(id).flag(summaries.WITHHELD)
    turn.log("snapshot_taken", version=tasks[0].data["version"], folder=SNAPSHOT)
    summaries.close(turn)
    finish(turn)


def _alarms(state: State) -> list[Message]:
    found = scanning.alarms(state)
    if state.version != state.began_with:
        found.append(Message("alarm.after_audit", seen=state.began_with, version=state.version))
    return found


def _tables(state: State) -> list[Table]:
    rows = [[name, f"v{state.version}"] for name in promise.promised(state)]
    return [Table("deliverable", ["file", "version"], rows)]


def _plan(state: State, mode: str) -> list[Planned]:
    return [Planned(seats.ORCHESTRATOR, 300)] if _wants_lessons(state) else []


STAGE = Stage("delivery", _begin, _plan, _alarms, _tables)
GATE = GateRule("delivery", "delivery", scanning.another_round, _approved)
STEPS = {
    "lessons": Step(_lessons, lambda turn, tasks: turn.ask("scan", then="delivery-gate")),
    "delivery-gate": Step(scanning.no_ask, lambda turn, tasks: open_gate(turn)),
    "snapshot": Step(_snapshot, _after_snapshot),
}
