"""What the user gave the server when they started it: one folder, and the seats that the agent fills."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from sdp.api import internal
from sdp.api.project import Project
from sdp.flows.discussion.services.internal import must_stay_blind
from sdp.flows.discussion_api import FLOWS
from sdp.model.errors import IllegalMove, InputError
from sdp.model.points import AUTHOR
from sdp.system import real_path
from sdp.views.results.status import HandoffInfo, Status
from sdp.workspace.layout import WORKSPACE

T = TypeVar("T")
_AUTHOR_IN = {"delivery": ("orchestrator", "researcher", "executor")}  # where that part has other names
_ELSEWHERE = "Name a path inside it. For any other, the person runs sdp in a terminal."


@dataclass(frozen=True)
class Scope:
    """The folder and the seats that the agent is held to. No tool can change them."""

    seats: Sequence[str] = (AUTHOR,)
    mode: str = "full"  # of the projects that the agent starts
    root: Path = field(default_factory=lambda: Path.cwd().resolve())

    def path(self, given: str | Path) -> Path:
        """Returns the path as given, under the root. Refuses one that leads outside, through a link too."""
        path = self.root / given
        if "\0" in str(given) or not real_path(path).is_relative_to(self.root):
            raise InputError(f"{str(given)[:200]!r} is not in the server's folder, {self.root}", _ELSEWHERE)
        return path

    def paths(self, given: Sequence[str]) -> list[Path]:
        if not all(name.strip() for name in given):
            raise InputError("a path is empty", "Name a file or a folder; `.` is the whole of this one.")
        return [self.path(name) for name in given]

    def start_settings(self, lang: str, model: str) -> dict[str, object]:
        self.path(WORKSPACE)
        return {"mode": self.mode, "lang": lang, **({"author_model": model} if AUTHOR in self.seats else {})}

    def open(self, name: str) -> Project:
        """Opens a project by its name or its folder; with neither, the only unfinished one here."""
        named = self.path(Path(WORKSPACE, name))
        project = Project(named if name and os.path.isdir(named) else self.path(name))
        self.path(project.dir)
        internal.confine(project, self.root)
        return project

    def open_to_change(self, name: str) -> Project:
        """Opens a project, unless its gate is open: the person must decide on what they were shown."""
        project = self.open(name)
        if project.status()["state"] == "gate":
            raise IllegalMove(
                "a gate is open, and nothing changes until a person has decided",
                "Call `gate`, tell the person what it shows, and stop.",
            )
        return project

    def is_blind(self, status: Status) -> bool:
        if any(one["seat"] in self.seats and one["state"] == "waiting" for one in status["reviewers"]):
            return True
        return status["flow"] in FLOWS and must_stay_blind(Project(status["dir"]), self.seats)

    def read_unless_blind(self, name: str, what: Callable[[Project], T]) -> T:
        """Reads something with members' words in it, and refuses while the agent must not see them."""
        project = self.open(name)
        found = what(project)
        # Checked after the reading, as a run may have moved on meanwhile.
        if self.is_blind(project.status(peek=True)):
            raise IllegalMove(
                "first opinions are blind, and you have yet to give yours",
                "Call `status`, and answer your handoff when it is open. Then ask again.",
            )
        return found

    def project_name(self, dir: str | Path) -> str:
        return real_path(dir).relative_to(self.root).as_posix()

    def seats_in(self, flow: str) -> list[str]:
        return [*self.seats, *(_AUTHOR_IN.get(flow, ()) if AUTHOR in self.seats else ())]

    def own_handoffs(self, status: Status) -> list[HandoffInfo]:
        return [handoff for handoff in status["handoffs"] if handoff["seat"] in self.seats_in(status["flow"])]

    def require_seat(self, seat: str, what: str, flow: str = "") -> None:
        if seat not in self.seats_in(flow):
            raise IllegalMove(
                f"{what} is for the {seat}, and you are the {' and '.join(self.seats)}",
                "Another model has to answer it: call `run_seat`, or ask the person to paste it.",
            )

    def own_handoff(self, status: Status, id: str) -> HandoffInfo | None:
        """Finds the open handoff with this id, or with no id the agent's first. Refuses another seat's."""
        own_first = [*self.own_handoffs(status), *status["handoffs"]]
        found = next((handoff for handoff in own_first if id.strip().lower() in ("", handoff["id"])), None)
        if found:
            self.require_seat(found["seat"], found["id"], status["flow"])
        return found
