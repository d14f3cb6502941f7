import json
from typing import Any

import click

from sdp.cli.console import json_option, open_project, say, tell, wants_json
from sdp.cli.looping import STOPPED, signals_as_ctrl_c, tell_progress, tell_usage
from sdp.cli.route_options import route_arguments, route_options
from sdp.cli.status_screen import show_status
from sdp.demo.play import recorded_responder
from sdp.views.results.status import Status
from sdp.watch.loop import run


@click.command("watch")
@click.option(
    "--clipboard", is_flag=True, help="Copy each handoff for you, and take each reply that you copy."
)
@click.option("--poll", is_flag=True, help="For folders that send no file events, such as network drives.")
@route_options
@json_option
def command(clipboard: bool, poll: bool, **options: Any) -> None:
    """Take in replies as they come and write the next handoff. It waits at gates; Ctrl-C loses nothing.

    A seat that has a route is asked by itself. With --json it prints one status a line.

    \b
    Example:
      sdp watch --clipboard
    """
    project, routes = open_project(), route_arguments(options)

    def on_status(status: Status) -> None:
        if wants_json():
            click.echo(json.dumps(status))
        elif clipboard and status["state"] == "waiting" and all(t["ok"] for t in status["taken"]):
            tell_progress(status)
        else:
            say()
            show_status(status)
        if status["state"] in ("gate", "needs_input"):
            tell("Waiting for you: use another terminal, or stop this with Ctrl-C.")

    tell("Watching for replies. Stop with Ctrl-C.")
    try:
        with signals_as_ctrl_c():
            run(
                project,
                responder=recorded_responder(project),
                on_status=on_status,
                on_progress=None if wants_json() else tell_progress,
                on_message=tell,
                on_usage=tell_usage,
                wait=True,
                poll=poll,
                clipboard=clipboard,
                **routes,
            )
    except KeyboardInterrupt:
        tell(STOPPED)
