"""Running one git command."""

import os
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.system import git_program

# Set inside a hook, where they would point git away from the folder that it is run in.
_REDIRECTS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
_SETTINGS = ("core.fsmonitor=false", "core.splitIndex=false", f"core.hooksPath={os.devnull}")


def run(
    folder: Path, *args: str, stdin: bytes = b"", env: Mapping[str, str] = {}
) -> subprocess.CompletedProcess[bytes]:
    """Runs git in the folder, without its hooks. Raises OSError if there is no git."""
    inherited = {key: value for key, value in os.environ.items() if key not in _REDIRECTS}
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    command = [git_program(), "--no-optional-locks", *settings, "-C", str(folder), *args]
    return subprocess.run(command, input=stdin, capture_output=True, env={**inherited, **env})


def git(
    folder: Path,
    *args: str,
    stdin: bytes = b"",
    env: Mapping[str, str] = {},
    ok: Sequence[int] = (0,),
    advice: str = Message("git.see_it_works"),
) -> bytes:
    """Returns what the command prints. Raises InputError, in git's own words."""
    try:
        done = run(folder, *args, stdin=stdin, env=env)
    except OSError:
        raise InputError.of("git.missing") from None
    if done.returncode not in ok:
        said = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise InputError(Message("git.says", said=said), advice, source=str(folder))
    return done.stdout


def ask(folder: Path, *args: str) -> str:
    """Returns a command's short answer, or "" where git says no."""
    return os.fsdecode(git(folder, *args, ok=(0, 1))).strip()


def fields(output: bytes) -> list[str]:
    """Splits what a command printed under `-z`."""
    return [os.fsdecode(field) for field in output.split(b"\0")[:-1]]


def as_input(items: Iterable[str], end: bytes = b"\0") -> bytes:
    """Joins items for a command's standard input."""
    return b"".join(os.fsencode(item) + end for item in items)
