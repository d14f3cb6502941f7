"""Runs git so that its output does not depend on the user's settings."""

import os
import subprocess
from pathlib import Path

from bench.review.errors import BenchError

NO_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"}


def git_bytes(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    done = subprocess.run(
        ["git", "-C", str(folder), *arguments], input=given, capture_output=True, env=os.environ | NO_SETTINGS
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        raise BenchError(
            f"{folder}: git {arguments[0]} failed: {said}",
            "Check that this is a git repository, and that it holds the commit.",
        )
    return done.stdout


def git(folder: Path, *arguments: str, given: str = "") -> str:
    return git_bytes(folder, *arguments, given=given.encode()).decode(errors="replace")


def show(folder: Path, commit: str = "HEAD") -> str:
    """A commit as `git show` prints it: its message and its diff."""
    return git(folder, "show", "--no-notes", "--no-decorate", commit, "--")
