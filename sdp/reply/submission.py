"""A file or a text that is handed in as a reply, decoded once."""

import re
from pathlib import Path
from typing import NamedTuple

from sdp.model.reply import MAX_REPLY_BYTES
from sdp.reply.clean.markers import marker
from sdp.reply.clean.rtf import rtf_text
from sdp.reply.unreadable import MAX_LINES, Unreadable
from sdp.text.decode import NotText, decode_cut, unusual_encoding

_HEAD = 65536  # enough to say whose a file is
_FIGURES = re.compile(r"(?i)[^\w>]{0,8}SDP[-–—_ ]FIGURES?\b(?:(?!\w-\d+[:：]).){0,120}")
_ID_IN_JSON = re.compile(r'"handoff": ?"(\d[\w-]{1,80})"')


class Submission(NamedTuple):
    data: bytes
    lines: list[str]  # empty if it is unreadable
    handoff_ids: list[str]  # on its `SDP-REPLY` lines or under its JSON's `handoff`, in order and once each
    unreadable: Unreadable | None = None
    named: bool = False  # saved under the reply's name or submitted to its handoff: it may lack `SDP-REPLY`
    source: Path | None = None
    via: str = ""  # the route or agent that brought it
    encoding: str = ""  # what it was read as, if that is not UTF-8
    figures: str = ""  # its `SDP-FIGURES` lines, which are blank in `lines`

    def holds(self, word: str) -> bool:
        """Whether this upper-case word stands anywhere in it, in any case."""
        return word in "".join([self.figures, *self.lines]).upper()


def read_submission(
    data: bytes, *, named: bool = False, source: Path | None = None, via: str = ""
) -> Submission:
    """Decodes the bytes, and finds the handoffs that they name. It raises nothing: see `unreadable`."""
    try:
        lines, encoding = _lines(data)
    except Unreadable as error:
        ids = read_submission(data[:_HEAD]).handoff_ids if error.code == "too_large" else []
        return Submission(data, [], ids, error, named, source, via)
    ids = [mark.value for mark in map(marker, lines) if mark and mark.name == "REPLY" and mark.value]
    ids = list(dict.fromkeys(ids or _ID_IN_JSON.findall("\n".join(lines))))
    figures = _take_figure_lines(lines)
    return Submission(data, lines, ids, None, named, source, via, unusual_encoding(encoding), figures)


def _take_figure_lines(lines: list[str]) -> str:
    """Blanks the `SDP-FIGURES` lines that stand outside a file's text, and returns them."""
    taken, in_block = "", False
    for at, line in enumerate(lines) if any(map(_FIGURES.fullmatch, lines)) else ():
        if mark := marker(line):
            in_block = mark.name in ("WORK", "EDIT", "WITH")
        elif not in_block and _FIGURES.fullmatch(line):
            taken, lines[at] = taken + line, ""
    return taken


def _lines(data: bytes) -> tuple[list[str], str]:
    """The file's lines, without RTF or a quote bar before each, and the encoding that it was read in."""
    if len(data) > MAX_REPLY_BYTES:
        raise Unreadable("too_large", "bytes")
    try:
        saved, encoding = decode_cut(data)
    except NotText:
        raise Unreadable("not_a_reply", "binary") from None
    text = rtf_text(saved) if saved.lstrip().startswith("{\\rtf") else saved
    if text is None:
        raise Unreadable("not_a_reply", "binary")
    if text.count("\n") > MAX_LINES:
        raise Unreadable("too_large", "lines")
    lines = text.split("\n")
    if all(line.startswith(">") for line in lines if line):
        lines = [line[1:].removeprefix(" ") for line in lines]
    return lines, encoding
