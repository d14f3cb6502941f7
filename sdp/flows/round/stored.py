"""What the round keeps in the state."""

from typing import TypedDict, cast

from sdp.model import flow_data
from sdp.model.state import State
from sdp.model.tasks import Task


class DroppedCheck(TypedDict):
    task: Task  # as plain data
    at: list[int]  # the gate's opening and the version, for which the check still holds


class Memo(flow_data.Memo, total=False):
    seen: int  # the last version that a review or a check read
    round: int
    same_model_reviewed: bool
    dropped_check: DroppedCheck


class TaskData(flow_data.TaskData, total=False):
    bought: bool  # by `sdp reject`
    note_only: bool  # no finding is open, so there is only the person's note to act on
    version: int


class AskData(flow_data.AskData, total=False):
    round: int


def memo(state: State) -> Memo:
    return cast(Memo, state.memo)
