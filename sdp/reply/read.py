"""One saved file as attempts at the reply, each with a draft for every task of the handoff."""

from collections.abc import Sequence
from typing import NamedTuple

from sdp.model.kinds import VERDICT
from sdp.model.request import Expect, Request
from sdp.reply.document import find_documents, outline_of
from sdp.reply.draft import Draft
from sdp.reply.echo import Sent
from sdp.reply.grammar import Grammar
from sdp.reply.interpret import Interpreter
from sdp.reply.loose import take_loose
from sdp.reply.outline import Outline, outline
from sdp.reply.prose import key
from sdp.reply.saved import Unreadable, saved_lines
from sdp.reply.scan import Copy, Item, Line, Member, Scanner

MAX_COPIES = 20


class Attempt(NamedTuple):
    drafts: list[Draft]
    ended: bool


def read_attempts(data: bytes, request: Request, sent: Sent, *, named: bool) -> list[Attempt]:
    """Raises Unreadable where the file holds no attempt at this handoff."""
    lines, echoed = sent.without_echo(saved_lines(data))
    if not any(line.strip() for line in lines):
        raise Unreadable("not_a_reply", "echo" if echoed else "empty")
    scanner = Scanner(lines, sent.handoff, takes_work=any(e.kind.takes_work for e in request.expects))
    copies = _our_copies(scanner.copies, sent.handoff, named=named)
    if len(copies) > MAX_COPIES:
        raise Unreadable("too_large", "points")
    attempts = []
    for copy in copies:
        attempt = _from_json(copy, scanner.lines, request, sent, named=named)
        attempts.append(attempt or _from_lines(copy, request, sent))
        if not attempt and not named and not copy.handoff:
            raise Unreadable("not_a_reply", "echo" if echoed else "no_id")
    said = [attempt for attempt in attempts if any(map(_says_something, attempt.drafts))]
    if said or copies[-1].marked or copies[-1].ended:
        return said or attempts[-1:]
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
    parts = (
        draft.answers,
        draft.raised,
        draft.fields,
        draft.blocks,
        draft.unclear,
        draft.unknown,
        draft.broken,
    )
    return any(parts) or bool(draft.declined)


def _from_json(copy: Copy, lines: list[str], request: Request, sent: Sent, *, named: bool) -> Attempt | None:
    numbers = [item.number for item in copy.items if isinstance(item, Line) and item.text]
    if not numbers:
        return None
    documents = find_documents(lines[numbers[0] - 1 : numbers[-1]])
    if documents is None:
        return None
    if not documents:
        return Attempt([Draft(expect, cut=True) for expect in request.expects], ended=False)
    ids = {str(document.get("handoff", copy.handoff)).lower() for document in documents}
    if ids - {sent.handoff, ""}:
        raise Unreadable("wrong_handoff", "", max(ids - {sent.handoff}))
    if not named and sent.handoff not in ids:
        raise Unreadable("not_a_reply", "no_id")
    drafts = []
    for expect in request.expects:
        own = [d for d in documents if not expect.member or key(str(d.get("member"))) == key(expect.member)]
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
    return Attempt(drafts, ended=True)


def _from_lines(copy: Copy, request: Request, sent: Sent) -> Attempt:
    sections, last, stray = _by_member(copy.items, request.expects)
    start = max((item.number for item in copy.before if isinstance(item, Line)), default=0)
    drafts = []
    for at, expect in enumerate(request.expects):
        grammar = Grammar(expect)
        body = outline(sections.get(at, []), grammar, joined=copy.joined)
        if at == 0:
            _add_from_before(body, outline(copy.before, grammar))
        reader = Interpreter(expect, grammar, sent)
        draft = reader.read(body)
        last_line = max(reader.last_line, take_loose(draft, body.loose, grammar, start))
        closing = [e for e in body.entries if e.field == VERDICT and e.lines and not e.outside]
        closed = bool(closing) and closing[-1].line >= last_line and VERDICT.name not in draft.unclear
        draft.cut = at == last and not copy.ended and not closed
        draft.present = at in sections
        drafts.append(draft)
    _keep_stray(drafts[0], stray)
    return Attempt(drafts, copy.ended)


def _by_member(
    items: Sequence[Item], expects: Sequence[Expect]
) -> tuple[dict[int, list[Item]], int, list[Item]]:
    """Each task's items, the task whose section comes last, and the items of no task."""
    if len(expects) == 1:
        return {0: list(items)}, 0, []
    places = {key(expect.member): at for at, expect in enumerate(expects)}
    sections: dict[int, list[Item]] = {}
    stray: list[Item] = []
    current, last = stray, 0
    for item in items:
        if not isinstance(item, Member):
            current.append(item)
        elif (place := places.get(key(item.name), places.get(key(item.name.split("(")[0])))) is None:
            current = stray
        else:
            current, last = sections.setdefault(place, []), place
    return sections, last, stray


def _keep_stray(draft: Draft, stray: Sequence[Item]) -> None:
    """Text under no member's name is kept. Nobody can say whose a point in it is."""
    grammar = Grammar(draft.expect)
    found = outline(stray, grammar)
    draft.loose += [item.text for item in stray if isinstance(item, Line) and item.text and not item.outside]
    if any(entry.ids for entry in found.entries) or found.blocks:
        draft.stray = found.entries[0].line if found.entries else found.blocks[0].line


def _add_from_before(body: Outline, before: Outline) -> None:
    """What stands above `SDP-REPLY` counts only where the reply itself does not give it again."""
    given = {id for entry in body.entries for id in entry.ids}
    body.entries[:0] = [entry for entry in before.entries if entry.ids and not given.intersection(entry.ids)]
    body.blocks = body.blocks or before.blocks
    body.loose[:0] = [line._replace(outside=True) for line in before.loose]
