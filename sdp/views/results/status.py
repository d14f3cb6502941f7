"""Where a project stands, and what became of a reply."""

from typing import TypedDict

from sdp.messages import MessageInfo
from sdp.views.results.records import (
    PointInfo,
    TestInfo,
)


class ProblemInfo(TypedDict):
    code: str
    point: str | None
    line: int | None
    message: str


class RaisedInfo(TypedDict):
    id: str
    title: str
    text: str
    parts: dict[str, str]
    quote: str
    file: str
    line: int | None
    flags: list[str]


class RaisedFinding(RaisedInfo):
    severity: str | None


class RaisedPoint(RaisedInfo):
    kind: str


class Document(TypedDict):
    """One task's reply, in the shape that its JSON schema describes."""

    kind: str
    member: str
    answers: dict[str, str]
    statuses: dict[str, str]
    findings: list[RaisedFinding]
    points: list[RaisedPoint]
    fields: dict[str, str]
    verdict: str | None
    blocks: list[dict[str, str]]
    loose: str
    flags: list[str]


class ReplyInfo(Document):
    members: list[Document]  # the sections of a reply to a shared handoff


class Taken(TypedDict):
    """A reply that was judged."""

    ok: bool
    handoff: str | None
    source: str | None
    problems: list[ProblemInfo]
    reply: ReplyInfo
    notices: list[str]
    repair_path: str | None
    already: bool  # the same reply had been taken in before
    needs: list[str]  # what it asks to see. Its handoff then stays open, and `next` gives the material
    material_path: str | None


class HandoffInfo(TypedDict):
    id: str
    kind: str
    seat: str
    model: str
    members: list[str]
    path: str
    reply_path: str
    repair_path: str | None
    part_paths: list[str]
    chars: int
    held: str | None
    tries: int
    requests: int  # for material, so far
    most_requests: int
    share: list[int]  # which share of the work it has, and of how many; empty for all of it
    needs: list[str]  # of the request whose material is to be pasted now
    material_path: str | None
    figures_path: str | None  # a PDF to attach
    must_answer: list[str]
    problems: list[ProblemInfo]


class GateInfo(TypedDict):
    id: str
    hard: bool
    state: str
    by: str | None


class StageInfo(TypedDict):
    name: str
    state: str


class ReviewerInfo(TypedDict):
    seat: str
    state: str  # waiting, answered (and held until the others are in), reviewed or absent
    version: int
    verdict: str | None
    blocking: int
    suggestions: int
    shared: int  # of its findings, those that another reviewer raised too
    reason: str  # for its absence


class SeatEstimate(TypedDict):
    seat: str
    pool: str
    pastes: int
    pastes_at_most: int
    requests: int
    tokens: int


class ModeEstimate(TypedDict):
    mode: str
    seats: list[SeatEstimate]


class Estimate(ModeEstimate):
    cheaper: list[ModeEstimate]


class StrayInfo(TypedDict):
    path: str
    reason: str


class Status(TypedDict):
    project: str
    dir: str
    flow: str
    mode: str
    stage: str
    state: str
    verdict: str | None
    open_blocking: int
    handoffs: list[HandoffInfo]
    gates: list[GateInfo]
    points: list[PointInfo]
    reviewers: list[ReviewerInfo]  # empty unless there are several
    stages: list[StageInfo]
    steps: list[StageInfo]
    version: int
    revision: int
    recorded: bool
    tests: list[TestInfo]
    estimate: Estimate | None
    taken: list[Taken]
    strays: list[StrayInfo]
    changed_files: list[str]  # the user's own, with edits that the work lacks
    warnings: list[str]
    next: list[str]
    coded: dict[str, list[MessageInfo]]  # `warnings` and `next` again, with their codes and actions
