"""The skeleton of a reply, from the description of its kind."""

from collections.abc import Sequence
from typing import NamedTuple

from sdp.handoff.templates import Words
from sdp.model.kinds import CONSTRAINT, EXPOSED, RULED_OUT, Field, Prefix, ReplyKind, Word
from sdp.model.request import Expect, Known
from sdp.model.tasks import Ask


class Section(NamedTuple):
    """The lines that one task is asked for."""

    expect: Expect
    answers: Sequence[Known] = ()
    raises: Sequence[Prefix] = ()
    fields: Sequence[Field] = ()
    files: Sequence[str] = ()  # wanted whole
    edit: bool = False
    again: Sequence[tuple[str, Prefix]] = ()  # its own points that must come again, by id


def whole_section(expect: Expect, ask: Ask, *, editable: bool) -> Section:
    kind = expect.kind

    def offered(prefix: Prefix) -> bool:
        if prefix in (CONSTRAINT, RULED_OUT):
            return bool(expect.least)
        return prefix.name in expect.least or prefix not in EXPOSED

    return Section(
        expect,
        expect.asked,
        [p for p in kind.raises if offered(p) for _ in range(expect.least.get(p.name) or 1)],
        [field for field in kind.fields if field.required or field.name in ask.data.get("fields", ())],
        ask.needs_files,
        editable and ask.data.get("edit", False),
    )


def skeleton(handoff: str, sections: Sequence[Section], words: Words, *, figures: bool = False) -> str:
    lines = [f"SDP-REPLY: {handoff}"]
    lines += [f"SDP-FIGURES: <{words['figures']['blank']}>"] if figures else []
    for section in sections:
        lines += [f"SDP-MEMBER: {section.expect.member}"] if section.expect.member else []
        lines += _lines(section, words)
    return "\n".join([*lines, "SDP-END"])


def either(allowed: Sequence[Word], words: Words) -> str:
    *others, last = [word.word for word in allowed if not word.refused_as]
    return f"{words['list']['comma'].join(others)}{words['list']['or']}{last}" if others else last


def _lines(section: Section, words: Words) -> list[str]:
    kind = section.expect.kind
    lines = []
    for known in section.answers:
        allowed = kind.statuses(known.kind)
        status = f"<{either(allowed, words)}>. " if allowed else ""
        lines.append(f"{known.id}: {status}{_blank(kind, 'why' if allowed else 'answer', words)}")
    points = list(section.again)
    for place, prefix in enumerate(section.raises):
        number = section.expect.next_numbers[prefix.name] + section.raises[:place].count(prefix)
        points.append((f"{prefix.name}-{number}", prefix))
    for id, prefix in points:
        lines.append(f"{id}: {_blank(kind, prefix.name, words)}")
        lines += [_field(kind, part, words) for part in prefix.parts if part.in_skeleton]
    for name in section.files:
        lines += [f"SDP-WORK: {name}", _blank(kind, "file_text", words), "SDP-WORK-END"]
    if section.edit:
        name, old, new = (_blank(kind, key, words) for key in ("file_name", "old_text", "new_text"))
        lines += [f"SDP-EDIT: {name}", old, "SDP-WITH", new, "SDP-EDIT-END"]
    return lines + [_field(kind, field, words) for field in section.fields]


def _field(kind: ReplyKind, field: Field, words: Words) -> str:
    if field.words:
        return f"{field.name}: <{either(field.words, words)}>"
    if field.bounds and field.name not in words["blanks"]:
        return f"{field.name}: <{words['blanks']['number'].format(*field.bounds)}>"
    return f"{field.name}: {_blank(kind, field.name, words)}"


def _blank(kind: ReplyKind, name: str, words: Words) -> str:
    blanks = words["blanks"]
    return f"<{blanks.get(f'{kind.name}.{name}') or blanks.get(name) or blanks['text']}>"
