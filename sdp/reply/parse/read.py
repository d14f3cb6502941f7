"""Reads each copy of the reply in a submission into a draft for every task of the handoff."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.kinds import VERDICT
from sdp.model.reply import Block
from sdp.model.request import Expect, Request
from sdp.reply.clean.blocks import Broken
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.scan import Copy, Item, Line, Member, Scanner
from sdp.reply.notices import Doubt
from sdp.reply.parse.draft import Draft, Unclaimed, full_text, same_place
from sdp.reply.parse.grammar import Grammar
from sdp.reply.parse.interpret import Interpreter
from sdp.reply.parse.loose import take_loose
from sdp.reply.parse.outline import Entry, Outline, outline
from sdp.reply.submission import Submission
from sdp.reply.unreadable import Unreadable
from sdp.text.names import owners
from sdp.text.prose import excerpt, key

MAX_COPIES = 20


class Reading(NamedTuple):
    """What one copy of the reply says: a draft for each task of the handoff."""

    drafts: list[Draft]
    ended: bool
    unclaimed: Sequence[Unclaimed] = ()
    json_lines: range = range(0)  # the indexes of the lines that were read as JSON


def read_copies(
    submission: Submission, request: Request, sent: Sent, heard: Collection[str] = ()
) -> list[Reading]:
    """Reads each copy of the reply, or raises Unreadable. `heard` are the members of earlier tries."""
    if submission.unreadable:
        raise submission.unreadable
    named = submission.named
    lines, echoed = sent.without_echo(submission.lines)
    if not any(line.strip() for line in lines):
        raise Unreadable("not_a_reply", "echo" if echoed else "empty")
    scanner = Scanner(lines, sent.handoff, takes_work=any(e.kind.takes_work for e in request.expects))
    copies = _our_copies(scanner.copies, sent.handoff, named=named)
    if len(copies) > MAX_COPIES:
        raise Unreadable("too_large", "points")
    readings = []
    for copy in copies:
        reading = _from_json(copy, scanner.lines, request, sent, named=named)
        readings.append(reading or _from_lines(copy, request, sent, heard))
        if not reading and not named and not copy.handoff:
            raise Unreadable("not_a_reply", "echo" if echoed else "no_id")
    said = [a for a in readings if any(map(_says_something, a.drafts)) or any(s.matters for s in a.unclaimed)]
    if said or copies[-1].marked or copies[-1].ended:
        return said or readings[-1:]
    raise Unreadable("not_a_reply", "reasoning" if scanner.thinking else "echo" if echoed else "no_points")


def _our_copies(copies: list[Copy], handoff: str, *, named: bool) -> list[Copy]:
    def cut_in_id(copy: Copy) -> bool:
        return handoff.startswith(copy.handoff) and not any(_is_filled(item) for item in copy.items)

    ours = [copy for copy in copies if copy.handoff == handoff or (copy.marked and cut_in_id(copy))]
    others = [copy.handoff for copy in copies if copy.handoff]
    if others and not ours:
        raise Unreadable("wrong_handoff", "", others[-1])
    if ours and not named:
        return ours
    return [copy for copy in copies if copy.handoff in (handoff, "")] or ours


def _is_filled(item: Item) -> bool:
    return not isinstance(item, Line) or bool(item.text)


def _says_something(draft: Draft) -> bool:
    read = draft.answers or draft.raised or draft.fields or draft.blocks or draft.declined
    return bool(read or draft.unclear or draft.unknown or draft.broken)


def _from_json(copy: Copy, lines: list[str], request: Request, sent: Sent, *, named: bool) -> Reading | None:
    numbers = [item.number for item in copy.items if isinstance(item, Line) and item.text]
    if not numbers or not any("{" in line or "[" in line for line in lines):
        return None
    from sdp.reply.parse.from_json import find_documents, outline_of  # few replies are JSON

    found = find_documents(lines[numbers[0] - 1 : numbers[-1]])
    if found is None:
        return None
    documents, span = found
    if not documents:
        return Reading([Draft(expect, cut=True) for expect in request.expects], ended=False)
    ids = {str(document.get("handoff", copy.handoff)).lower() for document in documents}
    if ids - {sent.handoff, ""}:
        raise Unreadable("wrong_handoff", "", max(ids - {sent.handoff}))
    if not named and sent.handoff not in ids:
        raise Unreadable("not_a_reply", "no_id")
    written = [str(document.get("member") or "") for document in documents]
    owners = _owners(written, request.expects)
    drafts = []
    for expect in request.expects:
        own = [document for document, owner in zip(documents, owners, strict=True) if owner == expect.member]
        grammar = Grammar(expect)
        parts = [outline_of(document, grammar) for document in own]
        whole = Outline(
            [entry for part in parts for entry in part.entries],
            [block for part in parts for block in part.blocks],
            [line for part in parts for line in part.loose],
        )
        drafts.append(Interpreter(expect, grammar, sent).read(whole))
        take_loose(drafts[-1], whole.loose, grammar)
        drafts[-1].present = bool(own)
    grammar = Grammar(request.expects[0])
    unclaimed = [
        _unclaimed(outline_of(document, grammar), name, request.expects[0], sent)
        for document, name, owner in zip(documents, written, owners, strict=True)
        if owner is None
    ]
    return Reading(drafts, True, unclaimed, range(numbers[0] - 1 + span.start, numbers[0] - 1 + span.stop))


def _owners(written: Sequence[str], expects: Sequence[Expect]) -> list[str | None]:
    if len(expects) == 1:
        return [None if _are_several(written) else expects[0].member for _ in written]
    return owners(written, [expect.member for expect in expects])


def _are_several(names: Sequence[str]) -> bool:
    return len({key(name) for name in names} - {""}) > 1


def _from_lines(copy: Copy, request: Request, sent: Sent, heard: Collection[str]) -> Reading:
    if len(request.expects) > 1:
        return _from_shared(copy, request.expects, sent, heard)
    expect = request.expects[0]
    if _are_several([item.name for item in copy.items if isinstance(item, Member)]):
        passage = _unclaimed(outline(copy.items, Grammar(expect)), "", expect, sent)
        return Reading([Draft(expect, present=False)], copy.ended, [passage._replace(matters=True)])
    return Reading([_draft(copy, expect, sent)], copy.ended)


def _draft(copy: Copy, expect: Expect, sent: Sent) -> Draft:
    grammar = Grammar(expect)
    start = max((item.number for item in copy.before if isinstance(item, Line)), default=0)
    body = outline(copy.items, grammar, joined=copy.joined)
    late = [one for one in (*body.entries, *body.blocks) if 0 < copy.end < (one.line or 0)]
    above = outline(copy.before, grammar) if copy.before else Outline()
    early = _add_from_before(body, above)
    reader = Interpreter(expect, grammar, sent)
    draft = reader.read(body)
    last_line = reader.last_line
    if any(line.text or line.fenced for line in body.loose):
        last_line = max(last_line, take_loose(draft, body.loose, grammar, start))
    for where, parts in ((Message("notice.above"), early), (Message("notice.after"), late)):
        draft.notices += _from_outside(where, parts, body)
    taken = set(map(id, early))
    if passed_over := dict.fromkeys(_name(entry) for entry in above.entries if id(entry) not in taken):
        names = ", ".join(list(passed_over)[:20])
        draft.notices.append(Message("notice.above_start", names=names))
    closing = [e for e in body.entries if e.field == VERDICT and e.lines and not e.outside]
    closed = bool(closing) and closing[-1].line >= last_line and VERDICT.name not in draft.unclear
    draft.cut = not copy.ended and not closed
    return draft


def _from_shared(copy: Copy, expects: Sequence[Expect], sent: Sent, heard: Collection[str]) -> Reading:
    from sdp.reply.parse.members import split  # only a discussion shares handoffs

    sections = split(copy.items, expects, heard)
    last = next((s.member for s in reversed(sections) if s.member or s.written), None)
    drafts = []
    for expect in expects:
        own = [section for section in sections if section.member == expect.member]
        items = [item for section in own for item in section.items]
        ended = copy.ended or expect.member != last
        drafts.append(_draft(Copy(items=items, ended=ended, joined=copy.joined), expect, sent))
        drafts[-1].present = bool(own)
    grammar = Grammar(expects[0])
    given = {id for d in drafts for id in (*d.answers, *d.declined, *(point.id for point in d.raised))}
    above = outline(copy.before, grammar)
    above.entries = [entry for entry in above.entries if entry.ids]
    above.blocks = [] if any(draft.blocks for draft in drafts) else above.blocks
    unclaimed = [passage for passage in [_unclaimed(above, "", expects[0], sent, given)] if passage.matters]
    for section in sections:
        if section.member is None and (section.items or section.written):
            found = outline(section.items, grammar, joined=copy.joined)
            after = all(entry.outside for entry in found.entries)
            unclaimed.append(_unclaimed(found, section.written, expects[0], sent, given if after else ()))
    return Reading(drafts, copy.ended, unclaimed)


def _unclaimed(
    found: Outline, name: str, expect: Expect, sent: Sent, given: Collection[str] = ()
) -> Unclaimed:
    """Collects text that is no member's. A line under an id in `given` only sums up, and is left out."""
    entries = [e for e in found.entries if not e.ids or any(str(id) not in given for id in e.ids)]
    grammar = Grammar(expect)
    draft = Interpreter(expect, grammar, sent).read(Outline(entries, found.blocks))
    take_loose(draft, found.loose, grammar)
    draft.declined.clear()
    texts = [
        *map(full_text, draft.raised),
        *(answer.text for answer in (*draft.answers.values(), *draft.unknown)),
        *draft.fields.values(),
        *(block.file for block in draft.blocks),
        *draft.loose,
    ]
    lines = [entry.line for entry in entries] + [block.line for block in found.blocks]
    return Unclaimed(next(iter(lines), None), name, texts, _says_something(draft))


