"""Handoffs as tasks that any agent can take: their states, and the keys that their frontmatter adds."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sdp.engine.flow import Step, Turn
from sdp.engine.tasks import withdraw
from sdp.flows.delivery import research, screening, seats
from sdp.flows.delivery.kickoff import needs
from sdp.flows.delivery.priorities import gravest
from sdp.flows.delivery.stored import Said, memo
from sdp.model.kinds import FINDING_KINDS
from sdp.model.state import State
from sdp.model.tasks import Ask, Handoff, Task


class Row(NamedTuple):
    id: str
    seat: str
    status: str
    depends_on: Sequence[str]
    file: str = ""  # where there is something to take now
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


def hear(turn: Turn, data: dict[str, Any]) -> None:
    """What an agent says of its task. One that failed is put out again, for another to take."""
    state = turn.state
    handoff = next(handoff for handoff in state.open_handoffs if handoff.id == data["handoff"])
    said: Said = {"status": data["status"], "note": data["note"], "constraints": len(state.constraints)}
    memo(state).setdefault("said", {})[handoff.id] = said
    turn.log("task_status", handoff=handoff.id, status=data["status"], note=data["note"])
    if data["status"] == "failed":
        for task in state.tasks_of(handoff.id):
            task.data["failed"] = data["note"] or "-"
        withdraw(turn, handoff)


def as_task(step: Step) -> Step:
    def brief(state: State, task: Task) -> Ask | None:
        ask = step.brief(state, task)
        if ask and ask.by == "model":
            if standing := _standing_findings(state):
                ask.show, ask.data["standing"] = [*ask.show, *standing], standing
            handoff = state.handoff(task.handoff) if task.ask and task.ask.terms == ask.terms else None
            ask.data["frontmatter"] = {
                "status": status(state, handoff) if handoff else "submitted",
                "priority": gravest(map(state.point, ask.must_answer)),
                "forbidden_terms_checked": screening.is_clean(state),
            }
        return ask

    return step._replace(brief=brief)


def _standing_findings(state: State) -> list[str]:
    """What an audit left open, for the phases before the executor answers it. The scan's are not for them."""
    if state.stage in screening.SCANNED_PHASES:
        return []
    return [p.id for p in state.points if p.kind in FINDING_KINDS and p.is_open and p.by != seats.SCANNER]


def notices(state: State) -> list[str]:
    """For the person, who would otherwise paste what an agent has taken, or never hear its question."""
    found = []
    for handoff in state.open_handoffs:
        note, now = _said(state, handoff).get("note"), status(state, handoff)
        failed = [task.data["failed"] for task in state.tasks_of(handoff.id) if "failed" in task.data]
        if now == "working":
            found.append(f"An agent is working on {handoff.id}, so you need not paste it.")
        elif now == "input-required":
            how = 'Answer with `sdp note "..."`, or bring a file with `sdp add PATH`.'
            found.append(f"{handoff.id} needs your input: “{note}” {how}")
        elif failed:
            found.append(f"{handoff.id} is put out again, since an agent failed at it: “{failed[0]}”")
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
    file = f"dialogue/{handoff.stem}.handoff.md" if handoff.state == "open" and not handoff.held else ""
    now, said = status(state, handoff), _said(state, handoff)
    note = said["note"] if said.get("status") == now else ""
    return Row(handoff.id, handoff.seat, now, handoff.depends_on, file, note)
