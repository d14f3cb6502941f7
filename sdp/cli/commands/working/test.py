import click

from sdp.cli.console import json_option, open_project, say, tell
from sdp.cli.evidence_screen import show_outputs
from sdp.cli.looping import signals_as_ctrl_c
from sdp.cli.status_screen import print_status
from sdp.model.errors import InputError


@click.command("test")
@click.argument("commands", nargs=-1)
@click.option("--skip", is_flag=True, help="Go on without them, for this version. The gate says so.")
@json_option
def command(commands: tuple[str, ...], skip: bool) -> None:
    """Run your tests on a scratch copy of your project, with the present version of the work in it.

    Each of COMMANDS is one whole command, in quotes, and together they replace those named before. They
    run the author's edits too, and a scratch copy is no sandbox. Exit status 1 if one fails.

    \b
    Example:
      sdp test "python checks.py"
    """
    if skip and commands:
        raise InputError("`--skip` takes no command", "Choose one of them.")
    if len(commands) > 1 and any(" " not in one.strip() for one in commands[:2]) and " " not in commands[0]:
        whole = " ".join(commands)
        raise InputError("each command needs its own quotes", f'For one command, run `sdp test "{whole}"`.')
    project = open_project()
    with signals_as_ctrl_c():
        results = project.skip_tests() if skip else project.test(*commands, again=True, on_message=tell)
    show_outputs(results)
    say(err=True)
    print_status(project.status())
    raise SystemExit(any(one["result"] in ("broken", "failed") for one in results))
