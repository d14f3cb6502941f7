from typing import Any

import click

from sdp.cli.console import json_option, open_project, result, say
from sdp.text.safe import one_line

_BOOKKEEPING = ("at", "event", "rev", "shown", "reply")


@click.command("log")
@click.option("--last", "-n", default=0, type=click.IntRange(0), metavar="N", help="Only the last N events.")
@json_option
def command(last: int) -> None:
    """Show the audit log: every event, in order.

    \b
    Example:
      sdp log --last 10
    """
    result(open_project().log()[-last:], _show)


def _show(lines: list[dict[str, Any]]) -> None:
    for line in lines:
        facts = " ".join(f"{name}={_plain(fact)}" for name, fact in line.items() if name not in _BOOKKEEPING)
        say(f"{line.get('at', '')}  {line.get('event', '')!s:17} {one_line(facts)}".rstrip())


def _plain(fact: Any) -> str:
    if isinstance(fact, dict):
        return ",".join(f"{name}:{value}" for name, value in fact.items())
    return ",".join(map(str, fact)) if isinstance(fact, list) else str(fact)
