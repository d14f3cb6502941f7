"""Which route each seat takes. Work leaves the machine only by a route that the user named."""

import os
from collections.abc import Mapping
from typing import TypedDict

from sdp.messages import Message
from sdp.model.errors import InputError, SdpError
from sdp.routes.agents.route import AGENTS, agent_names
from sdp.routes.command import CommandRoute
from sdp.routes.config import ALL, PASTE, Options, keep_seats, kept_seats
from sdp.routes.endpoints import endpoint, providers
from sdp.routes.table import NamedRoute, open_route, plug_ins
from sdp.user_config import config_dir


class Readiness(TypedDict):
    seat: str | None
    route: str
    ready: bool
    problem: str | None
    next_step: str | None


class Seating:
    """Each seat's route: from `given`, or else from the user's config folder. Refuses a bad route."""

    def __init__(self, given: Mapping[str, str], *, use_kept: bool = True) -> None:
        self.given = {seat.strip().lower(): route for seat, route in given.items()}
        kept = kept_seats(config_dir()) if use_kept and ALL not in self.given else {}
        self.routes: dict[str, NamedRoute | None] = {}
        self.parallel = 1
        if chosen := {**kept, **self.given}:
            options = Options(config_dir())
            self.parallel = options.parallel
            self.routes = {seat: self._open(seat, text, options) for seat, text in chosen.items()}

    def route(self, seat: str) -> NamedRoute | None:
        return self.routes.get(seat.lower(), self.routes.get(ALL))

    def _open(self, seat: str, text: str, options: Options) -> NamedRoute | None:
        try:
            return open_route(text, options)
        except InputError as error:
            if seat in self.given or error.source:
                raise
            cause = Message("loop.kept_route_unusable", seat=seat, cause=error.why)
            raise InputError(cause, Message("loop.name_another", seat=seat, next_step=error.advice)) from None


def keep_seat(seat: str, text: str) -> None:
    """Saves a seat's route. `file` removes the entry, unless it is needed to override `all`."""
    seat, seats = seat.strip().lower(), kept_seats(config_dir())
    if not seat or any(mark in seat for mark in "=:/"):
        raise InputError.of("loop.bad_seat", seat=seat[:60])
    named = open_route(text, Options(config_dir()))
    if named and isinstance(named.route, CommandRoute):
        program = os.path.expanduser(named.route.argv[0])
        if os.path.dirname(program) and not os.path.isabs(program):
            raise InputError.of("loop.relative_program", program=program, path=os.path.abspath(program))
    seats[seat] = named.text if named else PASTE
    if not named and (seat == ALL or ALL not in seats):
        del seats[seat]
    keep_seats(config_dir(), seats)


def seats_readiness() -> list[Readiness]:
    options = Options(config_dir())
    return [_readiness(seat, text, options) for seat, text in kept_seats(config_dir()).items()]


def routes_readiness() -> list[Readiness]:
    """Says for each kind of route whether it is installed and set up. Nothing is run or sent."""
    options = Options(config_dir())
    found = [_readiness(None, f"api:{name}/MODEL", options) for name in providers(options)]
    for name, entry in zip(providers(options), found, strict=True):
        if entry["ready"] and not (server := endpoint(name, options)).key:
            entry["next_step"] = f"It needs a server at {server.host}."
    for name in agent_names(options):
        bare = _readiness(None, f"cli:{name}", options)
        needs_model = bare["problem"] == Message("route.needs_model", name=name)
        found.append(_readiness(None, f"cli:{name}/MODEL", options) if needs_model else bare)
        if found[-1]["ready"] and name in AGENTS:
            found[-1]["next_step"] = AGENTS[name].caveat or None
    return found + [_readiness(None, f"{name}:", options) for name in plug_ins()]


def _readiness(seat: str | None, text: str, options: Options) -> Readiness:
    try:
        if named := open_route(text, options):
            named.route.check()
    except SdpError as error:
        if error.source and seat is None:  # a fault in routes.yaml
            raise
        return Readiness(seat=seat, route=text, ready=False, problem=error.placed, next_step=error.advice)
    return Readiness(seat=seat, route=text, ready=True, problem=None, next_step=None)
