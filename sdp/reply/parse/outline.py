"""Sorting a reply's lines: which belong to a point, which to a field, and which to nothing."""

import dataclasses
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sdp.model.kinds import Field
from sdp.model.reply import Block
from sdp.reply.clean.blocks import Broken
from sdp.reply.clean.scan import Item, Line
from sdp.reply.parse.grammar import LEAD, Grammar, Id, Label, Opening, label
from sdp.reply.parse.restore_newlines import (
    is_wrap,
    points_on,
    shield_quotations,
    split_joined_lines,
    wrap_width,
)
from sdp.reply.parse.tables import CELL_END, plain_tables
from sdp.text.prose import ascii_marks, key, unbold

_RULE = re.compile(r"[-*_=|:─━ ]{3,}$")
_HEADING = re.compile(r"#{1,6}(?= )")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)]) ")
_RECAP = re.compile(
    r"summary|recap|overview|tl;?dr|in short|at a glance|总结|汇总|小结|摘要|概览", re.IGNORECASE
)
_QUALITY = r"other|additional|further|more|new|remaining|minor|major|critical|(?:non-?)?blocking|general|my"
_SECTION = re.compile(
    LEAD + rf"(?:(?:(?:{_QUALITY}) ){{1,2}}(?:issues?|findings?|problems?|concerns?|notes"
    r"|remarks|points|observations|comments|suggestions|thoughts)|findings|suggestions|blockers|answers|responses|strengths"
    r"|summary(?: table| of \w{1,12})?|recap|其他问题|其它问题|补充问题|阻塞问题|其他发现|总结|汇总|小结)"
    r"[*_]{0,3}(?::[*_]{0,3}|$)",
    re.IGNORECASE,
)
_SEVERITY = re.compile(
    LEAD + r"(?:critical|blocker|blocking|must[- ]fix|fatal|major|minor|nit|p[0-3]|严重|致命|阻塞)"
    r"(?: issue| problem|问题)?[*_]{0,3}(?:[:\]]| ?[—–]| - )(?=.{12})",
    re.IGNORECASE,
)


@dataclass
class Entry:
    """The lines under one id, one list of ids, or one field."""

    line: int
    ids: tuple[Id, ...] = ()
    field: Field | None = None
    lines: list[Line] = dataclasses.field(default_factory=list)
    titles: int = 0  # how many of the first lines may be a title or a tag, before the answer proper
    tag: str = ""
    marks: str = ""  # its line, up to the text: the id, with any bullet or emoji
    level: int = 0
    recap: bool = False  # in a table, under a summary or after the end
    exact: bool = True
    outside: bool = False

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines).strip()


@dataclass
class Outline:
    entries: list[Entry] = dataclasses.field(default_factory=list)
    blocks: list[Block | Broken] = dataclasses.field(default_factory=list)
    loose: list[Line] = dataclasses.field(default_factory=list)


def outline(items: Sequence[Item], grammar: Grammar, *, joined: bool = False) -> Outline:
    width = wrap_width(items)
    items = shield_quotations(items, grammar)
    if any(isinstance(item, Line) and ("|" in item.text or "\t" in item.text) for item in items):
        items = plain_tables(items, grammar)
    return _Sorter(split_joined_lines(items, grammar, joined=joined), grammar, width).result


def is_section_title(text: str) -> bool:
    text = text.strip()
    return bool(_HEADING.match(text) or _RULE.match(text) or _SECTION.fullmatch(ascii_marks(text)))


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip(" "))


def _lead(item: Item) -> str:
    """Gives a line's bullet or number, with its indent."""
    bullet = _BULLET.match(item.text) if isinstance(item, Line) else None
    return re.sub(r"\d+", "1", bullet[0]) if bullet else ""


