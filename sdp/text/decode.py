"""Bytes to text, in whatever encoding people saved them, and back."""

import codecs
import re
from typing import NamedTuple

from sdp.text.guess_encoding import guess, guess_utf16

_SIG = "-sig"  # after an encoding's name: the file starts with a byte-order mark
# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
_BINARY_STARTS = (b"%PDF-", b"PK\x03\x04", b"\x89PNG\r", b"\xff\xd8\xff", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")
# Bell, backspace and escape are missing here: text copied from a terminal has them.
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")
_SAMPLE = 8192


class NotText(ValueError):
    """The bytes are binary data."""


class Decoded(NamedTuple):
    text: str  # LF line ends, no byte-order mark
    encoding: str  # a name that `encode` takes


def decode(data: bytes, hint: str = "") -> Decoded:
    """`hint` is the encoding last seen for the same file. A byte that fits no reading becomes U+FFFD."""
    encoding = _detect(data, hint)
    mark, codec = split_encoding(encoding)
    text = data[len(mark) :].decode(codec, "replace")
    head = text[:_SAMPLE]
    share = 0.1 if codec.startswith("utf") and "\ufffd" not in head else 0.02
    if "\0" in text or len(_CONTROL.findall(head)) > max(2, share * len(head)):
        raise NotText
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), encoding)


def encode(text: str, encoding: str) -> bytes:
    """The reverse of `decode`, line ends aside. Raises UnicodeEncodeError."""
    mark, codec = split_encoding(encoding)
    return mark + text.encode(codec)


def split_encoding(encoding: str) -> tuple[bytes, str]:
    """The byte-order mark, if any, and Python's codec for what follows it."""
    codec = encoding.removesuffix(_SIG)
    return (_MARKS[codec] if codec != encoding else b""), codec


def _detect(data: bytes, hint: str) -> str:
    for codec, mark in _MARKS.items():
        if data.startswith(mark):
            return codec + _SIG
    if data.startswith(_BINARY_STARTS):
        raise NotText
    if b"\0" not in data:
        return guess(data, hint)
    if wide := guess_utf16(data[:_SAMPLE]):
        return wide
    raise NotText


def text_or_nothing(data: bytes) -> str:
    """The text of `data`, or "" for binary data."""
    try:
        return decode(data).text
    except NotText:
        return ""
