from typing import Any

import click

from sdp.api.internal import through
from sdp.cli import completing
from sdp.cli.console import json_option, open_project
from sdp.cli.status_screen import print_status


@click.command("reject")
@click.argument("gate", default="", shell_complete=completing.gates)
@click.option("--note", default="", metavar="TEXT", help="What to change. It goes into the next handoff.")
@click.option("--back-to", default="", metavar="STAGE", help="Begin this stage again.")
@click.option("--extend", default=0, type=int, metavar="N", help="Allow N more rounds.")
@click.option("--check-only", is_flag=True, help="Have the reviewer check the edits, with no rebuttal first.")
@click.option("--abandon", is_flag=True, help="End the project, at any time. Its record is kept.")
@json_option
def command(gate: str, **options: Any) -> None:
    """Send the work back from GATE for another round, or abandon it.

    \b
    Example:
      sdp reject final --note "BLOCK-2 is real: handle the retry."
    """
    project = open_project()
    through("command", project).reject(gate, **options)
    print_status(project.status())
