"""The panel's numbers, which code computes: weighted totals, and the alarms for flattery and sameness."""

import re
from itertools import combinations
from math import floor
from statistics import pstdev

from sdp.engine.exhibits import Score, Table
from sdp.flows.research.kinds import CRITERIA, PANEL_REVIEW
from sdp.flows.research.stored import memo
from sdp.flows.round.marks import charted, scales
from sdp.messages import Message
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import Point
from sdp.model.reply import Reply
from sdp.model.rubric import CONFIDENCE, OVERALL, Criterion, Rubric
from sdp.model.settings import Setting
from sdp.model.state import State
from sdp.model.tasks import Task

_WEIGHTS = {name: f"weight_{name.lower().replace('-', '_')}" for name in CRITERIA}
SETTINGS = (
    *(
        Setting(_WEIGHTS[name], weight, f"weight of {name.lower()} in a total")
        for name, weight in CRITERIA.items()
    ),
    Setting("alarm_lowest", 5, "flattery: no overall score is at or under this", bounds=(0, 10)),
    Setting("alarm_second_lowest", 6, "flattery: fewer than two are at or under this", bounds=(0, 10)),
    Setting("alarm_spread_hundredths", 50, "sameness: a standard deviation under this; 50 is 0.5"),
    Setting("alarm_overlap", 70, "sameness: wording that overlaps by more, in per cent", bounds=(0, 100)),
)
_WORD = re.compile(r"(?=([\u3400-\u9fff]{2}))|([^\W\d_\u3400-\u9fff]{2,})")
_CROSS = ("shared", "agree", "disagree")


def record(state: State, tasks: list[Task]) -> None:
    reviews = memo(state).setdefault("scores", {})
    for task in tasks:
        if task.reply and task.ask and task.reply.kind == PANEL_REVIEW.name:
            shared = [other for other in tasks if other.handoff == task.handoff and other is not task]
            reviews[task.member] = {
                "seat": task.ask.seat,
                "marks": _rubric(state).marks(task.reply.fields),
                "shared": len(shared) > 0,
                "saw_side_a": any(other.member == "B" for other in shared),
                "words": " ".join(sorted(_words(task.reply))),
            }
            memo(state)["scored"] = task.ask.version


def _rubric(state: State) -> Rubric:
    """The venue's form, or else the usual one with the weights of the settings."""
    if state.rubric:
        return state.rubric
    weights = {name: state.settings[setting] for name, setting in _WEIGHTS.items()}
    weights = weights if any(weights.values()) else CRITERIA
    criteria = [Criterion(name, name.lower(), weight=weight) for name, weight in weights.items()]
    return Rubric("", criteria, Criterion(OVERALL, "overall"), Criterion(CONFIDENCE, "confidence", high=5))


def totals(state: State) -> dict[str, dict[str, float]]:
    """Each review's marks and weighted total. Weights count by their share, and need not add up to 100."""
    rubric, reviews = _rubric(state), memo(state).get("scores", {})
    return {
        member: {**one["marks"], "weighted": rubric.total(one["marks"])} for member, one in reviews.items()
    }


def alarms(state: State) -> list[Message]:
    reviews = memo(state).get("scores", {})
    if len(reviews) < 2:
        return []
    found = [*_flattery(state), *_sameness(state)]
    for key in ("shared", "saw_side_a"):
        if members := [member for member, review in reviews.items() if review.get(key)]:
            found.append(Message(f"alarm.{key}", members=", ".join(members)))
    if memo(state)["scored"] != state.version and "decision" in memo(state):
        found.append(
            Message("alarm.old_scores", decision=memo(state)["decision"], scored=memo(state)["scored"])
        )
    return found


def tables(state: State) -> list[Table]:
    marks = totals(state)
    if not marks:
        return []
    rubric, rows = _rubric(state), []
    names = [(one.field, one.name) for one in rubric.scored]
    if rubric.criteria:
        names.insert(len(rubric.criteria), ("weighted", "weighted"))
    for field, name in names:
        values = [review[field] for review in marks.values()]
        rows.append([name, *(f"{value:g}" for value in values), f"{sum(values) / len(values):.2f}"])
    findings = state.stage_points(*FINDING_KINDS)
    groups = {
        "both_found": [point for point in findings if _cross_answer(point) == "shared"],
        "one_found": [point for point in findings if _cross_answer(point) == "agree"],
        "they_differ": [point for point in findings if _cross_answer(point) == "disagree"],
        "must_fix": [point for point in findings if any(e.status == "must-fix" for e in point.thread)],
        "nice_to_have": [
            point for point in findings if any(e.status == "nice-to-have" for e in point.thread)
        ],
    }
    head = ["finding", "from", "now", "title"]
    return [
        Table("scores", ["criterion", *marks, "mean"], rows),
        *([scales(rubric)] if state.rubric else []),
        *(
            Table(name, head, [[point.id, point.member, point.state, point.title] for point in points])
            for name, points in groups.items()
            if points
        ),
    ]


def chart(state: State) -> list[Score]:
    return charted(
        _rubric(state), {name: one["marks"] for name, one in memo(state).get("scores", {}).items()}
    )


def _cross_answer(point: Point) -> str:
    return next((entry.status for entry in point.thread if entry.status in _CROSS), "")


def _overall(state: State) -> list[float]:
    """The overall scores, brought to the scale of 1 to 10 on which the alarms are set."""
    overall, reviews = _rubric(state).overall, memo(state)["scores"].values()
    return sorted(round(1 + 9 * overall.share(review["marks"][OVERALL]), 6) for review in reviews)


def _flattery(state: State) -> list[Message]:
    overall = _rubric(state).overall
    return [
        Message(f"alarm.{name}", limit=floor(round(overall.score((state.settings[name] - 1) / 9), 6)))
        for score, name in zip(_overall(state), ("alarm_lowest", "alarm_second_lowest"), strict=False)
        if score > state.settings[name]
    ]


def _sameness(state: State) -> list[Message]:
    found, spread = [], pstdev(_overall(state))
    if spread < state.settings["alarm_spread_hundredths"] / 100:
        spread = pstdev(review["marks"][OVERALL] for review in memo(state)["scores"].values())
        found.append(Message("alarm.alarm_spread", spread=f"{spread:.2f}"))
    words = {member: set(review["words"].split()) for member, review in memo(state)["scores"].items()}
    for one, other in combinations(words, 2):
        share = 100 * len(words[one] & words[other]) / (len(words[one] | words[other]) or 1)
        if share > state.settings["alarm_overlap"]:
            found.append(Message("alarm.alarm_overlap", one=one, other=other, share=round(share)))
    return found


def _words(reply: Reply) -> set[str]:
    """The words of a review's findings, quotes aside. Two Chinese characters count as a word."""
    text = " ".join(f"{raised.title} {raised.text}" for raised in reply.raised).lower()
    return {pair or word for pair, word in _WORD.findall(text)} - {"why", "fix"}
