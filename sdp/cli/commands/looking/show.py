import click

from sdp.cli import completing
from sdp.cli.console import json_option, open_project, result
from sdp.cli.gate_screen import show_gate, show_thread


@click.command("show")
@click.argument("point", shell_complete=completing.points)
@json_option
def command(point: str) -> None:
    """Show POINT with all that was said about it. The open gate's name shows all that it is about.

    \b
    Examples:
      sdp show BLOCK-1
      sdp show final
    """
    project = open_project()
    if any(gate["id"] == point for gate in project.status(peek=True)["gates"]):
        result(project.gate(point), show_gate)
    else:
        result(project.show(point), show_thread)
