"""Which of a project's files go into a scratch copy."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sdp.model.errors import InputError
from sdp.system import real_path
from sdp.work.read.folders import VERSION_CONTROL, Bounds, is_venv
from sdp.work.read.ignore import Rules, ignored, read_rules, rules_above

_MEGABYTE = 1024 * 1024
_LEAST_BYTES = 8192  # what an entry counts for, so that the limit also bounds their number
_NEVER = (*VERSION_CONTROL, "__pycache__")
# A cache is made anew. The other two hold the project's own path, and would send a build there.
_MARKS_OF_NO_COPY = ("CACHEDIR.TAG", "CMakeCache.txt", "conda-meta")


@dataclass
class Listing:
    """A project's entries, each by its place from the top."""

    top: Path
    folders: list[Path] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    links: dict[Path, Path] = field(default_factory=dict)  # to another place, or to a Python outside
    packages: list[Path] = field(default_factory=list)  # each venv's `site-packages`, read where it is
    venvs: list[Path] = field(default_factory=list)
    left_out: list[Path] = field(default_factory=list)  # what git ignores, or lies outside, and did not fit
    size: int = 0

    def add(self, other: "Listing") -> None:
        self.folders += other.folders
        self.files += other.files
        self.links |= other.links
        self.packages += other.packages
        self.venvs += other.venvs
        self.size += other.size


def list_project(top: Path, megabytes: int, skip: Sequence[Path] = ()) -> Listing:
    """Lists the project's own files, and then as much of what it ignores or links to as fits the limit."""
    bounds, room = Bounds(top, skip), megabytes * _MEGABYTE
    own = _Walk(top, bounds, room, sorting=True)
    if not own.take(top, rules_above(top, top)):
        raise InputError.of("proof.large_folder", megabytes=megabytes, source=str(top))
    listing = own.found
    for path in sorted(own.extras, key=lambda path: (os.path.isdir(path), not is_venv(path), path)):
        extra = _Walk(top, bounds, room - listing.size, sorting=False)
        if extra.take(path, []):
            listing.add(extra.found)
        else:
            listing.left_out.append(path.relative_to(top))
    return listing


class _Walk:
    """One walk through a folder. With `sorting`, what is ignored or lies outside is set aside in `extras`."""

    def __init__(self, top: Path, bounds: Bounds, room: int, *, sorting: bool) -> None:
        self.top, self.bounds, self.room, self.sorting = top, bounds, room, sorting
        self.found = Listing(top)
        self.extras: list[Path] = []
        self.pending: list[tuple[Path, list[Rules]]] = []

    def take(self, start: Path, rules: list[Rules]) -> bool:
        """Lists the path and all under it. False as soon as that passes the room."""
        self.pending = [(start, rules)]
        while self.pending and self.found.size <= self.room:
            self._entry(*self.pending.pop())
        return self.found.size <= self.room

    def _entry(self, path: Path, rules: list[Rules]) -> None:
        found, place, is_folder = self.found, path.relative_to(self.top), os.path.isdir(path)
        is_link = os.path.islink(path) or (
            is_folder and real_path(path) != real_path(path.parent) / path.name
        )
        if place.parts and (path.name in _NEVER or (is_folder and self._is_never_copied(path))):
            return
        is_ignored = self.sorting and bool(place.parts) and ignored(path, is_folder, rules)
        holds_keys = path.name.startswith(".env") and not is_folder
        if holds_keys and (is_ignored or not os.path.lexists(self.top / ".git")):
            return
        if self.sorting and place.parts and (is_ignored or (is_link and is_folder)):
            self.extras.append(path)
            return
        found.size += _LEAST_BYTES
        if is_link and place.parts and not self._follows(path, place):
            return
        if is_folder:
            self._folder(path, place, rules)
        elif os.path.isfile(path) and os.access(path, os.R_OK):
            found.files.append(place)
            found.size += max(0, path.stat().st_size - _LEAST_BYTES)

    def _is_never_copied(self, folder: Path) -> bool:
        marked = any(os.path.lexists(folder / name) for name in _MARKS_OF_NO_COPY)
        holds_only_projects = folder.name == "workspace" and all(
            map(self.bounds.is_project, filter(os.path.isdir, _entries(folder)))
        )
        is_own = self.bounds.is_project(folder) or (holds_only_projects and self.bounds.is_own(folder))
        return is_own or (marked and not is_venv(folder))

    def _follows(self, link: Path, place: Path) -> bool:
        """Whether what the link leads to is to be copied. No link in the copy may lead back out of it."""
        target = real_path(link)
        if link.name.startswith("python") and is_venv(link.parent.parent):
            self.found.links[place] = target
        elif target.is_relative_to(self.top) and sys.platform != "win32":  # there, links need a privilege
            self.found.links[place] = Path(os.path.relpath(target, link.parent))
        else:
            return not any(real_path(above).is_relative_to(target) for above in link.parents)
        return False

    def _folder(self, path: Path, place: Path, rules: list[Rules]) -> None:
        self.found.folders.append(place)
        if path.name == "site-packages" and any(map(is_venv, path.parents[:3])):
            self.found.packages.append(place)
            return
        if is_venv(path):
            self.found.venvs.append(place)
            rules = []  # its own `.gitignore` names all of it
        elif self.sorting:
            rules = rules + read_rules(path, path / ".gitignore")
        self.pending += [(inner, rules) for inner in _entries(path)]


def _entries(folder: Path) -> list[Path]:
    return list(folder.iterdir()) if os.access(folder, os.R_OK | os.X_OK) else []
