"""Running another program once: no shell, the prompt on stdin, a timeout, and no child left behind."""

import os
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.reply import MAX_REPLY_BYTES
from sdp.routes.base import Call, check_size, timed_out
from sdp.routes.errors import RouteError, Unusable, their_words
from sdp.scratch.process_tree import ended_with_all_it_started
from sdp.system import find_program
from sdp.text.decode import NotText, decode
from sdp.text.prose import strip_terminal


class Finished(NamedTuple):
    """A program that has ended, and what it printed."""

    program: str
    status: int
    out: str
    err: str

    def failure(self, words: str = "") -> RouteError:
        """Builds the error, from `words` or else from the end of both streams: either may hold the reason."""
        printed = [text for stream in (self.err, self.out) if (text := strip_terminal(stream).strip())]
        words = words or " | ".join(_last_words(text, 480 // len(printed)) for text in printed)
        how = Message("route.exited", status=self.status) if self.status else Message("route.gave_nothing")
        return RouteError.of("route.program_failed", program=self.program, how=how, words=their_words(words))


def _last_words(text: str, length: int) -> str:
    """Returns the end of a text, from a word's start: half of a key would not be known for one."""
    return text if len(text) <= length else text[-length:].split(maxsplit=1)[-1]


def require_program(name: str) -> str:
    """Returns the program's full path, or raises `Unusable`."""
    found = find_program(name)
    if found is None:
        where = Message("route.not_a_program" if os.path.dirname(name) else "route.not_on_path")
        raise Unusable.of("route.program_missing", name=name, where=where)
    return found


@contextmanager
def temporary_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="sdp-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def run_once(
    argv: Sequence[str], prompt: str, call: Call, timeout: float, *, cwd: Path | None, env: Mapping[str, str]
) -> Finished:
    """Runs a program to its end. If that is cut short, `call` keeps what it had printed."""
    program = require_program(argv[0])
    # Files stand in for pipes: none can fill up, and the prompt is there before the program looks.
    with temporary_folder() as folder:
        given, out, err = folder / "stdin", folder / "stdout", folder / "stderr"
        given.write_bytes(prompt.encode("utf-8", "replace"))
        with given.open("rb") as stdin, out.open("wb") as stdout, err.open("wb") as stderr:
            try:
                process = subprocess.Popen(
                    [program, *argv[1:]],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=cwd,
                    env={**os.environ, **env},
                    start_new_session=True,
                )
            except OSError as error:
                cause = Message("route.not_started", program=argv[0], why=error.strerror)
                raise Unusable(cause, Message("route.run_by_itself")) from None
        try:
            with ended_with_all_it_started(process, folder):
                _wait(process, call, timeout, out, err)
        finally:
            call.pieces.append(_read_start(out))
        return Finished(Path(argv[0]).name, process.returncode, call.pieces.pop(), _read_end(err))


def _wait(process: "subprocess.Popen[bytes]", call: Call, timeout: float, out: Path, err: Path) -> None:
    deadline = time.monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.1)
        call.chars = out.stat().st_size
        check_size(max(call.chars, err.stat().st_size // 20))  # some echo the prompt on stderr
        if process.returncode is not None:
            return
        call.check_cancel()
        if time.monotonic() > deadline:
            raise timed_out(timeout)


def _read_start(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_REPLY_BYTES)
    try:
        return decode(data).text
    except NotText:  # the reply's reader says so
        return data.decode("utf-8", "replace")


def _read_end(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 20_000))
        return file.read().decode("utf-8", "replace")
