"""What `sdp scan`, `sdp check` and `sdp snapshot` share."""

from typing import TYPE_CHECKING

from sdp.cli.console import open_project, say
from sdp.model.errors import IllegalMove, InputError

if TYPE_CHECKING:
    from sdp.api.deliverable import Deliverable


def deliverable(command: str) -> "Deliverable":
    """The open project's deliverable, which is what a command with no PATH means."""
    try:
        return open_project().deliverable()
    except (InputError, IllegalMove) as error:
        cause = f"no file or folder was named, and {error.cause}"
        raise InputError(
            cause, f"Name the deliverable: `sdp {command} PATH`, or its project with `-C`."
        ) from None


def show_left_out(left_out: dict[str, str]) -> None:
    for name, reason in left_out.items():
        say(f"{name}: left out, as {reason}.")
