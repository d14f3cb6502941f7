"""What loops on one project share, under `.sdp/routes/`: who is asking a model for which handoff, and
replies that are paid for but not yet taken in."""

import os
import re
import secrets
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from sdp.model.errors import StoreError
from sdp.system import flush_to_drive, real_path
from sdp.workspace import layout

EXPIRY = 20.0  # seconds without a sign of life, after which another loop may take over
_FOLDER = ".sdp/routes"


class Lease:
    """One loop's claim on a handoff: a file that is touched until it is released."""

    def __init__(self, path: Path) -> None:
        self._path, self._token = path, secrets.token_hex(8).encode()
        self._released = threading.Event()
        _create(path, self._token)
        threading.Thread(target=self._renew, daemon=True).start()

    def release(self) -> None:
        self._released.set()
        with suppress(OSError):
            if self._path.read_bytes() == self._token:
                self._path.unlink()

    def _renew(self) -> None:
        while not self._released.wait(EXPIRY / 8):
            with suppress(OSError):
                os.utime(self._path)


class Leases:
    def __init__(self, dir: Path) -> None:
        self.dir = dir

    def take(self, handoff: str) -> Lease | None:
        """Returns a lease on the handoff, or None while another loop holds it."""
        from filelock import FileLock

        path = self._path(handoff, "lease")
        with suppress(FileExistsError):
            _create(self._writable(f"{_FOLDER}/.gitignore"), b"*\n")
        with FileLock(self._writable(f"{_FOLDER}/lock"), timeout=30):
            with suppress(FileNotFoundError):
                if abs(time.time() - path.stat().st_mtime) < EXPIRY:
                    return None
                path.unlink()
            return Lease(path)

    def saved_replies(self) -> list[str]:
        """Returns the ids of the handoffs whose reply is saved but not yet submitted."""
        return sorted(path.stem for path in (self.dir / _FOLDER).glob("*.reply"))

    def reply_path(self, handoff: str) -> Path:
        return self._path(handoff, "reply")

    def save(self, handoff: str, text: str) -> None:
        new = self._path(handoff, f"{secrets.token_hex(4)}.tmp")
        _create(new, text.encode("utf-8", "replace"))
        new.replace(self.reply_path(handoff))

    def set_aside(self, handoff: str, what: str, data: bytes) -> Path:
        """Keeps text that cannot be taken in where the user can find it."""
        numbers = count(1)
        while True:
            path = self._writable(layout.replaced(f"{_file_stem(handoff)}.{what}-{next(numbers)}.md"))
            with suppress(FileExistsError):
                _create(path, data)
                return path

    def _path(self, handoff: str, ending: str) -> Path:
        return self._writable(f"{_FOLDER}/{_file_stem(handoff)}.{ending}")

    def _writable(self, name: str) -> Path:
        """Returns a path in the project to write to. Refuses links, as the folder may be a stranger's."""
        path = self.dir.resolve() / name
        if real_path(path) != path:
            raise StoreError.of("loop.linked_folder", source=str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        return path


def _file_stem(handoff: str) -> str:
    return re.sub(r"[^\w-]", "_", handoff)


def _create(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        flush_to_drive(file.fileno())
