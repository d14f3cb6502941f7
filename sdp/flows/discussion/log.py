"""The log: one line for each turn, and for each time that code stepped in.

A line names the points that its turn raised and answered. Their words stand in the points' own threads.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from sdp.model.flow_data import NumberedLine
from sdp.model.points import PERSON, Point
from sdp.model.state import State, latest_points

EVENTS = {  # of the audit log
    "round_started": ("round", "item"),
    "member_absent": ("member", "round", "reason"),
    "stepped_in": ("rule", "about"),
    "said": ("point", "text"),
    "team_changed": ("members",),
}


class Line(NumberedLine):
    at: str
    round: int
    phase: str
    member: str  # "" where code stepped in
    item: NotRequired[str]
    seat: NotRequired[str]
    mode: NotRequired[str]
    handoff: NotRequired[str]
    fields: NotRequired[dict[str, str]]
    raised: NotRequired[list[str]]
    answered: NotRequired[list[str]]
    files: NotRequired[list[str]]
    conceded: NotRequired[list[str]]
    absent: NotRequired[str]  # the reason
    rule: NotRequired[str]  # by which code stepped in
    about: NotRequired[str]


class RaisedInfo(TypedDict):
    id: str
    text: str
    flags: list[str]


class AnswerInfo(TypedDict):
    point: str
    status: str
    text: str


class TurnInfo(TypedDict):
    """A line of the log, with its words."""

    number: int
    at: str
    round: int
    item: str
    phase: str
    member: str
    seat: str
    mode: str
    handoff: str
    fields: dict[str, str]
    answers: list[AnswerInfo]
    raised: list[RaisedInfo]
    files: list[str]
    remark: str
    absent: str | None
    rule: str | None
    about: str


def spoke(line: Line) -> bool:
    return bool(line["member"]) and "absent" not in line


def all_lines(stages: Sequence[State]) -> list[Line]:
    lines = {line["number"]: line for stage in stages for line in stage.memo.get("log", ())}
    return [lines[number] for number in sorted(lines)]


def all_points(stages: Sequence[State]) -> dict[str, Point]:
    """Every point as it stands now, in the order of their numbers."""
    return dict(sorted(latest_points(stages).items(), key=lambda pair: int(pair[0].rpartition("-")[2])))


def turns(stages: Sequence[State]) -> list[TurnInfo]:
    points = all_points(stages)
    remarks = {(r.handoff, r.member, r.text): None for stage in stages for r in stage.remarks if r.handoff}
    found = []
    for line in all_lines(stages):
        whose = (line.get("handoff", ""), line["member"])
        answers = [
            AnswerInfo(point=id, status=entry.status, text=entry.text)
            for id in line.get("answered", ())
            for entry in points[id].thread
            if (entry.handoff, entry.member) == whose
        ]
        raised = (points[id] for id in line.get("raised", ()))
        found.append(
            TurnInfo(
                number=line["number"],
                at=line["at"],
                round=line["round"],
                item=line.get("item", ""),
                phase=line["phase"],
                member=line["member"],
                seat=line.get("seat", ""),
                mode=line.get("mode", ""),
                handoff=whose[0],
                fields=line.get("fields", {}),
                answers=answers,
                raised=[RaisedInfo(id=point.id, text=point.text, flags=point.flags) for point in raised],
                files=line.get("files", []),
                remark="\n".join(remark[2] for remark in remarks if remark[:2] == whose),
                absent=line.get("absent"),
                rule=line.get("rule"),
                about=line.get("about", ""),
            )
        )
    return found


def _voices(state: State, found: Sequence[TurnInfo]) -> dict[str, Counter[str]]:
    """Each member's turns, by the seat that really gave them: a mode or a change of team can move it."""
    voices: dict[str, Counter[str]] = {m["name"]: Counter() for m in state.memo["team"] if m["active"]}
    for turn in found:
        if turn["seat"]:
            voices.setdefault(turn["member"], Counter())[turn["seat"]] += 1
    return voices


def view(stages: Sequence[State]) -> dict[str, Any]:
    """What the documents of both flows show."""
    found = turns(stages)
    handoffs = [turn["handoff"] for turn in found if turn["handoff"]]
    return {
        "turns": found,
        "voices": _voices(stages[-1], found),
        "messages": [point for point in all_points(stages).values() if point.by == PERSON],
        "shared": len(set(handoffs)) < len(handoffs),
    }
