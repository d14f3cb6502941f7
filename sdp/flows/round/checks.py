"""Who checks: one seat sees every fix, and each dispute goes back to those who raised the finding."""

from collections.abc import Sequence

from sdp.flows.round.modes import critic
from sdp.flows.round.stored import TaskData, memo
from sdp.model.kinds import BLOCK
from sdp.model.points import AUTHOR, CODE, REVIEWER, Point
from sdp.model.state import State
from sdp.model.tasks import Task


def blocking_seats(point: Point) -> list[str]:
    """The seats that raised it as blocking, and have not withdrawn it."""
    if not point.joined:
        return [point.by]
    gave_way = {entry.by for entry in point.thread if entry.status == "withdrawn"}
    seats = (one.by for one in point.wordings if one.kind == BLOCK.kind and one.by not in gave_way)
    return list(dict.fromkeys(seats))


def check_tasks(state: State, without: Sequence[str] = ()) -> list[TaskData]:
    """The check of all fixes, and then one for each seat with a dispute. Empty if no seat is left."""
    if all(review.seat in (REVIEWER, AUTHOR) for review in state.reviews):
        return [TaskData()]
    disputed = [point for point in state.stage_points(BLOCK.kind) if point.state == "disputed"]
    disputing = [
        *dict.fromkeys(s for p in disputed for s in blocking_seats(p) if s not in (AUTHOR, CODE, *without))
    ]
    present = [r.seat for r in state.reviews if r.how != "imported" and r.seat != AUTHOR and not r.absent]
    # A seat that is asked about a dispute anyway checks the fixes at no further paste.
    able = [seat for seat in (*disputing, *(present or [REVIEWER])) if seat not in without]
    able.sort(key=lambda seat: seat in memo(state).get("missed_check", ()))
    of_fixes = [TaskData(reviewer=seat, without=[*without]) for seat in able[:1]]
    return [*of_fixes, *(TaskData(reviewer=seat, disputes_only=True) for seat in disputing)]


def checking_seat(state: State, task: Task) -> str:
    """The seat that takes a check as things stand, or "" for none."""
    if "absent" in task.data:
        return ""
    seat: str = task.data.get("reviewer", critic(state.mode))
    if not task.data.get("disputes_only"):
        return AUTHOR if state.mode == "same-model" else seat
    of_fixes = [t for t in state.tasks if t.group == task.group and not t.data.get("disputes_only")]
    if seat in (t.ask.seat if t.reply and t.ask else checking_seat(state, t) for t in of_fixes):
        return ""
    asked = any(review.seat == seat and review.how == "asked" for review in state.reviews)
    return seat if asked or state.mode != "same-model" else ""


def keep_strictest(state: State, tasks: Sequence[Task]) -> None:
    """Settles each joined finding by its strictest answer. A dispute is over only when all give way."""
    asked = {id for task in tasks if task.ask for id in task.ask.must_answer}
    for point in state.stage_points(BLOCK.kind):
        if not (point.joined and point.id in asked):
            continue
        last = max(at for at, entry in enumerate(point.thread) if entry.status in ("fixed", "disputed"))
        answers = {entry.by: entry.status for entry in point.thread[last + 1 :] if entry.status}
        is_fixed = point.thread[last].status == "fixed" and point.state == "resolved"
        if "unresolved" in answers.values():
            point.move("held_by_one")
        elif not is_fixed and set(blocking_seats(point)) - answers.keys():
            point.move("not_given_up")
