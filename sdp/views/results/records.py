"""Points, decisions and evidence."""

from typing import TypedDict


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
