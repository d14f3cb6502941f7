import sys

import click

from sdp.cli.console import document, json_option, open_project, result, say
from sdp.cli.gate_screen import show_diff
from sdp.model.errors import InputError
from sdp.text.safe import printable
from sdp.views.results.gate import Diff


@click.command("diff")
@click.argument("old", required=False)
@click.argument("new", required=False)
@json_option
def command(old: str | None, new: str | None) -> None:
    """Show what changed in the work, from version OLD (the first) to version NEW (the present one).

    \b
    Examples:
      sdp diff
      sdp diff 2 3
    """
    result(open_project().diff(_number(old), _number(new)), _show)


def _number(typed: str | None) -> int | None:
    if typed is None:
        return None
    digits = typed.lower().removeprefix("v")
    if not digits.isdecimal() or len(digits) > 9:
        raise InputError(f"{typed[:40]!r} is no version", "Name versions by number, as in `sdp diff 1 2`.")
    return int(digits)


def _show(diff: Diff) -> None:
    if not diff["diff"]:
        say(f"Nothing changed from v{diff['old']} to v{diff['new']}.", err=True)
    elif sys.stdout.isatty():
        show_diff(diff)
    else:
        document(printable(diff["diff"]))
