import click

from sdp.cli.console import json_option, open_project
from sdp.cli.status_screen import print_status
from sdp.model.settings import MODES


@click.command("mode")
@click.argument("mode", type=click.Choice(MODES, case_sensitive=False))
@json_option
def command(mode: str) -> None:
    """Switch the mode, from the unanswered handoffs on. It closes no point.

    \b
    full        another model reviews, and checks the fixes
    lite        another model reviews once; nobody checks the fixes
    same-model  one model does it all, in new chats; weaker

    \b
    Example:
      sdp mode lite
    """
    project = open_project()
    project.set({"mode": mode})
    print_status(project.status())
