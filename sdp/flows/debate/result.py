"""A debate's outcome, as the gate, the report and programs see it."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from sdp.engine.exhibits import Lead, Score, Table
from sdp.flows.debate import kinds, parts
from sdp.flows.debate.claims import is_proven
from sdp.flows.debate.rounds import criteria_met
from sdp.flows.debate.stored import cap, memo
from sdp.flows.discussion import log
from sdp.flows.discussion.reading import FROM
from sdp.flows.discussion.team import MANAGER
from sdp.messages import Message
from sdp.model.points import Point, Remark
from sdp.model.state import State


class VoteInfo(TypedDict):
    member: str
    status: str
    text: str


class ClaimInfo(TypedDict):
    id: str
    member: str
    round: int
    title: str
    text: str
    type: str
    level: str
    source: str
    standing: str  # open, agreed, partly-agreed, contested, unanswered or over-limit
    proven: bool
    flags: list[str]
    answers: list[VoteInfo]


class ConclusionInfo(TypedDict):
    id: str
    text: str
    claims: list[str]
    flags: list[str]


class MinutesInfo(TypedDict):
    round: int
    minutes: str | None  # None where the secretary was absent
    score: int | None
    gaps: str


class DebateResult(TypedDict):
    answer: str | None  # None until the manager has concluded
    proven: list[ConclusionInfo]
    theoretical: list[ConclusionInfo]
    dissent: list[ClaimInfo]
    appendices: list[parts.Appendix]


def claim_infos(stages: Sequence[State]) -> list[ClaimInfo]:
    return [
        ClaimInfo(
            id=claim.id,
            member=claim.member,
            round=int(claim.parts["Round"]),
            title=claim.title,
            text=claim.text,
            type=claim.parts[kinds.TYPE.name],
            level=claim.parts[kinds.LEVEL.name],
            source=claim.parts.get(kinds.SOURCE.name, ""),
            standing=claim.state,
            proven=is_proven(claim),
            flags=claim.flags,
            answers=[VoteInfo(member=e.member or e.by, status=e.status, text=e.text) for e in claim.thread],
        )
        for claim in log.all_points(stages).values()
        if claim.kind == kinds.CLAIM.kind
    ]


def minutes(stages: Sequence[State]) -> list[MinutesInfo]:
    rounds: dict[int, dict[str, str]] = {}
    for line in log.all_lines(stages):
        if line["phase"] == kinds.CHAIR.name and line["member"]:
            rounds.setdefault(line["round"], {}).update(line.get("fields", {}))
    return [
        MinutesInfo(
            round=number,
            minutes=fields.get(kinds.MINUTES.name),
            score=int(fields[kinds.SCORE.name]) if kinds.SCORE.name in fields else None,
            gaps=fields.get(kinds.GAPS.name, ""),
        )
        for number, fields in rounds.items()
    ]


def result(stages: Sequence[State], files: Mapping[str, str]) -> DebateResult:
    state = stages[-1]

    def at(level: str) -> list[ConclusionInfo]:
        return [
            ConclusionInfo(id=p.id, text=p.title, claims=p.parts[FROM.name].split(", "), flags=p.flags)
            for p in _conclusions(state)
            if p.parts[kinds.LEVEL.name] == level
        ]

    return DebateResult(
        answer=memo(state)["answer"] or None,
        proven=at("practical"),
        theoretical=at("theoretical"),
        dissent=[claim for claim in claim_infos(stages) if claim["standing"] == "contested"],
        appendices=parts.appendices(state, files),
    )


def view(stages: Sequence[State], files: Mapping[str, str]) -> dict[str, Any]:
    return {
        "result": result(stages, files),
        "claims": claim_infos(stages),
        "minutes": minutes(stages),
        **log.view(stages),
        "cap": cap(stages[-1]),
    }


def tables(state: State) -> list[Table]:
    rows = [[p.id, p.parts[kinds.LEVEL.name], p.title, p.parts[FROM.name]] for p in _conclusions(state)]
    rows.sort(key=lambda row: row[1])
    claims = [
        [
            id,
            one["member"],
            one["type"],
            "proven" if one["proven"] else "unproven",
            one["standing"],
            one["title"],
        ]
        for id, one in memo(state)["ledger"].items()
    ]
    found = (
        Table("conclusions", ("id", "level", "conclusion", "from"), rows),
        Table("claims", ("id", "member", "type", "proof", "standing", "claim"), claims),
    )
    return [table for table in found if table.rows]


def lead(state: State) -> Lead:
    answer = memo(state)["answer"]
    manager = next((one["name"] for one in memo(state)["team"] if one["role"] == MANAGER), MANAGER)
    scored = {one["round"]: one["score"] for one in minutes([state]) if one["score"] is not None}
    last = [Message("lead.score", round=number, score=scored[number]) for number in [*scored][-1:]]
    return Lead(
        Message("lead.debate"),
        summary=Remark(MANAGER, "", answer, manager) if answer else None,
        checked=last,
        scores=[Score(Message("lead.round", round=n), 0, 100, {manager: one}) for n, one in scored.items()],
        files=(),
    )


def alarms(state: State) -> list[Message]:
    if not state.memo.get("answer"):
        return []
    now, found = memo(state), []
    if not criteria_met(state):
        facts = {"round": now["round"], "cap": cap(state), "least": state.settings["close_score"]}
        found.append(Message("alarm.cap_reached", **facts))
    if contested := [id for id, claim in now["ledger"].items() if claim["standing"] == "contested"]:
        found.append(Message("alarm.dissent", ids=", ".join(contested)))
    if unanswered := [id for id, claim in now["ledger"].items() if claim["standing"] == "unanswered"]:
        found.append(Message("alarm.unanswered_claims", ids=", ".join(unanswered)))
    if now["absences"]:
        who = ", ".join(f"{name} ({count})" for name, count in now["absences"].items())
        found.append(Message("alarm.absences", who=who))
    for name, work in now["deliverables"].items():
        if lacking := parts.missing(work):
            facts = {"name": name, "parts": ", ".join(map(str, lacking)), "count": work["count"]}
            found.append(Message("alarm.missing_parts", **facts))
    return found


def _conclusions(state: State) -> list[Point]:
    return [p for p in state.points if p.kind == kinds.CONCLUSION.kind and p.state == "noted"]
