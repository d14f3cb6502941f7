"""Joining several reviewers' findings about one fault into one, and parting them again."""

from collections.abc import Collection, Sequence

from sdp.engine.flow import Turn
from sdp.model.kinds import BLOCK, FINDING_KINDS
from sdp.model.points import CODE, Point
from sdp.model.state import State

# The author is still to answer these. Joined to any other, a new finding would never be answered.
_STANDING = ("open", "disputed", "unresolved")


def join(turn: Turn, new: Sequence[Point]) -> list[Point]:
    """Joins each new finding to its like, the likest first. Gives the points that hold the new ones."""
    state, new_ids = turn.state, {point.id for point in new}
    being_checked = {id for ask in state.open_asks if ask.kind == "check" for id in ask.must_answer}
    of_reviewers = (point for point in state.stage_points(*FINDING_KINDS) if point.by != CODE)
    points = [point for point in of_reviewers if point.state in _STANDING and point.id not in being_checked]
    if len({(one.by, one.version) for point in points for one in point.wordings}) > 1:
        from sdp.flows.round import likeness  # a single review has nothing to compare

        for group in likeness.groups(points, new_ids):
            _merge(turn, group)
    count_reviewers(state)
    return [point for point in state.points if any(one.id in new_ids for one in point.wordings)]


def _merge(turn: Turn, group: list[Point]) -> None:
    """Puts the others inside the first finding of the highest severity."""
    head = next((point for point in group if point.kind == BLOCK.kind), group[0])
    others = [point for point in group if point is not head]
    for point in others:
        head.joined += point.wordings
        head.thread += point.thread
        point.joined, point.thread, point.reviewers = [], [], 0
    head.move("raised_again")
    gone = {point.id for point in others}
    turn.state.points = [point for point in turn.state.points if point.id not in gone]
    turn.log("joined", point=head.id, others=[point.id for point in others])


def unjoin(turn: Turn, head: Point, ids: Collection[str]) -> list[Point]:
    """Takes these findings out of the one that they were joined to. Each needs its own answer."""
    state = turn.state
    parted = [point for point in head.joined if point.id in ids]
    head.joined = [point for point in head.joined if point.id not in ids]
    at = state.points.index(head) + 1
    state.points[at:at] = parted
    count_reviewers(state)
    turn.log("unjoined", point=head.id, others=[point.id for point in parted])
    return parted


def count_reviewers(state: State) -> None:
    """Notes on each finding of a review how many seats reviewed the work that it is about."""
    for point in state.stage_points(*FINDING_KINDS):
        versions = {one.version for one in point.wordings if not one.is_from_check and one.by != CODE}
        seats = {review.seat for review in state.reviews if review.version in versions and not review.absent}
        seats |= {*point.raisers}
        point.reviewers = len(seats) if versions and len(seats) > 1 else 0
