"""The cross-checks: does a draft hold what its handoff asked for?"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.kinds import BLOCK, VERDICT, Field, Word
from sdp.model.reply import Problem
from sdp.reply.parse.draft import Draft
from sdp.reply.parse.status import read_value
from sdp.reply.validate.problems import problem


def check(draft: Draft) -> list[Problem]:
    found = list(_wholeness(draft))
    if draft.present:
        found += [*_answers(draft), *_raised(draft), *_fields(draft)]
    elif draft.expect.member:
        found.append(problem("missing_part", "member", part=draft.expect.member))
    else:  # its one speaker's words stood among others'
        found.append(problem("ambiguous", "member"))
    for one in found:
        one.member = draft.expect.member
    return found


def _wholeness(draft: Draft) -> Iterator[Problem]:
    for block in draft.broken:
        if block.why == "open":
            yield problem("cut_off", "block", part=block.file, line=block.line)
        else:
            yield problem("bad_edit", block.why, part=block.file, line=block.line)
    if draft.cut and not any(block.why == "open" for block in draft.broken):
        yield problem("cut_off", "no_end", point=draft.last or None)


def _either(words: Sequence[Word]) -> str:
    *others, last = [f"`{word.word}`" for word in words if not word.refused_as]
    return Message("common.either", others=", ".join(others), last=last) if others else last


def _answers(draft: Draft) -> Iterator[Problem]:
    for known in draft.expect.asked:
        answer, words = draft.answers.get(known.id), draft.expect.kind.statuses(known.kind)
        word = next((word for word in words if answer and word.word == answer.status), None)
        if not answer:
            yield problem("unanswered", point=known.id)
        elif words and not word:
            detail, text, line = draft.unclear.get(known.id, ("status", answer.text, answer.line))
            yield problem(
                "ambiguous", detail, point=known.id, line=line, excerpt=text, allowed=_either(words)
            )
        elif word and word.refused_as:
            yield problem(
                word.refused_as, point=known.id, line=answer.line, excerpt=word.word, allowed=_either(words)
            )
        elif word and word.needs_reason and known.id not in draft.reasoned:
            yield problem("no_reason", point=known.id, line=answer.line, excerpt=word.word)
    for answer in draft.unknown:
        yield problem("unknown_point", point=answer.point, line=answer.line, excerpt=answer.text)


def _raised(draft: Draft) -> Iterator[Problem]:
    expect = draft.expect
    for point in draft.raised:
        if not point.kind:
            yield problem("no_severity", point=point.id or None, line=point.reply_line, excerpt=point.title)
    for prefix in expect.kind.raises:
        points = [point for point in draft.raised if point.kind == prefix.kind]
        if (short := expect.least.get(prefix.name, 0) - len(points)) > 0:
            yield problem("missing_part", "points", part=prefix.name, count=short)
        for point in points:
            for part in prefix.parts:
                text = point.parts.get(part.name, "")
                if (part.required and not text) or (text and read_value(text, part)[0] is None):
                    yield problem(
                        "missing_part", "point_field", point=point.id, part=part.name, line=point.reply_line
                    )
    if (short := expect.min_blocking - sum(point.kind == BLOCK.kind for point in draft.raised)) > 0:
        yield replace(problem("too_few_blocking", part=BLOCK.name, count=short), once=True)


def _fields(draft: Draft) -> Iterator[Problem]:
    for field in draft.expect.kind.fields:
        word = next((word for word in field.words if word.word == draft.fields.get(field.name)), None)
        if field.name in draft.unclear:
            detail, text, line = draft.unclear[field.name]
            yield problem(
                "ambiguous", detail, part=field.name, line=line, excerpt=text, allowed=_allowed(field)
            )
        elif field.required and field.name not in draft.fields:
            yield problem("missing_part", "field", part=field.name)
        elif word and word.refused_as:
            yield problem(word.refused_as, part=field.name, excerpt=word.word, allowed=_allowed(field))
    if draft.fields.get(VERDICT.name) == "pass" and (ids := draft.open_blocking()):
        yield problem(
            "verdict_conflict", point=ids[0], part=VERDICT.name, excerpt=", ".join(ids), count=len(ids)
        )


def _allowed(field: Field) -> str:
    if not field.bounds:
        return _either(field.words)
    low, high = field.bounds
    return Message("common.whole_number", low=low, high=high)
