"""The report as plain data, for `--json` and programs."""

from typing import TypedDict

from sdp.model.state import latest_points
from sdp.views import records, refused
from sdp.views.cautions import remarks_and_notices
from sdp.views.changes import changes
from sdp.views.formats.markdown import report
from sdp.views.places import Located
from sdp.views.places import findings as placed_findings
from sdp.views.results.gate import Diff
from sdp.views.results.records import CommitsInfo, DecisionInfo, RemarkInfo, TestInfo, Thread
from sdp.views.results.status import ReviewerInfo
from sdp.views.reviewers import reviewers
from sdp.workspace import branch
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


class Report(TypedDict):
    project: str
    flow: str
    mode: str
    outcome: str | None
    verdict: str | None
    commits: CommitsInfo | None
    open_blocking: int
    points: list[Thread]
    findings: list[Located]
    reviewers: list[ReviewerInfo]
    remarks: list[RemarkInfo]
    tests: list[TestInfo]
    decisions: list[DecisionInfo]
    changes: Diff
    markdown: str  # the text of `report.md`


def report_data(txn: Transaction) -> Report:
    stages = all_stages(txn)
    state = stages[-1]
    remarks = [remark for stage in stages for remark in remarks_and_notices(stage)]
    remarks += refused.remarks(txn, refused.left_behind(stages))
    return {
        "project": state.name,
        "flow": state.flow,
        "mode": state.mode,
        "outcome": state.outcome or None,
        "verdict": state.verdict,
        "commits": records.commits_info(branch.reviewed_commits(txn)),
        "open_blocking": len(state.blocking),
        "points": [records.thread(point) for point in latest_points(stages).values()],
        "findings": placed_findings(txn, stages),
        "reviewers": [one for stage in stages for one in reviewers(stage)],
        "remarks": [records.remark_info(remark) for remark in remarks],
        "tests": [records.test_info(one) for one in state.test_runs],
        "decisions": [records.decision_info(decision) for decision in state.decisions],
        "changes": changes(txn, None, None),
        "markdown": report(txn, stages),
    }
