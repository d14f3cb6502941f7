"""Sends handoffs by their seats' routes, side by side. All changes to the project are made here, on the
loop's own thread, and no lock is held while a model works."""

import queue
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from sdp.api import internal
from sdp.api.project import Project
from sdp.flows.discussion.services.internal import excuse
from sdp.messages import Message
from sdp.model.errors import IllegalMove
from sdp.routes.api import ApiRoute
from sdp.routes.base import Turn
from sdp.routes.budget import Budget
from sdp.routes.errors import Capped, RouteError, Unusable
from sdp.routes.table import NamedRoute
from sdp.text.tokens import count_tokens
from sdp.views.results.status import HandoffInfo, Taken
from sdp.watch import advice
from sdp.watch.job import Job, speaker, turns
from sdp.watch.leases import Leases
from sdp.watch.seating import Seating
from sdp.watch.spending import Spending
from sdp.watch.submitter import Submitter

REPAIRS = 2
_ABSENCES = 3  # in a row; past that the routes are at fault, and a discussion would empty itself
_GRACE = 5.0  # seconds for a cancelled request to end


class Dispatcher:
    def __init__(
        self, project: Project, seating: Seating, budget: Budget, wake: threading.Event, taken: list[Taken]
    ) -> None:
        self.project, self.seating, self.budget, self.wake, self.taken = project, seating, budget, wake, taken
        self.spending = Spending()
        self.jobs: dict[str, Job] = {}
        self.left: dict[str, RouteError | None] = {}  # to be pasted: the route failed, or a cap stopped it
        self._messages: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._leases = Leases(project.dir)
        self._submitter = Submitter(project, self._leases, self._say)
        self._unusable: dict[str, RouteError] = {}  # by route
        self._caps: dict[str, int] = {}  # by route, once a higher one has brought a whole reply
        self._asked: Counter[str] = Counter()
        self._earlier: dict[str, int] = {}  # refusals from a run that gave up
        self._elsewhere: set[str] = set()
        self._proven: set[str] = set()  # routes that have brought a sound reply
        # Tokens kept free for split members, by seat and name.
        self._reserved: dict[tuple[str, str], int] = {}
        self._split: set[str] = set()  # seats
        self._errors: dict[str, RouteError] = {}  # by handoff, as the route gave them
        self._rejoined: dict[str, RouteError] = {}  # by seat: why its next handoff is not split again
        self._absences = 0
        self._last_reply: float | None = None
        self.pausing = False

    def takes(self, handoff: HandoffInfo) -> bool:
        return handoff["id"] not in self.left and self.seating.route(handoff["seat"]) is not None

    def start(self, handoffs: Sequence[HandoffInfo]) -> bool:
        """Starts the requests that can start. Returns True if the project changed and must be read again."""
        if self._recover() or self._rejoin(handoffs):
            return True
        since = None if self._last_reply is None else time.monotonic() - self._last_reply
        self.pausing = since is not None and since < self.project.settings().get("pause_seconds", 0)
        if self.pausing:
            return False
        routed = list(filter(self.takes, handoffs))
        if not self.jobs and not any(
            key in self._reserved for handoff in routed for key in _members(handoff)
        ):
            self._reserved.clear()  # they were answered or skipped in another way
        for handoff in routed:
            named = self.seating.route(handoff["seat"])
            if named and handoff["id"] not in self.jobs and len(self.jobs) < self.seating.parallel:
                try:
                    if self._start(handoff, named):
                        return True
                except IllegalMove:  # someone answered it since the last look
                    return True
        return False

    def collect(self) -> None:
        for job in [job for job in self.jobs.values() if job.done.is_set()]:
            self._finish(job)
            if job.reply and (cap := job.question.call.max_tokens):
                self._caps[job.named.text] = cap
            if isinstance(job.error, Capped):
                self._cap(job.handoff, job.error)
            elif isinstance(job.error, RouteError):
                if isinstance(job.error, Unusable):
                    self._unusable[job.named.text] = job.error
                self._fail(job.handoff, job.named, job.error)

    def tell(self, say: Callable[[str], None]) -> None:
        for job in self.jobs.values():
            job.tell_progress()
        while not self._messages.empty():
            say(self._messages.get())

    def close(self) -> None:
        """Drops the requests that are under way. A reply that has come is still taken in."""
        jobs = list(self.jobs.values())
        for job in jobs:
            job.cancel.set()
        try:
            for job in jobs:
                job.done.wait(_GRACE)
                self._finish(job)
        finally:
            for job in jobs:
                job.lease.release()

    def _start(self, handoff: HandoffInfo, named: NamedRoute) -> bool:
        id, tries = handoff["id"], handoff["tries"]
        earlier = self._earlier.setdefault(id, tries if tries > REPAIRS else 0)
        # A request for material is no try. The one after the last is told that no more comes.
        requests = min(handoff["requests"], handoff["most_requests"] + 1)
        if tries - earlier > REPAIRS or self._asked[id] - requests > REPAIRS:
            self._fail(handoff, named, _still_refused(handoff))
            return True
        if failed := self._rejoined.pop(handoff["seat"], None):
            self._leave(handoff, named, failed)
            return False
        if named.text in self._unusable:
            self._fail(handoff, named, self._unusable[named.text])
            return True
        try:
            named.route.check()
            asked = turns(self.project.exchange(id), afresh=tries == earlier)
            tokens = sum(count_tokens(turn.text) for turn in asked)
            self._check_budget(handoff, tokens)
        except RouteError as error:  # nobody was asked, so nobody is absent
            self._leave(handoff, named, error)
            return False
        except Capped as cap:
            self._cap(handoff, cap)
            return False
        if len(handoff["members"]) > 1:
            internal.split(self.project, id)
            self._split.add(handoff["seat"])
            self._reserved |= dict.fromkeys(_members(handoff), tokens)
            return True
        return self._launch(handoff, named, asked)

    def _check_budget(self, handoff: HandoffInfo, tokens: int) -> None:
        """Raises `Capped` unless the caps leave room for each member, since a split would add pastes."""
        own = _members(handoff)
        count = max(1, len(own))
        others = [] if self._reserved.keys() & own else list(self._reserved.values())
        starting = max(0, self._asked.total() - self.budget.requests) if self.jobs else 0
        try:
            self.budget.check(tokens * count + sum(others), count + len(others) + starting)
        except Capped as cap:
            raise Capped(
                Message("loop.for_members", why=cap.args[0], count=count) if count > 1 else cap.args[0]
            ) from None

    def _rejoin(self, handoffs: Sequence[HandoffInfo]) -> bool:
        """Joins a seat's split handoffs into one again, if all of them are left to be pasted."""
        for seat in sorted(self._split):
            own = [handoff for handoff in handoffs if handoff["seat"] == seat]
            if own and all(handoff["id"] in self.left and not handoff["tries"] for handoff in own):
                self._split.remove(seat)
                self._reserved = {key: tokens for key, tokens in self._reserved.items() if key[0] != seat}
                if internal.rejoin(self.project, seat):
                    ids = [handoff["id"] for handoff in own]
                    if errors := [self._errors[id] for id in ids if id in self._errors]:
                        self._rejoined[seat] = errors[0]
                    self._say(Message("loop.rejoined", ids=", ".join(ids), seat=seat))
                    return True
        return False

    def _launch(self, handoff: HandoffInfo, named: NamedRoute, asked: list[Turn]) -> bool:
        id = handoff["id"]
        if not (lease := self._leases.take(id)):
            if id not in self._elsewhere:
                self._say(Message("loop.waiting_for_other", handoff=speaker(handoff), id=id))
            self._elsewhere.add(id)
            return False
        with ExitStack() as unless_started:
            unless_started.callback(lease.release)
            # Another loop may have finished with it between the last look and the lease.
            if (
                handoff not in self.project.status(peek=True)["handoffs"]
                or id in self._leases.saved_replies()
            ):
                return True
            job = Job(handoff, named, asked, lease, self.budget, self._say, self._images(handoff, named))
            job.start(self._leases, self.wake, self._caps.get(named.text))
            self.jobs[id] = job
            unless_started.pop_all()
        self._asked[id] += 1
        for key in _members(handoff):
            self._reserved.pop(key, None)
        return False

    def _images(self, handoff: HandoffInfo, named: NamedRoute) -> list[bytes]:
        can_go = handoff["figures_path"] and isinstance(named.route, ApiRoute)
        return internal.figure_images(self.project, handoff["id"]) if can_go else []

    def _finish(self, job: Job) -> None:
        try:
            taken = self._submitter.finish(job)
            self._took(taken)
            if taken and taken["ok"]:
                self._proven.add(job.named.text)
            self._submitter.log(job)
        finally:
            del self.jobs[job.handoff["id"]]
            self.spending.add(job.handoff["seat"], job.named.label, job.question.spent)
            job.lease.release()

    def _recover(self) -> bool:
        for id in self._leases.saved_replies():
            if id not in self.jobs and (lease := self._leases.take(id)):
                try:
                    self._took(self._submitter.recover(id))
                finally:
                    lease.release()
                return id not in self._leases.saved_replies()
        return False

    def _took(self, taken: Taken | None) -> None:
        if taken:
            self.taken.append(taken)
            self._last_reply = time.monotonic()
            self._absences = 0 if taken["ok"] else self._absences

    def _fail(self, handoff: HandoffInfo, named: NamedRoute, error: RouteError) -> None:
        self._leave(handoff, named, error)
        if named.text not in self._proven:  # its set-up may be at fault, which should cost no turn
            return
        reason = Message("loop.failed", label=named.label, cause=error.why)
        with suppress(IllegalMove):
            if self._absences < _ABSENCES and excuse(self.project, handoff["id"], reason):
                self._absences += 1
                self._say(Message("loop.going_on", seat=speaker(handoff), reason=reason))

    def _leave(self, handoff: HandoffInfo, named: NamedRoute, error: RouteError) -> None:
        self._errors[handoff["id"]] = error
        self.left[handoff["id"]] = _failure(handoff, named, error, advice.skip_offer(self.project, handoff))

    def _cap(self, handoff: HandoffInfo, cap: Capped) -> None:
        self.left[handoff["id"]] = None
        self._say(Message("loop.capped", handoff=handoff["id"], cap=cap.args[0]))

    def _say(self, text: str) -> None:
        self._messages.put(text)


def _members(handoff: HandoffInfo) -> list[tuple[str, str]]:
    return [(handoff["seat"], name) for name in handoff["members"]]


def _still_refused(handoff: HandoffInfo) -> RouteError:
    if not handoff["problems"]:
        return RouteError.of("loop.only_asks")
    codes = ", ".join(dict.fromkeys(problem["code"] for problem in handoff["problems"]))
    return RouteError.of("loop.still_refused", repairs=REPAIRS, codes=codes)


def _failure(handoff: HandoffInfo, named: NamedRoute, error: RouteError, offer: str) -> RouteError:
    paste = Message("loop.paste_yourself", handoff=handoff["id"])
    return RouteError.of(
        "loop.route_failed",
        seat=handoff["seat"],
        label=named.label,
        cause=error.why,
        next_step=error.advice,
        paste=paste,
        offer=offer,
    )
