"""The store's files, and which paths it may write."""

import os
from pathlib import Path

from sdp.model.errors import StoreError

STATE_FILE = "PROJECT_STATE.yaml"
LOG = "audit.jsonl"
PRIVATE = ".sdp"
LAST_GOOD = ".sdp/state.json"
JOURNAL = ".sdp/journal"
LOCK = ".sdp/lock"
STAGED = ".sdp/staged"
TORN = ".sdp/torn-lines.txt"
IGNORE = ".sdp/.gitignore"

MAX_STATE_BYTES = 50_000_000
TITLE = "# The state of an sdp project."

_GIT = (".git", "git~1")  # git runs what it finds there; the second is Windows' short name


def inside(dir: Path, name: str) -> Path:
    """Where to write `name`. Its last part may be a link: a rename replaces a link and does not follow it."""
    parts = name.split("/")
    odd = "\0" in name or (os.name == "nt" and ("\\" in name or ":" in name))
    if odd or any(part in ("", ".", "..") for part in parts):
        raise StoreError(
            f"{name[:200]!r} is not a path inside the project",
            "Give the file a plain name under the project's folder.",
            source=str(dir),
        )
    root = Path(os.path.realpath(dir))
    path = Path(os.path.realpath(root.joinpath(*parts[:-1]))) / parts[-1]
    below = path.relative_to(root).parts if path.is_relative_to(root) else ()
    if not below or any(part.lower().rstrip(". ") in _GIT for part in below):
        raise StoreError(
            "this path leads out of the project's folder, or into `.git`",
            "If a folder on the way is a link, replace it with a real folder.",
            source=str(dir / name),
        )
    return path


def unlinked(dir: Path, name: str) -> Path:
    """The path of a file that is opened in place, which must be no link."""
    path = inside(dir, name)
    if Path(os.path.realpath(path)) != path:
        raise StoreError(
            "this is a link, and sdp does not write through links in a project",
            "Replace the link with a copy of what it points to.",
            source=str(dir / name),
        )
    return path


def free_name(dir: Path, name: str, label: str) -> str:
    """`a/b.reply.md` becomes `a/b.LABEL-1.reply.md`, or the next number that is free."""
    number = 1
    while os.path.lexists(dir / labelled(name, f"{label}-{number}")):
        number += 1
    return labelled(name, f"{label}-{number}")


def labelled(name: str, label: str) -> str:
    folder, slash, base = name.rpartition("/")
    stem, dot, ending = base[1:].partition(".")
    return f"{folder}{slash}{base[0]}{stem}.{label}{dot}{ending}"
