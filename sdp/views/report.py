"""`report.md`, and the other documents that a flow asks for."""

from typing import Any, NamedTuple

from sdp.handoff import templates
from sdp.model.exhibits import Table
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import AUTHOR, REVIEWER, Point, Remark
from sdp.model.state import State, latest_points
from sdp.views import records, refused
from sdp.views.cautions import cautions, remarks_and_notices, stage_alarms, stage_tables
from sdp.views.changes import changes, stage_changes
from sdp.views.evidence import test_info
from sdp.views.places import findings
from sdp.views.reviewers import reviewers
from sdp.workspace import branch, figures, versions
from sdp.workspace.history import all_stages
from sdp.workspace.left_out import left_out
from sdp.workspace.transaction import Transaction


class Part(NamedTuple):
    """One stage's share of the report."""

    name: str
    tables: list[Table]
    blocking: list[Point]
    findings: list[Point]
    others: list[Point]
    remarks: list[Remark]
    diff: str


def document(txn: Transaction, template: str) -> str:
    return _render(txn, template, all_stages(txn))


def _render(txn: Transaction, template: str, stages: list[State]) -> str:
    state = stages[-1]
    alarms = [alarm for stage in stages for alarm in (*stage_alarms(stage, txn.flow), *cautions(stage))]
    alarms += map(refused.alarm, refused.left_behind(stages))
    work = versions.load(txn.files, state)
    handoffs = [handoff for stage in stages for handoff in stage.handoffs]
    labels = [(seat, state.model_label(seat)) for seat in (AUTHOR, REVIEWER)]
    return templates.render(
        f"{template}.md.j2",
        state.flow,
        stages=stages,
        w=templates.words(state.settings["lang"], state.flow),
        lang=state.settings["lang"],
        state=state,
        depth="##" if len(txn.flow.stages) > 1 or len(stages) > 1 else "#",
        parts=_parts(txn, stages),
        alarms=list({str(alarm): alarm for alarm in alarms}.values()),
        refused=refused.remarks(txn, refused.left_behind(stages)),
        waived=[id for decision in state.decisions for id in decision.waivers],
        models=[(seat, label) for seat, label in labels if label],
        left_out=left_out(work, figures.so_far(txn, work, handoffs)),
        with_figures=[
            one for one in handoffs if one.figure_pages and one.state == "answered" and one.accepted
        ],
        commits=branch.reviewed_commits(txn),
        **(txn.flow.view(stages, work.files) if txn.flow.view else {}),
    )


def report_data(txn: Transaction) -> dict[str, Any]:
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
        "findings": findings(txn, stages),
        "reviewers": [one for stage in stages for one in reviewers(stage)],
        "remarks": [records.remark_info(remark) for remark in remarks],
        "tests": [test_info(one) for one in state.test_runs],
        "decisions": [records.decision_info(decision) for decision in state.decisions],
        "changes": changes(txn, None, None),
        "markdown": _render(txn, "report", stages),
    }


def _parts(txn: Transaction, stages: list[State]) -> list[Part]:
    """Each stage's part. A point that outlived its stage is shown where it was raised, as it is now."""
    latest = latest_points(stages)
    parts = []
    for stage in stages:
        own = [latest.pop(point.id) for point in stage.points if point.id in latest]
        findings = [point for point in own if point.kind in FINDING_KINDS]
        parts.append(
            Part(
                f"{stage.stage}, after v{stage.reviewed}" if stage.reviewed else stage.stage,
                stage_tables(stage, txn.flow),
                [point for point in findings if point.blocks],
                [point for point in findings if not point.blocks],
                [point for point in own if point.kind not in FINDING_KINDS],
                remarks_and_notices(stage),
                stage_changes(txn, stage)["diff"],
            )
        )
    return parts
