"""Finding the reply in a saved file: reasoning and wrappers go, and blocks and inner fences are set apart."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sdp.model.reply import Block
from sdp.reply.clean.blocks import FENCE, Broken, read_block
from sdp.reply.clean.markers import ID_LIKE, Marker, joined_end, marker
from sdp.text.prose import ESCAPED, clean_line, visible

_THINK = re.compile(
    r"[\s⠀-⣿]*+(?:<(?:think|thinking|thought|reasoning)>|Thinking(?:\.\.\.|…)$)", re.IGNORECASE
)
_THOUGHT = re.compile(r"</(?:think|thinking|thought|reasoning)>|(?:\.\.\.|…)done thinking\.", re.IGNORECASE)
# What may stand before the closing tag. In a sentence that is not finished, the tag is one of its words.
_LAST_THOUGHT = re.compile(r"(?:[^\W\d].*[.!?。！？]|.*[}\]]|\w+[:：] ?\w+) ?|")
_CHROME = re.compile(
    r"(?:[\w .-]{1,20} said:|(?:Reasoned|Thought|Worked) for [\w ]{1,30}|已(?:深度)?思考.{0,20}|[⠀-⣿ ]+"
    r"|\w{1,20} (?:is AI and )?can make mistakes\..{0,80}"
    r"|Copy(?: code|Edit)?|复制(?:代码)?|S|SDP?|SDP-(?:EN?)?)"
)
_LANGUAGE = re.compile(r"[a-z+#]{1,12}")
_PLAIN = ("", "markdown", "md", "text", "txt", "plaintext", "plain", "sdp")
_JOINED_BLOCK = re.compile(r" SDP-(?:EDIT|WORK|DELETE): (\S+)")
_LABELLED_FENCE = re.compile(r"([^`]{1,200}[:：]) ?(`{3,8})([\w+#-]{0,20})")  # "Fix: ```python"
_OPENS_BLOCK = ("WORK", "EDIT", "DELETE")
_LONGEST_FENCE = 8


class Line(NamedTuple):
    number: int
    text: str
    fenced: bool = False  # in an inner fence or a long quotation: it opens nothing
    outside: bool = False  # after the reply's end


class Member(NamedTuple):
    name: str
    line: int


Item = Line | Member | Block | Broken


@dataclass
class Copy:
    """One reply in the file. A whole chat, or a terminal's log, holds several."""

    handoff: str = ""  # "" if it has no `SDP-REPLY` id
    before: list[Item] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    marked: bool = False  # it has an `SDP-REPLY` line
    ended: bool = False
    end: int = 0  # the line of its `SDP-END`, if that stands alone
    joined: bool = False  # a marker shares its line with other text


