import click

from sdp.cli.console import json_option, open_project, project_dir
from sdp.cli.status_screen import print_status
from sdp.project import glance


@click.command("status")
@click.option("--peek", is_flag=True, help="Change nothing.")
@json_option
def command(peek: bool) -> None:
    """Take in the replies that lie in dialogue/, then show where things stand and the exact next step.

    \b
    Example:
      sdp status
    """
    dir = project_dir()
    # Asked here first, a quiet project answers before the library is even loaded.
    print_status(glance.recall(dir, glance.mark(dir)) or open_project().status(peek=peek))
