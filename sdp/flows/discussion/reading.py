"""Reads votes, fields and cited ids out of a discussion's replies, and checks them."""

import re
from collections.abc import Iterable, Mapping

from sdp.messages import Message
from sdp.model.kinds import AGREEING, DISAGREEING, Field, Prefix, Word
from sdp.model.points import Point
from sdp.model.reply import Problem, Reply

AGREE = Word("agree", AGREEING, settles=True)
DISAGREE = Word("disagree", DISAGREEING, needs_reason=True)
FROM = Field("From", ("Based on", "Rests on", "依据", "基于"), required=True)
OVER_LIMIT = "over-limit"


def first_line(parts: Mapping[str, str], field: Field) -> str:
    return parts.get(field.name, "").partition("\n")[0].strip()


def word_of(parts: Mapping[str, str], field: Field) -> str:
    """The field's word with which the part opens. The reader has checked that there is one."""
    return field.word_in(parts.get(field.name, ""))


def ids_in(text: str, prefix: Prefix) -> list[str]:
    """The ids that the text lists. `CLAIM-1, 3 and claim 4` names three."""
    names = "|".join(map(re.escape, (prefix.name, *prefix.also)))
    runs = re.findall(rf"(?:{names})s?\W{{0,2}}(\d{{1,6}}(?: ?[,，、>→] ?\d{{1,6}}\b)*)", text, re.IGNORECASE)
    return list(dict.fromkeys(f"{prefix.name}-{int(n)}" for run in runs for n in re.findall(r"\d+", run)))


def votes(point: Point) -> dict[str, str]:
    """Each member's last `agree` or `disagree` on the point. Someone who gave none has not agreed."""
    return {entry.member: entry.status for entry in point.thread if entry.member and entry.status}


def owing(point: Point, names: Iterable[str]) -> list[str]:
    return [name for name in names if name != point.member and name not in votes(point)]


def standing(point: Point, names: Iterable[str]) -> str:
    said = votes(point).values()
    if DISAGREE.word in said:
        return "contested"
    return "unanswered" if not said else "partly-agreed" if owing(point, names) else "agreed"


def set_aside_surplus(points: list[Point], most: int) -> list[Point]:
    """Marks and gives the points over the limit. Nobody must answer them, and no paste is lost."""
    for point in points[most:]:
        point.state = OVER_LIMIT
        point.flag("over_limit")
    return points[most:]


def missing_fields(reply: Reply, names: Iterable[str]) -> list[Problem]:
    return [
        Problem(
            "missing_part",
            Message("problem.no_field", name=name),
            member=reply.member,
            part=name,
            detail="field",
        )
        for name in names
        if name not in reply.fields
    ]


def unknown_sources(reply: Reply, prefix: Prefix, source: Prefix, known: Iterable[str]) -> list[Problem]:
    """Refuses each new point of `prefix` that does not rest on points that exist."""
    problems, real = [], set(known)
    for point in reply.raised:
        named = ids_in(point.parts.get(FROM.name, ""), source)
        if point.kind == prefix.kind and FROM.name in point.parts and not (named and real.issuperset(named)):
            message = Message("problem.bad_sources", field=FROM.name, point=point.id, prefix=source.name)
            problems.append(
                Problem(
                    "missing_part",
                    message,
                    point.id,
                    point.reply_line,
                    member=reply.member,
                    part=prefix.name,
                    detail="from",
                )
            )
    return problems
