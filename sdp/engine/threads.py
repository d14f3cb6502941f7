"""Recording what was said: new points get their project-wide ids, and answers join their threads."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sdp.engine.flow import Turn
from sdp.model.points import CODE, Entry, Point, Remark
from sdp.model.reply import Answer, Raised
from sdp.model.tasks import Task

_MENTION = re.compile(r"(?<![A-Za-z0-9-])[A-Z]+(?:-[A-Z]+)?-\d+(?!\d)")
_MAX_GAP = 100  # BLOCK-2026 is a slip, and must not set where the numbers go on


class Speaker(NamedTuple):
    by: str
    mode: str
    version: int
    member: str = ""
    handoff: str = ""


def record_reply(turn: Turn, task: Task) -> None:
    if task.reply is None or task.ask is None:
        return
    state, reply = turn.state, task.reply
    # A reply that was held for its group speaks of the version that it read, unless it made one.
    version = state.version if turn.flow.kind(task.ask.kind).takes_work else task.ask.version or state.version
    speaker = Speaker(task.ask.seat, task.mode, version, task.member, task.handoff)
    ids = _give_ids(turn, reply.raised)
    shown = {*task.ask.must_answer, *task.ask.show}
    mend = _id_replacer({r.id: id for r, id in zip(reply.raised, ids, strict=True) if r.id not in shown})
    points = {point.id: point for point in state.points}
    for answer in reply.answers:
        if answer.point in points:
            asked = answer.point in task.ask.must_answer
            record_answer(points[answer.point], answer, speaker, counts=asked, text=mend(answer.text))
        else:
            state.remarks.append(
                Remark(speaker.by, task.handoff, f"{answer.point}: {answer.text}", task.member)
            )
    for raised, id in zip(reply.raised, ids, strict=True):
        state.points.append(_point(turn, raised, id, speaker, mend))
    if reply.loose.strip():
        state.remarks.append(Remark(speaker.by, task.handoff, mend(reply.loose), task.member))


def record_answer(point: Point, answer: Answer, speaker: Speaker, *, counts: bool, text: str = "") -> None:
    """Adds the answer to the point's thread. It moves the point only if it `counts`, being asked for."""
    status = answer.status if counts else ""
    point.thread.append(
        Entry(
            speaker.by,
            text or answer.text,
            status,
            speaker.member,
            speaker.handoff,
            speaker.mode,
            speaker.version,
        )
    )
    if counts:
        point.take_answer(status)
        if status == "fixed":
            point.unflag("passage_unchanged", "no_edit")
        elif status in ("resolved", "withdrawn"):  # the reviewer has looked, so the doubt is settled
            point.unflag("passage_unchanged")
        for flag in answer.flags:
            point.flag(flag)


def record_points(turn: Turn, raised: Sequence[Raised], by: str) -> list[str]:
    """Records points that come in no reply, and gives their ids."""
    ids, speaker = _give_ids(turn, raised), Speaker(by, turn.state.mode, turn.state.version)
    turn.state.points += [_point(turn, new, id, speaker, str) for new, id in zip(raised, ids, strict=True)]
    return ids


def record_point(turn: Turn, raised: Raised, by: str = CODE) -> str:
    return record_points(turn, [raised], by)[0]


def _give_ids(turn: Turn, raised: Sequence[Raised]) -> list[str]:
    """The project's ids for new points. A reply keeps its own where free, so "see BLOCK-3" stays true."""
    numbers = turn.state.numbers
    prefixes = [turn.flow.prefix(new.kind).name for new in raised]
    ids = [new.id for new in raised]
    for prefix in dict.fromkeys(prefixes):
        places = [i for i, name in enumerate(prefixes) if name == prefix]
        last = numbers.get(prefix, 0)
        own = [_number(ids[i], prefix) for i in places]
        if len(set(own)) < len(own) or not all(last < n <= last + len(own) + _MAX_GAP for n in own):
            own = list(range(last + 1, last + 1 + len(own)))
        for place, number in zip(places, own, strict=True):
            ids[place] = f"{prefix}-{number}"
        numbers[prefix] = max(own)
    return ids


def _number(id: str, prefix: str) -> int:
    name, _, digits = id.rpartition("-")
    return int(digits) if name == prefix and digits.isdecimal() and len(digits) < 9 else 0


def _id_replacer(renamed: dict[str, str]) -> Callable[[str], str]:
    if all(own == given for own, given in renamed.items()):
        return str
    return lambda text: _MENTION.sub(lambda found: renamed.get(found[0], found[0]), text)


def _point(turn: Turn, raised: Raised, id: str, speaker: Speaker, mend: Callable[[str], str]) -> Point:
    return Point(
        id=id,
        kind=raised.kind,
        title=mend(raised.title).lstrip("🔴❓🔍 ") or raised.title,
        stage=turn.state.stage,
        by=speaker.by,
        mode=speaker.mode,
        state="noted" if turn.flow.prefix(raised.kind).standing or "says_none" in raised.flags else "open",
        body=mend(raised.text),
        parts={name: mend(text) for name, text in raised.parts.items()},
        quote=raised.quote,
        file=raised.file,
        line=raised.line,
        flags=list(raised.flags),
        member=speaker.member,
        handoff=speaker.handoff,
        own_id="" if raised.id == id else raised.id,
        version=speaker.version,
    )
