"""What came of running commands on scratch copies: the user's tests, and the reproducers of findings."""

from typing import Literal

from sdp.model.codec import Stored

# `broken`: it fails, and what fails did not before. `failed`: it fails, by no fault of a fix.
TestResult = Literal["passed", "broken", "failed", "skipped"]
ProofResult = Literal["reproduced", "gone", "still_there", "not_reproduced", "unproven"]


class Run(Stored):
    """One command, run once on one version of the work."""

    version: int
    status: int | None = None  # None if it did not end by itself
    output: str = ""  # its start and its end, without what looks like a key


class TestRun(Stored):
    """What one of the user's test commands says of one version."""

    command: str  # a name, never run
    run: Run
    result: TestResult
    summary: str  # in the project's language
    before: Run | None = None  # of an earlier version, where this one fails
    blind: bool = False  # it passes even with the changed files emptied


class Proof(Stored):
    """What one reproducer says of its finding."""

    by: str  # who wrote it
    code: str
    result: ProofResult
    runs: list[Run]  # on the version that was reviewed, and on the present one if that differs
    version: int  # the present one, at the time
