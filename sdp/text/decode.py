"""Bytes to text, in whatever encoding people saved them."""

from typing import NamedTuple


class NotText(ValueError):
    """The bytes are binary data."""


class Decoded(NamedTuple):
    text: str  # LF line ends, no byte-order mark
    encoding: str


def decode(data: bytes) -> Decoded:
    if b"\0" in data:
        raise NotText
    return Decoded(data.decode("utf-8-sig").replace("\r\n", "\n"), "utf-8")
