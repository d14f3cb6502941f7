"""Asking the other seats in the background, since a host waits only about a minute for a tool."""

import threading
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sdp.api import internal
from sdp.api.project import Project
from sdp.mcp.scope import Scope
from sdp.mcp.status import short_status
from sdp.model.errors import IllegalMove, SdpError
from sdp.watch.loop import run
from sdp.watch.seating import Seating
from sdp.watch.spending import SeatUsage, caps_left

LONGEST_WAIT = 45
_MESSAGES = 10


class _Run:
    """One `run` in a thread, with its latest messages, its usage and its error."""

    def __init__(self, project: Project, **arguments: Any) -> None:
        self.stop = threading.Event()
        self.messages: deque[str] = deque(maxlen=_MESSAGES)
        self.usage: list[SeatUsage] = []
        self.error: str | None = None
        self.thread = threading.Thread(target=self._work, args=[project], kwargs=arguments)
        self.thread.start()

    def _work(self, project: Project, **arguments: Any) -> None:
        try:
            run(
                project,
                stop=self.stop,
                tests=False,  # they would run a model's edits
                on_message=self._keep_message,
                on_usage=self.usage.extend,
                **arguments,
            )
        except (SdpError, OSError) as error:
            self.error = str(error)
        except Exception:
            self.error = "sdp itself failed. The server's log has the cause."
            raise

    def _keep_message(self, text: str) -> None:
        self.messages.append(text.strip())


class RunTools:
    """The tools that ask other seats, by `routes` or the kept ones. Caps hold for all runs together."""

    def __init__(
        self, scope: Scope, routes: Mapping[str, str], max_requests: int | None, max_tokens: int | None
    ) -> None:
        self.scope, self._routes = scope, Seating(routes).given
        self._caps = {"max_requests": max_requests, "max_tokens": max_tokens}
        self._runs: list[tuple[Path, _Run]] = []
        self._lock = threading.Lock()

    def run_seat(self, project: str = "", seat: str = "", wait: float = 20) -> dict[str, Any]:
        """Start asking the other models, by the routes that the person set, until it is your turn or a gate.

        `seat` names the only seat to ask; by default it is every seat but yours. The call returns after
        `wait` seconds at most. While `running` is true, call `poll_run`.
        """
        opened = self.scope.open(project)
        with self._lock:
            busy = next((dir for dir, going in self._runs if going.thread.is_alive()), None)
            if busy is None:
                self._runs.append((opened.dir, self._start(opened, seat.strip().lower())))
            elif busy != opened.dir:
                raise IllegalMove(
                    f"a run is going in {self.scope.project_name(busy)}",
                    "Call `poll_run` there until it has ended.",
                )
        return self._poll(opened, wait)

    def poll_run(self, project: str = "", wait: float = 20) -> dict[str, Any]:
        """Wait for the run to end, for up to `wait` seconds (45 at most), and say how it stands."""
        return self._poll(self.scope.open(project), wait)

    def stop_run(self, project: str = "") -> dict[str, Any]:
        """Stop the run. Replies that have come are kept, and `run_seat` goes on from there."""
        opened = self.scope.open(project)
        self._latest(opened).stop.set()
        return self._poll(opened, LONGEST_WAIT)

    def close(self) -> None:
        """Stops every run and waits for it, so that no program is left at work when the host goes."""
        for _, going in self._runs:
            going.stop.set()
            going.thread.join()

    def _start(self, project: Project, seat: str) -> _Run:
        status = project.status()
        own = self.scope.seats_in(status["flow"])
        routes = self._routes if seat else {**self._routes, **dict.fromkeys(own, "file")}
        seating = Seating(routes, use_kept=internal.recording(project) is None)
        ready = [handoff["seat"] for handoff in status["handoffs"] if not handoff["held"]]
        due = [name for name in ready if (name == seat if seat else name not in own)]
        if not due:
            whose = f"the seat {seat[:40]!r}" if seat else "another seat"
            raise IllegalMove(f"no handoff waits for {whose}", short_status(self.scope, status)["next"])
        if not any(map(seating.route, due)):
            raise IllegalMove(
                f"the person has named no route for the {due[0]}",
                f"They can run `sdp seat {due[0]} ROUTE`, or paste the handoff as `status` tells them.",
            )
        caps = caps_left(self._caps, [usage for _, earlier in self._runs for usage in earlier.usage])
        return _Run(self.scope.open(str(project.dir)), seats=routes, only=[seat] if seat else None, **caps)

    def _latest(self, project: Project) -> _Run:
        for dir, found in reversed(self._runs):
            if dir == project.dir:
                return found
        raise IllegalMove("this server has started no run in this project", "Call `run_seat`.")

    def _poll(self, project: Project, wait: float) -> dict[str, Any]:
        latest = self._latest(project)
        latest.thread.join(max(0, min(LONGEST_WAIT, wait)))
        running = latest.thread.is_alive()
        status = short_status(self.scope, project.status(peek=True))
        if running:
            status |= {"next": "A model is at work. Call `poll_run`.", "for_the_person": []}
        elif latest.error:
            status["next"] = "The run failed, which is no verdict. Tell the person the error."
        elif status["state"] == "waiting" and not any(handoff["yours"] for handoff in status["handoffs"]):
            # Else an agent would call `run_seat` for ever against a cap.
            status["next"] = "The run was stopped, or met a cap or a seat with no route. Tell the person."
        facts = {"error": latest.error, "messages": list(latest.messages.copy()), "usage": latest.usage}
        return {"running": running, **facts, "status": status}
