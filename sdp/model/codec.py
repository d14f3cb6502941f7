"""Records to plain data and back, and the digest of such data."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, TypeVar

import msgspec

from sdp.messages import Message, each_text, plain_fact

T = TypeVar("T")
WrongShape = msgspec.ValidationError  # its message says what is wrong and where


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    """The base of the stored records. Each record gets its own copy of a default `[]` or `{}`."""


class Coded(Stored):
    """A message whose English stands somewhere in a stored record. The record lists them under `coded`."""

    code: Annotated[str, msgspec.Meta(pattern=r"^\w+\.")]
    facts: dict[str, str | int | float] = {}


def to_data(value: Any, text: Callable[[str], str] = str) -> Any:
    """Turns records into dicts and lists, without the fields that equal their default.

    Stored digests depend on that, and msgspec's `omit_defaults` compares by identity.
    """
    if isinstance(value, str):
        return text(value)
    if isinstance(value, dict):
        return {to_data(key, text): to_data(item, text) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [to_data(item, text) for item in value]
    if not isinstance(value, Stored):
        return value
    defaults = _defaults(value.__class__)
    return {
        name: to_data(item, text) for name, default in defaults if (item := getattr(value, name)) != default
    }


@cache
def _defaults(shape: Any) -> list[tuple[str, Any]]:
    return [
        (field.name, field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory())
        for field in msgspec.structs.fields(shape)
    ]


def to_stored(record: Any) -> dict[str, Any]:
    """A record as plain data, with the code and the facts of each message in it."""
    coded: dict[str, Coded] = {}

    def note(text: str) -> str:
        if isinstance(text, Message) and text not in coded:  # after those among its facts
            facts = {k: note(v) if isinstance(v, str) else plain_fact(v) for k, v in text.facts.items()}
            coded[text] = Coded(text.code, facts)
        return str(text)

    data: dict[str, Any] = to_data(record, note)
    return data | {"coded": to_data([*coded.values()])} if coded else data


def from_data(shape: type[T], data: Any) -> T:
    """Builds a record, or raises `WrongShape`."""
    return msgspec.convert(with_messages(data), shape)


def with_messages(data: Any) -> Any:
    """Stored data with its messages again. One that is worded otherwise by now stays a bare text."""
    if not isinstance(data, dict) or "coded" not in data:
        return data
    known: dict[Any, Message] = {}
    for one in msgspec.convert(data["coded"], list[Coded]):
        with suppress(LookupError, ValueError, OSError):
            message = Message(one.code, **{name: known.get(fact, fact) for name, fact in one.facts.items()})
            known[message] = message
    return each_text({k: v for k, v in data.items() if k != "coded"}, lambda text: known.get(text, text))


def check_shape(shape: Any, data: Any, place: str) -> None:
    """Raises `WrongShape` unless the data, which stands at `place`, fits a TypedDict."""
    try:
        known = msgspec.convert(data, shape)
    except WrongShape as error:
        cause, _, inner = str(error).partition(" - at `$")
        raise WrongShape(f"{cause} - at `{place}{inner or '`'}") from None
    _refuse_unknown(data, known, place)


def _refuse_unknown(data: Any, known: Any, place: str) -> None:
    """Raises for the first key that msgspec dropped, as it does with those that a TypedDict lacks."""
    if data == known:
        return
    if isinstance(known, dict):
        for key, item in data.items():
            if key not in known:
                raise WrongShape(f"Object contains unknown field `{key}` - at `{place}`")
            _refuse_unknown(item, known[key], f"{place}.{key}")
    elif isinstance(known, list):
        for at, pair in enumerate(zip(data, known, strict=True)):
            _refuse_unknown(pair[0], pair[1], f"{place}[{at}]")


def clone(record: T) -> T:
    """A copy that shares nothing with the record."""
    return from_data(type(record), to_data(record, lambda text: text))


def digest(data: Any) -> str:
    """A short hash of plain data, whatever the order of its keys."""
    return bytes_digest(json.dumps(data, sort_keys=True, separators=(",", ":")).encode("ascii"))


def bytes_digest(data: bytes) -> str:
    """A short hash that ignores CRLF, since git may change the line ends."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n") if b"\r" in data else data).hexdigest()[:20]


def text_digest(text: str) -> str:
    return bytes_digest(text.encode("utf-8", "surrogatepass"))
