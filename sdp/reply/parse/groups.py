"""Finds points by their shape: a group of lines such as Quote, Why and Fix is one, under any label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sdp.messages import Message
from sdp.model.kinds import BLOCK, FINDING_KINDS, QUOTE, Field
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.scan import Line
from sdp.reply.notices import Doubt
from sdp.reply.parse.grammar import LEAD, OWN_NAMES, Grammar, Id, label, labels
from sdp.reply.parse.outline import Entry
from sdp.text.prose import ascii_marks, excerpt, key

UNLABELLED = Id("FINDING", None)
FINDING_PARTS = BLOCK.parts

# A name in any script, and a number or letter. Vowel signs are no `\w`, so the name is what it is not.
_NAME = r"[^\x00-@\[-`{-\x7f]{1,24}"
_ID_SHAPE = re.compile(
    rf"{LEAD}(?P<id>{_NAME}(?:[-_]{_NAME})?(?:[-–_](?:\d{{1,3}}|[A-Z])|(?<=[^ -~]) ?\d{{1,3}}))"
    r"[*_`\]]{0,3} ?(?:\([^()]{1,40}\)\**)?(?::|[—–]|- |\. |$)"
)
_TAG = re.compile(rf"{_NAME}(?: {_NAME})?: ?\S")
# A tag with one word for its value, which is too little for a title: `Severity: high`, `文件：a.py`.
_ATTRIBUTE = re.compile(rf"{LEAD}{_NAME}(?: {_NAME})? ?\**:\** ?(?:\S{{1,3}}|[!-~\u00c0-\u0dff]+)(?<![.!?])")
_NEAR = 30  # a number further than this beyond the point's own counts no points: `SHA-256`
_LABELLED = re.compile(r"#|\d{1,3}[.)] |[^:.]{1,40}: ?\S")


def regroup(entry: Entry, grammar: Grammar, notices: list[str]) -> Iterator[Entry]:
    """Gives the entry, with each further group of parts inside it as an entry of its own."""
    own = grammar.raises.get(entry.ids[0].name) if entry.ids else None
    if own and own.kind not in FINDING_KINDS and own.parts:
        id, parts = Id(own.name, None), own.parts
    elif grammar.takes_findings and (entry.ids or entry.field):
        findings = [prefix for prefix in grammar.kind.raises if prefix.kind in FINDING_KINDS]
        id, parts = UNLABELLED, tuple(part for prefix in findings for part in prefix.parts)
    else:
        yield entry
        return
    is_new = bool(own or (entry.ids and entry.ids[0].name in OWN_NAMES))
    is_new = is_new and str(entry.ids[0]) not in grammar.known
    names, starts = _names(entry.lines, parts), []
    for at, sure in _starts(entry, names, is_new=is_new):
        if sure:
            starts.append(at)
            continue
        # Between a blocking finding's title and its first part, nothing can lose its severity.
        leads_in, line = is_new and own == BLOCK and not any(names[:at]), entry.lines[at]
        if not (leads_in and _is_attribute(line)):
            doubt = not leads_in and (any(names[:at]) or not _is_attribute(line))
            notices.append(_read_as_part(line, entry, doubt=doubt))
    yield replace(entry, lines=entry.lines[: starts[0]]) if starts else entry
    above = Id(own.name, None) if own and is_new else id
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        # With no title and no quote, it is a further reason in the same breath, and as grave.
        above = above if names[start] and QUOTE.name not in names[start:end] else id
        lines = entry.lines[start:end]
        yield Entry(lines[0].number, (above,), lines=lines, outside=entry.outside)


def loose_groups(lines: Sequence[Line]) -> list[Entry]:
    """Finds the groups of a finding's parts in text that stands under no id."""
    filled = [line for line in lines if key(line.text)]
    names = _names(filled, FINDING_PARTS)
    entries = []
    for group in _groups(names):
        if len({names[at] for at in group}) > 1:
            own = filled[max(0, group[0] - 1) : group[-1] + 1]
            own = own[1:] if group[0] and names[group[0] - 1] else own
            entries.append(Entry(own[0].number, (UNLABELLED,), lines=own))
    return entries


def swallowed_notices(entry: Entry, grammar: Grammar, sent: Sent) -> list[str]:
    """Names the lines inside the entry that are set out like a point, under a label that is not known."""
    if not grammar.raises:
        return []
    found = [
        at
        for at, line in enumerate(entry.lines[1:], 1)
        if (shape := _id_shape(line)) and not grammar.opening(line.text) and shape["id"] not in sent.shown_ids
    ]
    if not found:
        return [_read_as_part(line, entry) for line in _translated(entry.lines, grammar)]
    own = _own_lines(entry.lines, grammar)
    doubtful = {at for at in found if at not in own and _may_count(entry.lines[at], entry)}
    found.sort(key=lambda at: at not in doubtful)
    return [_read_as_part(entry.lines[at], entry, doubt=at in doubtful) for at in found[:5]]


