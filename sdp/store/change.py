"""What one commit changes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sdp.model.state import State


@dataclass
class Change:
    """Paths in `files`, `moves` and `deletes` start at the project's folder and use forward slashes."""

    state: State  # at the revision that was read
    files: dict[str, bytes] = field(default_factory=dict)
    moves: list[tuple[str, str]] = field(default_factory=list)  # done first
    deletes: list[str] = field(default_factory=list)  # a file that the change also writes stays
    log: list[dict[str, Any]] = field(default_factory=list)
    outside: dict[Path, bytes | None] = field(default_factory=dict)  # the user's own files; None deletes
