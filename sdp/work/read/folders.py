"""Which files of a folder belong to the work."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.system import real_path
from sdp.text.litter import is_editor_litter
from sdp.work.read.content import read_file
from sdp.work.read.ignore import ignored, read_rules, rules_above

STATE_FILE = "PROJECT_STATE.yaml"
OWN_FOLDER = Message("left_out.own_folder")
OTHER_REPOSITORY = Message("left_out.other_repository")
OUTSIDE = Message("left_out.outside")
VERSION_CONTROL = (".git", ".hg", ".svn", ".jj")
_GENERATED = ("node_modules", "__pycache__")


class Bounds:
    """The folders that are never part of the work."""

    def __init__(self, root: Path, skip: Sequence[Path] = ()) -> None:
        self._root = root
        self._skip = {real_path(folder) for folder in skip}
        self._projects: dict[Path, bool] = {}

    def is_project(self, folder: Path) -> bool:
        if folder not in self._projects:
            self._projects[folder] = folder in self._skip or _holds_state(folder)
        return self._projects[folder]

    def is_own(self, folder: Path) -> bool:
        if self.is_project(folder):
            return True
        if folder.name != "workspace":
            return False
        # Deeper down, `workspace` is as likely to be a package of the user's.
        if folder.parent == self._root or any(skipped.parent == folder for skipped in self._skip):
            return True
        return any(self.is_project(state.parent) for state in folder.glob(f"*/{STATE_FILE}"))

    def own_folder_above(self, path: Path) -> Path | None:
        """The outermost of sdp's folders between the root and `path`."""
        inside = (folder for folder in reversed(path.parents) if self._root in folder.parents)
        return next((folder for folder in inside if self.is_own(folder)), None)

    def is_near(self, path: Path, folder: Path) -> bool:
        """Whether a file that a text in `folder` names may be read: it lies there, or under the root."""
        real = real_path(path)
        return (real.is_relative_to(self._root) or real.is_relative_to(folder)) and not self.forbids(real)

    def forbids(self, path: Path) -> bool:
        """Whether the path lies in a project or in git's own folder, and so can never be work."""
        return any(folder.name == ".git" or self.is_project(folder) for folder in (path, *path.parents))


def is_venv(folder: Path) -> bool:
    return os.path.isfile(folder / "pyvenv.cfg")


def _holds_state(folder: Path) -> bool:
    """Whether the folder has sdp's state file. Other tools use that file's name too."""
    if not os.path.isfile(folder / STATE_FILE):
        return False
    try:
        text = read_file(folder / STATE_FILE, STATE_FILE).text
    except InputError:
        return False
    return all(re.search(key, text, re.MULTILINE) for key in (r"^format: *\d", r"^flow:"))


def walk(folder: Path, root: Path, bounds: Bounds) -> Iterator[tuple[Path, str]]:
    """Yields each file with an empty reason, and each file or folder that is left out with its reason."""
    pending = [(folder, rules_above(folder, root))]
    while pending:
        here, rules = pending.pop()
        try:
            paths = sorted(here.iterdir())
        except OSError as error:
            yield here, Message("scan.cannot_read", why=error.strerror)
            continue
        rules = rules + read_rules(here, here / ".gitignore")
        folders = []
        for path in paths:
            if path.name in VERSION_CONTROL:
                continue
            is_folder = os.path.isdir(path) and not os.path.islink(path)
            if ignored(path, is_folder, rules):
                yield path, Message("left_out.gitignored")
            elif not is_folder:
                yield path, file_reason(path)
            elif reason := _folder_reason(path, bounds):
                yield path, reason
            else:
                folders.append((path, rules))
        pending += reversed(folders)


def file_reason(path: Path) -> str:
    """Why a file that the user did not name is left out unread, or ""."""
    if is_editor_litter(path.name):
        return Message("left_out.temporary")
    if os.path.islink(path):
        return Message("left_out.link" if os.path.exists(path) else "left_out.broken_link")
    return ""


def _folder_reason(folder: Path, bounds: Bounds) -> str:
    if bounds.is_own(folder):
        return OWN_FOLDER
    if os.path.lexists(folder / ".git"):
        return OTHER_REPOSITORY
    if folder.name in _GENERATED or is_venv(folder):
        return Message("left_out.installed")
    if real_path(folder) != folder:  # a junction on Windows
        return Message("left_out.link")
    return ""
