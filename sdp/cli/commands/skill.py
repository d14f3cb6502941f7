import os
from pathlib import Path
from textwrap import indent
from typing import Any

import click

from sdp.cli.console import json_option, result, say
from sdp.mcp.registration import registrations
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.resources import data_dir
from sdp.system import real_path
from sdp.workspace.layout import short

_FOLDERS = (".claude/skills/sdp", ".agents/skills/sdp")


@click.group("skill")
def command() -> None:
    """Teach a coding agent to be the author, with another model as its reviewer.

    \b
    Example:
      sdp skill install --user
    """


@command.command("install")
@click.option("--user", is_flag=True, help="Into your home folder, for every repository.")
@click.option("--force", is_flag=True, help="Replace a file that differs.")
@json_option
def install(user: bool, force: bool) -> None:
    """Write the skill into this folder, and print how to register the MCP server.

    \b
    Example:
      sdp skill install
    """
    named = click.get_current_context().meta["directory"]
    if user and named:
        raise InputError("`--user` does not go with `-C`", "Choose one of them.")
    base = Path.home() if user else Path(named or ".").expanduser().resolve()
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
    result({"files": files, "register": register}, _show)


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


def _show(done: dict[str, Any]) -> None:
    for file in done["files"]:
        say(f"{file['state'].capitalize()}: {short(Path(file['path']))}")
    say("\nRegister the server with your agent:", bold=True)
    for host, how in done["register"].items():
        say(f"  {host}:\n{indent(how, '    ')}")
    say("\nThen name the reviewer's model: `sdp seat reviewer api:PROVIDER/MODEL`, or `cli:NAME`.")
    say("If you shorten an entry's list of variables, never keep a key without its base URL.")
