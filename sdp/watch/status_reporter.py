"""Reads the project's status, and reports each change once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sdp.api.project import Project
from sdp.model.errors import SdpError
from sdp.views.results.status import Status, Taken


class StatusReporter:
    def __init__(
        self,
        project: Project,
        on_status: Callable[[Status], None],
        on_progress: Callable[[Status], None] | None,
        on_message: Callable[[str], None],
    ) -> None:
        self.project, self.on_status, self.on_progress, self.say = project, on_status, on_progress, on_message
        self.pending: list[Taken] = []
        self.trouble = ""
        self._told: object = None
        self._said: set[str] = set()

    def look(self) -> Status:
        status = self.project.status()
        self.pending += status["taken"]
        return status

    def tell(self, status: Status, *, busy: bool) -> None:
        """Reports the status if it changed. While a model is at work (`busy`), it goes to `on_progress`."""
        listener = (busy and self.on_progress) or self.on_status
        status["taken"] = self.pending.copy()
        self.pending.clear()
        gist = (listener, {**status, "taken": [], "revision": 0})
        if status["taken"] or self.trouble or gist != self._told:
            listener(status)
        self._told, self.trouble = gist, ""

    def say_once(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.say(text)

    @contextmanager
    def surviving_errors(self, *, patient: bool) -> Iterator[None]:
        """Tells of an error once and goes on, so that a hand edit or a sync does not end a long watch."""
        try:
            yield
        except SdpError as error:
            if not patient or self._told is None or not self.project.dir.is_dir():
                raise
            if self.trouble != str(error):
                self.say(error.message)
            self.trouble = str(error)
