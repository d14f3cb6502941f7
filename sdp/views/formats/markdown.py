"""`report.md`."""

from functools import partial
from typing import NamedTuple

from sdp.engine.exhibits import Table
from sdp.messages import Message
from sdp.model.kinds import BLOCK, FINDING_KINDS, PASSAGE
from sdp.model.points import AUTHOR, REVIEWER, Point, Remark
from sdp.model.state import State, latest_points
from sdp.text import report_links
from sdp.text.safe import columns, one_line
from sdp.views import refused
from sdp.views.cautions import cautions, remarks_and_notices, stage_alarms, stage_tables
from sdp.views.changes import stage_changes
from sdp.views.documents import render
from sdp.views.formats.final_work import final_work
from sdp.views.formats.masking import Masker
from sdp.views.lead import lead, out_of, tally
from sdp.views.results.gate import ScoreInfo
from sdp.views.reviewers import reviewers
from sdp.workspace import branch, figures
from sdp.workspace.left_out import left_out
from sdp.workspace.transaction import Transaction

_SCORE_TABLES = ("scores", "marks", "scales")  # they stand under the chart
_BAR = 20  # columns


class Part(NamedTuple):
    """One stage's share of the report."""

    name: str
    after: int  # the version that an earlier review covered
    tables: list[Table]
    blocking: list[Point]
    findings: list[Point]
    passages: list[Point]  # of an imported review, which the author calls no findings
    others: list[Point]
    remarks: list[Remark]
    diff: str


def report(txn: Transaction, stages: list[State]) -> str:
    state, points = stages[-1], latest_points(stages)
    work, first = txn.work(), lead(txn, "")
    handoffs = [handoff for stage in stages for handoff in stage.handoffs]
    labels = [(seat, state.model_label(seat)) for seat in (AUTHOR, REVIEWER)]
    findings = [point for point in points.values() if point.kind in FINDING_KINDS]
    has_stages = len(txn.flow.stages) > 1
    listed = [point for point in findings if point.kind == BLOCK.kind or not has_stages]
    page = partial(
        render,
        txn,
        "report",
        stages,
        lead=first,
        forms=_form_answers(state),
        reviewers=reviewers(state),
        tally=tally(findings, state.settings["lang"]),
        bars=_bars(first["chart"]["scores"]) if first["chart"] else "",
        score_tables=[one for one in stage_tables(state, txn.flow) if one.name in _SCORE_TABLES],
        alarms=_alarms(txn, stages),
        waived=[
            (one, [points[id] for id in one.waivers if id in points])
            for one in state.decisions
            if one.waivers
        ],
        unchecked=[point.id for point in findings if point.is_unjudged],
        findings=sorted(listed, key=lambda point: (not point.blocks, point.kind != BLOCK.kind)),
        final=final_work(txn, work),
        changes=None if has_stages else stage_changes(txn, state),
        staged=has_stages or len(stages) > 1,
        parts=_parts(txn, stages),
        refused=refused.remarks(txn, refused.left_behind(stages)),
        models=[(seat, label) for seat, label in labels if label],
        left_out=left_out(work, figures.so_far(txn, work, handoffs)) | branch.left_out_since(txn),
        with_figures=[
            one for one in handoffs if one.figure_pages and one.state == "answered" and one.accepted
        ],
        commits=branch.reviewed_commits(txn),
    )
    markdown, mask = page(masked=False), Masker(txn)
    if mask(markdown) != markdown:
        markdown = mask(page(masked=True))
    return report_links.linked(markdown, {one.id: point.id for point in findings for one in point.joined})


def _alarms(txn: Transaction, stages: list[State]) -> list[tuple[str, list[Message]]]:
    """Each alarm once, under the name of its stage if the flow has several and only one has it."""
    found: dict[str, tuple[Message, set[str]]] = {}
    for stage in stages:
        left = map(refused.alarm, stage.left_behind)
        for alarm in (*stage_alarms(stage, txn.flow), *cautions(stage), *left):
            found.setdefault(str(alarm), (alarm, set()))[1].add(stage.stage)
    grouped: dict[str, list[Message]] = {"": [moved]} if (moved := branch.not_covered(txn)) else {}
    for alarm, names in found.values():
        grouped.setdefault(min(names) if len(names) == 1 < len(txn.flow.stages) else "", []).append(alarm)
    return list(grouped.items())


def _form_answers(state: State) -> list[Remark]:
    """The remarks in which reviews answer a venue's questions. They stand under the scores."""
    opening = tuple(state.rubric.questions[:1]) if state.rubric and state.memo.get("forms") else ()
    return [remark for remark in state.remarks if remark.text.startswith(opening)]


def _bars(scores: list[ScoreInfo]) -> str:
    """The chart as plain text."""
    labels = [one_line(score["label"], 30) for score in scores]
    width, lines = max(map(columns, labels), default=0), []
    for label, score in zip(labels, scores, strict=True):
        filled = round(_BAR * (score["mean"] - score["low"]) / (score["high"] - score["low"]))
        bar = "█" * filled + "░" * (_BAR - filled)
        lines.append(f"{label}{' ' * (width - columns(label))}  {bar}  {out_of(score)}")
    return "\n".join(lines)


def _parts(txn: Transaction, stages: list[State]) -> list[Part]:
    """Each stage's part. A point that outlived its stage is shown where it was raised, as it is now."""
    latest, parts = latest_points(stages), []
    for stage in stages:
        own = [latest.pop(point.id) for point in stage.points if point.id in latest]
        findings = [point for point in own if point.kind in FINDING_KINDS]
        passages = [point for point in own if (point.kind, point.state) == (PASSAGE.kind, "none")]
        # The last stage's scores stand higher up in the report, as do the changes of a flow with one stage.
        is_last = stage is stages[-1]
        parts.append(
            Part(
                stage.stage,
                stage.reviewed,
                [one for one in stage_tables(stage, txn.flow) if not (is_last and one.name in _SCORE_TABLES)],
                [point for point in findings if point.blocks],
                [point for point in findings if not point.blocks],
                passages,
                [point for point in own if point.kind not in FINDING_KINDS and point not in passages],
                [one for one in remarks_and_notices(stage) if not (is_last and one in _form_answers(stage))],
                "" if is_last and len(txn.flow.stages) == 1 else stage_changes(txn, stage)["diff"],
            )
        )
    return parts
