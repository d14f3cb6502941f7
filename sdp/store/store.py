"""A project's folder: read it at any time, change it one whole commit at a time."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sdp.model.codec import WrongShape, from_data, with_messages
from sdp.model.errors import StoreError
from sdp.model.state import State
from sdp.model.work import Work
from sdp.store import disk, log
from sdp.store.layout import JOURNAL, LAST_GOOD, LOCK, LOG, PRIVATE, STATE_FILE, unlinked
from sdp.store.view import view

if TYPE_CHECKING:
    from sdp.store.change import Change

TIMEOUT = 30.0  # seconds to wait for the lock

_held: set[tuple[int, int, str]] = set()  # process, thread, folder


class Loaded(NamedTuple):
    state: State  # with the settings as last committed
    edits: dict[str, tuple[str, int]]  # settings changed by hand: name → (text as typed, line)


class Store:
    def __init__(self, dir: Path) -> None:
        self.dir = dir
        # The version stored last, with its bytes, by digest: a command goes on to show what it stored.
        self.just_stored: dict[str, tuple[bytes | None, Work]] = {}

    def read(self) -> Loaded:
        """Reads the last commit's state. It takes no lock and writes nothing."""
        with disk.explained(self.dir):
            found = view(self.dir)
        return Loaded(load_state(self.dir, found.state), found.edits)

    @property
    def unfinished(self) -> bool:
        """Whether a commit is under way or was killed. Taking the lock settles it."""
        return os.path.lexists(self.dir / JOURNAL)

    @contextmanager
    def lock(self) -> Iterator[list[str]]:
        """Takes the lock, and yields what it had to mend. A thread that holds it may take it again."""
        from filelock import FileLock, Timeout

        from sdp.store.recover import recover

        holder = (os.getpid(), threading.get_ident(), os.path.realpath(self.dir))
        if holder in _held:
            yield []
            return
        with disk.explained(self.dir):
            disk.make_folder(unlinked(self.dir, PRIVATE))
            lock = FileLock(unlinked(self.dir, LOCK))
            try:
                lock.acquire(timeout=TIMEOUT, poll_interval=0.01)
            except Timeout:
                raise StoreError.of("store.locked", timeout=TIMEOUT, source=str(self.dir / LOCK)) from None
        _held.add(holder)
        try:
            with disk.explained(self.dir):
                mended = recover(self.dir)
            yield mended
        finally:
            _held.discard(holder)
            lock.release()

    def commit(self, change: "Change") -> State:
        from sdp.store.journal import commit
        from sdp.store.recover import recover

        with self.lock():
            with disk.explained(self.dir):
                last = log.tail(self.dir)
                if self.unfinished:  # an earlier commit under this same lock failed half-way
                    recover(self.dir)
                    last = log.tail(self.dir)
                self._check_base(change.state.revision, last)
            return load_state(self.dir, commit(self.dir, change, last).state)

    def _check_base(self, revision: int, last: log.Tail) -> None:
        if not revision:
            taken = [name for name in (STATE_FILE, LAST_GOOD) if os.path.lexists(self.dir / name)]
            if taken or last.end or last.torn:
                raise StoreError.of("store.exists", source=str(self.dir / [*taken, LOG][0]))
        elif (stored := view(self.dir).seal.rev) != revision:
            raise StoreError.of(
                "store.outdated", revision=revision, stored=stored, source=str(self.dir / STATE_FILE)
            )

    def audit(self) -> list[dict[str, Any]]:
        """The lines of every commit. One that cannot be read is passed over; `sdp doctor` names it."""
        with disk.explained(self.dir):
            lines = [with_messages(line) for _, line in log.numbered(self.dir) if line]
        while lines and "seal" not in lines[-1]:
            lines.pop()
        return lines


def load_state(dir: Path, data: dict[str, Any]) -> State:
    try:
        return from_data(State, data)
    except (WrongShape, RecursionError) as error:
        raise unreadable_state(dir, error) from None


def unreadable_state(dir: Path, error: Exception) -> StoreError:
    return StoreError.of("store.unknown_field", error=str(error)[:200], source=str(dir / STATE_FILE))
