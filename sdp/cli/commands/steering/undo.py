import click

from sdp.cli.console import json_option, open_project, say
from sdp.cli.status_screen import print_status


@click.command("undo")
@json_option
def command() -> None:
    """Take back the last reply, answer or added file, never across a decision at a gate.

    During a repair it takes back only the last refused try, or request for material.
    The reply's bytes stay in dialogue/judged/, and `sdp submit` takes them again.

    \b
    Example:
      sdp undo
    """
    project = open_project()
    say(f"Took back {project.undo()}.", err=True, fg="green")
    print_status(project.status(peek=True))
