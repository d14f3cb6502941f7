"""Handoffs as tasks that any agent can take: their states, and the keys that their frontmatter adds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from sdp.engine.flow import Step, Turn
from sdp.engine.tasks import withdraw
from sdp.flows.delivery import research, scanning, seats
from sdp.flows.delivery.kickoff import needs
from sdp.flows.delivery.priorities import gravest
from sdp.flows.delivery.stored import Said, memo
from sdp.flows.round.standing import with_standing_findings
from sdp.messages import Message
from sdp.model.events import Event
from sdp.model.points import Point
from sdp.model.state import State
from sdp.model.tasks import Ask, Handoff, Task


class Row(NamedTuple):
    id: str
    seat: str
    status: str
    depends_on: Sequence[str]
    to_take: Handoff | None = None  # where there is something to take now
    note: str = ""


def status(state: State, handoff: Handoff) -> str:
    said = _said(state, handoff)
    if handoff.state == "answered":
        return "completed"
    if handoff.state == "replaced":
        return "failed" if said.get("status") == "failed" else "canceled"
    if said.get("status") == "input-required" and said["constraints"] < len(state.constraints):
        return "submitted"  # the person has answered with a note
    return str(said.get("status", "submitted"))


def _said(state: State, handoff: Handoff) -> dict[str, Any]:
    return dict(memo(state).get("said", {}).get(handoff.id, {}))


class Told(Event, frozen=True):
    """An agent says how its task stands."""

    handoff: str
    status: str
    note: str


def record_status(turn: Turn, signal: Told) -> None:
    """Records what an agent says of its task. One that failed is put out again, for another to take."""
    state = turn.state
    handoff = next(handoff for handoff in state.open_handoffs if handoff.id == signal.handoff)
    said: Said = {"status": signal.status, "note": signal.note, "constraints": len(state.constraints)}
    memo(state).setdefault("said", {})[handoff.id] = said
    turn.log("task_status", handoff=handoff.id, status=signal.status, note=signal.note)
    if signal.status == "failed":
        for task in state.tasks_of(handoff.id):
            task.data["failed"] = signal.note or "-"
        withdraw(turn, handoff)


def as_task(step: Step) -> Step:
    """The same step, with a task's keys in its frontmatter and the findings that an audit left open."""
    step = with_standing_findings(step, _is_left_by_audit)

    def brief(state: State, task: Task) -> Ask | None:
        ask = step.brief(state, task)
        if ask and ask.by == "model":
            handoff = state.handoff(task.handoff) if task.ask and task.ask.terms == ask.terms else None
            ask.data["frontmatter"] = {
                "status": status(state, handoff) if handoff else "submitted",
                "priority": gravest(map(state.point, ask.must_answer)),
                "forbidden_terms_checked": scanning.is_clean(state),
            }
        return ask

    return replace(step, brief=brief)


def _is_left_by_audit(state: State, task: Task, finding: Point) -> bool:
    """Whether a phase before the execution should see the finding. The scan's are not for those."""
    return state.stage not in scanning.SCANNED_PHASES and finding.by != seats.SCANNER


def notices(state: State) -> list[str]:
    """Tells the person which tasks an agent has taken, failed at, or has a question about."""
    found: list[str] = []
    for handoff in state.open_handoffs:
        note, now = _said(state, handoff).get("note"), status(state, handoff)
        failed = [task.data["failed"] for task in state.tasks_of(handoff.id) if "failed" in task.data]
        if now == "working":
            found.append(Message("alarm.agent_working", handoff=handoff.id))
        elif now == "input-required":
            how = Message("alarm.give_input")
            found.append(Message("alarm.agent_asks", handoff=handoff.id, note=note, how=how))
        elif failed:
            found.append(Message("alarm.agent_failed", handoff=handoff.id, failed=failed[0]))
    return found


def rows(stages: Sequence[State]) -> list[Row]:
    found = [_row(stage, handoff) for stage in stages for handoff in stage.handoffs]
    state = stages[-1]
    if any(task.step == "topic" for task in state.tasks):
        later = research.waiting(state)
        found += [Row(topic.id, seats.RESEARCHER, "submitted", needs(topic)) for topic in later]
        before = [handoff.id for handoff in state.handoffs if handoff.state != "replaced"]
        found.append(Row("synthesis", seats.ORCHESTRATOR, "submitted", [*before, *(t.id for t in later)]))
    return found


def _row(state: State, handoff: Handoff) -> Row:
    to_take = handoff if handoff.state == "open" and not handoff.held else None
    now, said = status(state, handoff), _said(state, handoff)
    note = said["note"] if said.get("status") == now else ""
    return Row(handoff.id, handoff.seat, now, handoff.depends_on, to_take, note)
