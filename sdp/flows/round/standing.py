"""Showing the findings that were left open when the person went back to an earlier stage."""

from collections.abc import Callable

from msgspec.structs import replace

from sdp.engine.flow import Step
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import Point
from sdp.model.state import State
from sdp.model.tasks import Ask, Task


def with_standing_findings(step: Step, is_shown: Callable[[State, Task, Point], bool]) -> Step:
    """The same step, whose handoffs also show the open findings that `is_shown` chooses."""

    def brief(state: State, task: Task) -> Ask | None:
        ask = step.brief(state, task)
        ids = [
            p.id for p in state.points if p.kind in FINDING_KINDS and p.is_open and is_shown(state, task, p)
        ]
        if ask and ask.by == "model" and ids:
            ask.show, ask.data["standing"] = [*ask.show, *ids], ids
        return ask

    return replace(step, brief=brief)
