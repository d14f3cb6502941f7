"""Undoing what was done to the file as a whole: its encoding, RTF, a quote bar before each line."""

import re

from sdp.model.reply import MAX_REPLY_BYTES
from sdp.text.decode import NotText, decode

MAX_LINES = 200_000
_MAX_FONT_TABLE = 300
# striprtf's patterns for links and fonts backtrack badly, so it is given neither in a hard form.
_RTF_LINK = re.compile(r"\\field(?=\{)", re.IGNORECASE)
_RTF_FONT = re.compile(r"(\\f\d{1,5})(?:\\[a-z]{1,12}\d{0,5}){0,3}?(\\fcharset\d{1,3})")
_RTF_FONT_TABLE = re.compile(r"\\fonttbl(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+")


class Unreadable(Exception):
    """There is no attempt at a reply here. `code` and `detail` are those of the problem."""

    def __init__(self, code: str, detail: str, excerpt: str = "") -> None:
        super().__init__(code, detail)
        self.code, self.detail, self.excerpt = code, detail, excerpt


def saved_lines(data: bytes) -> list[str]:
    if len(data) > MAX_REPLY_BYTES:
        raise Unreadable("too_large", "bytes")
    try:
        text = decode(data).text
    except NotText:
        raise Unreadable("not_a_reply", "binary") from None
    if text.lstrip().startswith("{\\rtf"):
        text = _from_rtf(text)
    if text.count("\n") > MAX_LINES:
        raise Unreadable("too_large", "lines")
    lines = text.split("\n")
    if all(line.startswith(">") for line in lines if line):
        return [line[1:].removeprefix(" ") for line in lines]
    return lines


def whole_characters(text: str) -> str:
    """Pairs of surrogates joined and lone ones replaced, so that the text can be written."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _from_rtf(rtf: str) -> str:
    from striprtf.striprtf import rtf_to_text

    head, mark, rest = rtf.partition("\\fonttbl")
    table = _RTF_FONT_TABLE.match(mark + rest)
    if table:
        if not head.rstrip().endswith("{") or not (mark + rest).startswith("}", table.end()):
            raise Unreadable("not_a_reply", "binary")
        fonts = _RTF_FONT.findall(table[0])[:_MAX_FONT_TABLE]
        rest = "".join(f"{font}{charset} x;\n" for font, charset in fonts) + (mark + rest)[table.end() :]
    rtf = _RTF_LINK.sub(lambda found: found[0] + " ", head + mark + rest)
    try:
        text: str = rtf_to_text(rtf, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise Unreadable("not_a_reply", "binary") from None
    return whole_characters(text).replace("\u2028", "\n").replace("\r\n", "\n").replace("\r", "\n")
