"""Reads and writes that survive a power cut."""

import errno
import hashlib
import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from sdp.messages import Message
from sdp.model.errors import StoreError
from sdp.system import flush_to_drive

T = TypeVar("T")

# Without O_NONBLOCK, a pipe in the place of a file would make `open` wait for ever.
_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0) | getattr(os, "O_NONBLOCK", 0)
_FILES_A_THREAD = 50
_NO_FOLDER_SYNC = (errno.EINVAL, errno.ENOTSUP, errno.EBADF)  # some network and FUSE mounts


def read(path: Path, limit: int | None = None) -> bytes | None:
    """Reads a plain file up to one byte past `limit`. None for a pipe or a device, which may never end."""
    try:
        if not path.is_file():
            return None
        with _patiently(lambda: path.open("rb")) as file:
            too_large = limit is not None and os.fstat(file.fileno()).st_size > limit
            return file.read(limit + 1 if limit is not None and too_large else -1)
    except FileNotFoundError:
        return None


def fingerprint(data: bytes | None) -> str:
    """A digest of the exact bytes, or "" for no file."""
    return "" if data is None else hashlib.sha256(data).hexdigest()[:20]


def create(path: Path, data: bytes, like: Path | None = None, *, flush: bool = True) -> None:
    """Creates a new file, never through a link, with the mode of `like` if that exists.

    Without `flush`, it is safe on the drive only after `flush_files`.
    """
    mode = stat.S_IMODE(like.stat().st_mode) if like and like.is_file() else None
    if os.path.lexists(path):
        os.unlink(path)
    descriptor = os.open(path, _WRITE | os.O_EXCL, 0o666 if mode is None else 0o600)
    try:
        if mode is not None:
            os.chmod(path, mode)
        _write(descriptor, data)
        if flush:
            flush_to_drive(descriptor)
    finally:
        os.close(descriptor)


def flush_files(paths: Sequence[Path]) -> None:
    """Flushes files. Many are flushed side by side, which lets the drive do them together."""
    shares = [paths[at : at + _FILES_A_THREAD] for at in range(0, len(paths), _FILES_A_THREAD)]
    if len(shares) > 1:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(16) as pool:
            list(pool.map(flush_files, shares))
        return
    for path in paths:
        descriptor = os.open(path, os.O_WRONLY)
        try:
            flush_to_drive(descriptor)
        finally:
            os.close(descriptor)


def write_from(path: Path, offset: int, data: bytes) -> None:
    """Replaces whatever follows `offset`."""
    descriptor = os.open(path, _WRITE, 0o666)
    try:
        if os.fstat(descriptor).st_size > offset:
            os.ftruncate(descriptor, offset)
        os.lseek(descriptor, offset, os.SEEK_SET)
        _write(descriptor, data)
        flush_to_drive(descriptor)
    finally:
        os.close(descriptor)
    if not offset:
        sync_folders([path.parent])


def _write(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def rename(source: Path, target: Path) -> None:
    _patiently(lambda: os.replace(source, target))


def remove(path: Path) -> None:
    if os.path.lexists(path):
        _patiently(lambda: os.unlink(path))


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(exist_ok=True)
        sync_folders([path.parent])


def check_replaceable(path: Path) -> None:
    """Raises now what a rename onto `path` would raise when it is too late to turn back."""
    try:
        if stat.S_ISDIR(path.lstat().st_mode):
            raise IsADirectoryError(errno.EISDIR, Message("store.folder_in_way"), str(path))
    except FileNotFoundError:
        pass
    if not os.access(path.parent, os.W_OK):
        raise PermissionError(errno.EACCES, Message("store.read_only_folder"), str(path.parent))


def sync_folders(folders: Iterable[Path]) -> None:
    if os.name == "nt":  # a folder cannot be opened there
        return
    for folder in dict.fromkeys(folders):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush_to_drive(descriptor)
        except OSError as error:
            if error.errno not in _NO_FOLDER_SYNC:
                raise
        finally:
            os.close(descriptor)


def _patiently(action: Callable[[], T]) -> T:
    """Tries again for a moment, as Windows refuses while a reader or a virus scanner has the file open."""
    for _ in range(40 if os.name == "nt" else 0):
        try:
            return action()
        except PermissionError:
            time.sleep(0.05)
    return action()


@contextmanager
def explained(place: Path, outcome: str = "") -> Iterator[None]:
    """Turns the system's errors into ours."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause, cure = Message("store.disk_full"), Message("store.free_space")
        elif error.errno == errno.EACCES and sys.platform == "win32":  # it has one code for both
            cause = Message("store.in_use")
            cure = Message("store.close_it")
        elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            cause, cure = Message("store.denied"), Message("store.change_permissions")
        else:
            cause = Message("common.system", cause=str(error.strerror or error))
            cure = Message("store.put_right")
        source = str(error.filename2 or error.filename or place)
        outcome = outcome or Message("store.nothing_changed")
        raise StoreError.of("store.system", cause=cause, outcome=outcome, cure=cure, source=source) from error
