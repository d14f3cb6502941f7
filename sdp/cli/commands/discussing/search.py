import click

from sdp.cli.console import json_option, open_project, result, say
from sdp.flows.discussion_api import Discussion, Passage
from sdp.text.safe import one_line


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--member", default="", metavar="NAME", help="Search this member's memory alone.")
@click.option("--limit", default=10, show_default=True, type=click.IntRange(1), help="The most passages.")
@json_option
def command(words: tuple[str, ...], member: str, limit: int) -> None:
    """Search the project's documents and its members' memory. Case and accents do not matter.

    \b
    Examples:
      sdp search cache eviction
      sdp search 缓存 --member objection
    """
    found = Discussion(open_project()).search(" ".join(words), member=member, limit=limit)
    result({"passages": found}, lambda _: _show(found))


def _show(found: list[Passage]) -> None:
    for passage in found:
        say(one_line(f"{passage['source']}:{passage['line']}"), bold=True)
        for line in passage["text"].splitlines():
            say(f"  │ {line}")
    if not found:
        say("Nothing found.", err=True)
