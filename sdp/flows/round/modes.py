"""What the three modes change."""

from sdp.model.points import AUTHOR, REVIEWER


def critic(mode: str) -> str:
    """The seat that criticises. In Same-Model mode it is the author's own, in a new chat."""
    return AUTHOR if mode == "same-model" else REVIEWER


def variant(mode: str) -> str:
    return "" if mode == "full" else mode


def second_opinion(mode: str) -> str:
    """The seat for a step that the other model takes only in Full mode."""
    return REVIEWER if mode == "full" else AUTHOR
