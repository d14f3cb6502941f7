"""Finding the review that `--again` continues."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sdp.api.arguments import PathLike
from sdp.api.find import projects_in
from sdp.api.folder import Folder
from sdp.model.errors import InputError, SdpError
from sdp.model.events import Reopened
from sdp.model.work import Work
from sdp.store.layout import STATE_FILE
from sdp.store.probe import is_project
from sdp.system import repository_top
from sdp.work.git import commits
from sdp.work.git.files import files_matching
from sdp.work.names import from_root, locate
from sdp.workspace import own_files
from sdp.workspace.layout import WORKSPACE, short
from sdp.workspace.transaction import Transaction


def earlier_review(dir: PathLike | None, paths: Sequence[PathLike], diff: str | None) -> Path | None:
    """The project in `dir`, or else the latest review of the same branch or files.

    Those of the present folder go before those that were started elsewhere in its repository.
    """
    if dir:
        return next(
            (one.resolve() for one in (Path(dir).expanduser(), Path(WORKSPACE, dir)) if is_project(one)), None
        )
    here = Path.cwd().resolve()
    return _latest(_projects_near(here), paths, diff) or _latest(
        _projects_in_repository(here), paths, diff, only_own=True
    )


def _latest(
    folders: Sequence[Path], paths: Sequence[PathLike], diff: str | None, *, only_own: bool = False
) -> Path | None:
    """The latest of these reviews that fits. `only_own` passes over those that came with a clone."""
    found: dict[tuple[bool, tuple[str, ...]], list[tuple[str, int, Path]]] = {}
    for folder in folders:
        try:
            txn = Folder(folder).look()
            work = txn.work()
        except SdpError:
            continue
        if only_own and not own_files.first_root(txn):
            continue
        if is_review(txn) and _is_about(own_files.root(txn, work), work, paths, diff):
            latest_last = (txn.state.created, len(folder.name), folder)
            found.setdefault((not work.diff_base, tuple(work.paths)), []).append(latest_last)
    latest = [max(alike)[-1] for alike in found.values()]
    if len(latest) > 1:
        listed = ", ".join(map(short, latest))
        raise InputError.of("start.which_review", count=len(latest), listed=listed)
    return next(iter(latest), None)


def is_review(txn: Transaction) -> bool:
    state = txn.state
    return Reopened in txn.flow.signals and state.outcome != "abandoned" and "recording" not in state.options


def has_paths(root: Path, work: Work, paths: Sequence[PathLike]) -> bool:
    return {from_root(root, locate(Path.cwd().resolve(), Path(path))) for path in paths} <= set(work.paths)


def _projects_near(here: Path) -> list[Path]:
    for folder in (here, *here.parents):
        if found := [folder] if is_project(folder) else projects_in(folder / WORKSPACE):
            return found
        if os.path.lexists(folder / ".git"):
            break
    return []


def _projects_in_repository(here: Path) -> list[Path]:
    with suppress(InputError):  # files can be reviewed without git
        if top := repository_top(here):
            states = files_matching(top, f"**/{WORKSPACE}/*/{STATE_FILE}")
            return [(top / state).parent for state in states]
    return []


def _is_about(root: Path, work: Work, paths: Sequence[PathLike], diff: str | None) -> bool:
    if not has_paths(root, work, paths):
        return False
    if not work.git:
        return diff is None or bool(work.diff_base)
    if diff is not None:
        return commits.named_change(root, diff)[1].head_ref == work.git.head_ref
    return not commits.is_elsewhere(root, work.git)
