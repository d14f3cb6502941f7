import click

from sdp.cli import completing
from sdp.cli.console import json_option, open_project, result
from sdp.cli.replies import read_reply, reply_source
from sdp.cli.status_screen import show, taken_lines


@click.command("validate")
@reply_source
@click.option("--to", default="", metavar="ID", shell_complete=completing.handoffs, help="Which handoff.")
@json_option
def command(file: str | None, paste: bool, to: str) -> None:
    """Judge a reply as `sdp submit` would, and change nothing. Exit status 1: it would be refused.

    \b
    Example:
      sdp validate reply.md
    """
    project = open_project()
    data, source = read_reply(file, paste)
    taken = project.validate(data, to=to, source=source)
    result(taken, lambda _: show(taken_lines(taken, verbs=("Would take in", "Would refuse"))))
    raise SystemExit(0 if taken["ok"] else 1)
