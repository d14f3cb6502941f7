"""Recognises the handoff and its repair notes where they were pasted back with the reply."""

import re
from functools import cached_property

from sdp.model.request import Request
from sdp.reply.clean.markers import ID_LIKE, Marker, joined_end, marker
from sdp.text.prose import clean_line, key

PLACEHOLDER = re.compile(r"<[^<>\n]{1,300}>")
_ID = re.compile(r"\b[A-Z][A-Z-]{1,30}-\d+")
_BOUNDARY = re.compile(r"^<<<<< BEGIN (\S+)", re.MULTILINE)
_MATERIAL = re.compile(r"^<<<<< BEGIN (\S+)[^\n]*\n(.*?)^>>>>> END \1$", re.MULTILINE | re.DOTALL)
_ANY_ID = re.compile(r"(?<![A-Za-z])(?=((?:[A-Za-z]{1,30}|阻[塞断]项?|建议)[- ]?#?\d{1,6}))")
_TITLE = re.compile(r"\W{0,12}(?:\w{1,20} said:\W{0,6})?SDP (?:Handoff|Repair)\b")


class Sent:
    """The handoff that was sent, indexed so that its text can be recognised in a reply."""

    def __init__(self, request: Request) -> None:
        self.handoff = request.handoff.lower()
        self.text = request.text
        self.lines = {line.strip() for line in request.text.split("\n")}
        self.ids = set(_ID.findall(request.text))
        self._tokens = set(_BOUNDARY.findall(request.text))
        first = _BOUNDARY.search(request.text)
        self.token = first[1] if first else ""  # any other stands in the work itself
        self._points = [known.text for e in request.expects for known in (*e.asked, *e.known)]
        start = request.text.rfind("SDP-REPLY")
        skeleton = request.text[start:] if start >= 0 else ""
        self.placeholders = {key(found) for found in PLACEHOLDER.findall(skeleton)}
        # A rendered page drops what stands in angle brackets.
        lines = f"{skeleton}\n{PLACEHOLDER.sub('', skeleton)}".split("\n")
        self._skeleton = {key(line) for line in lines}

    @cached_property
    def _shown(self) -> str:
        """The work and the points: what a reply may quote."""
        return "\n".join([*(found[2] for found in _MATERIAL.finditer(self.text)), *self._points])

    @cached_property
    def shown_ids(self) -> set[str]:
        return {*_ID.findall(self._shown), *_ANY_ID.findall(self._shown)}

    @cached_property
    def shown_key(self) -> str:
        return key(self._shown)

    def without_placeholders(self, text: str) -> str:
        """Removes the skeleton's own `<...>` blanks from a text."""
        return PLACEHOLDER.sub(lambda found: "" if key(found[0]) in self.placeholders else found[0], text)

    def without_echo(self, lines: list[str]) -> tuple[list[str], bool]:
        """Blanks the lines that repeat the handoff, and says whether there were any."""
        if self._is_part(lines):
            return [], True
        marks = [marker(line) for line in lines]
        ours = {at for at, mark in enumerate(marks) if mark and mark[:2] == ("REPLY", self.handoff)}
        if not ours:
            return self._without_part(lines, marks)
        kept = list(lines)
        start: int | None = None
        answered = False
        for at, line in enumerate(lines):
            if at in ours:
                end = _end_of_copy(lines, marks, at)
                if start is not None and self._is_skeleton(lines[at:end], marks[at:end]):
                    kept[start:end] = [""] * (end - start)
                else:
                    if start is not None and not answered:
                        kept[start:at] = [""] * (at - start)
                    answered = True
                start = None
            elif _TITLE.match(line) and (start is None or answered):
                start = at
            elif start is None and not answered and self._is_boundary(line):
                start = 0
        return kept, kept != lines

    def _is_part(self, lines: list[str]) -> bool:
        """Whether it is one part of a split handoff: a title, the steps, a slice, and a closing line."""
        filled = [at for at, line in enumerate(lines) if line.strip()]
        if len(filled) < 4 or not _TITLE.match(lines[filled[0]]) or marker(lines[filled[-1]]):
            return False
        piece = "\n".join(lines[filled[2] : filled[-1]]).strip()
        return piece in self.text and not ID_LIKE.match(lines[filled[-1]])

    def _without_part(self, lines: list[str], marks: list[Marker | None]) -> tuple[list[str], bool]:
        """Drops all the lines if they are mostly a piece of the handoff without its skeleton."""
        own = [at for at, line in enumerate(lines) if line.strip() not in self.lines]
        # A part may begin and end in the middle of a line, and has a few lines of its own.
        if any(marks[at] or (ID_LIKE.match(lines[at]) and lines[at] not in self.text) for at in own[:200]):
            return lines, False
        size = sum(map(len, lines))
        echoed = size - sum(len(lines[at]) for at in own)
        framed = any(_TITLE.match(line) or self._is_boundary(line) for line in lines)
        if (framed and len(own) < 30) or echoed > max(200, 0.7 * size):
            return [], True
        return lines, False

    def _is_boundary(self, line: str) -> bool:
        words = line[:200].strip("<>\\ ").split()
        return len(words) > 1 and words[0] in ("BEGIN", "END") and words[1] in self._tokens

    def _is_skeleton(self, lines: list[str], marks: list[Marker | None]) -> bool:
        said = [mark.rest if mark else clean_line(line) for line, mark in zip(lines, marks, strict=True)]
        said = [line for line in said if key(line)]
        blanks = sum(bool(PLACEHOLDER.search(line)) or key(line) in self._skeleton for line in said)
        return 2 * blanks >= len(said)


def is_echo(lines: list[str], request: Request) -> bool:
    """Whether the lines are only the handoff, one of its parts or a repair note."""
    lines, echoed = Sent(request).without_echo(lines) if lines else ([], False)
    return echoed and not any(marker(line) or ID_LIKE.match(line) or '"answers"' in line for line in lines)


def _end_of_copy(lines: list[str], marks: list[Marker | None], start: int) -> int:
    for at in range(start, len(lines)):
        mark = marks[at]
        if at > start and mark and mark.name == "REPLY":
            return at
        if (mark and mark.name == "END") or joined_end(lines[at].rstrip()) is not None:
            return at + 1
    return len(lines)
