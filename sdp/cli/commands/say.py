import click

from sdp.cli.console import json_option, open_project, say
from sdp.cli.status_screen import print_status
from sdp.project.discussion import Discussion


@click.command("say")
@click.argument("words", nargs=-1, required=True)
@json_option
def command(words: tuple[str, ...]) -> None:
    """Interrupt a discussion. The very next speaker answers you first.

    Unanswered handoffs are written again, so save any reply that you have before you say it.

    \b
    Example:
      sdp say "The budget is fixed. What can we do within it?"
    """
    status = Discussion(open_project()).say(" ".join(words))
    say(
        "The next speaker answers you first. Paste the new handoff, not an earlier one.", err=True, fg="green"
    )
    print_status(status)
