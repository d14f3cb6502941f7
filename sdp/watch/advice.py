"""What to tell the user about the seats, when a handoff is left to be pasted."""

from collections.abc import Collection, Sequence

from sdp.api.project import Project
from sdp.flows.discussion.services.internal import can_skip
from sdp.messages import Message
from sdp.model.points import AUTHOR, REVIEWER
from sdp.routes.config import ALL
from sdp.views.results.status import HandoffInfo, Status
from sdp.watch.seating import Seating


def same_model_offer(status: Status, seating: Seating, left: Sequence[HandoffInfo]) -> str:
    author, reviewer = seating.route(AUTHOR), seating.route(REVIEWER)
    if not author or (reviewer and reviewer.same_model_as(author)) or status["mode"] == "same-model":
        return ""
    if not any(handoff["seat"] == REVIEWER for handoff in left):
        return ""
    return Message("loop.same_model_offer", label=author.label)


def one_model_warning(status: Status, seating: Seating) -> str:
    author, reviewer = seating.route(AUTHOR), seating.route(REVIEWER)
    if not author or not reviewer or not author.same_model_as(reviewer) or status["mode"] == "same-model":
        return ""
    return Message("loop.one_model", label=author.label)


def unseated_notice(seating: Seating, left: Sequence[HandoffInfo], seen: set[str]) -> str:
    """Points out a seat with no route beside a route with no seat, as a mistyped name would leave."""
    bare = sorted({handoff["seat"] for handoff in left if not seating.route(handoff["seat"])})
    unused = sorted(set(seating.given) - seen - {ALL, AUTHOR, REVIEWER})
    if not bare or not unused:
        return ""
    return Message("loop.unseated", bare=", ".join(bare), unused=", ".join(unused))


def only_notice(only: Collection[str] | None, left: Sequence[HandoffInfo], seen: set[str]) -> str:
    """Says why nothing was sent, when `only` names no seat that has an open handoff."""
    if not only or not left or not seen.isdisjoint(only):
        return ""
    waiting = ", ".join(sorted({handoff["seat"] for handoff in left}))
    named = ", ".join(sorted(only))
    return Message("loop.not_sent", named=named, waiting=waiting)


def skip_offer(project: Project, handoff: HandoffInfo) -> str:
    if not handoff["members"]:
        present = [one["seat"] for one in project.status(peek=True)["reviewers"] if one["state"] != "absent"]
        is_one_of_several = handoff["seat"] in present and len(present) > 1
        return (
            Message("loop.skip_seat", seat=handoff["seat"], handoff=handoff["id"])
            if is_one_of_several
            else ""
        )
    possible = can_skip(project, handoff["members"])
    return (
        Message("loop.skip_members", members=", ".join(handoff["members"]), handoff=handoff["id"])
        if possible
        else ""
    )
