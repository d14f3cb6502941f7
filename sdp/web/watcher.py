"""The watch loop of one project, on a thread of its own."""

import threading
from collections import deque
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from sdp.api.plain import keeping_codes
from sdp.api.project import Project
from sdp.demo.play import recorded_responder
from sdp.model.errors import SdpError, as_sdp_error
from sdp.views.results.status import Status
from sdp.watch.loop import run
from sdp.watch.spending import SeatUsage, caps_left

_NEWS = count(1)  # shared, so that a loop that is begun again goes on counting


def is_for_the_page(route: str) -> bool:
    """Whether the page may name and show it. The other routes run a program, whose words may hold a key."""
    return route.startswith("api:") or route == "file"


class Watcher:
    def __init__(self, dir: Path, routes: Mapping[str, Any]) -> None:
        """Starts the loop. `routes` holds arguments for `sdp.run`."""
        self.seats: Mapping[str, str] = routes.get("seats") or {}
        self.busy = False  # a model is at work
        self.messages: deque[tuple[int, str]] = deque(maxlen=5)
        self.news = 0  # grows with each thing that the loop tells
        self._routes = routes
        self._usage: list[SeatUsage] = []
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(Project(dir), routes), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def routes_left(self) -> dict[str, Any]:
        """Its arguments, with the caps less what it had spent when it closed."""
        return {**self._routes, **caps_left(self._routes, self._usage)}

    @keeping_codes()
    def _run(self, project: Project, routes: Mapping[str, Any]) -> None:
        try:
            run(
                project,
                responder=recorded_responder(project),
                on_status=self._waiting,
                on_progress=self._working,
                on_message=self._say,
                on_usage=self._usage.extend,
                wait=True,
                stop=self._stop,
                tests=False,  # they would run a model's edits
                **routes,
            )
        except (SdpError, OSError) as error:
            self.busy = False
            self._say(as_sdp_error(error).message)

    def _waiting(self, status: Status) -> None:
        self.busy = False
        self.news = next(_NEWS)

    def _working(self, status: Status) -> None:
        self.busy = True
        self.news = next(_NEWS)

    def _say(self, text: str) -> None:
        self.messages.append((next(_NEWS), text))
        self.news = next(_NEWS)
