import click

from sdp.cli.console import json_option, open_project
from sdp.cli.status_screen import print_status


@click.command("status")
@click.option("--peek", is_flag=True, help="Change nothing.")
@json_option
def command(peek: bool) -> None:
    """Take in the replies that lie in dialogue/, then show where things stand and the exact next step.

    \b
    Example:
      sdp status
    """
    print_status(open_project().status(peek=peek))
