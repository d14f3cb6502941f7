"""Finding the project that a command means."""

import os
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import InputError, NoProject, SdpError
from sdp.model.state import State
from sdp.store.layout import STATE_FILE
from sdp.store.probe import is_project
from sdp.store.store import Store
from sdp.text.safe import one_line
from sdp.views.next_step import has_work_to_apply
from sdp.workspace import own_files
from sdp.workspace.layout import WORKSPACE, short

_START = Message("start.how")


def find_dir(given: str | os.PathLike[str] | None) -> Path:
    named = given or os.environ.get("SDP_PROJECT")
    if named:
        return _named(Path(named).expanduser())
    here = Path.cwd()
    for folder in (here, *here.parents):
        if is_project(folder):
            return folder
    for folder in (here, *here.parents):
        if found := projects_in(folder if folder.name == WORKSPACE else folder / WORKSPACE):
            return _choose(found)
        if (folder / ".git").exists():
            break
    _refuse_foreign(here)
    raise NoProject.of("start.no_project", start=_START)


def _named(path: Path) -> Path:
    path = path.parent if path.name == STATE_FILE else path
    for folder in (path, Path(WORKSPACE) / path):
        if is_project(folder):
            return folder.resolve()
    if found := projects_in(path / WORKSPACE) or projects_in(path):
        return _choose(found).resolve()
    _refuse_foreign(path)
    cause = Message("start.empty_folder" if path.is_dir() else "start.no_folder")
    raise InputError(cause, _START, source=str(path))


def _refuse_foreign(folder: Path) -> None:
    """Raises what is wrong with a state file that is not a project's."""
    if os.path.lexists(folder / STATE_FILE):
        Store(folder).read()


def projects_in(folder: Path) -> list[Path]:
    try:
        return sorted(child for child in folder.iterdir() if is_project(child))
    except OSError:
        return []


def _choose(found: list[Path]) -> Path:
    if len(found) == 1:
        return found[0]
    ranks = {folder: _rank(folder) for folder in found}
    best = [folder for folder in found if ranks[folder] == min(ranks.values())]
    if len(best) == 1:
        return best[0]
    if own := _of_present_branch(best):
        return own
    listed = "".join(f"\n  sdp -C {short(folder)} ...{_standing(folder)}" for folder in best)
    is_finished = ranks[best[0]][0]
    end = "" if is_finished else Message("start.end_one")
    raise InputError.of("start.which_project", count=len(best), listed=listed, end=end)


def _of_present_branch(folders: list[Path]) -> Path | None:
    """The review of the branch that is checked out, if all the others are of other branches."""
    from sdp.api.folder import Folder
    from sdp.work.git.commits import present_branch

    own = []
    try:
        for folder in folders:
            txn = Folder(folder).look()
            work = txn.work()
            if not (work.git and work.git.head_ref and (root := own_files.root_in_reach(txn, work))):
                return None
            if work.git.head_ref == present_branch(root):
                own.append(folder)
    except SdpError:
        return None
    return own[0] if len(own) == 1 else None


def _standing(folder: Path) -> str:
    state = _read(folder)
    if state is None:
        return ""
    gate = f"at gate {state.open_gate.id}" if state.open_gate else ""
    where = state.outcome or gate or ", ".join(h.stem for h in state.open_handoffs[:1]) or state.stage
    return "  # " + one_line(f"{state.flow}, started {state.created}, {where}")


def _rank(folder: Path) -> tuple[bool, bool, bool]:
    """Ranks a project: unfinished before finished, and among those, your own before a demo."""

    state = _read(folder)
    if state is None:
        return False, False, False
    return bool(state.outcome), "recording" in state.options, not has_work_to_apply(state)


def _read(folder: Path) -> State | None:
    try:
        return Store(folder).read().state
    except SdpError:
        return None
