"""P0 and P1 block, and P2 is a suggestion."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from sdp.engine.flow import Turn
from sdp.flows.delivery.kinds import PRIORITY
from sdp.messages import Message
from sdp.model.kinds import BLOCK, FINDING_KINDS, SUGGEST
from sdp.model.points import Point
from sdp.model.reply import Problem, Raised, Reply
from sdp.model.state import State
from sdp.model.tasks import Task

# `BLOCK-1 (P0): ...`, `[P1] ...`, `P0: ...`, or the line that was asked for. "P1 revenue" is none of these.
_MARKED = re.compile(
    r"(?im)^\W{0,3}[(\[【]P([01])[)\]】]|[(\[]P([01])[)\]]\W?$|\A\W{0,3}P([01]) ?[:—–-]"
    r"|^\W{0,4}(?:priority|优先级)\W{1,6}P([01])(?![\da-z])"
)


def priority(point: Point) -> str:
    return point.parts.get(PRIORITY.name, "P0") if point.kind == BLOCK.kind else "P2"


def gravest(points: Iterable[Point]) -> str:
    return min((priority(point) for point in points if point.kind in FINDING_KINDS), default="P2")


def need_priorities(state: State, task: Task, reply: Reply) -> list[Problem]:
    """Refuses a blocking finding with no clear priority, since that decides which gate it meets."""
    problems = []
    for raised in reply.raised:
        marked = _marked(raised)
        if len(marked) == 1:
            raised.parts[PRIORITY.name] = marked[0]
        elif raised.kind == BLOCK.kind and (marked or PRIORITY.name not in raised.parts):
            message = Message("problem.no_priority", point=raised.id or raised.title[:60])
            problem = Problem(
                "missing_part",
                message,
                raised.id or None,
                raised.reply_line,
                member=reply.member,
                part=PRIORITY.name,
                detail="point_field",
            )
            problems.append(problem)
    return problems


def promote(turn: Turn) -> None:
    """Makes a suggestion that is marked P0 or P1 blocking, so that it does not go on by itself."""
    for point in turn.state.stage_points(SUGGEST.kind):
        if PRIORITY.name in point.parts:
            turn.change_kind(point, BLOCK.kind)
            point.flag("promoted")


def _marked(raised: Raised) -> list[str]:
    text = normalize("NFKC", f"{raised.title}\n{raised.text}")
    return sorted({f"P{''.join(found)}" for found in _MARKED.findall(text)})
