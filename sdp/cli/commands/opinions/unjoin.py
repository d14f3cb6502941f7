import click

from sdp.cli import completing
from sdp.cli.console import json_option, open_project
from sdp.cli.status_screen import print_status


@click.command("unjoin")
@click.argument("point", shell_complete=completing.points)
@json_option
def command(point: str) -> None:
    """Part findings that were joined as one fault, or bring back a dropped repeat.

    POINT is the one to take out, or the one that holds them to part them all. `sdp show` gives their ids.

    \b
    Example:
      sdp unjoin BLOCK-2
    """
    project = open_project()
    project.unjoin(point)
    print_status(project.status())
