"""Finds points by their shape: a group of lines such as Quote, Why and Fix is one, under any label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sdp.model.kinds import FINDING_KINDS, FINDINGS
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.scan import Line
from sdp.reply.notices import Doubt
from sdp.reply.parse.grammar import LEAD, OWN_NAMES, Grammar, Id, label, labels
from sdp.reply.parse.outline import Entry
from sdp.text.prose import ascii_marks, excerpt, key

UNLABELLED = Id("FINDING", None)
FINDING_PARTS = FINDINGS[0].parts

# A name in any script, and a number or letter. Vowel signs are no `\w`, so the name is what it is not.
_NAME = r"[^\x00-@\[-`{-\x7f]{1,24}"
_ID_SHAPE = re.compile(
    rf"{LEAD}(?P<id>{_NAME}(?:[-_]{_NAME})?(?:[-–_](?:\d{{1,3}}|[A-Z])|(?<=[^ -~]) ?\d{{1,3}}))"
    r"[*_`\]]{0,3} ?(?:\([^()]{1,40}\)\**)?(?::|[—–]|- |\. |$)"
)


def regroup(entries: Sequence[Entry], grammar: Grammar) -> Iterator[Entry]:
    """Gives the entries, with each further group of parts inside one as an entry of its own."""
    for entry in entries:
        own = grammar.raises.get(entry.ids[0].name) if entry.ids else None
        if own and own.kind not in FINDING_KINDS and own.parts:
            id, parts = Id(own.name, None), labels(own.parts)
        elif grammar.takes_findings and entry.ids:
            id, parts = UNLABELLED, labels(FINDING_PARTS)
        else:
            yield entry
            continue
        answers = str(entry.ids[0]) in grammar.known or not (own or entry.ids[0].name in OWN_NAMES)
        names = [
            found.field.name if not line.fenced and (found := label(line.text, parts)) else ""
            for line in entry.lines
        ]
        starts = list(_starts(entry.lines, names, answers=answers))
        yield replace(entry, lines=entry.lines[: starts[0]]) if starts else entry
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            lines = entry.lines[start:end]
            yield Entry(lines[0].number, (id,), lines=lines, outside=entry.outside)


def loose_groups(lines: Sequence[Line]) -> list[Entry]:
    """Finds the groups of a finding's parts in text that stands under no id."""
    filled, parts = [line for line in lines if key(line.text)], labels(FINDING_PARTS)
    names = [
        found.field.name if not line.fenced and (found := label(line.text, parts)) else "" for line in filled
    ]
    entries = []
    for group in _groups(names):
        if len({names[at] for at in group}) > 1:
            own = filled[max(0, group[0] - 1) : group[-1] + 1]
            own = own[1:] if group[0] and names[group[0] - 1] else own
            entries.append(Entry(own[0].number, (UNLABELLED,), lines=own))
    return entries


def swallowed(entry: Entry, grammar: Grammar, sent: Sent) -> list[Doubt]:
    """Warns of lines inside the entry that are set out like a point, under a label that is not known."""
    under = entry.field.name if entry.field else str(entry.ids[0]) or "another point"
    return [
        Doubt(f'"{excerpt(line.text)}" looks like a point of its own, and was read as part of {under}.')
        for line in entry.lines[1:]
        if grammar.raises
        and (found := _id_shape(line))
        and not grammar.opening(line.text)
        and found["id"] not in sent.shown_ids
    ][:5]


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


def _starts(lines: Sequence[Line], names: Sequence[str], *, answers: bool) -> Iterator[int]:
    """Yields the places at which another point starts. The first line is always the entry's own."""
    seen: set[str] = set()
    heads: list[int] = []  # the plain lines since the last part
    for at, name in enumerate(names):
        if not name:
            is_value = at > 0 and names[at - 1] and lines[at - 1].text.rstrip("*_ ").endswith((":", "："))
            plain = at and not lines[at].fenced and not lines[at].text.startswith(">") and not is_value
            heads += [at] if plain else []
            continue
        ids = [head for head in heads if _id_shape(lines[head])]
        following = next((other for other in names[at + 1 : at + 40] if other), name)
        whole = following != name
        # Two quotes are one finding's evidence. With a Why or a Fix between them, they are two findings'.
        again = name in seen and len(seen) > 1
        titles = [head for head in heads if _is_title(lines[head])]
        opens = bool(titles) and (name in seen or following in seen or (answers and not seen))
        if (ids and (whole or name in seen)) or (whole and (again or opens)):
            yield (ids[-1:] or titles[:1] or heads[-1:] or [at])[0]
            seen = set()
        seen.add(name)
        heads = []


def _is_title(line: Line) -> bool:
    """Whether the line is set as a title: under a label or a number, or with no mark at its end."""
    text = ascii_marks(line.text)
    return bool(re.match(r"#|\d{1,3}[.)] |[^:.]{1,40}: ?\S", text)) or not text.endswith((".", ":", "?", "!"))
