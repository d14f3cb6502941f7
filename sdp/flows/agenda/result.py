"""An agenda's outcome, and the measures of how it went, computed from the log."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, TypedDict

from sdp.flows.agenda import kinds
from sdp.flows.agenda.items import FIRST, PHASES, Item, memo
from sdp.flows.agenda.open_points import builds_on
from sdp.flows.discussion import log
from sdp.flows.discussion.reading import DISAGREE, FROM, votes
from sdp.model.kinds import Prefix
from sdp.model.points import Point
from sdp.model.state import State

_EXPERTS_PHASES = (kinds.DIVERGE.name, kinds.DISCUSS.name, kinds.VOTE.name)


class ItemInfo(Item):
    turns: int
    seconds: int | None  # from its first handoff to its tick


class DecisionInfo(TypedDict):
    id: str
    item: str
    text: str
    points: list[str]
    support: str  # consensus, disputed or unconfirmed


class ActionInfo(TypedDict):
    id: str
    item: str
    text: str
    owner: str
    due: str
    priority: str
    flags: list[str]  # several_owners, past_due


class Side(TypedDict):
    member: str
    text: str


class Disagreement(TypedDict):
    id: str
    item: str
    point: str
    label: str  # needs-data, owner, or open where no vote labelled it
    sides: list[Side]  # the point, each objection, and each one's last word


class QuestionInfo(TypedDict):
    id: str
    item: str
    member: str
    text: str


class Measure(TypedDict):
    name: str
    value: int
    target: int
    percent: bool
    met: bool


class AgendaResult(TypedDict):
    summary: str | None  # None until the last item is done
    items: list[ItemInfo]
    decisions: list[DecisionInfo]
    disagreements: list[Disagreement]
    questions: list[QuestionInfo]  # that no expert answered
    actions: list[ActionInfo]  # the most urgent first
    measures: list[Measure]


def result(stages: Sequence[State]) -> AgendaResult:
    state, lines, points = stages[-1], log.all_lines(stages), log.all_points(stages)

    def each(prefix: Prefix, standing: str = "noted") -> list[Point]:
        return [point for point in points.values() if (point.kind, point.state) == (prefix.kind, standing)]

    priorities = [word.word for word in kinds.PRIORITY.words]
    found = AgendaResult(
        summary=memo(state)["summary"] or None,
        items=[_item(item, lines) for item in memo(state)["items"]],
        decisions=[
            DecisionInfo(
                id=p.id,
                item=p.parts["Item"],
                text=p.title,
                points=p.parts[FROM.name].split(", "),
                support=p.parts["Support"],
            )
            for p in each(kinds.DECISION)
        ],
        disagreements=[_disagreement(c, points[c.parts["About"]]) for c in each(kinds.CONFLICT, "unsettled")],
        questions=[
            QuestionInfo(id=p.id, item=p.parts["Item"], member=p.member, text=p.title)
            for p in each(kinds.ASK, "unanswered")
        ],
        actions=sorted(
            map(_action, each(kinds.ACTION)), key=lambda a: (priorities.index(a["priority"]), a["due"])
        ),
        measures=[],
    )
    found["measures"] = _measures(state, found, lines, points)
    return found


def view(stages: Sequence[State], files: Mapping[str, str]) -> dict[str, Any]:
    points = log.all_points(stages)
    proposals = [p for p in points.values() if (p.kind, p.parts.get("Item")) == (kinds.POINT.kind, FIRST)]
    return {"result": result(stages), "phases": PHASES, "proposals": proposals, **log.view(stages)}


def _item(item: Item, lines: list[log.Line]) -> ItemInfo:
    turns = sum(log.spoke(line) and line.get("item") == item["id"] for line in lines)
    times = [datetime.fromisoformat(at) for at in (item["began"], item["ended"]) if at]
    return {
        **item,
        "turns": turns,
        "seconds": int((times[1] - times[0]).total_seconds()) if item["ended"] else None,
    }


def _action(point: Point) -> ActionInfo:
    owner, due, priority = (point.parts[field.name] for field in kinds.ACTION.parts)
    return ActionInfo(
        id=point.id,
        item=point.parts["Item"],
        text=point.title,
        owner=owner,
        due=due,
        priority=priority,
        flags=point.flags,
    )


def _disagreement(conflict: Point, point: Point) -> Disagreement:
    objections = [e for e in point.thread if e.status == DISAGREE.word == votes(point).get(e.member)]
    last_words = {entry.member: entry for entry in conflict.thread}.values()
    sides = [Side(member=e.member or e.by, text=e.text) for e in (*objections, *last_words)]
    return Disagreement(
        id=conflict.id,
        item=conflict.parts["Item"],
        point=point.id,
        label=conflict.parts["Label"],
        sides=[Side(member=point.member, text=point.text), *sides],
    )


def _measures(
    state: State, found: AgendaResult, lines: list[log.Line], points: dict[str, Point]
) -> list[Measure]:
    rounds: dict[int, list[bool]] = {}
    for line in lines:
        if line["member"] and line["phase"] in _EXPERTS_PHASES:
            rounds.setdefault(line["round"], []).append(log.spoke(line))
    built = sum(entry.status == kinds.BUILD.word for point in points.values() for entry in point.thread)
    built += sum(
        any(id in points and points[id].member != p.member for id in builds_on(p)) for p in points.values()
    )
    done = [item["state"] == "done" for item in found["items"] if item["state"] != "dropped"]
    targets = state.settings
    scores = [
        ("items_done", _percent(done), 100, True),
        ("participation", min(map(_percent, rounds.values()), default=0), targets["min_participation"], True),
        ("built_on", built, targets["min_built_on"], False),
        (
            "minds_changed",
            sum(len(line.get("conceded", ())) for line in lines),
            targets["min_minds_changed"],
            False,
        ),
        (
            "consensus",
            _percent([d["support"] == "consensus" for d in found["decisions"]]),
            targets["min_consensus"],
            True,
        ),
        ("labelled", _percent([d["label"] != "open" for d in found["disagreements"]] or [True]), 100, True),
    ]
    return [
        Measure(name=name, value=value, target=target, percent=percent, met=value >= target)
        for name, value, target, percent in scores
    ]


def _percent(marks: list[bool]) -> int:
    return 100 * sum(marks) // max(1, len(marks))
