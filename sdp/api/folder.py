"""An opened project's folder: the ways to read and change it, and the replies taken in on the way.

The reader, the templates and the lock are imported on first use, as a look at a quiet project needs none.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sdp.intake.due import is_due
from sdp.intake.inbox import Inbox
from sdp.messages import Message
from sdp.model.errors import StoreError
from sdp.store.store import Store
from sdp.views.results.status import Status, Taken
from sdp.views.status import status
from sdp.workspace.transaction import Transaction


class Folder:
    def __init__(self, dir: Path) -> None:
        self.dir = dir
        self.store = Store(dir)
        self.reach: Path | None = None  # where set, no material is served from outside it
        self._taken: list[Taken] = []  # the next status tells of them

    def look(self) -> Transaction:
        """The project as it stands, to be read."""
        return Transaction(self.store, self.store.read())

    @contextmanager
    def write(self, *, overridden: Sequence[str] = ()) -> Iterator[Transaction]:
        """A transaction under the lock. The jobs that it brings up run after its commit."""
        from sdp.api.jobs import run_pending
        from sdp.outbound.commit import writing

        with writing(self.store, overridden=overridden) as txn:
            txn.reach = self.reach
            yield txn
        if txn.state.pending_jobs:
            run_pending(self.store)

    @contextmanager
    def change(self, *, overridden: Sequence[str] = ()) -> Iterator[Transaction]:
        """Like `write`, but waiting replies go in first: the change might replace their handoff."""
        from sdp.intake.taking_in import look_again, take_in
        from sdp.outbound.commit import commit

        with self.write(overridden=overridden) as txn:
            self._taken += take_in(txn, Inbox(txn))
            yield txn
            commit(txn)
            self._taken += look_again(txn)

    def catch_up(self) -> Transaction:
        """Takes in what waits, for the next status to tell of, and gives the project as it then stands."""
        txn = self.look()
        return self._take_in(txn, Inbox(txn))[0]

    def status(self, *, peek: bool = False) -> Status:
        txn, warnings = self.look(), []
        inbox = Inbox(txn)
        try:
            txn, inbox = (txn, inbox) if peek else self._take_in(txn, inbox)
        except StoreError as error:
            warnings.append(Message("alarm.not_taken_in", summary=error.placed, next_step=error.advice))
            txn = self.look()
            inbox = Inbox(txn)
        strays = inbox.strays
        if files := inbox.unjudged(txn):
            from sdp.intake import sorting

            strays = sorted([*strays, *sorting.strays(files, txn.state)])
        standing = status(txn, strays, warnings)
        standing["taken"], self._taken = self._taken, []
        return standing

    def _take_in(self, seen: Transaction, inbox: Inbox) -> tuple[Transaction, Inbox]:
        """Gives the project and its inbox as they are afterwards."""
        if not (_has_reply(seen, inbox) or is_due(seen)):
            return seen, inbox
        from sdp.intake.taking_in import take_in

        outdated = self.store.unfinished
        with self.write() as txn:
            if outdated or txn.state.revision != seen.state.revision:
                inbox = Inbox(txn)
            self._taken += take_in(txn, inbox)
        if txn.state.pending_jobs:  # they have run since, and changed the project
            txn = self.look()
            inbox = Inbox(txn)
        return txn, inbox


def _has_reply(txn: Transaction, inbox: Inbox) -> bool:
    if not (files := inbox.unjudged(txn)):
        return False
    from sdp.intake import sorting

    arrived = sorting.arrivals(files, txn.state) or sorting.late_replies(txn, files)
    return bool(arrived or sorting.grown_reply(txn, files))
