import click

from sdp.cli.console import json_option, open_project, say
from sdp.cli.status_screen import print_status


@click.command("note")
@click.argument("words", nargs=-1, required=True)
@json_option
def command(words: tuple[str, ...]) -> None:
    """Add a 📌 constraint to every handoff from now on. A reply to one that you pasted before still counts.

    \b
    Example:
      sdp note "No new services: we have one database."
    """
    project = open_project()
    project.note(" ".join(words))
    say("📌 Noted for every handoff from now on.", err=True, fg="green")
    print_status(project.status())
