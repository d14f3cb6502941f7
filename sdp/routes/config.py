"""Reads `seats.yaml` and `routes.yaml` from the user's config folder, and never from a project's."""

import copy
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import yaml

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.routes.base import TIMEOUT
from sdp.system import real_path
from sdp.text.decode import decode
from sdp.user_config import save_whole

SEATS = "seats.yaml"  # written by `sdp seat`
OPTIONS = "routes.yaml"  # written by hand, and never by sdp
ALL = "all"  # stands for each seat that has no route of its own
PASTE = "file"  # the route by which a person pastes
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")  # of a model's reasoning

_NUMBER = (int, float)
_TOP = {"timeout": _NUMBER, "parallel": (int,), "api": (dict,), "cli": (dict,)}
_KEYS: dict[str, dict[str, tuple[type, ...]]] = {
    "api": {
        **dict.fromkeys(("shape", "base_url", "key_variable", "key_header", "cap_field", "effort"), (str,)),
        **dict.fromkeys(("headers", "body"), (dict,)),
        **dict.fromkeys(("max_tokens", "context"), (int,)),
        "timeout": _NUMBER,
    },
    "cli": {"argv": (list,), "context": (int,), "effort": (str,), "timeout": _NUMBER},
}
_WANTED = {
    str: "text",
    int: Message("route.a_number"),
    dict: Message("route.a_mapping"),
    list: Message("route.a_list"),
}


class Options:
    """The checked contents of `routes.yaml`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / OPTIONS
        self._data = self._checked(_load(self.path), _TOP, "")
        for scheme, keys in _KEYS.items():
            for name, given in self._data.get(scheme, {}).items():
                self._checked(given, keys, f"{scheme}.{name}.")
        self.timeout = float(self._data.get("timeout", TIMEOUT))
        self.parallel = int(self._data.get("parallel", 3))
        self._of_seat: dict[str, str] = {}

    def with_effort(self, effort: str) -> Self:
        """Returns a copy for one seat, whose `effort` goes over the file's."""
        options = copy.copy(self)
        options._of_seat = {"effort": effort} if effort else {}
        return options

    def names(self, scheme: str) -> list[str]:
        return [str(name) for name in self._data.get(scheme, {})]

    def of(self, scheme: str, name: str) -> dict[str, Any]:
        """Returns the options of one provider (`api`) or agent (`cli`)."""
        return {"timeout": self.timeout, **self._data.get(scheme, {}).get(name, {}), **self._of_seat}

    def refuse(self, cause: str, next_step: str = Message("route.see_options")) -> InputError:
        return InputError(cause, next_step, source=str(self.path))

    def _checked(self, given: object, keys: Mapping[str, tuple[type, ...]], place: str) -> dict[str, Any]:
        if not isinstance(given, dict):
            raise self.refuse(Message("route.not_a_mapping", place=place.rstrip(".")))
        for key, value in given.items():
            if key not in keys:
                raise self.refuse(
                    Message("route.no_such_option", place=place, key=key),
                    Message("route.use_keys", keys=", ".join(keys)),
                )
            fits = type(value) in keys[key] and not (isinstance(value, _NUMBER) and not value > 0)
            if isinstance(value, list):
                fits = fits and bool(value) and all(isinstance(item, str) for item in value)
            if not fits:
                raise self.refuse(
                    Message("route.wrong_type", place=place, key=key, wanted=_WANTED[keys[key][0]])
                )
            if key == "effort" and value not in EFFORTS:
                raise self.refuse(Message("route.bad_effort", place=place, efforts=", ".join(EFFORTS)))
        return given


def kept_seats(folder: Path) -> dict[str, str]:
    seats = _load(folder / SEATS)
    for seat, route in seats.items():
        if not isinstance(route, str):
            raise InputError.of("route.seat_not_text", seat=seat, source=str(folder / SEATS))
    return {str(seat).lower(): route for seat, route in seats.items()}


def keep_seats(folder: Path, seats: Mapping[str, str]) -> None:
    path = real_path(folder / SEATS)  # people link such files from a dotfiles repository
    path.parent.mkdir(parents=True, exist_ok=True)
    save_whole(path, yaml.safe_dump(dict(seats), allow_unicode=True, width=10_000).encode())


def _load(path: Path) -> dict[Any, Any]:
    mend = Message("route.mend_or_delete")
    try:
        data = yaml.safe_load(decode(path.read_bytes()).text)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InputError(
            (error.strerror or Message("route.unreadable")).lower(), mend, source=str(path)
        ) from None
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = Message(
            "route.not_yaml", error=getattr(error, "problem", None) or Message("route.odd_values")
        )
        raise InputError(cause, mend, source=str(path), line=mark.line + 1 if mark else None) from None
    if not isinstance(data, dict | None):
        raise InputError(Message("route.not_names"), mend, source=str(path))
    return data or {}
