"""What sdp asks of Windows, macOS and Linux: finding a program or a repository, quoting and flushing."""

import glob
import os
import re
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def find_program(name: str) -> str | None:
    """Returns a program's full path. A bare name is never taken from the present folder.

    That folder may be a stranger's work, and `shutil.which` and Windows itself look there first.
    """
    name = os.path.expanduser(name)
    folders = [os.getcwd()] if os.path.dirname(name) else filter(os.path.isabs, os.get_exec_path())
    endings = [""]
    if sys.platform == "win32":
        runnable = os.environ.get("PATHEXT", ".COM;.EXE;.BAT;.CMD").lower().split(";")
        endings = [""] if os.path.splitext(name)[1].lower() in filter(None, runnable) else runnable
    paths = (os.path.join(folder, name + ending) for folder in folders for ending in endings)
    return next((os.path.abspath(path) for path in paths if _is_program(path)), None)


def git_program() -> str:
    """Returns git's full path, or raises `OSError`. Never a git.cmd: cmd would read its arguments."""
    if found := find_program("git.exe" if sys.platform == "win32" else "git"):
        return found
    raise FileNotFoundError("git is not on the PATH")


def repository_top(folder: Path) -> Path | None:
    """The nearest folder, from this one up, that holds a `.git`."""
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


def _is_program(path: str) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def shell_words(words: Iterable[str]) -> str:
    """Joins words into a line for the user's shell. On Windows, double quotes suit cmd and PowerShell."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)


def expand_path(word: str) -> list[str]:
    """Expands `~` and wildcards in a path on Windows, whose shells leave that to the program."""
    if sys.platform != "win32" or os.path.lexists(word):
        return [word]
    word = os.path.expanduser(word)
    return sorted(glob.glob(word, recursive=True)) or [word]


def flush_to_drive(descriptor: int) -> None:
    """Waits until the data would survive a power cut. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform != "win32" and hasattr(fcntl, "F_FULLFSYNC"):
        with suppress(OSError):  # a network share has only `fsync`
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def real_path(path: str | Path) -> Path:
    """Follows links. Unlike `Path.resolve` before Python 3.13, it raises nothing for a loop of them."""
    return Path(os.path.realpath(path))
