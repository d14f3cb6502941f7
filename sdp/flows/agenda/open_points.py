"""What is open on an item: points that lack answers, questions, and conflicts."""

import re
from difflib import SequenceMatcher

from sdp.engine.flow import Turn
from sdp.engine.threads import record_point
from sdp.flows.agenda.items import memo
from sdp.flows.agenda.kinds import ASK, BUILDS_ON, CONCEDE, CONFLICT, POINT, TO
from sdp.flows.discussion.reading import (
    AGREE,
    DISAGREE,
    OVER_LIMIT,
    first_line,
    ids_in,
    owing,
    set_aside_surplus,
    standing,
    votes,
)
from sdp.flows.discussion.team import member_named, name_key, speakers
from sdp.flows.discussion.turn_taking import Spoken, step_in
from sdp.model.kinds import Prefix
from sdp.model.points import Entry, Point
from sdp.model.reply import Raised
from sdp.model.state import State

ENDED = ("withdrawn", "superseded", OVER_LIMIT)
_EVERYONE = ("all", "everyone", "everybody", "anyone", "theothers", "所有人", "大家", "全体")
_ALIKE = 0.85


def of_item(state: State, *prefixes: Prefix) -> list[Point]:
    wanted, item = [prefix.kind for prefix in prefixes], memo(state)["item"]
    return [point for point in state.points if point.kind in wanted and point.parts.get("Item") == item]


def still_open(state: State, *prefixes: Prefix) -> list[Point]:
    return [point for point in of_item(state, *prefixes or (POINT, ASK, CONFLICT)) if point.state == "open"]


def parties(state: State, conflict: Point) -> list[str]:
    """The point's owner, and then those who disagree."""
    point = state.point(conflict.parts["About"])
    return [point.member, *(name for name, said in votes(point).items() if said == DISAGREE.word)]


def mediator_due(conflict: Point) -> str:
    """The mediator to call, or "" if they had the last word and a paste would bring nothing."""
    name = conflict.parts["Mediator"]
    return "" if conflict.thread and conflict.thread[-1].member == name else name


def awaited(state: State, point: Point) -> list[str]:
    """Who has yet to answer. Whoever was absent when it was put to them is not waited for."""
    now = memo(state)
    names = speakers(now["team"])
    if point.kind == CONFLICT.kind:
        return [name for name in (*parties(state, point), mediator_due(point)) if name in names]
    since = int(point.parts["Line"])
    absences = (line for line in now["log"] if "absent" in line and line["phase"] == "discuss")
    away = {line["member"] for line in absences if line["number"] > since}
    if point.kind == ASK.kind:
        away |= {entry.member for entry in point.thread}
        return [name for name in point.parts["Asked"].split(", ") if name in names and name not in away]
    return [name for name in owing(point, names) if name not in away]


def owed_by(state: State, name: str) -> list[str]:
    return [
        point.id
        for prefix in (ASK, CONFLICT, POINT)
        for point in still_open(state, prefix)
        if name in awaited(state, point)
    ]


def named_in(text: str, names: list[str]) -> list[str]:
    """The members that the text names. Whole names go first: "DBA 2" is not the DBA."""
    pieces = [name_key(piece) for piece in re.split(r"[,，、;(（]| and ", text)]
    if pieces[0] in _EVERYONE:
        return names
    found = {member_named(names, piece) for piece in (text, *pieces)}
    exact = [name for name in names if name in found]
    return exact or [n for n in names if re.search(rf"(?i)(?<![a-z]){re.escape(n)}(?![a-z])", text)]


