"""What a delivery keeps in the state."""

from typing import TypedDict, cast

from sdp.flows import round
from sdp.model import flow_data
from sdp.model.state import State


class Options(flow_data.Options, total=False):
    terms: list[flow_data.Term]
    lessons: list[str]


class Said(TypedDict):
    """What an agent last said of its task."""

    status: str
    note: str
    constraints: int  # how many there were then; a later one is the person's answer


class Memo(round.Memo, total=False):
    said: dict[str, Said]  # by handoff
    direction: str
    topics: dict[str, str]  # each finished topic's handoff
    promise: list[list[str]]  # key and value of the framework's files, sections and acceptance
    scanned: list[int | str]  # the version that was last scanned, and a digest of the terms
    pictures: str  # files with pictures, which no scan reads
    send_backs: int  # by the scan, in a row
    audit_round: int
    audited: int  # the version
    covered: int  # how many of the audit's focuses are done
    in_doubt: int  # focuses of a `revise` that came with no finding
    needs_person: bool
    bought: bool  # the plan follows a rejection
    note_is_on_work: bool  # and not on the plan or the audit
    stop: str  # why the audit is at its gate: plan, fix or final
    stops: list[tuple[str, int, str]]  # each decision's `shown`, round and reason


class TaskData(round.TaskData, total=False):
    then: str  # the step after the scan
    resume: int  # that step's round
    at_gate: bool
    wave: list[str]  # the topics that run side by side
    failed: str  # the note of an agent that gave up


class AskData(round.AskData, total=False):
    writes: list[str]
    late_hits: list[str]
    focus: list[str]
    to_open: list[str]
    stamp: list[int | str]
    version: int


RECORDS = flow_data.Records(Options, Memo, TaskData, AskData)


def memo(state: State) -> Memo:
    return cast(Memo, state.memo)
