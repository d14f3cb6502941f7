"""What the three modes change."""

from sdp.model.points import AUTHOR, REVIEWER
from sdp.model.state import State
from sdp.model.tasks import Ask


def critic(mode: str) -> str:
    """The seat that criticises. In Same-Model mode it is the author's own, in a new chat."""
    return AUTHOR if mode == "same-model" else REVIEWER


def variant(mode: str) -> str:
    return "" if mode == "full" else mode


def for_author(state: State, ask: Ask) -> Ask:
    if state.settings["author"] == "me":
        ask.by = "person"
    return ask


def second_opinion(mode: str) -> str:
    """The seat for a step that the other model takes only in Full mode."""
    return REVIEWER if mode == "full" else AUTHOR
