"""Makes the Nth call that changes the disk fail."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from sdp.store import disk

CALLS = ("open", "write", "fsync", "replace", "unlink", "ftruncate", "chmod")


class Killed(BaseException):
    pass


@contextmanager
def failing(at, fail=Killed, calls=CALLS):
    """Gives the calls that were made. A failed write gets half of its bytes out; the dead make no calls."""
    made = []

    def wrap(name):
        def call(*args):
            if len(made) > at and fail is Killed:
                raise Killed
            made.append((name, *args))
            if len(made) == at + 1:
                if name == "write":
                    os.write(args[0], args[1][: len(args[1]) // 2])
                raise fail()
            return None if name == "fsync" else getattr(os, name)(*args)  # no test here cuts the power

        return call

    class System:
        def __getattr__(self, name):
            return wrap(name) if name in calls else getattr(os, name)

    with mock.patch.object(disk, "os", System()):
        yield made


def calls_of(action, calls=CALLS):
    with failing(10**9, calls=calls) as made:
        action()
    return made


def python(code, *args):
    """Starts a process that can import sdp and these helpers."""
    command = [sys.executable, "-c", code, *map(str, args)]
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, cwd=Path(__file__).parents[2], stdout=pipe, stderr=pipe, encoding="utf-8"
    )
