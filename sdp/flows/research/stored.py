"""What a research project keeps in the state."""

from typing import TypedDict, cast

from sdp.flows import round
from sdp.model import flow_data
from sdp.model.state import State


class Options(flow_data.Options, total=False):
    as_given: bool  # the panel takes the paper with no rejection letter


class Novelty(TypedDict):
    risk: str
    claimed: str  # the reply's own word, which a thin search overrules
    papers: int
    named: int
    thin: bool
    least_papers: int
    least_named: int


class PanelReview(TypedDict):
    seat: str
    marks: dict[str, int]
    shared: bool  # its handoff held other reviews
    saw_side_a: bool
    words: str  # of its findings, to measure overlap


class Memo(round.Memo, total=False):
    novelty: Novelty
    archetype: str
    scores: dict[str, PanelReview]  # by member
    scored: int  # the version that they read
    decision: str | None
    revisions: int


class TaskData(round.TaskData, total=False):
    late: bool  # side B reviews after side A


class AskData(round.AskData, total=False):
    file: str
    no_results: bool
    least_papers: int
    least_named: int
    scores: dict[str, dict[str, float]]


RECORDS = flow_data.Records(Options, Memo, TaskData, AskData)


def memo(state: State) -> Memo:
    return cast(Memo, state.memo)
