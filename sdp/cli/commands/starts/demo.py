import click

from sdp.cli.console import json_option, point_hints_at, tell
from sdp.cli.looping import tell_progress
from sdp.cli.proving import may_run
from sdp.cli.status_screen import print_status
from sdp.demo.play import play_demo
from sdp.model.settings import MODES
from sdp.workspace.layout import short


@click.command("demo")
@click.option(
    "--flow",
    default="review",
    show_default=True,
    metavar="NAME",
    help="Which flow to play, or `proof` for a review with two reviewers, tests and reproducers.",
)
@click.option("--mode", type=click.Choice(MODES, False), default="full", show_default=True)
@click.option("--autopilot", is_flag=True, help="Soft gates pass by themselves.")
@click.option("--dir", metavar="DIR", help="The project's folder.  [default: workspace/demo]")
@json_option
def command(flow: str, mode: str, autopilot: bool, dir: str | None) -> None:
    """Play a recorded dialogue through the real checks, up to its first gate. No model is called.

    \b
    Example:
      sdp demo --mode lite
    """
    tell("These replies are recorded: a model wrote them from the handoffs alone. The checks run now.\n")
    project = play_demo(
        flow,
        mode=mode,
        autopilot=autopilot,
        dir=dir,
        on_status=tell_progress,
        on_message=tell,
        confirm=may_run,
    )
    point_hints_at(project)
    tell(f"\nThe handoffs and replies are in {short(project.dir / 'dialogue')}\n")
    print_status(project.status())
