"""The projects that the page may open, and the loops of those that it has opened."""

import os
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sdp.api.find import projects_in
from sdp.api.project import Project
from sdp.model.codec import digest
from sdp.model.errors import InputError, SdpError
from sdp.watch.seating import Seating, keep_seat
from sdp.watch.spending import caps_left
from sdp.web.watcher import Watcher, is_for_the_page
from sdp.workspace.layout import WORKSPACE


class Workspace:
    """The projects under one folder. A request names one by its key, never by a path."""

    def __init__(self, first: Path | None = None, routes: Mapping[str, Any] | None = None) -> None:
        """`first` is the project to open with, which may lie anywhere."""
        self.root = Path.cwd().resolve()
        self.first = first.resolve() if first else None
        self._routes = routes or {}
        self._watchers: dict[Path, Watcher] = {}
        self._chosen: dict[Path, Mapping[str, Any]] = {}  # on the page, in place of `routes`
        self._begun_at: dict[Path, str] = {}
        self._lock = threading.Lock()

    def key(self, dir: Path) -> str:
        return dir.name if dir.parent == self.root / WORKSPACE else f"{dir.name}~{digest(str(dir))[:6]}"

    def project(self, key: str) -> Project:
        if dir := self._dirs().get(key):
            return Project(dir)
        raise InputError.of("page.no_such_project", key=key[:80])

    def listing(self) -> list[dict[str, Any]]:
        """The projects, the one that changed last first."""
        dirs = sorted(self._dirs().items(), key=lambda pair: -pair[1].stat().st_mtime)
        return [{"key": key, "name": dir.name, **_gist(dir)} for key, dir in dirs]

    def watcher(self, project: Project) -> Watcher:
        """A project's watch loop. One that has ended is begun again once the project has changed."""
        with self._lock:
            known, stamp = self._watchers.get(project.dir), self.stamp(project)
            if not known or (not known.is_running and self._begun_at[project.dir] != stamp):
                self._begun_at[project.dir] = stamp
                self._watchers[project.dir] = Watcher(
                    project.dir, self._chosen.get(project.dir, self._routes)
                )
            return self._watchers[project.dir]

    def run(self, project: Project, seats: Mapping[str, str], caps: Mapping[str, int]) -> None:
        """Begins a project's loop again, with these routes over those that the server was started with."""
        Seating({seat: _without_program(route) for seat, route in seats.items()})  # refuses a slip
        given = caps_left(self._routes, [])
        # No run gets more than the server was started with.
        most = given | {name: min(cap, given.get(name, cap)) for name, cap in caps.items()}
        with self._lock:
            self._stop(project.dir)
            self._chosen[project.dir] = {**most, "seats": {**(self._routes.get("seats") or {}), **seats}}

    def keep_seat(self, seat: str, route: str) -> None:
        """Keeps a route for every project. Each loop reads it when the page next looks at its project."""
        keep_seat(seat, _without_program(route))
        with self._lock:
            for dir in [*self._watchers]:
                self._stop(dir)

    def _stop(self, dir: Path) -> None:
        """Ends a project's loop. The next one has what this one left of its caps."""
        if old := self._watchers.pop(dir, None):
            old.close()
            self._chosen[dir] = old.routes_left()

    def forget_messages(self, project: Project) -> None:
        if watcher := self._watchers.get(project.dir):
            watcher.messages.clear()

    def close(self) -> None:
        with self._lock:
            for watcher in self._watchers.values():
                watcher.close()

    def stamp(self, project: Project | None = None) -> str:
        """A mark that changes with each commit to the project, or to any. It reads no file."""
        return digest([_marks(dir) for dir in ([project.dir] if project else self._dirs().values())])

    def _dirs(self) -> dict[str, Path]:
        dirs = projects_in(self.root / WORKSPACE)
        if self.first:
            beside = self.first.parent
            dirs += projects_in(beside) if beside.name == WORKSPACE else filter(Path.is_dir, [self.first])
        return {self.key(dir): dir for dir in dirs}


def _without_program(route: str) -> str:
    if not is_for_the_page(route):
        raise InputError.of("page.only_api", route=route[:60])
    return route


def _gist(dir: Path) -> dict[str, Any]:
    try:
        status = Project(dir).status(peek=True)
    except SdpError as error:
        return {"state": "damaged", "trouble": error.why}
    return {"state": status["state"], "flow": status["flow"], "blocking": status["open_blocking"]}


def _marks(dir: Path) -> list[object]:
    try:
        with os.scandir(dir) as entries:
            files = [(entry.name, entry.stat()) for entry in entries if entry.is_file()]
    except OSError:  # it is being written or removed just now
        return [dir.name]
    return [dir.name, *sorted([name, stat.st_mtime_ns, stat.st_size] for name, stat in files)]
