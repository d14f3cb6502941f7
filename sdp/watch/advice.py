"""What to tell the user about the seats, when a handoff is left to be pasted."""

from collections.abc import Sequence

from sdp.model.points import AUTHOR, REVIEWER
from sdp.project.results import HandoffInfo, Status
from sdp.routes.config import ALL
from sdp.watch.seating import Seating


def same_model_offer(status: Status, seating: Seating, left: Sequence[HandoffInfo]) -> str:
    author, reviewer = seating.route(AUTHOR), seating.route(REVIEWER)
    if not author or (reviewer and reviewer.text == author.text) or status["mode"] == "same-model":
        return ""
    if not any(handoff["seat"] == REVIEWER for handoff in left):
        return ""
    return (
        f"With only {author.label}, `sdp mode same-model` and `sdp run` let it review its own work "
        "in a fresh context, which is weaker."
    )


def one_model_warning(status: Status, seating: Seating) -> str:
    author, reviewer = seating.route(AUTHOR), seating.route(REVIEWER)
    if not author or not reviewer or author.text != reviewer.text or status["mode"] == "same-model":
        return ""
    return f"⚠ Author and reviewer are both {author.label}. `sdp mode same-model` is made for that."


def unseated_notice(seating: Seating, left: Sequence[HandoffInfo], seen: set[str]) -> str:
    """A slip in a seat's name would otherwise pass in silence."""
    bare = sorted({handoff["seat"] for handoff in left if not seating.route(handoff["seat"])})
    unused = sorted(set(seating.given) - seen - {ALL, AUTHOR, REVIEWER})
    if not bare or not unused:
        return ""
    return f"No route is named for {', '.join(bare)}, and no handoff has gone to {', '.join(unused)} so far."
