"""Where the user's own files are."""

import json
from pathlib import Path

from sdp.model.state import State
from sdp.model.work import Work
from sdp.workspace import layout
from sdp.workspace.files import Files


def now(files: Files, state: State, work: Work) -> Path:
    """Beside a project that moved with them, else where they first were."""
    beside = (files.dir / state.root).resolve()
    if any((beside / source.path).exists() for source in work.sources.values()):
        return beside
    return first(files) or beside


def first(files: Files) -> Path | None:
    """Where they were at the start, or None for a project that was started elsewhere."""
    try:
        local = json.loads(files.read(layout.LOCAL) or b"")
        return Path(local["root"]) if local["folder"] == files.dir.stat().st_ino else None
    except (ValueError, KeyError, TypeError, OSError):
        return None
