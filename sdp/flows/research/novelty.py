"""Novelty: one assessment. A thin search makes the risk `unknown`, whatever the reply says."""

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.engine.stages import hand_on
from sdp.flows.research.kinds import OVERALL_RISK, PAPERS_SCANNED
from sdp.flows.research.stored import memo
from sdp.flows.round.modes import second_opinion
from sdp.messages import Message
from sdp.model.settings import Setting
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

SETTINGS = (
    Setting("field", "ai", "`other` where the research is outside AI", ("ai", "other")),
    Setting("min_papers", 50, "papers to scan before novelty can be judged, in AI"),
    Setting("min_papers_other", 30, "the same, outside AI"),
    Setting("min_prior", 3, "nearest works that must be named"),
)
_NEEDS_A_PERSON = ("high", "unknown")


def _least(state: State) -> dict[str, int]:
    papers = state.settings["min_papers" if state.settings["field"] == "ai" else "min_papers_other"]
    return {"least_papers": papers, "least_named": state.settings["min_prior"]}


def _assess(state: State, task: Task) -> Ask:
    return Ask("novelty", second_opinion(state.mode), "research/novelty", data=_least(state))


def _after_assessment(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    fields, named = (task.reply.fields, len(task.reply.raised)) if task.reply else ({}, 0)
    papers, least = int(fields[PAPERS_SCANNED.name]), _least(state)
    thin = papers < least["least_papers"] or named < least["least_named"]
    claimed = fields[OVERALL_RISK.name]
    risk = "unknown" if thin else claimed
    memo(state)["novelty"] = {
        "risk": risk,
        "claimed": claimed,
        "papers": papers,
        "named": named,
        "thin": thin,
        "least_papers": least["least_papers"],
        "least_named": least["least_named"],
    }
    turn.keep_fields(task, "ASSESSMENT")
    open_gate(turn, hard=risk in _NEEDS_A_PERSON)


def _go_on(turn: Turn, decision: Decision) -> None:
    hand_on(turn, decision.note, [f"{OVERALL_RISK.name}: {memo(turn.state)['novelty']['risk']}"])


def _alarms(state: State) -> list[Message]:
    found = memo(state).get("novelty")
    if not found:
        return []
    alarms = [Message("alarm.novelty_claims", **found)]
    if found["thin"]:
        alarms.append(Message("alarm.thin_search", **found))
    return alarms


def _tables(state: State) -> list[Table]:
    found = memo(state).get("novelty")
    head = ["risk", "the reply said", "papers it claims", "works named"]
    keys = ("risk", "claimed", "papers", "named")
    return [Table("novelty_claims", head, [[str(found.get(key)) for key in keys]])] if found else []


STAGE = Stage(
    "novelty",
    lambda turn: turn.ask("novelty"),
    lambda state, mode: [Planned(second_opinion(mode), 1200)],
    _alarms,
    _tables,
)
GATE = GateRule("novelty", "novelty", lambda turn, decision: turn.ask("novelty"), _go_on, hard=False)
STEPS = {"novelty": Step(_assess, _after_assessment)}
