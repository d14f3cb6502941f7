"""What one commit changes."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from sdp.model.state import State


class Change(Struct):
    """Paths in `files`, `moves` and `deletes` start at the project's folder and use forward slashes."""

    state: State  # at the revision that was read
    files: dict[str, bytes] = {}
    moves: list[tuple[str, str]] = []  # done first
    deletes: list[str] = []  # a file that the change also writes stays
    log: list[dict[str, Any]] = []
    outside: dict[Path, bytes | None] = {}  # the user's own files; None deletes
