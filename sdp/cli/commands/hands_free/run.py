from typing import Any

import click

from sdp.cli.console import json_option, open_project
from sdp.cli.looping import exit_status, run_and_show
from sdp.cli.route_options import route_arguments, route_options


@click.command("run")
@route_options
@click.option("--only", multiple=True, metavar="SEAT", help="Ask this seat, and no other.")
@json_option
def command(only: tuple[str, ...], **options: Any) -> None:
    """Send each handoff by its seat's route, and go on until a person is needed.

    Exit status: 0 done, 3 waiting for a reply or input, 4 at a gate, 5 a route failed.

    \b
    Example:
      sdp run --seat author=cli:claude --seat reviewer=api:openai/MODEL --max-requests 8
    """
    status = run_and_show(open_project(), only=only or None, **route_arguments(options))
    raise SystemExit(exit_status(status))
