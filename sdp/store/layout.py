"""The store's files, and which paths it may write."""

import os
from pathlib import Path

from sdp.model.errors import StoreError
from sdp.system import real_path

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
MAX_DEPTH = 40  # of any YAML that is read
MAX_VALUES = 500_000
TITLE = "# The state of an sdp project."

_GIT = (".git", "git~1")  # git runs what it finds there; the second is Windows' short name


class Inside:
    """Where to write each name. It looks each folder up once, so make one for each pass over many files."""

    def __init__(self, dir: Path) -> None:
        self.dir = dir
        self._folders: dict[str, Path | None] = {}

    def __call__(self, name: str) -> Path:
        """The path's last part may be a link: a rename replaces a link and does not follow it."""
        return self.folder(name) / name.rpartition("/")[2]

    def unlinked(self, name: str) -> Path:
        """The path of a file that is opened in place, which must be no link."""
        path = self(name)
        # Only `real_path` sees a junction, which is a folder.
        if os.path.islink(path) or (os.name == "nt" and real_path(path) != path):
            raise StoreError.of("store.link", source=str(self.dir / name))
        return path

    def folder(self, name: str) -> Path:
        """The folder that holds `name`. Raises StoreError unless the name stays inside the project."""
        odd = "\0" in name or (os.name == "nt" and ("\\" in name or ":" in name))
        if odd or not {"", ".", ".."}.isdisjoint(name.split("/")):
            raise StoreError.of("store.not_inside", name=name[:200], source=str(self.dir))
        above, _, last = name.rpartition("/")
        if above not in self._folders:
            root = real_path(self.dir)
            real = real_path(root / above)
            is_inside = real.is_relative_to(root) and not any(map(_is_git, real.relative_to(root).parts))
            self._folders[above] = real if is_inside else None
        if not (folder := self._folders[above]) or _is_git(last):
            raise StoreError.of("store.leads_out", source=str(self.dir / name))
        return folder


def inside(dir: Path, name: str) -> Path:
    return Inside(dir)(name)


def _is_git(part: str) -> bool:
    return part.lower().rstrip(". ") in _GIT


def unlinked(dir: Path, name: str) -> Path:
    return Inside(dir).unlinked(name)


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
