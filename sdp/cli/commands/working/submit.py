import click

from sdp.cli import completing
from sdp.cli.console import encoding_option, json_option, open_project, result
from sdp.cli.replies import read_reply, reply_source
from sdp.cli.status_screen import show_status


@click.command("submit")
@reply_source
@click.option("--to", default="", metavar="ID", shell_complete=completing.handoffs, help="Which handoff.")
@encoding_option
@json_option
def command(file: str | None, paste: bool, to: str, encoding: str) -> None:
    """Hand in a reply from FILE, from stdin (-) or from the clipboard. Exit status 1: it was refused.

    \b
    Examples:
      sdp submit ~/Downloads/reply.md
      sdp submit --paste
    """
    project = open_project()
    data, source = read_reply(file, paste)
    taken = project.submit(data, to=to, source=source, encoding=encoding)
    result(taken, lambda _: show_status({**project.status(peek=True), "taken": [taken]}))
    raise SystemExit(0 if taken["ok"] else 1)
