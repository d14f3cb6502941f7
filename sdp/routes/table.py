"""Opens the route that a text such as `api:openai/MODEL@high` names."""

from collections.abc import Callable
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.errors import InputError, SdpError
from sdp.routes.agents.route import AgentRoute, agent_names
from sdp.routes.api import ApiRoute
from sdp.routes.base import Route
from sdp.routes.command import CommandRoute
from sdp.routes.config import EFFORTS, PASTE, Options
from sdp.routes.endpoints import endpoint, providers

ENTRY_POINTS = "sdp.routes"


class NamedRoute(NamedTuple):
    text: str
    label: str  # fit for a screen and the log: a command's arguments may hold a key
    route: Route

    def same_model_as(self, other: "NamedRoute") -> bool:
        return _split_effort(self.text)[0] == _split_effort(other.text)[0]


def _api(rest: str, options: Options) -> Route:
    provider, model = _known(rest, "provider", providers(options))
    if not model:
        raise InputError.of("route.no_model", provider=provider)
    return ApiRoute(endpoint(provider, options, model), model)


def _cli(rest: str, options: Options) -> Route:
    return AgentRoute(*_known(rest, "agent CLI", agent_names(options)), options)


def _cmd(rest: str, options: Options) -> Route:
    return CommandRoute(rest, options.timeout)


_SCHEMES = {"api": _api, "cli": _cli, "cmd": _cmd}


def open_route(text: str, options: Options) -> NamedRoute | None:
    """Returns the route that `text` names, or None for `file`. It runs nothing and sends nothing."""
    text = text.strip()
    if text.lower() == PASTE:
        return None
    bare, effort = _split_effort(text)
    scheme, _, rest = bare.partition(":")
    make = _SCHEMES.get(scheme.lower())
    route = make(rest, options.with_effort(effort)) if make else _plug_in(scheme, rest)
    if isinstance(route, CommandRoute):
        return NamedRoute(text, f"cmd:{Path(route.argv[0]).name}", route)
    return NamedRoute(text, text if make else f"{scheme}:", route)


def plug_ins() -> list[str]:
    return sorted(entry_points(group=ENTRY_POINTS).names - set(_SCHEMES))


def _plug_in(scheme: str, rest: str) -> Route:
    for entry in entry_points(group=ENTRY_POINTS, name=scheme):
        try:
            make: Callable[[str], Route] = entry.load()
            return make(rest)
        except SdpError:
            raise
        except Exception as error:
            cause = Message("route.plugin_failed", scheme=scheme, error=error)
            raise InputError(cause, Message("route.reinstall", plugin=entry.value)) from error
    forms = ["api:PROVIDER/MODEL", "cli:NAME[/MODEL]", "cmd:ARGV", *(f"{name}:..." for name in plug_ins())]
    raise InputError.of("route.no_such_scheme", scheme=scheme[:60], forms=", ".join(forms), paste=PASTE)


def _split_effort(text: str) -> tuple[str, str]:
    """Takes `@EFFORT` off an `api:` or `cli:` route. Any other `@` belongs to the model's name."""
    bare, _, effort = text.rpartition("@")
    if bare.lower().startswith(("api:", "cli:")) and effort.lower() in EFFORTS:
        return bare, effort.lower()
    return text, ""


def _known(rest: str, what: str, names: list[str]) -> tuple[str, str]:
    given, _, model = rest.strip().partition("/")
    for name in names:
        if name.lower() == given.lower():
            return name, model.strip()
    raise InputError.of("route.unknown_name", what=what, given=given[:60], names=", ".join(names))
