"""The review flow: generate, then the review round, then the hard gate `final`."""

from sdp.engine.exhibits import Lead
from sdp.engine.flow import Flow, GateRule, Planned, Stage, Step, Turn
from sdp.flows import round
from sdp.flows.round import dropped_check as dropped_check
from sdp.flows.round import kinds as round_kinds
from sdp.flows.round import marks
from sdp.messages import Message
from sdp.model import flow_data
from sdp.model.events import Reopened, Tested
from sdp.model.kinds import EXPOSED, EXPOSED_KINDS, UNRATED
from sdp.model.points import AUTHOR, CODE, PERSON, Remark
from sdp.model.settings import REQUESTS
from sdp.model.state import State
from sdp.model.tasks import Ask, Task


class Options(flow_data.Options, total=False):
    once: bool  # one review, with no author
    imported: bool  # the review exists already


def _generate(state: State, task: Task) -> Ask | None:
    """Asks for whichever of the three kinds is missing, and for the work itself if there is only a brief."""
    given = [point for point in state.stage_points(*EXPOSED_KINDS) if point.state in ("open", "noted")]
    least = {prefix.name: 1 for prefix in EXPOSED if all(point.kind != prefix.kind for point in given)}
    if state.options.get("once") or (state.work and not least):
        return None
    needs_files = [] if state.work else [f"{state.name}.md"]
    show = [point.id for point in given if point.state == "open"]
    ask = Ask(
        "generate", AUTHOR, "generate", state.author_is, show=show, least=least, needs_files=needs_files
    )
    ask.data = {"any_name": True}
    return ask


def _after_generate(turn: Turn, tasks: list[Task]) -> None:
    round.ask_review(turn)


def _rate(state: State, task: Task) -> Ask | None:
    """Asks the person which imported findings block, since no program may guess that."""
    asked = [point.id for point in state.stage_points(UNRATED.kind) if point.state == "open"]
    return Ask("rate", PERSON, by="person", must_answer=asked) if asked else None


def _after_rating(turn: Turn, tasks: list[Task]) -> None:
    for point in turn.state.stage_points(UNRATED.kind):
        turn.change_kind(point, point.state)
    round.after_import(turn)


def _begin(turn: Turn) -> None:
    imported = turn.state.options.get("imported") and not turn.state.finished
    turn.ask("rate" if imported else "generate")


def _again(turn: Turn, event: Reopened) -> None:
    """Goes straight to the review: the author's points are worth no further paste."""
    if names := ", ".join(event.replaced):
        turn.state.remarks.append(Remark(CODE, "", Message("notice.own_text", names=names)))
    round.ask_review(turn)


def _plan(state: State, mode: str) -> list[Planned]:
    if any(task.step == "generate" and task.handoff for task in state.tasks):
        return [Planned(AUTHOR, 500 if state.work else 3000, extent="openings"), *round.plan(state, mode)]
    return round.plan(state, mode)


def _lead(state: State) -> Lead:
    scores = marks.charted(state.rubric, state.memo.get("forms", {})) if state.rubric else []
    return Lead(Message("lead.review", version=state.version), scores=scores)


FLOW = Flow(
    "review",
    stages=(Stage("review", _begin, _plan, round.alarms, marks.tables),),
    steps={
        "generate": Step(_generate, _after_generate, extent="openings"),
        "rate": Step(_rate, _after_rating),
        **round.STEPS,
    },
    gates=(GateRule("final", "review", rejected=round.another_round, can_check=round.can_check),),
    kinds=(*round_kinds.KINDS, round_kinds.RATE, round_kinds.RE_REVIEW),
    own_settings=(*round.SETTINGS, *REQUESTS),
    records=flow_data.Records(Options, round.Memo, round.TaskData, round.AskData),
    lead=_lead,
    rubric_for=round_kinds.REVIEW.name,
    events=round.EVENTS,
    signals={**round.signals("review"), Tested: round.tests_ran, Reopened: _again},
)
