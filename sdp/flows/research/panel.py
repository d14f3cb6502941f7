"""The panel: the author's rejection letter, six blind reviews, cross review, cross response and a decision.

Side A sits on the author's seat and side B on the reviewer's. A member's name starts with its side.
"""

from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.flows import round
from sdp.flows.research import scores
from sdp.flows.research.common import unanswered
from sdp.flows.research.kinds import DECISION, FLAW
from sdp.flows.research.stored import memo
from sdp.flows.round.modes import critic, second_opinion, variant
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.kinds import BLOCK, FINDING_KINDS, ONE_OF_EACH, SUGGEST
from sdp.model.points import AUTHOR, Point
from sdp.model.reply import Problem, Reply
from sdp.model.settings import Setting
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

SETTINGS = (
    Setting("flaws", 3, "fatal flaws in the author's own rejection letter", bounds=(1, 20)),
    Setting("revisions", 2, "times that the verdict can send the paper back", bounds=(0, 20)),
)
_READERS = ("strict", "novelty", "outside")
_SIDE_B = [f"B-{reader}" for reader in _READERS]
_MEMBERS = [*(f"A-{reader}" for reader in _READERS), *_SIDE_B]
_REVIEW = "research/panel-review"


def _begin(turn: Turn) -> None:
    if not turn.state.version:
        raise InputError.of("start.panel_needs_paper")
    turn.ask("letter")


def _letter(state: State, task: Task) -> Ask | None:
    if state.options.get("as_given"):
        return None
    least = {FLAW.name: state.settings["flaws"], **ONE_OF_EACH}
    return Ask(
        "letter", AUTHOR, "research/letter", must_answer=unanswered(state), least=least, data={"edit": True}
    )


def _seat(side: str, mode: str) -> str:
    return AUTHOR if side == "A" else critic(mode)


def _review(state: State, task: Task) -> Ask | None:
    """Asks for one review. In Lite side B comes last, so that its one handoff holds the cross review too."""
    side, _, reader = task.member.partition("-")
    lite = state.mode == "lite"
    if side == "B" and lite and not task.data.get("late"):
        return None
    if reader:
        ask = Ask("panel-review", _seat(side, state.mode))
        if reader == "strict":
            ask.must_answer = unanswered(state)
        if state.mode == "same-model" and task.member == "B-strict":
            ask.min_blocking = state.settings["min_blocking"]
    elif lite and (cross := _cross(state, task)):
        ask = cross
    else:
        return None
    ask.template, ask.chat, ask.data = _REVIEW, side, {"blind": True}
    ask.variant = variant(state.mode) if side == "B" else ""
    return ask


def _after_reviews(turn: Turn, tasks: list[Task]) -> None:
    state = turn.state
    scores.record(state, tasks)
    missing = [member for member in _SIDE_B if member not in memo(state)["scores"]]
    if missing:
        turn.ask("reviews", members=[*missing, "B"], late=True)
    else:
        memo(state)["seen"] = memo(state)["scored"]
        turn.ask("cross", members=["B"])


def _findings(state: State) -> list[Point]:
    return state.stage_points(*FINDING_KINDS)


def _cross(state: State, task: Task) -> Ask | None:
    """Side B answers side A's findings. Then side A answers B's, and sees what B said of its own."""
    side = task.member
    own = [point.id for point in _findings(state) if point.member.startswith(side)]
    asked = [point.id for point in _findings(state) if point.id not in own and point.state == "open"]
    contested = any(state.point(id).state == "disagree" for id in own)
    if not asked and not contested:
        return None
    ask = Ask("cross-review", _seat(side, state.mode), "research/cross-review", must_answer=asked, show=own)
    ask.data = {"fields": ["RESPONSE"] if contested else []}
    return ask


def _after_cross(turn: Turn, tasks: list[Task]) -> None:
    turn.keep_fields(tasks[0], "RESPONSE")
    if tasks[0].member == "B":
        turn.ask("cross", members=["A"])
    else:
        turn.ask("decision")


def _decision(state: State, task: Task) -> Ask:
    asked = [point.id for point in _findings(state)]
    data = {"scores": scores.totals(state)}
    return Ask("decision", second_opinion(state.mode), "research/decision", must_answer=asked, data=data)


def _vet_decision(state: State, task: Task, reply: Reply) -> list[Problem]:
    must = [answer.point for answer in reply.answers if answer.status == "must-fix"]
    if not must or reply.fields.get(DECISION.name) != "accept":
        return []
    message = Message("problem.accept_with_fixes", must=", ".join(must))
    return [Problem("verdict_conflict", message, part=DECISION.name, detail="decision")]


def _after_decision(turn: Turn, tasks: list[Task]) -> None:
    """Makes `must-fix` blocking and `nice-to-have` a suggestion, under the same ids. Opens the gate."""
    state, task = turn.state, tasks[0]
    for point in _findings(state):
        if point.state == "must-fix" and point.kind != BLOCK.kind:
            point.kind = BLOCK.kind
            point.flag("upgraded")
        elif point.state == "nice-to-have" and point.kind != SUGGEST.kind:
            point.kind = SUGGEST.kind
            point.flag("downgraded")
    state.verdict = memo(state)["decision"] = task.reply.fields[DECISION.name] if task.reply else None
    turn.keep_fields(task, "SUMMARY")
    open_gate(turn)


def _no_more_revisions(state: State) -> str:
    done = memo(state).get("revisions", 0)
    return Message("gate.no_more_revisions", done=done) if done >= state.settings["revisions"] else ""


def _revise(turn: Turn, decision: Decision) -> None:
    state = turn.state
    memo(state)["revisions"] = memo(state).get("revisions", 0) + 1
    for point in _findings(state):
        point.move("revision_asked")
    round.another_round(turn, decision)


def _plan(state: State, mode: str) -> list[Planned]:
    letter = [] if state.options.get("as_given") else [Planned(AUTHOR, 2000)]
    side_b = (
        [Planned(critic(mode), 5000)] if mode == "lite" else [Planned(critic(mode), n) for n in (4000, 1000)]
    )
    return [
        *letter,
        Planned(AUTHOR, 4000),
        *side_b,
        Planned(AUTHOR, 1000),
        Planned(second_opinion(mode), 1500),
    ]


STAGE = Stage("panel", _begin, _plan, lambda state: scores.alarms(state) + round.alarms(state), scores.tables)
GATE = GateRule("verdict", "panel", _revise, exhausted=_no_more_revisions)
STEPS = {
    "letter": Step(_letter, lambda turn, tasks: turn.ask("reviews", members=_MEMBERS)),
    "reviews": Step(_review, _after_reviews),
    "cross": Step(_cross, _after_cross),
    "decision": Step(_decision, _after_decision, _vet_decision),
}
