"""Wakes the loop when a project's folder changes. An event is only a wake-up: the loop looks for itself."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

from sdp.messages import Message
from sdp.workspace.layout import DIALOGUE

_READS = ("opened", "closed_no_write")  # the loop's own looks would wake it for ever


class _Waker(FileSystemEventHandler):
    def __init__(self, wake: threading.Event) -> None:
        self.wake = wake

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in _READS and not event.is_directory:
            self.wake.set()


@contextmanager
def watching(dir: Path, wake: threading.Event, say: Callable[[str], None]) -> Iterator[bool]:
    """Sets `wake` on each change in `dir`. Yields False where the system sends no events."""
    observer = Observer()
    try:
        (dir / DIALOGUE).mkdir(exist_ok=True)
        for folder in (dir, dir / DIALOGUE):
            observer.schedule(_Waker(wake), str(folder))
        observer.start()
    except OSError as error:
        say(Message("loop.polling", why=error.strerror))
        yield False
        return
    try:
        yield True
    finally:
        observer.stop()
        observer.join()
