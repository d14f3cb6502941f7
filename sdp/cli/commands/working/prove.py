import click

from sdp.cli import completing
from sdp.cli.console import json_option, open_project
from sdp.cli.proving import prove_and_show
from sdp.cli.status_screen import print_status


@click.command("prove")
@click.argument("point", shell_complete=completing.points)
@click.option("--command", "line", metavar="TEXT", help="Your own, which fails while the fault is there.")
@json_option
def command(point: str, line: str | None) -> None:
    """Run the reproducer of POINT on scratch copies of the reviewed and the present version.

    One that a model wrote is shown first, and needs your yes at a terminal: a scratch copy is no sandbox.

    \b
    Example:
      sdp prove BLOCK-1 --command "python empty_list.py"
    """
    project = open_project()
    prove_and_show(project, point, line)
    print_status(project.status())
