"""What a flow puts before the person beside the points, at a gate and in the report."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from sdp.messages import Message
from sdp.model.points import Remark
from sdp.model.state import State


class Table(Struct, frozen=True):
    name: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Score(Struct, frozen=True):
    """One row of the chart."""

    name: str
    low: int
    high: int
    marks: Mapping[str, float]  # by who gave them


class Lead(Struct, frozen=True):
    """The opening of a stage's gate screen and report: its question, summary and results."""

    question: Message  # what a yes at the stage's gate does
    summary: Remark | None = None
    checked: Sequence[Message] = ()  # what code found out for itself
    settled: Mapping[str, Sequence[Message]] = {}  # by earlier stage
    scores: Sequence[Score] = ()
    files: Sequence[str] | None = None  # those that are the result; by default, all of the work


def kept_field(state: State, name: str) -> Remark | None:
    """The latest reply's field of this name, from the remark that `Turn.keep_fields` made of it."""
    for remark in reversed(state.remarks):
        if remark.text.startswith(f"{name}: "):
            return Remark(remark.by, remark.handoff, remark.text.removeprefix(f"{name}: "), remark.member)
    return None
