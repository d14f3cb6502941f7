import os
from pathlib import Path
from typing import Any

import click

from sdp.cli.console import named_dir
from sdp.cli.route_options import route_arguments, route_options
from sdp.mcp.pieces import PIECE_BYTES
from sdp.mcp.registration import drop_unset_variables
from sdp.mcp.scope import Scope
from sdp.model.errors import InputError, missing_extra
from sdp.model.points import AUTHOR
from sdp.model.settings import MODES


@click.command("mcp")
@route_options
@click.option(
    "--as", "own", multiple=True, metavar="SEAT", help="A seat that the agent fills.  [default: author]"
)
@click.option(
    "--mode", type=click.Choice(MODES, False), default="full", help="Of the projects that it starts."
)
@click.option(
    "--piece-bytes",
    type=click.IntRange(min=1000),
    default=PIECE_BYTES,
    metavar="N",
    help=f"A longer result goes out in pieces.  [default: {PIECE_BYTES}]",
)
def command(own: tuple[str, ...], mode: str, piece_bytes: int, **options: Any) -> None:
    """Serve this folder to a coding agent, by MCP over stdio. No tool can pass a gate.

    The agent's host starts this; `sdp skill install` says how to register it.

    \b
    Example:
      sdp mcp --seat reviewer=api:openai/MODEL --max-requests 20
    """
    try:
        from sdp.mcp.server import Server
    except ImportError:
        raise missing_extra("mcp", "`sdp mcp`") from None

    drop_unset_variables()
    _enter_folder(named_dir())
    scope = Scope([seat.strip().lower() for seat in own] or [AUTHOR], mode)
    Server(scope, piece_bytes=piece_bytes, **route_arguments(options)).serve()


def _enter_folder(folder: str | None) -> None:
    """Goes to the folder to serve. Refuses the home folder, where some hosts start, unless it was named."""
    if folder:
        os.chdir(Path(folder).expanduser())
    elif Path.home().resolve().is_relative_to(Path.cwd().resolve()):
        raise InputError(
            "the server was started in a folder that holds all of your files",
            "Name the folder to serve: `sdp -C DIR mcp`.",
            source=str(Path.cwd()),
        )