def _own_lines(lines: Sequence[Line], grammar: Grammar) -> set[int]:
    """Finds the lines that the point's parts claim: between two parts, or in a series that one opens."""
    parts = {at: part for at, line in enumerate(lines) if (part := label(line.text, grammar.parts))}
    own: set[int] = set()
    seen = set()
    for (at, part), end in zip(parts.items(), [*list(parts)[1:], len(lines)], strict=False):
        seen.add(part.field)
        if end in parts and parts[end].field not in seen:
            own.update(range(at, end))
            continue
        texts = [part.rest, *(line.text for line in lines[at + 1 : end])]
        opens = not key(part.rest) or ascii_marks(part.rest).endswith(":")
        shapes = (_ID_SHAPE.match(ascii_marks(text)) for text in texts)
        series = [shape["id"].rstrip("0123456789") if shape else "" for shape in shapes]
        name = series[1] if opens and series[1:] else series[0]
        own.update(at + step for step, one in enumerate(series) if name and one == name)
    return own


def _may_count(line: Line, entry: Entry) -> bool:
    """Whether the line opens like an id whose number, if it has one, could be a point's."""
    shape = _id_shape(line)
    number = re.search(r"\d+$", shape["id"]) if shape else None
    own = entry.ids[0].number if entry.ids else None
    return bool(shape) and (not number or int(number[0]) <= (own or 0) + _NEAR)


def _is_attribute(line: Line) -> bool:
    return bool(_ATTRIBUTE.fullmatch(ascii_marks(line.text))) and not _id_shape(line)


def _translated(lines: Sequence[Line], grammar: Grammar) -> list[Line]:
    """Finds the first line above two with unknown labels: a group in another language."""
    plain = [not line.fenced and not label(line.text, grammar.parts) for line in lines]
    tagged = [
        own and bool(_TAG.match(ascii_marks(line.text))) for own, line in zip(plain, lines, strict=True)
    ]
    heads = [at for at in range(1, len(lines) - 2) if plain[at] and tagged[at + 1] and tagged[at + 2]]
    return [lines[at] for at in heads if not all(map(_is_attribute, lines[at + 1 : at + 3]))][:1]


def _read_as_part(line: Line, entry: Entry, *, doubt: bool = True) -> str:
    under = entry.field.name if entry.field else str(entry.ids[0]) or Message("notice.point_above")
    return (Doubt if doubt else Message)("notice.own_point", text=excerpt(line.text), under=under)


def _names(lines: Sequence[Line], parts: Sequence[Field]) -> list[str]:
    """Gives the name of the part that each line opens, or ""."""
    known = labels(parts)
    found = (None if line.fenced else label(line.text, known) for line in lines)
    return [one.field.name if one else "" for one in found]


def _id_shape(line: Line) -> re.Match[str] | None:
    return None if line.fenced else _ID_SHAPE.match(ascii_marks(line.text))


def _groups(names: Sequence[str]) -> list[list[int]]:
    """Sorts the places of the parts into groups. A part that comes again, after another, opens the next."""
    groups: list[list[int]] = []
    seen: set[str] = set()
    for at, name in enumerate(names):
        if not name:
            continue
        if not groups or (name in seen and len(seen) > 1):
            groups.append([])
            seen = set()
        groups[-1].append(at)
        seen.add(name)
    return groups


def _starts(entry: Entry, names: Sequence[str], *, is_new: bool) -> Iterator[tuple[int, bool]]:
    """Yields each place at which another point starts, and whether surely. `is_new`: the entry raises one."""
    lines = entry.lines
    seen: set[str] = set()
    heads: list[int] = []  # the plain lines since the last part, the entry's first aside
    for at, name in enumerate(names):
        if not name:
            is_value = at and names[at - 1] and lines[at - 1].text.rstrip("*_ ").endswith((":", "："))
            plain = at and not is_value and not lines[at].fenced and not lines[at].text.startswith(">")
            heads += [at] if plain else []
            continue
        group = _run(names[at : at + 60])
        ids = [head for head in heads if _may_count(lines[head], entry)]
        labelled = [head for head in heads if _LABELLED.match(ascii_marks(lines[head].text))]
        bare = [head for head in heads if not ascii_marks(lines[head].text).endswith((".", ":", "?", "!"))]
        head = (ids[-1:] or labelled[-1:] or bare[-1:] or heads[-1:] or [at])[0]
        # One more quote, or one more way to fix it, is the same point. Two parts again are not.
        again = name in seen and len(group & seen) > 1
        titled = (ids and (len(group) > 1 or name in seen)) or (labelled and name in seen and len(group) > 1)
        under_answer = not is_new and not seen and len(group) > 1 and (labelled or bare)
        if again or titled or under_answer:
            yield head, True
            seen = set()
        elif (heads and name in seen) or (not seen and len(group) > 1 and (labelled or bare)):
            titles = [one for one in (*labelled, *bare) if not _is_attribute(lines[one])]
            yield titles[0] if titles and _is_attribute(lines[head]) else head, False
        seen.add(name)
        heads = []


def _run(names: Sequence[str]) -> set[str]:
    """Gives the parts up to the first that comes again."""
    run: set[str] = set()
    for name in filter(None, names):
        if name in run:
            break
        run.add(name)
    return run
