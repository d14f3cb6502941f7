"""A shared reply, cut into its members' sections. Text whose owner is in doubt is given to nobody."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from sdp.model.request import Expect
from sdp.reply.clean.scan import Item, Line, Member
from sdp.reply.parse.draft import within_limit
from sdp.reply.parse.grammar import Grammar, label
from sdp.reply.parse.restore_newlines import is_wrap
from sdp.text.names import holds, owners, whose, words
from sdp.text.prose import ascii_marks, key

_NO_COLON = re.compile(r"[^\w>\"'|]{0,20}SDP[-–—_ ]MEMBER\b\W{1,6}(\w.{0,80})", re.IGNORECASE)
_ANYWHERE = re.compile(r"SDP\W{0,2}MEMBER", re.IGNORECASE)
_HEADING = re.compile(
    r"(?P<lead>[^\w>\"'|]{0,20}+(?:\d{1,2}[.)]\W{1,6})?(?:(?:member|speaker|expert|成员|专家) ?:\W{0,4})?)"
    r"(?P<name>\w.{0,100})",
    re.IGNORECASE,
)


@dataclass
class Section:
    member: str | None  # None if it is nobody's
    written: str = ""  # the name that it stands under, where that is no member's
    lead: str | None = None  # what stood before the name, if a heading opened it
    items: list[Item] = field(default_factory=list)
    opened: list[str] = field(default_factory=list)  # its ids and fields, in order


def split(items: Sequence[Item], expects: Sequence[Expect], heard: Collection[str]) -> list[Section]:
    """Cuts the items into sections. `heard` are the members whose sections an earlier try brought."""
    return _Splitter(items, expects).settle(heard)


def _with_marker(item: Item) -> Item:
    if isinstance(item, Line) and not item.fenced and not item.outside:
        found = _NO_COLON.fullmatch(item.text)
        return Member(found[1], item.number) if found else item
    return item


class _Splitter:
    def __init__(self, items: Sequence[Item], expects: Sequence[Expect]) -> None:
        self.expects = {expect.member: expect for expect in expects}
        self.names = list(self.expects)
        self.grammars = {name: Grammar(expect) for name, expect in self.expects.items()}
        self.items = [_with_marker(item) for item in items]
        written = [item.name for item in self.items if isinstance(item, Member)]
        within_limit(len(written))
        self.owners = dict(zip(written, owners(written, self.names), strict=True))
        self.marked = set(self.owners.values())
        self.sections = [Section(None)]
        self.doubted: set[str | None] = set()
        self.previous = ""
        for at, item in enumerate(self.items):
            if isinstance(item, Member):
                member = self.owners[item.name]
                self.sections.append(Section(member, "" if member else item.name))
            elif not isinstance(item, Line) or not self._starts_section(at, item):
                self._add(item)

    def _opens(self, item: Item | None, member: str) -> list[str]:
        """Lists the ids, or the field, that this line starts."""
        if not isinstance(item, Line) or item.fenced or not item.text:
            return []
        grammar = self.grammars[member]
        if opening := grammar.opening(item.text):
            return [str(id) for id in opening.ids]
        found = label(item.text, grammar.fields)
        return [found.field.name] if found and (found.exact or found.rest) else []

    def _add(self, item: Item) -> None:
        if isinstance(item, Line) and item.outside and item.text and self.sections[-1].member:
            self.sections.append(Section(None))
        section = self.sections[-1]
        section.items.append(item)
        section.opened += self._opens(item, section.member) if section.member else []
        if isinstance(item, Line) and item.text:
            self.previous = item.text

    def _is_finished(self, section: Section) -> bool:
        """Whether the section ends with a field as the skeleton does, or else has answered all."""
        if not section.member or not section.opened:
            return False
        expect = self.expects[section.member]
        if expect.kind.fields:
            return section.opened[-1] in (one.name for one in expect.kind.fields)
        return all(known.id in section.opened for known in expect.asked)

    def _heading(self, line: Line) -> tuple[str, str] | None:
        """Reads a line that only names a member: gives the member, and what stands before the name."""
        found = None if line.fenced or line.outside else _HEADING.fullmatch(ascii_marks(line.text))
        # A name on the line below `To:` is that field's value.
        is_value = self.sections[-1].opened and ascii_marks(self.previous).rstrip("*_ ").endswith(":")
        if not found or is_value:
            return None
        lead, name = re.sub(r"\d+", "1", found["lead"].strip()), found["name"]
        titled = "#" in lead or ":" in lead or (name.rstrip(":").endswith("**") and "**" in lead)
        # "Evidence: the price rose" is prose, also where a member is called so.
        if not titled and not re.fullmatch(r"[^:,;—–(]+(?:\([^()]*\))?[*_:\]]*", name.replace(" - ", ",")):
            return None
        member = whose(name, self.names)
        return (member, lead) if member and not self._opens(line, member) else None

    def _starts_section(self, at: int, line: Line) -> bool:
        """Whether this line is a heading that hands the word to a member."""
        heading, section = self._heading(line), self.sections[-1]
        if not heading:
            return False
        member, lead = heading
        if member == section.member:
            return not section.opened
        ahead = (item for item in self.items[at + 1 : at + 9] if not isinstance(item, Line) or key(item.text))
        below = next(ahead, None)
        if isinstance(below, Member):
            return self.owners[below.name] == member
        starts = bool(self._opens(below, member)) or (below is not None and not isinstance(below, Line))
        finished = self._is_finished(section)
        if member in self.marked:  # one who answers a member's points may well put that name above them
            self.doubted |= {section.member} if starts and finished else set()
            return False
        if section.member and starts + finished + (lead == section.lead) < 2:
            self.doubted |= {section.member} if starts else set()
            return False
        if any(other.member == member for other in self.sections):
            self.doubted |= {member, section.member}
        self.sections.append(Section(member, lead=lead))
        within_limit(len(self.sections))
        self.previous = ""
        return True

    def settle(self, heard: Collection[str]) -> list[Section]:
        """Gives the sections, and disowns any in which an absent member's words may have run on."""
        absent = set(self.names) - {section.member for section in self.sections}
        for name in set(self.names) - absent if absent else ():
            own = [section for section in self.sections if section.member == name]
            missing = absent - set(heard)
            if self._has_two_turns(name, own, missing) or self._runs_on(name, own, missing):
                self.doubted.add(name)
        for section in self.sections:
            section.member = None if section.member in self.doubted else section.member
        return self.sections

    def _runs_on(self, member: str, own: Sequence[Section], missing: Collection[str]) -> bool:
        """Whether prose with no label ends the section, just where a missing member's turn would be."""
        after = self.names[self.names.index(member) + 1 :]
        is_last = own[-1] is next(s for s in reversed(self.sections) if s.member)
        if not missing or not (is_last or (after and after[0] in missing)):
            return False
        lines = [item for item in own[-1].items if isinstance(item, Line) and key(item.text)]
        for line, above in zip(reversed(lines), reversed(lines[:-1]), strict=False):
            if line.fenced or self._opens(line, member) or label(line.text, self.grammars[member].parts):
                return False
            if not is_wrap(above.text, line.text, 0):
                return not ascii_marks(above.text).rstrip("*_ ").endswith(":")
        return False

    def _has_two_turns(self, member: str, own: Sequence[Section], missing: Collection[str]) -> bool:
        fields = [one.name for one in self.expects[member].kind.fields]
        opened = [name for s in own for name in s.opened if name in fields or (name and missing)]
        if len(set(opened)) < len(opened):
            return True
        last = opened.index(fields[-1]) if fields and fields[-1] in opened else len(opened)
        if any(name not in fields for name in opened[last:]):  # a point after its closing line
            return True
        past_field = False
        for line in (item for section in own for item in section.items if isinstance(item, Line)):
            if _ANYWHERE.search(line.text):
                return True
            if opens := self._opens(line, member):
                past_field = opens[0] in fields
            elif any(_hands_over_to(line.text, name, past_field=past_field) for name in missing):
                return True
        return False


def _hands_over_to(text: str, name: str, *, past_field: bool) -> bool:
    """Whether the line gives the word to `name`: `## Now Bo`, or `Bo: ...` below another's last line."""
    head, colon, rest = ascii_marks(text).partition(":")
    titled = text.lstrip().startswith(("#", "**")) or colon or len(words(text)) <= len(words(name))
    if not titled or (key(rest) and not past_field and not text.startswith("#")):
        return False
    return len(words(head)) <= 8 and (holds(head, name) or whose(head, [name]) is not None)
