import click

from sdp.cli.console import json_option, open_project, say
from sdp.cli.replaced import telling_of_replaced
from sdp.cli.status_screen import print_status
from sdp.flows.discussion_api import Discussion


@click.command("say")
@click.argument("words", nargs=-1, required=True)
@json_option
def command(words: tuple[str, ...]) -> None:
    """Interrupt a discussion. The very next speaker answers you first.

    Unanswered handoffs are replaced, so first hand in any reply that you have. `sdp undo` brings them back.

    \b
    Example:
      sdp say "The budget is fixed. What can we do within it?"
    """
    discussion = Discussion(open_project())
    with telling_of_replaced(discussion.project):
        status = discussion.say(" ".join(words))
        say("The next speaker answers you first.", err=True, fg="green")
    print_status(status)
