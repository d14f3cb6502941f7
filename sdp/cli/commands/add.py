import click

from sdp.cli.console import json_option, open_project
from sdp.cli.status_screen import print_status


@click.command("add")
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--as", "name", default="", metavar="NAME", help="The file of the work that it replaces.")
@click.option("--replace", is_flag=True, help="Drop the replies' edits to it, which are else merged in.")
@json_option
def command(paths: tuple[str, ...], name: str, replace: bool) -> None:
    """Bring files into the work, as a new version. An open handoff is written again with them.

    \b
    Examples:
      sdp add results.csv
      sdp add paper-v2.pdf --as paper.pdf
    """
    project = open_project()
    project.add(*paths, name=name, replace=replace)
    print_status(project.status())
