"""Ideas: generate, red team, rebut, and the person's pick."""

import re

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.engine.stages import hand_on
from sdp.flows.research.common import unanswered
from sdp.flows.research.kinds import IDEA
from sdp.flows.round.modes import critic, variant
from sdp.messages import Message
from sdp.model.kinds import EXPOSED_KINDS, ONE_OF_EACH
from sdp.model.points import AUTHOR, Point
from sdp.model.reply import Problem, Reply
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

_OUT = ("killed", "dropped")
_ATTACKED = ("open", "survives", "wounded", "too-small")
_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z])|(?<=[。！？])|\n")
_BOLDER = re.compile(r"\bbolder\b|更大胆", re.IGNORECASE)


def _ideas(state: State) -> list[Point]:
    return state.stage_points(IDEA.kind)


def _begin(turn: Turn) -> None:
    for idea in _ideas(turn.state):
        if idea.state == "picked":  # the person has come back to choose again
            idea.state = "kept"
    turn.ask("ideas")


def _generate(state: State, task: Task) -> Ask:
    return Ask("ideas", AUTHOR, "research/ideas", show=picks(state), least={IDEA.name: 1, **ONE_OF_EACH})


def _red_team(state: State, task: Task) -> Ask:
    asked = [idea.id for idea in _ideas(state) if idea.state == "open"] + unanswered(state)
    return Ask(
        "red-team", critic(state.mode), "research/red-team", must_answer=asked, variant=variant(state.mode)
    )


def _vet_red_team(state: State, task: Task, reply: Reply) -> list[Problem]:
    return [
        Problem("missing_part", Message("problem.no_bolder", point=a.point), a.point, a.line, detail="bolder")
        for a in reply.answers
        if a.status == "survives" and not _BOLDER.search(a.text)
    ]


def _defend(state: State, task: Task) -> Ask | None:
    """Asks the author to answer the red team. A killed idea is left out, and stays ruled out."""
    asked = [idea.id for idea in _ideas(state) if idea.state in _ATTACKED]
    context = [p.id for p in state.stage_points(*EXPOSED_KINDS)]
    return Ask("defend", AUTHOR, "research/defend", must_answer=asked, show=context) if asked else None


def picks(state: State) -> list[str]:
    return [idea.id for idea in _ideas(state) if idea.state not in _OUT]


def _picked(turn: Turn, decision: Decision) -> None:
    for id in decision.picks:
        turn.state.point(id).state = "picked"
    hand_on(turn, decision.note, decision.picks)


def _alarms(state: State) -> list[Message]:
    if not _ideas(state) or picks(state):
        return []
    return [Message("alarm.no_survivor")]


def present_claim(revision: str) -> str:
    """The first sentence of the answer that revised an idea."""
    return _SENTENCE_END.split(revision.removeprefix("revised.").strip(), maxsplit=1)[0]


def _tables(state: State) -> list[Table]:
    rows = []
    for idea in _ideas(state):
        attack = next((entry.status for entry in idea.thread if entry.status in (*_ATTACKED, "killed")), "")
        revised = [entry.text for entry in idea.thread if entry.status == "revised"]
        rows.append(
            [idea.id, attack or "–", idea.state, present_claim(revised[-1]) if revised else idea.title]
        )
    return [Table("ideas", ["idea", "red team", "now", "title"], rows)] if rows else []


def _plan(state: State, mode: str) -> list[Planned]:
    return [Planned(AUTHOR, 1500), Planned(critic(mode), 1500), Planned(AUTHOR, 800)]


STAGE = Stage("ideas", _begin, _plan, _alarms, _tables)
GATE = GateRule("ideas", "ideas", lambda turn, decision: turn.ask("ideas"), _picked, picks=picks)
STEPS = {
    "ideas": Step(_generate, lambda turn, tasks: turn.ask("red_team")),
    "red_team": Step(_red_team, lambda turn, tasks: turn.ask("defend"), _vet_red_team),
    "defend": Step(_defend, lambda turn, tasks: open_gate(turn)),
}
