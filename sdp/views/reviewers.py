"""Where several review: what each one said, who is still awaited, and who was absent."""

from sdp.messages import Message
from sdp.model.exhibits import Table
from sdp.model.kinds import BLOCK, FINDING_KINDS
from sdp.model.points import REVIEWER
from sdp.model.reviews import Review
from sdp.model.state import State
from sdp.views.results import ReviewerInfo


def reviewers(state: State) -> list[ReviewerInfo]:
    """The stage's reviews, or none if it has just one. A reply that waits for others shows nothing."""
    under_way: dict[str, ReviewerInfo] = {}
    for task in state.tasks:
        if task.ask.template == "review" if task.ask else "absent" in task.data and task.step != "check":
            seat = task.ask.seat if task.ask else task.data.get("reviewer", REVIEWER)
            info = under_way.setdefault(seat, _info(Review(seat, state.version, "seated"), "answered"))
            if task.state != "answered":
                info["state"] = "waiting" if task.ask else "absent"
                info["reason"] = task.data.get("absent", "")
    if len(state.reviews) + len(under_way) < 2:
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


def absences(state: State) -> list[Message]:
    """Who gave no review or no verdict. Silence must never pass for agreement."""
    found = []
    for review in state.reviews:
        made_up = any(
            r.seat == review.seat and r.version >= review.version and r.verdict for r in state.reviews
        )
        if review.absent and not made_up:
            found.append(Message("alarm.absent", seat=review.seat, reason=review.absent))
        elif review.how == "imported" and not made_up and len(state.reviews) > 1:
            found.append(Message("alarm.no_verdict", seat=review.seat))
    return found
