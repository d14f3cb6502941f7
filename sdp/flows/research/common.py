"""What the research stages share."""

from sdp.model.kinds import EXPOSED_KINDS
from sdp.model.state import State


def unanswered(state: State) -> list[str]:
    """🔴, ❓ and 🔍 that wait for the next seat, from whichever stage."""
    return [point.id for point in state.unanswered(*EXPOSED_KINDS)]


def began_with_inputs(state: State) -> bool:
    """Whether the project was started at this stage, with files that may be its work already."""
    return not state.finished and bool(state.began_with)
