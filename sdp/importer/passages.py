"""Cutting the text that belongs to no finding into passages: a paragraph, an item or a row each.

Nothing here guesses what a passage says. That is left to the author, who must answer each.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sdp.importer.findings.candidate import says_nothing
from sdp.importer.text.labels import label
from sdp.importer.text.lines import Form, Line
from sdp.importer.verdicts.locate import read_verdict
from sdp.model.kinds import PASSAGE
from sdp.model.reply import Raised

FEW_PASSAGES = 20  # beyond that, short neighbours share an answer
MOST_PASSAGES = 200  # one reply must hold an answer to each
# Sizes in bytes, which are fairer to Chinese than characters.
_NONE, _LABEL, _LEAD_IN = 9, 30, 80
_SHARED = (150, 300, 600)
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")


class _Passage(NamedTuple):
    headings: list[str]  # above it
    lines: list[Line]
    follows: bool  # neither a heading nor a finding stands between it and the one before


def cut_passages(lines: Sequence[Line], taken: Collection[int]) -> tuple[list[Raised], str]:
    """Gives the passages among the lines that are not `taken`, and the headings and verdict that are left."""
    cutter = _Cutter()
    for at, line in enumerate(lines):
        after = lines[at + 1] if at + 1 < len(lines) else None
        if at in taken:
            cutter.finding()
        elif line.form is Form.ROW and after and after.form is Form.ROW and not _has_words(after):
            cutter.heading(line)
        else:
            cutter.add(line)
    cutter.bare_heading()
    found = cutter.passages
    for size in _SHARED:
        found = _joined(found, size) if len(found) > FEW_PASSAGES else found
    return _within_limit([*map(_point, found)]), "\n".join(line.raw for line in cutter.left)


class _Cutter:
    def __init__(self) -> None:
        self.passages: list[_Passage] = []
        self.left: list[Line] = []
        self._waiting: list[Line] = []  # headings with nothing under them yet
        self._section: list[str] = []  # the last real heading
        self._above: list[str] = []  # that, or what leads into the present list or table
        self._open: list[Line] = []  # the last passage, while more may join it

    def add(self, line: Line) -> None:
        if self._open and _goes_on(self._open, line):
            self._open.append(line)
        elif not _has_words(line):
            self._open = []
        elif _is_heading(line):
            self.heading(line)
        elif (_size(line) <= _NONE and says_nothing(line.text) and line.form is not Form.OPAQUE) or (
            _size(line) <= _LABEL and read_verdict([*self._waiting[-1:], line])
        ):
            self._waiting.append(line)
            self._leave()
        else:
            self._start(line)

    def heading(self, line: Line) -> None:
        if self._waiting and _level(line) <= _level(self._waiting[-1]):
            self.bare_heading()
        self._waiting.append(line)
        self._open = []
        if line.form is Form.HEADING:
            self._section = self._above = [line.text]

    def bare_heading(self) -> None:
        """Makes a passage of a heading with nothing under it, which may be a finding in one line."""
        if self._waiting:
            self._start(self._waiting.pop())

    def finding(self) -> None:
        last = self._waiting[-1] if self._waiting else None
        if last and last.form in (Form.TEXT, Form.ITEM) and _size(last) > _LABEL:
            self.bare_heading()
        self._leave()

    def _start(self, line: Line) -> None:
        if line.form not in (Form.ITEM, Form.ROW):
            self._above = self._section
        headings = [heading.text for heading in self._waiting] or self._above
        follows = bool(self._open)
        self._open, self._waiting, self._above = [line], [], headings[-2:]
        self.passages.append(_Passage([text for text in headings if text != line.text], self._open, follows))

    def _leave(self) -> None:
        self.left += self._waiting
        self._open, self._waiting = [], []


def _goes_on(passage: list[Line], line: Line) -> bool:
    """Whether the line is more of this passage: its code, its "Fix:", what is nested, a wrapped sentence."""
    if line.form in (Form.BLANK, Form.OPAQUE):
        return True
    if line.form in (Form.HEADING, Form.RULE, Form.ROW):
        return False
    first, last = passage[0], next(one for one in reversed(passage) if one.form is not Form.BLANK)
    if line.depth > first.depth and first.form is Form.ITEM:
        return True
    if (name := label(line.text)[0]) and name != "PROBLEM":
        return all(label(one.text)[0] != name for one in passage[-50:])
    if line.form is Form.ITEM:
        return False
    if first.form is last.form is Form.QUOTE or last.text.endswith((":", "：")):
        return True
    unfinished = (
        last is passage[-1] and last.form is not Form.OPAQUE and not last.text.endswith(_SENTENCE_ENDS)
    )
    return not line.bold and (unfinished or (last is not first and line.text[:1].islower()))


def _is_heading(line: Line) -> bool:
    leads_in = (
        line.form in (Form.TEXT, Form.ITEM) and line.text.endswith((":", "：")) and _size(line) <= _LEAD_IN
    )
    return line.form is Form.HEADING or leads_in or (line.form is Form.TEXT and line.bold == line.text)


def _level(line: Line) -> int:
    return line.depth + {Form.HEADING: 0, Form.TEXT: 10, Form.ITEM: 20}.get(line.form, 1000)


def _has_words(line: Line) -> bool:
    return any(char.isalnum() for char in line.raw)


def _size(line: Line) -> int:
    return len(line.text.encode("utf-8", "replace"))


def _joined(passages: list[_Passage], size: int) -> list[_Passage]:
    found: list[_Passage] = []
    filled = 0
    for passage in passages:
        own = sum(_size(line) + 1 for line in passage.lines)
        if passage.follows and filled + own <= size:
            found[-1].lines.extend(passage.lines)
            filled += own
        else:
            found.append(passage)
            filled = own
    return found


def _point(passage: _Passage) -> Raised:
    headings, lines, _ = passage
    first = lines[0]
    own = [] if first.form is Form.OPAQUE else [f"{first.ordinal}. {first.text}".removeprefix(". ")]
    text = "\n".join(line.raw for line in lines[len(own) :]).strip("\n")
    title = " › ".join([*headings, *own]) or first.raw.strip()
    return Raised("", PASSAGE.kind, title, text, reply_line=first.number)


def _within_limit(found: list[Raised]) -> list[Raised]:
    """Joins neighbours where there are too many."""
    size = max(1, math.ceil(len(found) / MOST_PASSAGES))
    for at in range(0, len(found), size):
        joined = (f"{other.title}\n{other.text}".strip() for other in found[at + 1 : at + size])
        found[at].text = "\n\n".join([found[at].text, *joined]).strip("\n")
    return found[::size]
