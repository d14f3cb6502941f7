"""Finds the `NEED:` lines with which a model asks for more material."""

import re
from typing import NamedTuple

from sdp.reply.clean.markers import ID_LIKE, marker
from sdp.reply.clean.plain_text import reply_text

_NEED = re.compile(r"[\W\d_]{0,12}(NEED|Need|need)[*_`]{0,3} ?[:：][*_ ]*(\S.{0,500})")
_NEXT_ON_LINE = re.compile(r"\s+(?=NEED[:：])")  # selecting a page joins lines


class Asking(NamedTuple):
    needs: list[str]  # what follows each `NEED:`
    has_points: bool  # it also holds a point, a verdict or a block
    others: list[str]  # its remaining lines, markers aside


def find_request(lines: list[str], handoff_text: str) -> Asking | None:
    """Reads what a reply asks for, if anything. A line that stands in the handoff is only a copy."""
    sent = {line.strip() for line in handoff_text.split("\n")}
    marks = {mark.name for mark in map(marker, lines) if mark}
    said = [part for line in reply_text(lines).split("\n") for part in _NEXT_ON_LINE.split(line.strip())]
    own = [(line, _NEED.match(line)) for line in said if line.strip("`~ ") and line not in sent]
    others = [line for line, need in own if not need and not marker(line)]
    has_points = bool(marks - {"REPLY", "END"}) or any(map(ID_LIKE.match, others))
    # In a whole reply, "Need: a lock" is prose.
    needs = [need[2] for _, need in own if need and (need[1].isupper() or not has_points)]
    return Asking(list(dict.fromkeys(needs)), has_points, others) if needs else None
