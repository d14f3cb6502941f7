"""What the research stages share."""

from typing import TYPE_CHECKING

from sdp.model.kinds import EXPOSED_KINDS
from sdp.model.points import Remark
from sdp.model.state import State
from sdp.model.tasks import Task

if TYPE_CHECKING:
    from sdp.engine.turn import Turn


def unanswered(state: State) -> list[str]:
    """🔴, ❓ and 🔍 that wait for the next seat, from whichever stage."""
    return [point.id for point in state.unanswered(*EXPOSED_KINDS)]


def began_with_inputs(state: State) -> bool:
    """The project was started at this stage, with files that may be its work already."""
    return not state.finished and bool(state.began_with)


def keep_fields(turn: "Turn", task: Task, *names: str) -> None:
    """As a remark, which the next seat and the person at the gate both see."""
    fields = task.reply.fields if task.reply else {}
    text = "\n".join(f"{name}: {fields[name]}" for name in names if fields.get(name))
    if text and task.ask:
        turn.state.remarks.append(Remark(task.ask.seat, task.handoff, text, task.member))
