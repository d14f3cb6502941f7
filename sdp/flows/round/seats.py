"""Who reviews: the seats that the person named, or else the one that the mode gives."""

from collections.abc import Sequence

from sdp.engine.flow import Turn
from sdp.flows.round.modes import critic
from sdp.flows.round.stored import TaskData, memo
from sdp.messages import Message
from sdp.model.kinds import strictest
from sdp.model.points import AUTHOR, REVIEWER
from sdp.model.reviews import Review
from sdp.model.state import State
from sdp.model.tasks import Task


def first_reviews(state: State) -> list[TaskData]:
    """A task's data for each seat of the stage's first review. That of the unnamed reviewer is empty."""
    seated = [TaskData(reviewer=seat) for seat in state.options.get("reviewers", ())]
    if not seated and (state.reviewed or not state.options.get("imported")):
        seated = [TaskData()]
    return [*seated, *(TaskData(reviewer=seat, asked=True) for seat in memo(state).get("asked", ()))]


def ask_review(turn: Turn) -> None:
    turn.ask_each("review", first_reviews(turn.state))


def reviewer_of(task: Task) -> str:
    """The seat that a task was opened for, whichever takes it in the present mode."""
    return str(task.data.get("reviewer", REVIEWER))


def reviewing_seat(state: State, task: Task) -> str:
    """The seat that takes a review as things stand, or "" for none.

    In Same-Model mode the author's model stands in, once, for the seats that were named at the start.
    """
    if "absent" in task.data:
        return ""
    if state.mode != "same-model" or task.data.get("asked"):
        return reviewer_of(task) if "reviewer" in task.data else critic(state.mode)
    beside = [t for t in state.tasks if t.group == task.group and not {"absent", "asked"} & t.data.keys()]
    first = next((t for t in beside if t.state != "answered" or t.mode == "same-model"), task)
    return AUTHOR if reviewer_of(first) == reviewer_of(task) else ""


def note_reviews(state: State, tasks: Sequence[Task]) -> None:
    """Records each seat's verdict, or that it gave none."""
    by_seat: dict[str, list[Task]] = {}
    for task in tasks:
        by_seat.setdefault(task.ask.seat if task.ask else reviewer_of(task), []).append(task)
    for seat, own in by_seat.items():
        version = max(task.ask.version if task.ask else state.version for task in own)
        review = Review(seat, version, "asked" if own[0].data.get("asked") else "seated")
        review.verdict = strictest(task.reply.verdict for task in own if task.reply)
        if missing := [task for task in own if not task.reply]:
            review.absent = missing[0].data.get("absent", Message("alarm.switched"))
        state.reviews.append(review)
