"""Giving a task's work out in shares, each with a task and a handoff of its own."""

from msgspec.structs import replace

from sdp.engine.flow import Turn
from sdp.engine.tasks import refresh, withdraw
from sdp.model.codec import clone
from sdp.model.events import SharedOut
from sdp.model.tasks import Share, Task


def share_out(turn: Turn, event: SharedOut) -> None:
    """Gives the named tasks the new shares, and adds or drops tasks until there is one for each."""
    state = turn.state
    model = next(task for task in state.tasks if task.id == event.like)
    old = [task for task in state.tasks if task.id in event.tasks]
    family = {task.id for task in state.family(model)}
    added = (
        replace(clone(model), id=state.count("task"), state="open", handoff="", reply=None)
        for _ in event.shares[len(old) :]
    )
    new = [*old[: len(event.shares)], *added]
    for at, task in enumerate(old):
        handoff = state.handoff(task.handoff)
        if handoff and (at >= len(new) or (handoff.digest and not _shows(task, event.shares[at]))):
            withdraw(turn, handoff)
    for task, share in zip(new, event.shares, strict=True):
        task.share, task.ask = share, task.ask and replace(task.ask, version=state.version)
    end = max(at for at, task in enumerate(state.tasks) if task.id in family) + 1
    state.tasks = [
        *(task for task in state.tasks[:end] if task.id not in event.tasks),
        *new,
        *state.tasks[end:],
    ]
    turn.log("shared_out", shares=len(family) - len(old) + len(new))
    refresh(turn)


def _shows(task: Task, new: Share | None) -> bool:
    old = task.share
    return bool(old and new and (old.version, old.spans) == (new.version, new.spans))
