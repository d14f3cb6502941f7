"""Where several review: what each one said, and who is still awaited."""

from sdp.engine.exhibits import Table
from sdp.model.kinds import BLOCK, FINDING_KINDS
from sdp.model.reviews import Review
from sdp.model.state import State
from sdp.views.results.status import ReviewerInfo


def reviewers(state: State) -> list[ReviewerInfo]:
    """The stage's reviews, or none if it has just one. A reply that waits for others shows nothing."""
    under_way: dict[str, ReviewerInfo] = {}
    for task in state.tasks:
        if seat := task.reviewer:
            info = under_way.setdefault(seat, _info(Review(seat, state.version, "seated"), "answered"))
            if task.state != "answered":
                info["state"] = "waiting" if task.ask else "absent"
                info["reason"] = task.data.get("absent", "")
    if state.review_count < 2:
        return []
    return [*(_given(state, review) for review in state.reviews), *under_way.values()]


def _info(review: Review, standing: str) -> ReviewerInfo:
    return ReviewerInfo(
        seat=review.seat,
        state=standing,
        version=review.version,
        verdict=review.verdict,
        blocking=0,
        suggestions=0,
        shared=0,
        reason=review.absent,
    )


def _given(state: State, review: Review) -> ReviewerInfo:
    info = _info(review, "absent" if review.absent else "reviewed")
    for point in state.stage_points(*FINDING_KINDS):
        for one in point.wordings:
            if (one.by, one.version) == (review.seat, review.version) and not one.is_from_check:
                info["blocking" if one.kind == BLOCK.kind else "suggestions"] += 1
                info["shared"] += bool(point.joined)
    return info


def tables(state: State) -> list[Table]:
    rows = [
        [one["seat"], f"v{one['version']}", one["verdict"] or "no_verdict"]
        + [str(count) for count in (one["blocking"], one["suggestions"], one["shared"])]
        if one["state"] == "reviewed"
        else [one["seat"], f"v{one['version']}", one["state"], "–", "–", "–"]
        for one in reviewers(state)
    ]
    head = ["reviewer", "read", "verdict", "blocking", "suggestions", "shared"]
    return [Table("reviewers", head, rows)] if rows else []
