"""A review that continues an earlier one: it judges what still stands, and does not raise what is settled."""

from collections.abc import Sequence

from sdp.engine.flow import Turn
from sdp.flows.round.checks import blocking_seats
from sdp.flows.round.kinds import RE_REVIEW
from sdp.flows.round.seats import reviewing_seat
from sdp.messages import Message, joined
from sdp.model.kinds import BLOCK, FINDING_KINDS
from sdp.model.points import CODE, PERSON, Entry, Point
from sdp.model.state import State
from sdp.model.tasks import Ask, Task


def narrow_to_change(state: State, task: Task, ask: Ask) -> None:
    """Keeps a review to what changed, and asks it about the earlier findings that fall to its seat."""
    ask.after, ask.min_blocking = state.reviewed, 0
    if task.step != "review":
        return
    seats = [seat for one in state.tasks if one.group == task.group and (seat := _seat(state, one))]
    later = (version for version in state.lineage if version.number > state.reviewed)
    changed = {name for version in later for name in version.changed}
    standing = [p for p in _earlier(state) if p.is_open or p.is_unjudged or p.state == "unresolved"]
    asked: list[str] = []
    for point in standing:
        judge = next((seat for seat in seats if seat in point.raisers), seats[0])
        # A fix may lie in any file, but a suggestion is not worth an answer at each push.
        is_due = point.kind == BLOCK.kind or not point.file or point.file in changed
        (asked if is_due and judge == ask.seat and point.by != CODE else ask.show).append(point.id)
    if asked:
        ask.kind, ask.must_answer = RE_REVIEW.name, [*asked, *ask.must_answer]


def note_answers(state: State, tasks: Sequence[Task]) -> None:
    for ask in (task.ask for task in tasks if task.ask and task.reply):
        for point in map(state.point, ask.must_answer):
            point.unflag("unchecked")
            if (
                point.kind == BLOCK.kind
                and ask.seat not in point.raisers
                and point.move("withdrawn_by_other")
            ):
                point.flag("withdrawn_by_other")
            elif point.joined and point.state == "withdrawn" and blocking_seats(point):
                point.move("not_given_up")


def drop_repeats(state: State, new: Sequence[Point]) -> None:
    """Closes each new finding that repeats a settled one. It stays on record, and the gate names it."""
    settled = [point for point in _earlier(state) if point.is_set_aside]
    if settled:
        from sdp.flows.round.likeness import repeat_score

    # What one review raises apart is several faults, so only the likest can be the old one.
    scored = [(repeat_score(point, old), point, old) for point in new for old in settled]
    for point in new:
        point.unflag("quote_unchanged")  # it serves only here
    taken = set()
    for score, point, old in sorted(scored, key=lambda one: -one[0]):
        if score and (point.handoff, old.id) not in taken and point.move("repeated"):
            taken.add((point.handoff, old.id))
            text = joined(["dropped.", Message("notice.repeats", point=old.id, was=old.state)])
            point.thread.append(Entry(CODE, text, point.state, mode=state.mode, version=state.version))
    if not state.blocking and any(point.state == "dropped" and point.kind == BLOCK.kind for point in new):
        state.verdict = "pass" if state.verdict == "revise" else state.verdict
        for review in state.reviews:
            review.verdict = "pass" if review.verdict == "revise" else review.verdict


def bring_back(turn: Turn, point: Point) -> Point:
    """Opens a finding that was wrongly dropped, and takes back the pass that its drop gave."""
    state = turn.state
    point.move("no_repeat")
    point.thread.append(Entry(PERSON, Message("notice.no_repeat"), mode=state.mode, version=state.version))
    for review in state.reviews:
        if point.blocks and (review.seat, review.verdict) == (point.by, "pass"):
            review.verdict = "revise"
    turn.log("unjoined", point=point.id, others=[])
    return point


def _seat(state: State, task: Task) -> str:
    return task.ask.seat if task.ask and task.reply else reviewing_seat(state, task)


def _earlier(state: State) -> list[Point]:
    own = {handoff.id for handoff in state.handoffs}
    return [
        point for point in state.stage_points(*FINDING_KINDS) if state.reviewed and point.handoff not in own
    ]
