import click

from sdp.cli.console import json_option, open_project
from sdp.cli.looping import exit_status, tell, tell_progress
from sdp.cli.status_screen import print_status
from sdp.demo.play import recorded_responder
from sdp.watch.loop import run


@click.command("run")
@json_option
def command() -> None:
    """Go on until a person is needed. Exit status: 0 done, 3 waiting for a reply or input, 4 at a gate.

    \b
    Example:
      sdp run
    """
    project = open_project()
    status = run(project, responder=recorded_responder(project), on_status=tell_progress, on_message=tell)
    print_status({**status, "taken": []})
    raise SystemExit(exit_status(status))
