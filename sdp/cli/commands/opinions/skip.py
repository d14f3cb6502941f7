import click

from sdp.cli.console import json_option, open_project, say
from sdp.cli.replaced import telling_of_replaced
from sdp.cli.status_screen import print_status
from sdp.flows.discussion_api import skip_in_any_flow


@click.command("skip")
@click.argument("who", default="")
@click.option("--reason", default="", metavar="TEXT", help="For the log.")
@json_option
def command(who: str, reason: str) -> None:
    """Go on without WHO: a reviewer, a member or a handoff. They are recorded as absent, never as agreeing.

    A handoff goes by its number or id; with only one open, WHO can be left out.
    After a discussion's refused reply, its sound sections still count. `sdp undo` takes a skip back.

    \b
    Examples:
      sdp skip 2 --reason "quota spent"
      sdp skip objection
      sdp skip gemini
    """
    project = open_project()
    with telling_of_replaced(project):
        status = skip_in_any_flow(project, who, reason)
        say("Recorded as absent. The others go on.", err=True, fg="green")
    print_status(status)
