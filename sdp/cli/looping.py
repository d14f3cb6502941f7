"""Running the loop from a command, and telling of its progress."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from sdp.api.project import Project
from sdp.cli.console import counted, result, say, tell
from sdp.cli.status_screen import show, show_status, taken_lines
from sdp.model.errors import InputError, error_data
from sdp.user_config import config_dir
from sdp.views.results.status import Status

if TYPE_CHECKING:
    from sdp.watch.spending import SeatUsage

ROUTE_FAILED = 5
INTERRUPTED = 130
STOPPED = "\nStopped. `sdp status` goes on from here."
_EXIT = {"done": 0, "abandoned": 0, "waiting": 3, "needs_input": 3, "gate": 4}


def run_and_show(project: Project, **arguments: Any) -> Status:
    """Runs the loop and prints where it ends. Exits where a route fails, or on Ctrl-C."""
    from sdp.demo.play import recorded_responder
    from sdp.routes.errors import RouteError
    from sdp.watch.loop import run

    usage: list[SeatUsage] = []
    listeners: dict[str, Any] = {"on_status": tell_progress, "on_message": tell, "on_usage": usage.extend}
    failure = None
    try:
        with signals_as_ctrl_c():
            status = run(project, responder=recorded_responder(project), **listeners, **arguments)
    except RouteError as error:
        status, failure = project.status(peek=True), error
    except KeyboardInterrupt:
        tell(STOPPED)
        raise SystemExit(INTERRUPTED) from None
    finally:
        tell_usage(usage)
    status["taken"] = []
    said = failure and error_data(failure)
    result({**status, "usage": usage, "error": said}, lambda _: show_status(status))
    if failure:
        say(f"\nError: {failure.summary}", err=True, fg="red")
        tell("Next: " + failure.next_step.replace("\n", "\n      "))
        raise SystemExit(ROUTE_FAILED)
    return status


def run_due_tests(project: Project, status: Status) -> None:
    from sdp.watch.due_tests import DueTests

    with signals_as_ctrl_c():
        DueTests(project, tell).run(status)


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """Treats being told to end, or losing the terminal, like Ctrl-C, so no agent is left running."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    ours = threading.current_thread() is threading.main_thread()
    changed = [number for number in numbers if ours and signal.getsignal(number) == signal.SIG_DFL]
    for number in changed:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in changed:
            signal.signal(number, signal.SIG_DFL)


def exit_status(status: Status) -> int:
    return _EXIT[status["state"]]


def tell_progress(status: Status) -> None:
    for taken in status["taken"]:
        show(taken_lines(taken), err=True)


def tell_of_kept_routes(status: Status) -> None:
    from sdp.routes.config import ALL, PASTE, kept_seats

    with suppress(InputError):  # `sdp run` and `sdp doctor` say what is wrong with the file
        kept = kept_seats(config_dir())
        if any(kept.get(h["seat"], kept.get(ALL, PASTE)) != PASTE for h in status["handoffs"]):
            tell("      Or let `sdp run` send it, by the route that you keep for this seat.")


def tell_usage(usage: "list[SeatUsage]") -> None:
    for seat in usage:
        requests = counted(seat["requests"], "request")
        tokens = f"{'about ' if seat['approximate'] else ''}{seat['tokens_in'] + seat['tokens_out']:,} tokens"
        tokens += f" ({seat['tokens_in']:,} in, {seat['tokens_out']:,} out)"
        estimate = f"; the estimate was {round(seat['estimate'], -2):,}" if seat["estimate"] else ""
        say(f"📊 {seat['seat']} used {requests} and {tokens}{estimate}", err=True)
