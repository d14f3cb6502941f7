"""A reply while it is being read and repaired, with what could not be read kept beside it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.kinds import BLOCK
from sdp.model.reply import Answer, Block, Raised, Reply
from sdp.model.request import Expect
from sdp.reply.clean.blocks import Broken
from sdp.reply.notices import Routine
from sdp.reply.unreadable import Unreadable
from sdp.text.prose import key, overlap, terms

MAX_POINTS = 500
_LABELS = terms("block blocker blocking suggest suggestion non-blocking 阻塞 建议")


class Unclear(NamedTuple):
    """A status or a field that was given, but not plainly."""

    detail: str
    text: str
    line: int | None


class Unclaimed(NamedTuple):
    """Text that is no member's."""

    line: int | None
    name: str  # the unknown name that it stands under, if any
    texts: list[str]
    matters: bool  # it holds a point, a field or a block


@dataclass
class Draft:
    expect: Expect
    present: bool = True  # false if the try has no section for this member
    answers: dict[str, Answer] = field(default_factory=dict)
    raised: list[Raised] = field(default_factory=list)
    fields: dict[str, str] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)
    unclear: dict[str, Unclear] = field(default_factory=dict)  # by point id or Field.name
    unknown: list[Answer] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)
    reasoned: set[str] = field(default_factory=set)  # the answers that say more than their status
    declined: set[str] = field(default_factory=set)  # ids of which it says `None`, or that a repair gave up
    nones: list[str] = field(default_factory=list)  # the words in which it says no more than `None`
    doubts: dict[str, str] = field(default_factory=dict)  # what is no plain yes, by point id or Field.name
    notices: list[str] = field(default_factory=list)  # of this try alone
    cut: bool = False
    last: str = ""  # the id of the point that the text ends in

    @property
    def may_close(self) -> bool:
        """Whether it gives a status, or a word that is in doubt."""
        return bool(self.doubts) or any(answer.status for answer in self.answers.values())

    def copy(self, earlier: Sequence[Block] = ()) -> "Draft":
        """Makes a copy whose points can be numbered without touching these, with `earlier` blocks first."""
        return replace(self, raised=[copy(point) for point in self.raised], blocks=[*earlier, *self.blocks])

    def reply(self) -> Reply:
        loose = [*self.loose, *(f"{answer.point}: {answer.text}" for answer in self.unknown)]
        return Reply(
            self.expect.kind.name,
            self.expect.member,
            list(self.answers.values()),
            list(self.raised),
            dict(self.fields),
            list(self.blocks),
            "\n".join(loose).strip(),
        )

    def open_blocking(self) -> list[str]:
        """The ids of the blocking findings that it raises or leaves unresolved."""
        asked = [self.answers.get(known.id) for known in self.expect.asked if known.kind == BLOCK.kind]
        still = [answer.point for answer in asked if answer and answer.status == "unresolved"]
        return still + [point.id for point in self.raised if point.kind == BLOCK.kind]

    def next_numbers(self) -> dict[str, int]:
        numbers = dict.fromkeys((prefix.name for prefix in self.expect.kind.raises), 1)
        numbers |= self.expect.next_numbers
        old = (*self.expect.asked, *self.expect.known)
        for id in [point.id for point in self.raised] + [point.id for point in old]:
            name, _, digits = id.rpartition("-")
            if name in numbers and digits.isdecimal():
                numbers[name] = max(numbers[name], int(digits) + 1)
        return numbers

    def number(self, notices: list[str]) -> None:
        """Gives the next free number to each new point that has none, or one that is taken."""
        numbers = self.next_numbers()
        names = {prefix.kind: prefix.name for prefix in self.expect.kind.raises}
        taken = {known.id for known in (*self.expect.asked, *self.expect.known)}
        for point in self.raised:
            if point.kind in names and (not point.id or point.id in taken):
                name, own = names[point.kind], point.id
                point.id = f"{name}-{numbers[name]}"
                numbers[name] += 1
                said = (Message if own else Routine)(
                    "notice.id_taken" if own else "notice.no_id",
                    own=own,
                    title=point.title[:80],
                    point=point.id,
                )
                notices.append(said)
            taken.add(point.id)


def within_limit(count: int) -> None:
    if count > MAX_POINTS:
        raise Unreadable("too_large", "points")


def full_text(point: Raised) -> str:
    return f"{point.title}\n{point.text}".strip()


def same_place(new: Block, old: Block) -> bool:
    """Whether `new` gives the passage or the file of `old` again."""
    if new.file != old.file:
        return False
    if new.action != "edit" or old.action != "edit":
        return new.action != "edit"
    one, other = " ".join(new.old.split()), " ".join(old.old.split())
    return bool(one) and (one in other or other in one)


def same_title(one: str, other: str) -> bool:
    """Whether two titles name one thing. It errs towards no, since two findings made one hide a finding."""
    a, b = terms(one[:300]), terms(other[:300])
    return key(one[:300]) == key(other[:300]) or (overlap(a, b) >= 0.8 and 2 * len(a & b) > len(a | b))


def speaks_of(title: str, text: str) -> bool:
    """Whether a title, under the id of an earlier point, is about that point."""
    words = terms(title[:300])
    return not words or len(words & terms(text[:3000])) > 0.6 * len(words)


def add_text(text: str, more: str) -> str:
    """Appends `more` to `text`, if it says anything new."""
    said = terms(more) - terms(text[:20000]) - _LABELS
    return f"{text}\n{more}".strip() if any(not word.isdecimal() for word in said) else text


def text_with(point: Raised, other: Raised) -> str:
    """The point's text under its title, and the other point's words if they say anything new."""
    return add_text(full_text(point), full_text(other))[len(point.title) :].strip()
