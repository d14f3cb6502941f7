"""The options that name routes and caps, for each command that can reach a model."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from sdp.cli.console import all_of
from sdp.model.errors import InputError
from sdp.model.reviews import reviewer_name

route_options = all_of(
    click.option(
        "--seat",
        "seats",
        multiple=True,
        metavar="NAME=ROUTE",
        help="Reach this seat by api:PROVIDER/MODEL, cli:NAME, cmd:ARGV or file. `all` is every seat.",
    ),
    click.option(
        "--max-requests", type=click.IntRange(0), metavar="N", help="Send no more requests than this."
    ),
    click.option(
        "--max-tokens", type=click.IntRange(0), metavar="N", help="Start no request that would pass this."
    ),
)


def route_arguments(options: dict[str, Any]) -> dict[str, Any]:
    """The route options as arguments of `sdp.run`."""
    seats = {}
    for pair in options["seats"]:
        name, equals, route = pair.partition("=")
        if not equals or not name.strip() or ":" in name:
            raise InputError("`--seat` names no seat", "Write it as `--seat reviewer=api:openai/MODEL`.")
        seats[name] = route
    return {"seats": seats, "max_requests": options["max_requests"], "max_tokens": options["max_tokens"]}


def with_routes(reviewers: Sequence[str], seats: Mapping[str, str]) -> tuple[list[str], dict[str, str]]:
    """The names of reviewers given as `NAME[=ROUTE]`, and `seats` with their routes. Refuses a bad route."""
    given = [reviewer.partition("=") for reviewer in reviewers]
    routes = {**seats, **{reviewer_name(name): route for name, equals, route in given if equals}}
    if routes:
        from sdp.watch.seating import Seating

        Seating(routes)
    return [name for name, _, _ in given], routes
