"""Whose reply is this? Quick questions, asked before a reply is judged."""

import re

from sdp.model.request import Request
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.markers import ID_LIKE, marker
from sdp.reply.clean.saved import Unreadable, saved_lines

_IN_JSON = re.compile(r'"handoff": ?"(\d[\w-]{1,80})"')


def handoff_ids(data: bytes) -> list[str]:
    """The ids on `SDP-REPLY` lines, or under a JSON reply's `handoff`, in order and once each."""
    try:
        lines = saved_lines(data)
    except Unreadable as error:
        # The head is enough to say whose a file is, even one that is too large to read.
        return handoff_ids(data[:65536]) if error.code == "too_large" else []
    marks = filter(None, map(marker, lines))
    ids = [mark.value for mark in marks if mark.name == "REPLY" and mark.value]
    return list(dict.fromkeys(ids or _IN_JSON.findall("\n".join(lines))))


def is_echo(data: bytes, request: Request) -> bool:
    """Whether this is only the handoff, one of its parts or a repair note."""
    try:
        lines, echoed = Sent(request).without_echo(saved_lines(data))
    except Unreadable:
        return False
    return echoed and not any(marker(line) or ID_LIKE.match(line) or '"answers"' in line for line in lines)
