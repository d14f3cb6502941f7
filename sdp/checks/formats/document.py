"""All the text of one file, each piece with its place."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sdp.checks.formats.places import remarked, shown
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.text.safe import one_line

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20  # of a file and all that it embeds
MAX_TEXT_BYTES = 20 * 2**20

# Markup is overwritten with invisible characters, so that each reading of a passage keeps the same offsets.
PAD = "\u2063"
PAD_LINE = "\u2064"  # in the place of a line end
_PADS = {ord(PAD): None, ord(PAD_LINE): None}
_CONTEXT = 40

Role = Literal["body", "aside", "hidden"]  # the content; notes, comments and headers; everything else
Spelling = Literal["prose", "name", "loose"]  # a name may be in CamelCase; loose text has stray spaces


class PlacedText(NamedTuple):
    place: str
    text: str
    role: Role = "hidden"
    others: tuple[tuple[str, str], ...] = ()  # other readings, each after a remark for the place
    line: int = 0  # where it starts, in a file that has lines
    spelling: Spelling = "prose"

    @property
    def readings(self) -> list[str]:
        return [self.text, *(text for _, text in self.others)]


@dataclass
class Document:
    embed: Callable[["Document", str, str, bytes], None]  # reads a file inside this one: place, name, bytes
    room: int = MAX_UNPACKED_BYTES
    depth: int = 0
    opens: Literal["yes", "no", "unknown"] = "yes"  # unknown: a format that sdp does not read
    passages: list[PlacedText] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    blanks: list[tuple[str, str]] = field(default_factory=list)  # place and name of each unfilled box
    failures: list[tuple[str, str]] = field(default_factory=list)  # cause and next step
    pictures: int = 0
    encoding: str = ""  # of a text file that is not UTF-8

    @property
    def has_body(self) -> bool:
        return any(passage.role == "body" and unpadded(passage.text).strip() for passage in self.passages)

    def add(
        self,
        place: str,
        text: str,
        role: Role = "hidden",
        others: Sequence[tuple[str, str]] = (),
        line: int = 0,
        spelling: Spelling = "prose",
    ) -> None:
        if text and not text.isspace():
            differing = tuple(other for other in others if other[1] != text) if others else ()
            self.passages.append(PlacedText(place, text, role, differing, line, spelling))

    def fail(self, place: str, cause: str, next_step: str) -> None:
        self.failures.append((Message("common.at", place=place, cause=cause) if place else cause, next_step))

    def unpack(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            cause = Message("scan.unpacks_too_large", most=MAX_UNPACKED_BYTES // 2**20)
            raise InputError(cause, Message("advice.split"))


class Unsupported(InputError):
    """sdp cannot read this kind of file, though the file may be sound."""


def too_large(source: str = "", limit: int = MAX_FILE_BYTES) -> InputError:
    return InputError(Message("scan.too_large", limit=limit // 2**20), Message("advice.split"), source=source)


def padding(text: str) -> str:
    return PAD_LINE.join(PAD * len(line) for line in text.replace(PAD_LINE, "\n").split("\n"))


def unpadded(text: str) -> str:
    return text if text.isascii() else text.translate(_PADS)


class Places:
    """Says where a piece of a passage is, and what stands around it."""

    def __init__(self, passages: Sequence[PlacedText]) -> None:
        self._passages = passages
        self._line_ends: dict[int, list[int]] = {}

    def describe(self, index: int, start: int, end: int, reading: int = 0) -> tuple[str, str]:
        passage = self._passages[index]
        remark, text = passage.others[reading - 1] if reading else ("", passage.text)
        line = passage.line
        if passage.line:
            if index not in self._line_ends:
                self._line_ends[index] = [at.start() for at in re.finditer(f"[\n{PAD_LINE}]", passage.text)]
            line += bisect_left(self._line_ends[index], start)
        before = re.split("[\n\u2029]", unpadded(text[max(0, start - 500) : start]))[-1]
        after = re.split("[\n\u2029]", unpadded(text[end : end + 500]))[0]
        before = "…" + before[-_CONTEXT:] if len(before) > _CONTEXT else before
        after = after[:_CONTEXT] + "…" if len(after) > _CONTEXT else after
        context = (before + unpadded(text[start:end])[:200] + after).replace("\u2029", " ")
        return shown(remarked(passage.place, remark), line), one_line(context)
