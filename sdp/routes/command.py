"""`cmd:ARGV`: any program that reads a handoff on stdin and prints the reply."""

import os
import shlex

from sdp.model.errors import InputError
from sdp.routes.base import Call
from sdp.routes.process import require_program, run_once


class CommandRoute:
    def __init__(self, line: str, timeout: float) -> None:
        self.argv, self.timeout = _split(line), timeout

    def check(self) -> None:
        require_program(self.argv[0])

    def send(self, call: Call) -> str:
        finished = run_once(self.argv, call.prompt, call, self.timeout, cwd=None, env={})
        if finished.status or not finished.out.strip():
            call.pieces.append(finished.out)
            raise finished.failure()
        return finished.out


def _split(line: str) -> list[str]:
    """Splits a command into words by its quotes, as a shell would, and expands nothing."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # a backslash belongs to a path there
    try:
        argv = list(words)
    except ValueError as error:
        raise InputError.of("route.bad_command", error=str(error).lower()) from None
    if not argv or not argv[0]:
        raise InputError.of("route.no_program")
    return argv