def _add_from_before(body: Outline, before: Outline) -> list[Entry | Block | Broken]:
    """Adds what stands above `SDP-REPLY`, where the reply itself does not give it again, and lists it."""
    given = {id for entry in body.entries for id in entry.ids}
    entries = [entry for entry in before.entries if entry.ids and not given.intersection(entry.ids)]
    own = [block for block in body.blocks if isinstance(block, Block)]
    blocks = [
        block
        for block in before.blocks
        if not body.blocks or (isinstance(block, Block) and not any(same_place(one, block) for one in own))
    ]
    body.entries[:0], body.blocks[:0] = entries, blocks
    body.loose[:0] = [line._replace(outside=True) for line in before.loose]
    return [*entries, *blocks]


def _from_outside(where: str, parts: Sequence[Entry | Block | Broken], body: Outline) -> list[str]:
    """Announces what was read from outside the markers. What only repeats a point is no warning."""
    outside = set(map(id, parts))
    inside = {_name(entry) for entry in body.entries if id(entry) not in outside}
    names = dict.fromkeys(map(_name, parts))
    new, again = [name for name in names if name not in inside], [name for name in names if name in inside]
    return [
        *([Doubt("notice.taken_though", where=where, new=", ".join(new[:20]))] if new else []),
        *([Message("notice.more_read", again=", ".join(again[:20]), where=where)] if again else []),
    ]


def _name(part: Entry | Block | Broken) -> str:
    if not isinstance(part, Entry):
        return Message("notice.block_at", file=excerpt(part.file), at=part.line)
    return part.field.name if part.field else ", ".join(str(one) or one.name for one in part.ids)
