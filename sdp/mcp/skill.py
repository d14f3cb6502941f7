"""Installing the skill that teaches a coding agent to use the server."""

import os
from pathlib import Path
from typing import Any

from sdp.mcp.registration import registrations
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.resources import data_dir
from sdp.system import real_path

_FOLDERS = (".claude/skills/sdp", ".agents/skills/sdp")


def install_skill(base: Path, *, user: bool, force: bool) -> dict[str, Any]:
    """Writes the skill under `base`. Gives what became of each file, and how to register the server."""
    if not base.is_dir():
        raise InputError("there is no such folder", "Check the name.", source=str(base))
    skill = (data_dir("templates") / "skill" / "SKILL.md").read_bytes()
    paths = [base / folder / "SKILL.md" for folder in _FOLDERS]
    for path in paths:
        _check_place(path, base, user=user)
    register = registrations(user=user)
    states = {path: _planned_state(path, skill, force=force) for path in paths}
    for path in (path for path in paths if states[path] != "unchanged"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # a link is replaced, and what it leads to is left alone
        path.write_bytes(skill)
    files = [{"path": str(path), "state": state} for path, state in states.items()]
    return {"files": files, "register": register}


def _check_place(path: Path, base: Path, *, user: bool) -> None:
    """Refuses a path that a link leads out of the folder, or that a file stands in the way of."""
    # People link their own dot folders elsewhere. A repository's link may be a stranger's.
    if not user and not real_path(path.parent).is_relative_to(base):
        raise InputError(
            "a link leads this out of the folder",
            "Remove the link, or use `--user`.",
            source=str(path.parent),
        )
    blocked = [folder for folder in path.parents if os.path.lexists(folder) and not folder.is_dir()]
    if blocked or path.is_dir():
        place = blocked[0] if blocked else path
        raise InputError("this is in the way of the skill", "Move it, and run this again.", source=str(place))


def _planned_state(path: Path, skill: bytes, *, force: bool) -> str:
    """Says what installing will do to this file, and refuses to replace one without `force`."""
    if not os.path.lexists(path):
        return "written"
    if path.is_file() and bytes_digest(path.read_bytes()) == bytes_digest(skill):
        return "unchanged"
    if not force:
        raise InputError(
            "this file differs from sdp's skill, so nothing was written",
            "Keep a copy if the changes are yours, then add `--force`.",
            source=str(path),
        )
    return "replaced"
