"""What `run`, `watch` and `demo` share."""

from sdp.cli.console import hint, say
from sdp.cli.status_screen import show, taken_lines
from sdp.project.results import Status

_EXIT = {"done": 0, "abandoned": 0, "waiting": 3, "needs_input": 3, "gate": 4}


def exit_status(status: Status) -> int:
    return _EXIT[status["state"]]


def tell_progress(status: Status) -> None:
    for taken in status["taken"]:
        show(taken_lines(taken), err=True)


def tell(text: str) -> None:
    say(hint(text), err=True)
