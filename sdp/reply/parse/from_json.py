"""Reads a reply that is written as a JSON document."""

import json
import re
from collections.abc import Sequence
from typing import Any

from sdp.model.kinds import QUOTE, VERDICT
from sdp.model.reply import Block
from sdp.reply.clean.markers import ID_LIKE
from sdp.reply.clean.scan import Line
from sdp.reply.parse.draft import within_limit
from sdp.reply.parse.grammar import Grammar, Id
from sdp.reply.parse.outline import Entry, Outline
from sdp.reply.parse.status import read_status
from sdp.reply.schema import Json, shape_fault
from sdp.reply.unreadable import MAX_LINES, Unreadable
from sdp.text.fences import FENCE
from sdp.text.prose import clean_line, excerpt, key, strip_terminal, visible, whole_characters

MAX_DEPTH = 8
_START = re.compile(
    r'\s*+(?:\[\s*+)?\{\s*+"(?:handoff|kind|member|answers|statuses|findings|points|fields|verdict|blocks)"'
)
_NESTED = re.compile(r'(?:\s*+(?:\[|\{\s*+"[^"]{0,40}"\s*+:)){9}')


def find_documents(lines: Sequence[str]) -> tuple[list[Json], range] | None:
    """Parses the lines as JSON replies, and says which it read. None if no JSON; empty if cut off."""
    for at, line in enumerate(lines[:30]):
        if ID_LIKE.match(line):
            return None
        if line.lstrip().startswith(("{", "[")):
            text = strip_terminal("\n".join(lines[at:])).strip()
            if _NESTED.match(text):
                raise Unreadable("too_large", "nesting")
            if _START.match(text):
                return _parse(text, at)
    return None


def _parse(text: str, first: int) -> tuple[list[Json], range] | None:
    try:
        value, end = json.JSONDecoder(object_pairs_hook=_no_repeats, strict=False).raw_decode(text)
    except RecursionError:
        raise Unreadable("too_large", "nesting") from None
    except ValueError as error:
        if isinstance(error, json.JSONDecodeError) and (
            error.msg.startswith("Unterminated") or len(text) - error.pos < 7
        ):
            return [], range(0)
        raise Unreadable("not_a_reply", "json", excerpt(str(error))) from None
    if any(ID_LIKE.match(line) for line in text[end:].split("\n")):
        return None
    documents = value if isinstance(value, list) else [value]
    within_limit(len(documents))
    level: list[Any] = documents
    for _ in range(MAX_DEPTH):
        inner = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        level = [item for items in inner for item in items]
        within_limit(len(level) // 20)
    if level:
        raise Unreadable("too_large", "nesting")
    if not all(isinstance(document, dict) for document in documents):
        raise Unreadable("not_a_reply", "json", "each item of the list must be an object")
    if text.count("\\n") > MAX_LINES:
        raise Unreadable("too_large", "lines")
    after = text[end:].partition("\n")[0]  # words after the last brace are still to be accounted for
    return documents, range(first, first + text.count("\n", 0, end) + (not key(after)))


def _no_repeats(pairs: list[tuple[str, Any]]) -> Json:
    document = dict(pairs)
    if len(document) < len(pairs):
        raise ValueError("a key stands twice in one object")
    return document


def outline_of(document: Json, grammar: Grammar) -> Outline:
    """Turns a document into the entries that plain lines would give, so that the same rules judge both."""
    if fault := shape_fault(document, grammar.kind):
        raise Unreadable("not_a_reply", "json", excerpt(whole_characters(fault)))
    answers, statuses = document.get("answers", {}), document.get("statuses", {})
    entries = [_answer(id, answers.get(id, ""), statuses.get(id, ""), grammar) for id in answers | statuses]
    entries += [
        _raised(point, grammar) for point in (*document.get("findings", ()), *document.get("points", ()))
    ]
    values = {**document.get("fields", {}), VERDICT.name: document.get("verdict")}
    entries += [
        Entry(0, field=field, lines=_lines(str(values[field.name])))
        for field in grammar.kind.fields
        if values.get(field.name) is not None
    ]
    blocks = [_block(block) for block in document.get("blocks", ())]
    loose = [line._replace(number=at) for at, line in enumerate(_lines(document.get("loose", "")), 1)]
    return Outline(entries, list(blocks), loose)


def _block(block: Json) -> Block:
    file, text, old = (whole_characters(block.get(name, "")) for name in ("file", "text", "old"))
    return Block(block["action"], file, text, old)


def _lines(text: str) -> list[Line]:
    lines, opening = [], ""
    for line in whole_characters(text).split("\n"):
        fence = FENCE.match(line)
        if opening or fence:
            lines.append(Line(0, visible(line).rstrip(), fenced=True))
        elif cleaned := clean_line(line, escaped=False):
            lines.append(Line(0, cleaned))
        if fence:
            opening = "" if opening and fence[1].startswith(opening) else opening or fence[1]
    return lines


def _id(text: str, grammar: Grammar) -> tuple[Id, ...]:
    opening = grammar.opening(f"{text[:200]}:")
    return opening.ids if opening else ()


def _answer(id: str, text: str, status: str, grammar: Grammar) -> Entry:
    ids = _id(id, grammar)
    if not ids:
        raise Unreadable("not_a_reply", "json", excerpt(whole_characters(f"$.answers: {id} is no id")))
    known = grammar.known.get(str(ids[0]))
    words = grammar.kind.statuses(known.kind) if known else ()
    if status and read_status(text, words) != read_status(status, words):
        return Entry(0, ids, lines=_lines(f"{status}.\n{text}"), titles=1)
    return Entry(0, ids, lines=_lines(text or status))


def _raised(point: Json, grammar: Grammar) -> Entry:
    kind = point.get("severity") or point.get("kind") or ""
    own = _id(point.get("id") or "", grammar)[:1]
    named = [p.name for p in grammar.kind.raises if key(kind) in map(key, (p.kind, p.name, *p.also))]
    if own and (own[0].name in named or (not kind and own[0].name in grammar.raises)):
        id = own[0]
    elif named or grammar.takes_findings:
        id = Id(named[0] if named else "FINDING", None)
    else:
        raise Unreadable("not_a_reply", "json", excerpt(whole_characters(f"$.points: no kind {kind!r}")))
    text = point.get("text", "")
    given = [(name, part) for name, part in point.get("parts", {}).items() if part not in text]
    parts = [f"{name}:\n{part}" if part.startswith("```") else f"{name}: {part}" for name, part in given]
    lines = _lines("\n".join([point["title"], text, *parts]))
    if quote := _lines(point.get("quote") or ""):
        lines += [
            Line(0, f"{QUOTE.name}:"),
            *(line._replace(fenced=True) for line in (Line(0, "```"), *quote)),
        ]
    return Entry(0, (id,), lines=lines, tag="" if named else excerpt(whole_characters(kind)))
