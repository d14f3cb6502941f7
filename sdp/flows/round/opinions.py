"""Two steps beside the round: one more review, and a fresh seat's ruling on a deadlock."""

from sdp.engine.flow import Step, Turn
from sdp.engine.tasks import refresh
from sdp.flows.round.asks import seated_review
from sdp.flows.round.joining import join
from sdp.flows.round.onward import note_unheard, resume
from sdp.flows.round.repeat import drop_repeats
from sdp.flows.round.seats import note_reviews, reviewer_of
from sdp.flows.round.stored import memo
from sdp.model.kinds import EXPOSED_KINDS, strictest
from sdp.model.state import State
from sdp.model.tasks import Ask, Task


def _opinion(state: State, task: Task) -> Ask | None:
    """Asks what the first reviewers were asked, and shows none of their answers."""
    if ask := seated_review(state, task):
        ask.must_answer = [point.id for point in state.stage_points(*EXPOSED_KINDS) if point.state != "noted"]
    return ask


def _after_opinion(turn: Turn, tasks: list[Task]) -> None:
    state = turn.state
    note_reviews(state, tasks)
    verdicts = [task.reply.verdict for task in tasks if task.reply]
    state.verdict = strictest([turn.before.verdict, *verdicts])
    drop_repeats(state, state.findings_of(tasks))
    # A check that is under way must not outvote it by coming later.
    if state.verdict != "pass" and (verdict := strictest([memo(state).get("late_verdict"), *verdicts])):
        memo(state)["late_verdict"] = verdict
    _hand_over(turn, tasks)


def _ruling(state: State, task: Task) -> Ask | None:
    if "absent" in task.data:
        return None
    return Ask("check", reviewer_of(task), "ruling", must_answer=task.data["points"], data={"blind": True})


def _after_ruling(turn: Turn, tasks: list[Task]) -> None:
    """Flags each finding with the side that was taken. It still blocks: only the person waives."""
    state = turn.state
    for id in (id for task in tasks if task.reply for id in task.data["points"]):
        point = state.point(id)
        point.flag("ruled_for_author" if point.move("not_given_up") else "ruled_for_reviewer")
    state.verdict = turn.before.verdict
    _hand_over(turn, tasks)


def _hand_over(turn: Turn, tasks: list[Task]) -> None:
    note_unheard(turn.state, join(turn, turn.state.findings_of(tasks)))
    if any(task.step == "rebut" for task in turn.state.tasks):
        refresh(turn)
    resume(turn)


STEPS = {
    "opinion": Step(_opinion, _after_opinion, extent="shares"),
    "ruling": Step(_ruling, _after_ruling, extent="cited"),
}
