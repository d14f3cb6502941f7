"""What the commands share: their options, and how they go through cases and end."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from bench.review import cases, files, route
from bench.review.conversation import Conversation, Waiting
from bench.review.errors import BenchError

T = TypeVar("T")
FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING = click.Path(exists=True, file_okay=False, path_type=Path)
half_option = click.option("--half", type=click.Choice(cases.HALVES), help="Only this half.")
case_option = click.option("--case", "ids", multiple=True, metavar="ID", help="Only these cases.")
route_option = click.option(
    "--route", "via", help="Get the replies by this route of sdp's, such as cmd:ARGV."
)
repos_option = click.option(
    "--repos",
    type=FOLDER,
    required=True,
    help="Holds each repository as OWNER/NAME. Those missing are cloned.",
)


def answer(asked: Waiting, via: str) -> None:
    files.write(asked.reply, route.send(via, files.read(asked.prompt)))


def each(items: Iterable[T], do: Callable[[T], None]) -> list[str]:
    """Calls `do` on each item and returns the errors, so that one bad file holds up no other case."""
    errors = []
    for item in items:
        try:
            do(item)
        except BenchError as error:
            errors.append(str(error))
    return errors


def report(talks: Sequence[Conversation], errors: Sequence[str]) -> None:
    waiting = [talk.waiting for talk in talks if talk.waiting]
    finish(waiting, errors, f"{len(talks) - len(waiting)} of {len(talks)} reviews are in")


def finish(waiting: Sequence[Waiting], errors: Sequence[str], summary: str) -> None:
    for prompt, reply in waiting:
        click.echo(f"{prompt} -> {reply}")
    click.echo(f"{summary}.", err=True)
    if errors:
        raise click.ClickException("\n".join(dict.fromkeys(errors)))
