"""What a debate keeps in the state, beside what turn taking keeps."""

from typing import TypedDict, cast

from sdp.flows.discussion import turn_taking
from sdp.model.flow_data import Passage, Records
from sdp.model.state import State


class Settled(TypedDict):
    """What is left in the state of a claim that is no longer open."""

    title: str
    member: str
    type: str
    level: str
    standing: str
    proven: bool


class LongWork(TypedDict):
    member: str
    count: int  # of parts, as last announced
    files: dict[str, str]  # by the number of the part


class Found(TypedDict):
    documents: list[Passage]
    memory: dict[str, list[Passage]]  # by member


class Memo(turn_taking.TurnMemo):
    extra: int  # rounds that the boss added to the cap
    ledger: dict[str, Settled]
    deliverables: dict[str, LongWork]
    found: Found  # for the next speakers
    summary: str
    minuted: int  # the last round that has minutes
    score: int | None
    scored: int  # the round of that score
    gaps: str
    absences: dict[str, int]
    answer: str


class TaskData(turn_taking.TaskData, total=False):
    brought: int  # the person's last version when the passages were searched


class AskData(turn_taking.AskData, total=False):
    cap: int
    citable: list[str]
    more_documents: int  # beyond those in `citable`


RECORDS = Records(turn_taking.Options, Memo, TaskData, AskData)


def memo(state: State) -> Memo:
    return cast(Memo, state.memo)


def start_memo(state: State) -> None:
    state.memo.update(
        extra=0,
        ledger={},
        deliverables={},
        found=Found(documents=[], memory={}),
        summary="",
        minuted=0,
        score=None,
        scored=0,
        gaps="",
        absences={},
        answer="",
    )


def cap(state: State) -> int:
    return int(state.settings["max_rounds"]) + memo(state)["extra"]
