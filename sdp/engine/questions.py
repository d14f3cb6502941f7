"""Telling when two handoffs ask the same, so that a reply to one that was replaced is not wasted."""

from collections.abc import Sequence

from sdp.model.codec import digest
from sdp.model.state import State
from sdp.model.tasks import Handoff, Task


def questions(state: State, tasks: Sequence[Task]) -> list[str]:
    """Two digests of what the tasks ask, without the work. Handoffs that share either ask the same.

    A later round may ask in the same words. So one digest names the tasks themselves, and the other, for
    tasks that a flow opens anew, the replies and the decision that led to them.
    """
    asked = []
    for task in tasks:
        if ask := task.ask:
            points = [point for point in state.points if point.id in ask.must_answer]
            threads = [[p.id, p.text, [entry.text for entry in p.thread if entry.status]] for p in points]
            asked.append([task.step, task.round, task.member, ask.terms, ask.least, ask.needs_files, threads])
            asked[-1] += [task.share.spans] if task.share else []
    replies = [handoff.attempts[-1].digest for handoff in state.handoffs if handoff.state == "answered"]
    decided = [decision.shown for decision in state.decisions[-1:]]
    return [digest([asked, [task.id for task in tasks]]), digest([asked, replies, decided])]


def asked_the_same(handoff: Handoff, asked: Sequence[str]) -> bool:
    return handoff.state == "replaced" and any(one in handoff.questions for one in asked)


def successor(state: State, replaced: Handoff) -> Handoff | None:
    """The open handoff that asks what this one asked."""
    same = (
        h for h in state.open_handoffs if asked_the_same(replaced, questions(state, state.tasks_of(h.id)))
    )
    return next(same, None)


def same_work(state: State, one: int, other: int) -> bool:
    first, second = state.version_info(one), state.version_info(other)
    return one == other or bool(first and second and first.digest == second.digest)