def record(turn: Turn, spoken: Spoken) -> None:
    state, now, name = turn.state, memo(turn.state), spoken.member["name"]
    others = [other for other in speakers(now["team"]) if other != name]
    for point in spoken.raised:
        if any(_alike(point.title, earlier.title) for earlier in of_item(state, POINT, ASK)):
            point.flag("repeat")
        point.parts |= {"Item": now["item"], "Line": str(spoken.line["number"])}
        if point.kind == ASK.kind:
            point.parts["Asked"] = ", ".join(named_in(first_line(point.parts, TO), others))
    for prefix in (POINT, ASK):
        own = [point for point in spoken.raised if point.kind == prefix.kind]
        if surplus := set_aside_surplus(own, state.settings["points_a_turn"]):
            step_in(turn, "over_limit", ", ".join(point.id for point in surplus))
    now["fresh"] |= any(not point.flags for point in spoken.raised)
    for answer in (answer for answer in spoken.reply.answers if answer.point in spoken.asked):
        point = state.point(answer.point)
        if point.kind == CONFLICT.kind and answer.status == CONCEDE.word:
            _concede(state, point, spoken, answer.text)
        if point.kind in (POINT.kind, ASK.kind, CONFLICT.kind) and not _has_ended(point):
            point.state = "open"  # one expert's word does not settle it


def _has_ended(point: Point) -> bool:
    return "Ended" in point.parts


def _concede(state: State, conflict: Point, spoken: Spoken, text: str) -> None:
    name, point = spoken.member["name"], state.point(conflict.parts["About"])
    if name not in parties(state, conflict):
        return
    memo(state)["fresh"] = True
    spoken.line.setdefault("conceded", []).append(point.id)
    if name == point.member:
        point.parts["Ended"] = "withdrawn"
    else:
        point.thread.append(Entry(spoken.line["seat"], text, AGREE.word, name, mode=state.mode))


def settle(turn: Turn) -> None:
    """Brings the state of each point, question and conflict in line with what was said."""
    state, names = turn.state, speakers(memo(turn.state)["team"])
    points = [point for point in of_item(state, POINT) if point.state != OVER_LIMIT]
    for point in points:
        point.state = "open" if awaited(state, point) else standing(point, names)
    for point in (point for point in points if point.state == "agreed" and not _has_ended(point)):
        for older in (p for p in points if p.id in builds_on(point) and standing(p, names) == "contested"):
            older.parts.setdefault("Ended", "superseded")
    for point in points:
        point.state = point.parts.get("Ended", point.state)
        _keep_conflict(turn, point)
    for ask in still_open(state, ASK):
        ask.state = "open" if awaited(state, ask) else "answered" if ask.thread else "unanswered"


def builds_on(point: Point) -> list[str]:
    return ids_in(first_line(point.parts, BUILDS_ON), POINT)


def _keep_conflict(turn: Turn, point: Point) -> None:
    state, now = turn.state, memo(turn.state)
    disputed = point.state not in ENDED and DISAGREE.word in votes(point).values()
    conflict = next((c for c in of_item(state, CONFLICT) if c.parts["About"] == point.id), None)
    if conflict is None and disputed:
        raised = Raised(
            "", CONFLICT.kind, f"{point.id}: {point.title}", parts={"About": point.id, "Item": now["item"]}
        )
        conflict = state.point(record_point(turn, raised))
        now["fresh"] |= not point.flags
    if conflict:
        conflict.state = "open" if disputed else "resolved"
        neutral = [name for name in speakers(now["team"]) if name not in parties(state, conflict)]
        if conflict.parts.get("Mediator") not in neutral:
            conflict.parts["Mediator"] = min(neutral, key=lambda name: turns_of(state, name), default="")


def turns_of(state: State, name: str) -> int:
    """Counts a member's turns in this item's discussion, without the first opinion that all give."""
    now = memo(state)
    lines = (line for line in now["log"] if line.get("item") == now["item"] and line["phase"] == "discuss")
    return sum(line["member"] == name and "absent" not in line for line in lines)


def close(state: State, label: str) -> None:
    """Ends the item's open points, and records each as unsettled or unanswered where it is."""
    names = speakers(memo(state)["team"])
    for point in still_open(state):
        if point.kind == CONFLICT.kind:
            point.state, point.parts["Label"] = "unsettled", label
        else:
            point.state = standing(point, names) if point.kind == POINT.kind else "unanswered"


def _alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, name_key(one)[:300], name_key(other)[:300], autojunk=False).ratio() >= _ALIKE
