import sys
from functools import partial

import click

from sdp.api.internal import through
from sdp.cli import completing
from sdp.cli.console import has_terminal, json_option, open_project, say, wants_json
from sdp.cli.gate_screen import show_gate
from sdp.cli.status_screen import print_status
from sdp.model.errors import IllegalMove


@click.command("approve")
@click.argument("gate", default="", shell_complete=completing.gates)
@click.option(
    "--pick", multiple=True, metavar="ID", shell_complete=completing.points, help="Go on with this."
)
@click.option(
    "--waive", multiple=True, metavar="ID", shell_complete=completing.points, help="Let this stand."
)
@click.option("--note", default="", metavar="TEXT", help="Why. A waiver needs it.")
@json_option
def command(gate: str, pick: tuple[str, ...], waive: tuple[str, ...], note: str) -> None:
    """See all that is to be decided at GATE, and say yes. It needs a person at a terminal.

    \b
    Examples:
      sdp approve final
      sdp approve final --waive BLOCK-2 --note "We accept this until launch."
    """
    project = through("terminal", open_project())
    view = project.gate(gate)
    if not has_terminal():
        raise IllegalMove(
            f"gate `{view['id']}` needs a person's yes, and there is no terminal to ask on",
            f"Fetch a person to run `sdp approve {view['id']}` in a terminal. No option skips this.",
        )
    aside = wants_json() or not sys.stdout.isatty()
    show_gate(view, err=aside)
    approve = partial(project.approve, view["id"], shown=view["shown"], pick=pick, waive=waive, note=note)
    approve(dry_run=True)
    terms = "".join(
        f", {verb} {', '.join(ids)}" for verb, ids in (("picking", pick), ("waiving", waive)) if ids
    )
    if not click.confirm(f"\nApprove gate {view['id']}{terms}?", err=aside):
        raise IllegalMove("you did not say yes, so the gate stays open", "`sdp status` shows your choices.")
    approve()
    say(f"Gate {view['id']} is passed.\n", err=True, fg="green")
    print_status(project.status())
