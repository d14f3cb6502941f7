"""Tells a project from any other folder, cheaply."""

import os
from pathlib import Path

from sdp.store.layout import JOURNAL, LAST_GOOD, LOG, STATE_FILE, TITLE

_SAMPLE = 8192


def is_project(dir: Path) -> bool:
    """Whether the folder holds a project, even a damaged one, and not another tool's state file."""
    if TITLE.encode() in _sample(dir / STATE_FILE) or b'"sdp_format"' in _sample(dir / LAST_GOOD):
        return True
    # A formatter may have dropped the title, or the first commit may be nearly done.
    begun = os.path.lexists(dir / STATE_FILE) or os.path.lexists(dir / JOURNAL)
    return begun and b'"chain": "' in _sample(dir / LOG, end=True)


def _sample(path: Path, *, end: bool = False) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _SAMPLE) if end else 0)
            return file.read(_SAMPLE).replace(b"\0", b"")  # so that UTF-16 matches too
    except OSError:
        return b""
