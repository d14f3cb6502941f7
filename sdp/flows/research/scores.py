"""The panel's numbers, which code computes: weighted totals, and the alarms for flattery and sameness."""

import re
from itertools import combinations
from statistics import pstdev

from sdp.flows.research.kinds import CRITERIA, PANEL_REVIEW
from sdp.flows.research.stored import memo
from sdp.model.exhibits import Alarm, Table
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import Point
from sdp.model.reply import Reply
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
                "marks": {name: int(mark) for name, mark in task.reply.fields.items()},
                "shared": len(shared) > 0,
                "saw_side_a": any(other.member == "B" for other in shared),
                "words": " ".join(sorted(_words(task.reply))),
            }
            memo(state)["scored"] = task.ask.version


def totals(state: State) -> dict[str, dict[str, float]]:
    """Each review's marks and weighted total. Weights count by their share, and need not add up to 100."""
    weights = {name: state.settings[setting] for name, setting in _WEIGHTS.items()}
    weights = weights if any(weights.values()) else CRITERIA
    found = {}
    for member, review in memo(state).get("scores", {}).items():
        total = sum(review["marks"][name] * weight for name, weight in weights.items()) / sum(
            weights.values()
        )
        found[member] = {**review["marks"], "weighted": round(total, 2)}
    return found


def alarms(state: State) -> list[Alarm]:
    reviews = memo(state).get("scores", {})
    if len(reviews) < 2:
        return []
    found = [*_flattery(state), *_sameness(state)]
    for key, text in (
        ("shared", "These reviews were not independent, as each shared a chat with others: {members}."),
        ("saw_side_a", "These reviews were not blind, as their handoff held side A's findings: {members}."),
    ):
        if members := [member for member, review in reviews.items() if review.get(key)]:
            found.append(Alarm(key, text, {"members": ", ".join(members)}))
    if memo(state)["scored"] != state.version and "decision" in memo(state):
        text = "The scores and the decision ({decision}) are for v{scored}, from before the revision."
        found.append(Alarm("old_scores", text, {key: memo(state)[key] for key in ("decision", "scored")}))
    return found


def tables(state: State) -> list[Table]:
    marks = totals(state)
    if not marks:
        return []
    rows = []
    for name in (*CRITERIA, "weighted", "OVERALL", "CONFIDENCE"):
        values = [review[name] for review in marks.values()]
        rows.append([name.lower(), *(f"{value:g}" for value in values), f"{sum(values) / len(values):.2f}"])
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
        *(
            Table(name, head, [[point.id, point.member, point.state, point.title] for point in points])
            for name, points in groups.items()
            if points
        ),
    ]


def _cross_answer(point: Point) -> str:
    return next((entry.status for entry in point.thread if entry.status in _CROSS), "")


def _overall(state: State) -> list[int]:
    return sorted(review["marks"]["OVERALL"] for review in memo(state)["scores"].values())


def _flattery(state: State) -> list[Alarm]:
    texts = {
        "alarm_lowest": "Possible flattery: no reviewer gave an overall score at or under {limit}.",
        "alarm_second_lowest": "Possible flattery: fewer than two gave an overall score at or under {limit}.",
    }
    return [
        Alarm(name, text, {"limit": state.settings[name]})
        for score, (name, text) in zip(_overall(state), texts.items(), strict=False)
        if score > state.settings[name]
    ]


def _sameness(state: State) -> list[Alarm]:
    found, spread = [], pstdev(_overall(state))
    if spread < state.settings["alarm_spread_hundredths"] / 100:
        text = "Sameness: the overall scores have a standard deviation of only {spread}."
        found.append(Alarm("alarm_spread", text, {"spread": f"{spread:.2f}"}))
    words = {member: set(review["words"].split()) for member, review in memo(state)["scores"].items()}
    for one, other in combinations(words, 2):
        share = 100 * len(words[one] & words[other]) / (len(words[one] | words[other]) or 1)
        if share > state.settings["alarm_overlap"]:
            text = "Sameness: the wording of {one} and {other} overlaps by {share}%."
            found.append(Alarm("alarm_overlap", text, {"one": one, "other": other, "share": round(share)}))
    return found


def _words(reply: Reply) -> set[str]:
    """The words of a review's findings, quotes aside. Two Chinese characters count as a word."""
    text = " ".join(f"{raised.title} {raised.text}" for raised in reply.raised).lower()
    return {pair or word for pair, word in _WORD.findall(text)} - {"why", "fix"}
