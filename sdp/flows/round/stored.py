"""What the round keeps in the state."""

from typing import NotRequired, TypedDict, cast

from sdp.model import flow_data
from sdp.model.state import State
from sdp.model.tasks import Task

ASIDE = ("opinion", "ruling")  # the steps that the person asks for, beside the round's own


class DroppedCheck(TypedDict):
    task: Task  # as plain data
    at: list[int]  # the gate's opening and the version, for which the check still holds
    beside: NotRequired[list[Task]]  # further checks of its group


class TaskData(flow_data.TaskData, total=False):
    bought: bool  # by `sdp reject`
    note_only: bool  # no finding is open, so there is only the person's note to act on
    version: int
    mended: bool  # the tests have sent this fix back once
    late: bool  # the rebuttal is for what came in between the steps
    asked: bool  # by `sdp ask`, so it holds in every mode
    absent: str  # why the person went on without it
    disputes_only: bool  # another seat checks the fixes
    without: list[str]  # seats that were absent from this check
    points: list[str]  # the deadlocks to rule on


class Waiting(TypedDict):
    """The step that follows once a second opinion is in."""

    step: str
    round: int
    data: TaskData


class Memo(flow_data.Memo, total=False):
    seen: int  # the last version that a review or a check read
    round: int
    same_model_reviewed: bool
    dropped_check: DroppedCheck
    asked: list[str]  # further seats for the review that is still to come
    waiting: Waiting
    late_verdict: str  # of second opinions, until the round goes on
    unheard: list[str]  # findings that came in between the round's steps
    missed_check: list[str]  # seats


class AskData(flow_data.AskData, total=False):
    round: int


def memo(state: State) -> Memo:
    return cast(Memo, state.memo)
