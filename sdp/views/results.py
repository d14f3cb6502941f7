"""What the library returns. Each is plain data, and exactly what `--json` prints."""

from typing import Any, TypedDict

from sdp.messages import MessageInfo


class ProblemInfo(TypedDict):
    code: str
    point: str | None
    line: int | None
    message: str


class Taken(TypedDict):
    """A reply that was judged."""

    ok: bool
    handoff: str | None
    source: str | None
    problems: list[ProblemInfo]
    reply: dict[str, Any]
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


class RunInfo(TypedDict):
    version: int
    status: int | None  # None if it did not run, or did not end by itself
    output: str


class TestInfo(RunInfo):
    command: str
    result: str  # passed, broken, failed or skipped; or, with no run yet, due or not_run
    summary: str


class ProofInfo(TypedDict):
    by: str
    code: str
    result: str  # reproduced, gone, still_there, not_reproduced or unproven
    version: int
    runs: list[RunInfo]


class ReproducerInfo(TypedDict):
    by: str
    language: str
    code: str
    lacks: str  # why it cannot be run here, if so


class Reproducers(TypedDict):
    """What `prove` would run. `shown` names exactly the code that models wrote."""

    point: str
    shown: str
    reproducers: list[ReproducerInfo]
    command: str  # the person's own, if any


class PointInfo(TypedDict):
    id: str
    kind: str
    text: str
    state: str
    flags: list[str]
    blocks: bool
    mode: str
    proofs: list[ProofInfo]
    raised_by: list[str]  # several seats, if their findings were joined
    reviewers: int  # who could have raised it; 0 unless several reviewed


class ThreadEntry(TypedDict):
    by: str
    member: str
    status: str
    text: str
    handoff: str
    mode: str
    version: int


class Wording(TypedDict):
    """Another reviewer's finding about the same fault."""

    id: str
    kind: str
    by: str
    title: str
    text: str
    quote: str
    file: str
    line: int | None


class Thread(PointInfo):
    title: str
    stage: str
    by: str
    member: str
    handoff: str
    quote: str
    file: str
    line: int | None
    thread: list[ThreadEntry]
    joined: list[Wording]


class ReviewerInfo(TypedDict):
    seat: str
    state: str  # waiting, answered (and held until the others are in), reviewed or absent
    version: int
    verdict: str | None
    blocking: int
    suggestions: int
    shared: int  # of its findings, those that another reviewer raised too
    reason: str  # for its absence


class Awaited(TypedDict):
    """A point that waits for an answer which a person may give."""

    point: Thread
    words: list[str]  # an answer opens with one of them, if there are any
    need_a_reason: list[str]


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


class Paste(TypedDict):
    """What to paste now."""

    handoff: str
    seat: str
    model: str
    repair: bool  # it goes into the same chat, not a new one
    material: bool  # it is what the model asked for, and no repair note
    part: int
    parts: int
    path: str
    reply_path: str
    figures_path: str | None  # a PDF to attach to this paste
    text: str


class Exchange(TypedDict):
    """All that a model with no chat history needs."""

    text: str  # the whole handoff, with any material that was asked for
    refused: list[str]  # the tries that the note is about
    note: str  # the repair note, or ""


class FileChange(TypedDict):
    name: str
    added: int
    removed: int


class Diff(TypedDict):
    old: int
    new: int
    files: list[FileChange]
    diff: str


class RemarkInfo(TypedDict):
    by: str
    member: str
    handoff: str
    text: str


class CommitsInfo(TypedDict):
    base: str
    head: str
    uncommitted: bool  # the work has edits that `head` lacks


class DecisionInfo(TypedDict):
    gate: str
    action: str
    by: str
    who: str
    how: str
    at: str
    version: int
    note: str
    picks: list[str]
    waivers: list[str]
    extend: int
    back_to: str
    check_only: bool
    commits: CommitsInfo | None  # of a diff that was approved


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
    remarks: list[RemarkInfo]
    blocking: list[str]
    picks: list[str]
    changes: Diff
    tests: list[TestInfo]
    tables: list[TableInfo]
    alarms: list[str]
    choices: list[str]
    coded: dict[str, list[MessageInfo]]  # `alarms` and `choices` again, with their codes and actions


class Applied(TypedDict):
    version: int
    written: list[str]
    deleted: list[str]
    read_only: list[str]
    tracked: list[str]  # those of `written` that got Word's tracked changes
    as_comments: list[str]  # the edits that could only be comments
    backup: str | None


class WorkInfo(TypedDict):
    files: dict[str, str]
    read_only: list[str]
    tracked: list[str]  # docx files, which take edits as tracked changes
    left_out: dict[str, str]
    encodings: dict[str, str]  # of the files that are not UTF-8


class SettingInfo(TypedDict):
    value: str | int | bool
    help: str


class Checkup(TypedDict):
    problem: str
    next_step: str
    mended: bool


class Finding(TypedDict):
    id: str
    severity: str | None
    title: str
    text: str
    quote: str
    line: int | None
    flags: list[str]


class ReadReview(TypedDict):
    findings: list[Finding]
    verdict: str | None
    passages: list[Finding]  # the rest of its text, which the author must call findings or none
