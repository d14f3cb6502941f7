"""Running one command in a scratch copy, with a time limit and bounded output."""

import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sdp.scratch.process_tree import ended_with_all_it_started
from sdp.text.prose import strip_terminal

_MOST_BYTES = 64 * 1024 * 1024  # a command that prints more is ended
_READ_BYTES = 1024 * 1024  # from each end of what it printed


class Stopped(Exception):
    """The caller's `stop` was set, and the command was ended."""


class Ended(NamedTuple):
    status: int | None  # None if it had to be ended
    out: str
    err: str = ""


def run_command(
    command: str | Sequence[str],
    cwd: Path,
    env: Mapping[str, str],
    folder: Path,
    timeout: float,
    *,
    stop: threading.Event | None = None,
    apart: bool = False,
) -> Ended:
    """Runs a line by the shell, or a program with its arguments. Unless `apart`, `out` has both streams.

    `folder` holds `cwd`, and is the command's alone.
    """
    # Files stand in for pipes, which a child that lives on could hold open.
    out, err = folder / "stdout", folder / "stderr"
    with out.open("wb") as stdout, err.open("wb") as stderr:
        process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr if apart else subprocess.STDOUT,
            cwd=cwd,
            env=env,
            start_new_session=True,
        )
    deadline = time.monotonic() + timeout
    with ended_with_all_it_started(process, folder):
        while process.returncode is None and time.monotonic() < deadline:
            if stop and stop.is_set():
                raise Stopped
            if out.stat().st_size + err.stat().st_size > _MOST_BYTES:
                break
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        status = process.returncode
    return Ended(status, _read(out), _read(err))


def _read(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_READ_BYTES)
        file.seek(max(len(data), path.stat().st_size - _READ_BYTES))
        data += file.read(_READ_BYTES)
    text = strip_terminal(data.decode("utf-8", "replace")).replace("\r\n", "\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2].rstrip() for line in text.split("\n")).strip("\n")
