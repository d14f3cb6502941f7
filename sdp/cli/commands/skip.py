import click

from sdp.cli.console import json_option, open_project, say
from sdp.cli.status_screen import print_status
from sdp.project.discussion import Discussion


@click.command("skip")
@click.argument("who", default="")
@click.option("--reason", default="", metavar="TEXT", help="For the log.")
@json_option
def command(who: str, reason: str) -> None:
    """Go on without WHO, a member or a handoff. They are recorded as absent, never as agreeing.

    After a refused reply, the sections in it that are sound still count. `sdp undo` takes a skip back.

    \b
    Examples:
      sdp skip --reason "quota spent"
      sdp skip objection
    """
    status = Discussion(open_project()).skip(who, reason=reason)
    say("Going on without that reply.", err=True, fg="green")
    print_status(status)
