"""What a person decides on."""

from typing import TypedDict

from sdp.messages import MessageInfo
from sdp.views.results.records import CommitsInfo, DecisionInfo, RemarkInfo, TestInfo, Thread


class ChangedFile(TypedDict):
    name: str
    added: int
    removed: int


class Diff(TypedDict):
    old: int
    new: int
    files: list[ChangedFile]
    diff: str


class TableInfo(TypedDict):
    name: str
    head: list[str]
    rows: list[list[str]]


class SettledInfo(TypedDict):
    decision: DecisionInfo
    facts: list[str]


class ScoreInfo(TypedDict):
    name: str
    label: str
    low: int
    high: int
    marks: dict[str, float]  # by reviewer
    mean: float


class ChartInfo(TypedDict):
    caption: str
    mean: str  # the word
    scores: list[ScoreInfo]


class LeadInfo(TypedDict):
    """What to read first."""

    question: str  # what a yes does
    brief: str
    criteria: str
    summary: RemarkInfo | None
    tally: list[str]  # how the stage's findings stand
    checked: list[str]  # what code found out for itself, as by a scan
    settled: list[SettledInfo]  # the decisions that still hold
    chart: ChartInfo | None


class GateView(TypedDict):
    """All that a person decides on. `shown` names exactly this."""

    id: str
    hard: bool
    shown: str
    lead: LeadInfo
    verdict: str | None
    version: int
    commits: CommitsInfo | None
    points: list[Thread]
    flags: dict[str, str]  # those of the points, each with its meaning
    remarks: list[RemarkInfo]
    blocking: list[str]
    picks: list[str]
    changes: Diff
    tests: list[TestInfo]
    tables: list[TableInfo]
    alarms: list[str]
    choices: list[str]
    coded: dict[str, list[MessageInfo]]  # `alarms` and `choices` again, with their codes and actions
