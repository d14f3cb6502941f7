"""Recognises the `SDP-` lines, however they were decorated."""

import re
from typing import NamedTuple

from sdp.text.prose import ascii_marks, clean_line

_DASH = r"[-–—_ ]"
_MARKER = re.compile(
    rf"(?:\w{{1,20}} said:|.{{0,200}}</think(?:ing)?>)?[^\w>\"'|]{{0,200}}+_{{0,2}}SDP{_DASH}"
    rf"(REPLY|MEMBER|(?:WORK|EDIT){_DASH}END|END{_DASH}(?:WORK|EDIT)|WORK|EDIT|WITH|DELETE|END)"
    r"(?![A-Za-z0-9])[*_`\]]{0,4} ?(:?)",
    re.IGNORECASE,
)
_HANDOFF = re.compile(r"[\s*_`\[<\"']{0,12}(\d[A-Za-z0-9]*(?:[-–—_][A-Za-z0-9]+)*)[-*_`\]>\"'.]{0,4}")
_TAKES_NAME = ("MEMBER", "WORK", "EDIT", "DELETE")
_HINT = re.compile(r"[sSＳ]\W?[dDＤ]\W?[pPＰ]")
_JOINED_END = re.compile(r"(?<!with)(?<!and)(?<!the)(?<!no) SDP[-–—]END$")

# Any `NAME-n:` line, whatever the kind of reply. It tells a reply from the text around one.
ID_LIKE = re.compile(r"[^\w>\"']{0,20}+(?:\d{1,3}[.)]\W{1,6})?(?:[A-Z][A-Za-z-]{2,20}-\d{1,6}\b|VERDICT\b)")


class Marker(NamedTuple):
    name: str  # REPLY, END, WORK-END and so on
    value: str = ""  # the handoff, member or file
    rest: str = ""  # what follows on the line, where lines were joined


def marker(raw: str) -> Marker | None:
    if "\x1b" not in raw and not _HINT.search(raw):
        return None
    line = clean_line(raw).strip()
    found = _MARKER.match(ascii_marks(line))
    if not found:
        return None
    name = "-".join(sorted(re.split(_DASH, found[1].upper()), key=lambda word: word == "END"))
    rest = line[found.end() :].strip()
    if name == "REPLY":
        if handoff := _HANDOFF.match(ascii_marks(rest)):
            return Marker(name, re.sub("[–—]", "-", handoff[1]).lower(), rest[handoff.end() :].strip())
        return Marker(name) if not rest or (found[2] and rest[0] == "<") else None
    if name in _TAKES_NAME:
        return Marker(name, _name(rest)) if found[2] else None
    if name.endswith("-END") and rest.startswith(("SDP-", ":")) and " " not in rest[2:]:
        return Marker(name, rest=rest if rest[0] == "S" else "")
    return None if rest.strip("`*.。 ") else Marker(name)


def joined_end(line: str) -> int | None:
    """Finds where `SDP-END` starts, if it was joined to the line before it."""
    found = _JOINED_END.search(line[-20:])
    return len(line) - len(found[0]) if found else None


def _name(text: str) -> str:
    return text.strip("*`\"'“” ")