class _Sorter:
    def __init__(self, items: Sequence[Item], grammar: Grammar, width: int) -> None:
        self.grammar, self.width = grammar, width
        self.result = Outline()
        self.open: Entry | None = None
        self.recap = False
        self.previous = ""
        self.margin = 0  # the indent of the open point
        self.seen: set[Id] = set()
        self.openings = [
            grammar.opening(item.text) if isinstance(item, Line) and not item.fenced else None
            for item in items
        ]
        self.sure = {id for opening in self.openings if opening and opening.sure for id in opening.ids}
        self.times = Counter(id for one in self.openings if one and one.sure for id in one.ids)
        self.labels = [
            label(item.text, grammar.fields) if isinstance(item, Line) and not item.fenced else None
            for item in items
        ]
        self.last = {found.field.name: at for at, found in enumerate(self.labels) if found}
        firsts = {id: at for at, o in reversed(list(enumerate(self.openings))) if o for id in o.ids}
        self.last_point = max(firsts.values(), default=-1)
        self.items = items
        self.final = {
            id: at for at, o in enumerate(self.openings) if o and o.sure and not o.row for id in o.ids
        }
        self.pointing = False  # the last line was in a list of pointers
        self.lead = ""  # what stood before the open point's id
        self.own_verdicts: set[int] = set()  # lines of the points that have a field's label among theirs
        for at, item in enumerate(items):
            if isinstance(item, Line):
                self._line(at, item)
            elif isinstance(item, Block | Broken):
                self.result.blocks.append(item)
                self.open, self.previous = None, ""

    def _line(self, at: int, line: Line) -> None:
        text = line.text.strip()
        if self.open and line.outside != self.open.outside:
            self.open = None
        if line.fenced:
            (self.open.lines if self.open else self.result.loose).append(line)
        elif not text:
            self.open = None if self.open and self.open.field and self.open.lines else self.open
            if not self.open:
                self.result.loose.append(line)
            return
        elif self.open and self._is_sample(line, self.open):
            self.open.lines.append(line._replace(fenced=True))
        elif self.open and self._points_ahead(at, line, self.open):
            self.open.lines.append(line._replace(text=unbold(text)))
            self.previous, self.pointing = text, True
            return
        elif (opening := self.openings[at]) and self._opens(opening, text):
            self._point(opening, line)
        elif (found := self.labels[at]) and self._is_field(at, found, line):
            marks = line.text[: len(line.text) - len(found.rest)]
            self._start(
                Entry(line.number, field=found.field, marks=marks, exact=found.exact), line, [found.rest]
            )
            self.recap = self.recap or bool(self.seen)
        elif self._closes(text) or not self.open:
            self.open = None
            self.result.loose.append(line)  # with its indent, which tells a finding from its details
        else:
            self._extend(self.open, line._replace(text=unbold(text)))
        self.previous, self.pointing = "" if line.fenced else text, False

    def _is_sample(self, line: Line, entry: Entry) -> bool:
        """Whether a line with an id in it is indented code inside a new point."""
        if not entry.ids or str(entry.ids[0]) in self.grammar.known or _indent(line) < self.margin + 4:
            return False
        is_prose = _lead(line) or label(line.text, self.grammar.parts)
        return not is_prose and bool(self.grammar.mention.search(line.text))

    def _points_ahead(self, at: int, line: Line, entry: Entry) -> bool:
        """Whether the line only points to a later point, as "- BLOCK-1: the race" does under "See:"."""
        opening, lead = self.openings[at], _lead(line)
        if (
            not opening
            or not lead
            or not entry.ids
            or any(str(id) in self.grammar.known for id in opening.ids)
        ):
            return False
        places = [self.final.get(id, at) for id in opening.ids]
        below = self.items[at + 1] if at + 1 < len(self.items) else None
        if min(places) <= at or (isinstance(below, Line) and label(below.text, self.grammar.parts)):
            return False
        if self.pointing or self.previous.rstrip("*_").endswith((":", "：")):
            return True
        return lead not in (self.lead, _lead(self.items[places[0]]))

    def _opens(self, opening: Opening, text: str) -> bool:
        if self.open and text[0].isalnum() and points_on(self.previous, surely=opening.sure):
            # A quote or a sentence may well end in "see". Then the point below stands nowhere else.
            return opening.sure and all(self._is_only_place(id) for id in opening.ids)
        if opening.sure:
            return True
        if not opening.rest and text.endswith((".", ")")) and not opening.tag:
            return False
        if text[0].islower() and is_wrap(self.previous, text, 0):
            return False
        return not self.sure.intersection(opening.ids)

    def _is_only_place(self, id: Id) -> bool:
        is_due = str(id) in self.grammar.asked or str(id) not in self.grammar.known
        return is_due and self.times[id] == 1

    def _point(self, opening: Opening, line: Line) -> None:
        cells = CELL_END.split(opening.rest) if opening.row else [opening.rest]
        cells = [piece for cell in cells for piece in re.split(r"<br ?/?>", cell)] if opening.row else cells
        entry = Entry(line.number, opening.ids, tag=opening.tag, level=opening.level)
        entry.marks = line.text[: len(line.text) - len(opening.rest)]
        entry.recap = self.recap or opening.row or line.outside
        bold = line.text.rstrip().endswith("**")
        entry.titles = len(cells) if opening.row else int(bool(opening.rest and (opening.level or bold)))
        self._start(entry, line, cells)
        self.seen.update(opening.ids)
        self.margin, self.lead = _indent(line), _lead(line)
        if opening.row:
            self.open = None

    def _start(self, entry: Entry, line: Line, texts: list[str]) -> None:
        entry.outside = line.outside
        entry.lines = [line._replace(text=unbold(text).strip()) for text in texts if text.strip()]
        self.result.entries.append(entry)
        self.open = entry

    def _is_field(self, at: int, found: Label, line: Line) -> bool:
        """Whether the label opens a field of the reply. Under a point, `Verdict: real` is the point's."""
        point = self.open if self.open and self.open.ids else None
        if not point:
            return True
        if _indent(line) >= self.margin + 4:  # a listing
            return False
        if not found.field.words and not found.field.bounds:
            return found.exact and bool(point.lines)
        if found.exact:
            return True
        later = at < self.last_point or at < self.last[found.field.name]
        if later or (self.own_verdicts and point.line not in self.own_verdicts):
            self.own_verdicts.add(point.line)
            return False
        return True

    def _closes(self, text: str) -> bool:
        entry, heading = self.open, _HEADING.match(text)
        section = _SECTION.match(ascii_marks(text))
        if heading and entry and entry.ids and label(text, self.grammar.parts):
            return False
        if heading and entry and entry.level and len(heading[0]) > entry.level and not section:
            return False
        if section and entry and not heading and not entry.lines:
            return False
        if heading or section:
            self.recap = bool(_RECAP.search(section[0] if section else text))
            return True
        if entry and entry.lines and entry.field and (entry.field.words or entry.field.bounds):
            return not is_wrap(self.previous, text, 0)
        if entry and entry.lines and self.grammar.takes_findings and _SEVERITY.match(ascii_marks(text)):
            return True
        return bool(_RULE.match(text)) and "|" not in text

    def _extend(self, entry: Entry, line: Line) -> None:
        last = entry.lines[-1] if entry.lines else None
        titled = len(entry.lines) == 1 and (entry.titles or self._is_own_title(entry))
        part = re.search("[:：]", line.text[:20]) and label(line.text, self.grammar.parts)
        growing = last and not last.fenced and len(last.text) < 5000 and not titled and not part
        if last and growing and is_wrap(self.previous, line.text, self.width):
            entry.lines[-1] = last._replace(text=unbold(f"{last.text} {line.text}"))
        else:
            entry.lines.append(line)

    def _is_own_title(self, entry: Entry) -> bool:
        known = self.grammar.known.get(str(entry.ids[0])) if entry.ids else None
        return known is not None and key(entry.text) == key(known.text.partition("\n")[0])
