from pathlib import Path
from textwrap import indent
from typing import Any

import click

from sdp.cli.console import json_option, named_dir, result, say
from sdp.mcp.skill import install_skill
from sdp.model.errors import InputError
from sdp.workspace.layout import short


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
    named = named_dir()
    if user and named:
        raise InputError("`--user` does not go with `-C`", "Choose one of them.")
    base = Path.home() if user else Path(named or ".").expanduser().resolve()
    result(install_skill(base, user=user, force=force), _show)


def _show(done: dict[str, Any]) -> None:
    for file in done["files"]:
        say(f"{file['state'].capitalize()}: {short(Path(file['path']))}")
    say("\nRegister the server with your agent:", bold=True)
    for host, how in done["register"].items():
        say(f"  {host}:\n{indent(how, '    ')}")
    say("\nThen name the reviewer's model: `sdp seat reviewer api:PROVIDER/MODEL`, or `cli:NAME`.")
    say("If you shorten an entry's list of variables, never keep a key without its base URL.")
