"""The loop of `sdp run` and `sdp watch`: takes in replies, sends handoffs, and waits."""

import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack

from sdp.api import internal
from sdp.api.project import Project
from sdp.messages import joined
from sdp.routes.budget import Budget
from sdp.routes.errors import RouteError
from sdp.views.results.status import HandoffInfo, Status
from sdp.watch import advice
from sdp.watch.clipboard import ClipboardLoop
from sdp.watch.dispatch import REPAIRS, Dispatcher
from sdp.watch.due_tests import DueTests
from sdp.watch.seating import Seating
from sdp.watch.spending import SeatUsage
from sdp.watch.status_reporter import StatusReporter

# Gives the reply to a handoff (or to its repair note), or None where a person has to paste it.
Responder = Callable[[HandoffInfo], str | bytes | None]

TICK_SECONDS = 0.3  # the clipboard and a polled folder are looked at so often
RESCAN_SECONDS = 2.0  # the user's own files, and events that were lost, so often


def run(
    project: Project,
    *,
    seats: Mapping[str, str] | None = None,
    only: Collection[str] | None = None,
    max_requests: int | None = None,
    max_tokens: int | None = None,
    responder: Responder | None = None,
    on_status: Callable[[Status], None] = lambda status: None,
    on_progress: Callable[[Status], None] | None = None,
    on_message: Callable[[str], None] = lambda text: None,
    on_usage: Callable[[list[SeatUsage]], None] = lambda usage: None,
    wait: bool = False,
    poll: bool = False,
    clipboard: bool = False,
    stop: threading.Event | None = None,
    tests: bool = True,
) -> Status:
    """Goes on until a person is needed or `stop` is set. With `wait`, it waits for the person too.

    `seats` maps a seat to its route, over those that the user keeps. With `only`, no other seat is asked.
    A cap leaves the handoff waiting. A route that fails leaves it too: that raises `RouteError` once
    nothing else can go on, or with `wait` is told to `on_message`.

    `responder` stands in for the kept routes. `on_status` hears of each change, except that `on_progress`,
    if given, hears those that come while a model is at work. `on_usage` is called once, at the end. All
    are called on the caller's thread. Nothing here can pass a gate, or run a reproducer.

    The test commands that the user named run when they are due, the author's edits with them, if `tests`.
    """
    seating = Seating(seats or {}, use_kept=responder is None and internal.recording(project) is None)
    reporter, wake = StatusReporter(project, on_status, on_progress, on_message), threading.Event()
    routes = Dispatcher(project, seating, Budget(max_requests, max_tokens), wake, reporter.pending)
    loop = _Loop(reporter, routes, responder, only, wait, stop or threading.Event())
    loop.tests = DueTests(project, on_message, stop) if tests else None
    with ExitStack() as stack:
        stack.callback(lambda: on_usage(routes.spending.usage()))
        stack.callback(loop.close)
        if wait and not poll:
            from sdp.watch.folder import watching

            poll = not stack.enter_context(watching(project.dir, wake, on_message))
        board = ClipboardLoop(project, on_message) if clipboard else None
        while True:
            wake.clear()
            with reporter.surviving_errors(patient=wait):
                if status := loop.step():
                    return status
            loop.rest(1 if poll or routes.pausing else round(RESCAN_SECONDS / TICK_SECONDS), board)


class _Loop:
    def __init__(
        self,
        reporter: StatusReporter,
        routes: Dispatcher,
        responder: Responder | None,
        only: Collection[str] | None,
        wait: bool,
        stop: threading.Event,
    ) -> None:
        self.project, self.reporter, self.routes = reporter.project, reporter, routes
        self.responder, self.wait, self.stop = responder, wait, stop
        names = [only] if isinstance(only, str) else only
        self.only = None if names is None else {name.lower() for name in names}
        self.to_paste: list[HandoffInfo] = []
        self.seats_seen: set[str] = set()
        self.tests: DueTests | None = None

    def step(self) -> Status | None:
        """Does all that can be done now. Gives the status once the run is over."""
        while not self.stop.is_set():
            self.routes.collect()
            self.routes.tell(self.reporter.say)
            status = self.reporter.look()
            self.routes.spending.see(status)
            if self.tests and self.tests.are_due(status):
                self.reporter.tell(status, busy=True)
                self.tests.run(status)
                continue
            ready = [handoff for handoff in status["handoffs"] if not handoff["held"]]
            mine = [h for h in ready if self.only is None or h["seat"].lower() in self.only]
            self.seats_seen |= {handoff["seat"].lower() for handoff in ready}
            changed = self.routes.start(mine)
            routed = [handoff for handoff in mine if self.routes.takes(handoff)]
            busy = bool(changed or routed or self.routes.jobs)
            self.reporter.tell(status, busy=busy)
            self.routes.tell(self.reporter.say)
            if changed or self._respond(mine):
                continue
            self.to_paste = [handoff for handoff in ready if handoff not in routed]
            self._advise(status, busy=busy)
            over = not self.wait or status["state"] in ("done", "abandoned")
            return status if over and not busy else None
        self.routes.close()
        status = self.reporter.look()
        self.reporter.tell(status, busy=False)
        return status

    def rest(self, ticks: int, board: ClipboardLoop | None) -> None:
        for _ in range(ticks):
            self.routes.tell(self.reporter.say)
            if board and not self.reporter.trouble and board.tick(self.to_paste, self.reporter.pending):
                return
            if self.routes.wake.wait(TICK_SECONDS) or self.stop.is_set():
                return

    def close(self) -> None:
        try:
            self.routes.close()
        finally:
            self.routes.tell(self.reporter.say)

    def _respond(self, handoffs: list[HandoffInfo]) -> bool:
        for handoff in handoffs:
            if not self.responder or handoff["tries"] > REPAIRS or self.routes.seating.route(handoff["seat"]):
                continue
            if (reply := self.responder(handoff)) is not None:
                self.reporter.pending.append(self.project.submit(reply, to=handoff["id"]))
                if self._has_moved(handoff):
                    return True
        return False

    def _has_moved(self, before: HandoffInfo) -> bool:
        """Whether the handoff was answered, refused anew, or asked for material that it may still have."""
        now = {one["id"]: one for one in self.project.status(peek=True)["handoffs"]}.get(before["id"])
        if now is None or now["tries"] != before["tries"]:
            return True
        return before["requests"] < now["requests"] <= now["most_requests"] + 1

    def _advise(self, status: Status, *, busy: bool) -> None:
        """Raises the first failure where the run ends on it."""
        seating = self.routes.seating
        errors = [error for handoff in self.to_paste if (error := self.routes.left.get(handoff["id"]))]
        # A handoff that a cap or `only` left behind lacks no model.
        stuck = [h for h in self.to_paste if self.routes.left.get(h["id"]) or not seating.route(h["seat"])]
        offer = advice.same_model_offer(status, seating, stuck)
        last = errors.pop(0) if errors and not self.wait and not busy else None
        notes = [joined(["✗", error.message]) for error in errors]
        notes += [advice.one_model_warning(status, seating)] if self.routes.jobs else []
        notes += [] if busy or last else [offer, advice.unseated_notice(seating, stuck, self.seats_seen)]
        notes += [] if busy else [advice.only_notice(self.only, self.to_paste, self.seats_seen)]
        for note in filter(None, notes):
            self.reporter.say_once(note)
        if last:
            raise RouteError(last.why, joined([last.advice, offer], "\n"))
