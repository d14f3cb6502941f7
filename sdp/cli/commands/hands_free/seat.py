import click

from sdp.cli.console import json_option, result
from sdp.cli.seats_screen import show_seats
from sdp.watch.seating import keep_seat, seats_readiness


@click.command("seat")
@click.argument("name", required=False)
@click.argument("route", required=False)
@json_option
def command(name: str | None, route: str | None) -> None:
    """Keep a seat's route in your own config folder, for every project. With no ROUTE, show what is kept.

    ROUTE is api:PROVIDER/MODEL, cli:NAME[/MODEL], "cmd:PROGRAM ARGUMENT ...", or file to paste again.
    @EFFORT after an api: or cli: route, such as @low or @high, sets how hard the model reasons.
    The NAME `all` stands for every seat that has no route of its own.

    \b
    Examples:
      sdp seat reviewer api:openai/MODEL@high
      sdp seat author cli:claude
    """
    if name and "=" in name and route is None:  # as `--seat` takes it
        name, _, route = name.partition("=")
    if name is not None and route is not None:
        keep_seat(name, route)
    seats = seats_readiness()
    result({"seats": seats}, lambda _: show_seats(seats))
