"""Running the user's tests inside the loop, when the round waits for them."""

import threading
from collections.abc import Callable

from sdp.api.project import Project
from sdp.messages import Message
from sdp.model.errors import IllegalMove, InputError
from sdp.views.results.status import Status


class DueTests:
    def __init__(
        self, project: Project, tell: Callable[[str], None], stop: threading.Event | None = None
    ) -> None:
        self.project, self.tell, self.stop = project, tell, stop
        self._refused_at = -1  # the revision, so that a wait does not try again and again

    def are_due(self, status: Status) -> bool:
        return status["revision"] != self._refused_at and any(t["result"] == "due" for t in status["tests"])

    def run(self, status: Status) -> None:
        """Runs them if they are due. Where they are not known, it is the next step that says so."""
        if not self.are_due(status):
            return
        try:
            self.project.test(on_message=self.tell, stop=self.stop)
        except (IllegalMove, InputError, OSError) as error:
            self._refused_at = status["revision"]
            if not isinstance(error, IllegalMove):
                self.tell(Message("proof.tests_failed_to_run", error=error))
