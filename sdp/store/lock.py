"""One writer at a time, across threads and processes."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sdp.model.errors import StoreError
from sdp.store import disk
from sdp.store.layout import LOCK, PRIVATE, unlinked
from sdp.store.recover import recover

TIMEOUT = 30.0  # seconds

_held: set[tuple[int, int, str]] = set()  # process, thread, folder


@contextmanager
def locked(dir: Path) -> Iterator[list[str]]:
    holder = (os.getpid(), threading.get_ident(), os.path.realpath(dir))
    if holder in _held:
        yield []
        return

    from filelock import FileLock, Timeout

    with disk.explained(dir):
        disk.make_folder(unlinked(dir, PRIVATE))
        lock = FileLock(unlinked(dir, LOCK))
        try:
            lock.acquire(timeout=TIMEOUT, poll_interval=0.01)
        except Timeout:
            raise StoreError.of("store.locked", timeout=TIMEOUT, source=str(dir / LOCK)) from None
    _held.add(holder)
    try:
        with disk.explained(dir):
            mended = recover(dir)
        yield mended
    finally:
        _held.discard(holder)
        lock.release()
