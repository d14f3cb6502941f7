import click

from sdp.cli.console import json_option, open_project
from sdp.cli.status_screen import print_status


@click.command("autopilot")
@click.argument("switch", type=click.Choice(["on", "off"], case_sensitive=False))
@json_option
def command(switch: str) -> None:
    """Let soft gates pass by themselves, each with a line in the log. A hard gate never does.

    \b
    Example:
      sdp autopilot on
    """
    project = open_project()
    project.set({"autopilot": switch})
    print_status(project.status())
