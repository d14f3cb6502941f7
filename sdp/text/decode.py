"""Bytes to text, in whatever encoding people saved them, and back."""

import codecs
from typing import NamedTuple

_SIG = "-sig"  # after an encoding's name: the file starts with a byte-order mark
# The UTF-32 marks come first, since one of them starts with a UTF-16 mark.
_MARKS = {
    "utf-32-le": codecs.BOM_UTF32_LE,
    "utf-32-be": codecs.BOM_UTF32_BE,
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}


class NotText(ValueError):
    """The bytes are binary data."""


class Decoded(NamedTuple):
    text: str  # LF line ends, no byte-order mark
    encoding: str  # a name that `split_encoding` takes


def decode(data: bytes, expected: str = "") -> Decoded:
    """Reads bytes as their byte-order mark says, else as UTF-8, else as `expected`, else as chardet says."""
    for codec, mark in _MARKS.items():
        if data.startswith(mark):
            return decode_as(data, codec + _SIG)
    # chardet is not asked about valid UTF-8: it takes text that starts with "BM" for a picture.
    if b"\0" not in data and _fits(data, "utf-8"):
        keeps_name = data.isascii() and not expected.startswith("utf") and _fits(data, expected)
        return decode_as(data, expected if keeps_name else "utf-8")
    if not expected.startswith("utf-8") and _fits(data, expected):
        return decode_as(data, expected)
    return decode_as(data, _detect(data))


def decode_as(data: bytes, encoding: str) -> Decoded:
    """Reads bytes in this very encoding. One that does not fit it becomes U+FFFD."""
    mark, codec = split_encoding(encoding)
    text = data.removeprefix(mark).decode(codec, "replace")
    if "\0" in text:
        raise NotText
    return Decoded(with_lf(text), encoding)


def with_lf(text: str) -> str:
    """The text with LF for every kind of line end."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode_cut(data: bytes) -> Decoded:
    """Like `decode`, for bytes that may stop in the middle of a UTF-8 character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeError:
        return decode(data)
    return decode(data) if b"\0" in data or _fits(data, "utf-8") else decode_as(data, "utf-8-sig")


def text_or_nothing(data: bytes) -> str:
    """The text of `data`, or "" for binary data."""
    try:
        return decode(data).text
    except NotText:
        return ""


def split_encoding(encoding: str) -> tuple[bytes, str]:
    """The byte-order mark, if any, and Python's codec for what follows it."""
    codec = encoding.removesuffix(_SIG)
    return (_MARKS[codec] if codec != encoding else b""), codec


def unusual_encoding(encoding: str) -> str:
    """The name to tell the user, or "" for UTF-8."""
    codec = split_encoding(encoding)[1]
    return "" if codec == "utf-8" else codec


def _detect(data: bytes) -> str:
    from chardet import EncodingEra, detect

    era = EncodingEra.MODERN_WEB  # with DOS and Mac code pages in the running, short texts are misread more
    found = detect(data, encoding_era=era, max_bytes=len(data), prefer_superset=True, compat_names=False)
    if not found["encoding"]:
        raise NotText
    # chardet calls GBK by its superset's name. Written as that, a file could get bytes that GBK lacks.
    return "gbk" if found["encoding"] == "gb18030" and _fits(data, "gbk") else found["encoding"]


def _fits(data: bytes, codec: str) -> bool:
    try:
        data.decode(codecs.lookup(codec).name)  # empty data would pass under any name
    except (UnicodeError, LookupError):
        return False
    return True
