import click

from sdp.cli import completing
from sdp.cli.console import json_option, open_project, say
from sdp.cli.looping import exit_status, run_and_show, tell_of_kept_routes
from sdp.cli.route_options import with_routes
from sdp.cli.status_screen import print_status
from sdp.model.reviews import reviewer_name


@click.command("ask")
@click.argument("name", metavar="NAME[=ROUTE]")
@click.argument("points", nargs=-1, shell_complete=completing.points)
@json_option
def command(name: str, points: tuple[str, ...]) -> None:
    """Get a blind review of the present version from one more reviewer, at any time.

    With POINTS that stand in a deadlock at the gate, it reads both sides and says who is right.
    With a ROUTE it is asked at once, and no other seat is.

    \b
    Examples:
      sdp ask gemini
      sdp ask gpt=api:openai/MODEL
      sdp ask deepseek BLOCK-1
    """
    (name,), routes = with_routes([name], {})
    project = open_project()
    project.ask(name, points)
    if routes:
        raise SystemExit(exit_status(run_and_show(project, seats=routes, only=[*routes])))
    status, seat = project.status(), reviewer_name(name)
    if all(handoff["seat"] != seat for handoff in status["handoffs"]):
        say(f"{seat} has a seat in the coming review.", err=True, fg="green")
    print_status(status)
    tell_of_kept_routes(status)
