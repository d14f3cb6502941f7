"""Take in what came, send what can be sent, and wait."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

from sdp.model.errors import SdpError
from sdp.project.project import Project
from sdp.project.results import HandoffInfo, Status, Taken
from sdp.watch.clipboard import ClipboardLoop

# Gives the reply to a handoff (or to its repair note), or None where a person has to paste it.
Responder = Callable[[HandoffInfo], str | bytes | None]

_REPAIRS = 2  # a responder that cannot mend its reply in so many tries is not asked again
_TICK = 0.3  # the clipboard and a polled folder are looked at so often
_RESCAN = 2.0  # the user's own files, and events that were lost, so often


def run(
    project: Project,
    *,
    responder: Responder | None = None,
    on_status: Callable[[Status], None] = lambda status: None,
    on_message: Callable[[str], None] = lambda text: None,
    wait: bool = False,
    poll: bool = False,
    clipboard: bool = False,
    stop: threading.Event | None = None,
) -> Status:
    """Goes on until a person is needed. With `wait`, until the project ends or `stop` is set.

    `on_status` hears of each change. Neither this loop nor a responder can pass a gate.
    """
    with ExitStack() as stack:
        board = ClipboardLoop(project, on_message) if clipboard else None
        wake = threading.Event()
        if wait and not poll:
            from sdp.watch.folder import watching

            poll = not stack.enter_context(watching(project.dir, wake, on_message))
        teller = _Teller(project, on_status, on_message)
        while True:
            wake.clear()
            status = teller.look(patient=wait)
            if responder and not teller.trouble and _respond(project, status, responder, teller):
                continue
            if not wait or status["state"] in ("done", "abandoned") or (stop and stop.is_set()):
                return status
            ready = [handoff for handoff in status["handoffs"] if not handoff["held"]]
            for _ in range(1 if poll else round(_RESCAN / _TICK)):
                if (board and not teller.trouble and board.tick(ready, teller.pending)) or wake.wait(_TICK):
                    break
                if stop and stop.is_set():
                    break


class _Teller:
    """Says each state of things once."""

    def __init__(
        self, project: Project, on_status: Callable[[Status], None], on_message: Callable[[str], None]
    ) -> None:
        self.project, self.on_status, self.on_message = project, on_status, on_message
        self.last: Status | None = None
        self.trouble = ""
        self.pending: list[Taken] = []

    def look(self, *, patient: bool) -> Status:
        try:
            status = self.project.status()
        except SdpError as error:
            # A state file in the middle of a hand edit or a sync must not end a long watch.
            if not patient or self.last is None or not self.project.dir.is_dir():
                raise
            if self.trouble != str(error):
                self.on_message(str(error))
            self.trouble = str(error)
            return self.last
        status["taken"] = [*self.pending, *status["taken"]]
        self.pending.clear()
        if status["taken"] or self.trouble or self.last is None or {**self.last, "taken": []} != status:
            self.on_status(status)
        self.last, self.trouble = status, ""
        return status


def _respond(project: Project, status: Status, responder: Responder, teller: _Teller) -> bool:
    for handoff in status["handoffs"]:
        reply = None if handoff["held"] or handoff["tries"] > _REPAIRS else responder(handoff)
        if reply is not None:
            taken = project.submit(reply, to=handoff["id"])
            teller.pending.append(taken)
            now = {h["id"]: h["tries"] for h in project.status(peek=True)["handoffs"]}
            if now.get(handoff["id"]) != handoff["tries"]:
                return True
    return False