class Scanner:
    """Finds the copies of the reply in one pass over the lines. `handoff` is the id awaited, if any."""

    def __init__(self, lines: list[str], handoff: str = "", *, takes_work: bool = False) -> None:
        self.lines, self.handoff, self.takes_work = list(lines), handoff, takes_work
        self.marks = [marker(line) for line in lines]
        self.escaped = any(ESCAPED.search(line) for line in self._prose() if "\\" in line)
        self.copies = [Copy()]
        self.thinking = False  # the file ends in the middle of reasoning
        self.places: dict[str, list[int]] = defaultdict(list)
        for at, line in enumerate(lines):
            self._index(at, line)
        self.wrapper = ""  # the fence around the reply
        self.begun = self.outside = self.terminal = self.fenced_block = False
        at = 0
        while at < len(lines):
            at = self._step(at)

    def _prose(self) -> list[str]:
        """Lists, roughly, the lines that are in no block."""
        kept, inside = [], False
        for line, mark in zip(self.lines, self.marks, strict=True):
            if mark and mark.name.startswith(("WORK", "EDIT")):
                inside = not mark.name.endswith("END")
            if mark or not inside:
                kept.append(line)
        return kept

    def _index(self, at: int, raw: str) -> None:
        mark, line = self.marks[at], visible(raw).rstrip()
        if mark and mark.name == "REPLY" and mark.value in (self.handoff, ""):
            self.places["ours"].append(at)
        if mark and mark.name in _OPENS_BLOCK and self.takes_work:
            self.places["block"].append(at)
        if (mark and mark.name == "END") or joined_end(line) is not None:
            self.places["end"].append(at)
        if _THOUGHT.search(line):
            self.places["thought"].append(at)
        if ID_LIKE.match(line) or (mark and mark.name in ("REPLY", "MEMBER")):
            self.places["id"].append(at)
        if ("```" in line or "~~~" in line or "\\`" in line) and (fence := FENCE.match(self._clean(raw))):
            self.places["fence"].append(at)
            for size in range(3, min(len(fence[1]), _LONGEST_FENCE) + 1) if not fence[2].strip() else ():
                self.places[fence[1][:size]].append(at)

    def _next(self, what: str, after: int) -> int:
        places = self.places[what]
        found = bisect_right(places, after)
        return places[found] if found < len(places) else len(self.lines)

    def _clean(self, raw: str) -> str:
        return clean_line(raw, escaped=self.escaped)

    def _step(self, at: int) -> int:
        raw = self.lines[at]
        if not raw:
            self.copies[-1].items.append(Line(at + 1, "", outside=self.outside))
            return at + 1
        self.terminal = self.terminal or "\x1b" in raw
        line = self._clean(raw)
        if _THINK.match(line) and (after := self._skip_reasoning(at, line)) is not None:
            return after
        if self._ends_reasoning(at, line):
            self.copies[-1:] = [Copy()]
            self.begun = self.outside = False
            return self._after_tag(at)
        if (mark := self.marks[at]) and (after := self._marker(at, mark)) is not None:
            return after
        if fence := FENCE.match(line):
            return self._fence(at, fence[1][:_LONGEST_FENCE], fence[2].strip().lower())
        if (labelled := _LABELLED_FENCE.fullmatch(line)) and self._closes_soon(at, labelled[2]):
            self._line(at, labelled[1])
            self.lines[at] = labelled[2] + labelled[3]
            return self._fence(at, labelled[2], labelled[3])
        self._line(at, line)
        return at + 1

    def _closes_soon(self, at: int, fence: str) -> bool:
        """Whether the next fence closes this one, before any point, block or end."""
        others = min(self._next(what, at) for what in ("id", "block", "end"))
        return self._next("fence", at) == self._next(fence, at) < others

    def _skip_reasoning(self, at: int, line: str) -> int | None:
        end = self._next("thought", at - 1)
        if end < len(self.lines):
            return self._after_tag(end)
        if "<" not in line:  # "Thinking..." alone is a progress line
            return at + 1
        if self.begun and self._next("end", at) < len(self.lines):
            return None
        self.thinking = True
        return end

    def _after_tag(self, at: int) -> int:
        self.lines[at] = _THOUGHT.split(self._clean(self.lines[at]))[-1]
        self.marks[at] = marker(self.lines[at])
        return at

    def _ends_reasoning(self, at: int, line: str) -> bool:
        """Whether the line closes reasoning that no tag opened, and does not just speak of such a tag."""
        tag = _THOUGHT.search(line) if self._next("thought", at - 1) == at else None
        if not tag:
            return False
        reply = self._next("ours", at - 1)
        if reply < len(self.lines) and reply <= self._next("end", at - 1):
            return True
        inside = not self.outside and (
            self.copies[-1].marked or (self.begun and self.handoff and line != tag[0])
        )
        follows = any(later.strip() for later in self.lines[at + 1 : at + 20])
        return (
            follows
            and not inside
            and line.endswith(tag[0])
            and bool(_LAST_THOUGHT.fullmatch(line[: tag.start()]))
        )

    def _marker(self, at: int, mark: Marker) -> int | None:
        copy = self.copies[-1]
        after = at + 1
        if mark.name == "REPLY":
            if copy.marked and not copy.ended and self.handoff and mark.value != self.handoff:
                return None if mark.value else after
            self._begin(at, mark)
        elif mark.name == "END":
            copy.ended = self.outside = True
            copy.end = copy.end or at + 1
        elif mark.name == "MEMBER":
            name, rest = _member(mark.value)
            copy.items.append(Member(name, at + 1))
            copy.ended = self.outside = False
            copy.end = 0
            mark = mark._replace(rest=rest)
        elif not self.takes_work:
            return None
        elif mark.name in _OPENS_BLOCK:
            block, after = read_block(self.lines, self.marks, at, self.handoff, terminal=self.terminal)
            copy.items += [block] if block else []
            last = self.marks[after - 1]
            copy.ended = copy.ended or bool(last and last.rest == "SDP-END")
        elif not any(isinstance(item, Broken) for item in copy.items[-200:]):
            copy.items.append(Broken("malformed", "", at + 1))
        if mark.rest:
            self.copies[-1].joined = True
            self._line(at, mark.rest)
        return after

    def _begin(self, at: int, mark: Marker) -> None:
        last = self.copies[-1]
        copy = Copy(mark.value, marked=True)
        if not last.marked and not last.ended:
            copy.before = self.copies.pop().items
        self.copies.append(copy)
        self.begun = self.outside = False

    def _fence(self, at: int, fence: str, info: str) -> int:
        end, close = len(self.lines), self._next(fence, at)
        if self.fenced_block and not info:
            self.fenced_block = False
            return at + 1
        if self._next("block", at) < close and self._next("block", at) <= self._next("id", at):
            self.fenced_block = bool(self.begun or self.copies[-1].marked) and not self._closes(fence, info)
            return at + 1
        if self._closes(fence, info) and (self.outside or (close == end and self._next("end", at) == end)):
            self.wrapper, self.outside = "", True
            return at + 1
        if self._wraps(at, close, info):
            self.wrapper = fence
            return at + 1
        if self._next("end", at) < close and self._next("end", close) >= self._next("ours", close):
            return at + 1  # never closed: the reply's end is inside it
        margin = len(self.lines[at]) - len(self.lines[at].lstrip(" "))
        for inner in range(at, min(close + 1, end)):
            text = self._clean(self.lines[inner]) if self.escaped else visible(self.lines[inner]).rstrip()
            text = text[min(margin, len(text) - len(text.lstrip(" "))) :]
            self.copies[-1].items.append(Line(inner + 1, text, True, self.outside))
        return close + 1

    def _closes(self, fence: str, info: str) -> bool:
        return (
            bool(self.wrapper)
            and not info
            and fence.startswith(self.wrapper)
            and (self.outside or len(fence) > 3 or not self.takes_work)
        )

    def _wraps(self, at: int, close: int, info: str) -> bool:
        if self._next("ours", at) < close or (not self.begun and self._next("id", at) == at + 1 < close):
            return True
        if self.begun or self.wrapper or info not in _PLAIN:
            return False
        if self._next("id", at) < close:
            return True
        # A review in no agreed layout: its fence is the first, near the top, and holds most of the file.
        fences = self.places["fence"]
        lead = sum(
            bool(item) and isinstance(item, Line) and bool(item.text) for item in self.copies[-1].items[-50:]
        )
        last = fences[-1] if len(fences) > 1 else len(self.lines)
        return bisect_left(fences, at) == 0 and lead <= 4 and last - at > lead + len(self.lines) - last

    def _line(self, at: int, line: str) -> None:
        copy, bare = self.copies[-1], line.strip()
        previous = copy.items[-1] if copy.items else None
        if bare == "Edit" and at and self._clean("".join(self.lines[max(0, at - 2) : at])).endswith("Copy"):
            return
        if _CHROME.fullmatch(bare):
            if bare[0] in "C复" and isinstance(previous, Line) and _LANGUAGE.fullmatch(previous.text.strip()):
                copy.items.pop()
            return
        end = joined_end(line)
        block = _JOINED_BLOCK.search(line) if self.takes_work else None
        self.begun = self.begun or bool(ID_LIKE.match(line) or (copy.marked and bare))
        if block and (copy.joined or end is not None or "-END" in line[block.end() :]):
            copy.items += [Line(at + 1, line[: block.start()]), Broken("malformed", block[1], at + 1)]
        else:
            copy.items.append(Line(at + 1, line[:end], outside=self.outside))
        if end is not None and self._next("end", at) >= self._next("ours", at):
            copy.ended = copy.joined = self.outside = True


def opens_reasoning(line: str) -> bool:
    return bool(_THINK.match(line))


def _member(text: str) -> tuple[str, str]:
    """Splits a member's name from the first point or field, if that was joined to it."""
    joined = re.search(r" (?=[A-Z][A-Z-]{2,30}\d{0,6}:)", text)
    return (text[: joined.start()], text[joined.end() :]) if joined else (text, "")
