"""Records, as the library shows them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar, cast

from sdp.model.evidence import TestRun
from sdp.model.kinds import FINDING_KINDS, VERDICT
from sdp.model.points import Point, Remark
from sdp.model.reply import Problem, Reply
from sdp.model.state import Decision, State
from sdp.model.tasks import Handoff
from sdp.model.work import Commits
from sdp.views.results.records import (
    CommitsInfo,
    DecisionInfo,
    PointInfo,
    ProofInfo,
    RemarkInfo,
    RunInfo,
    TestInfo,
    Thread,
    ThreadEntry,
    Wording,
)
from sdp.views.results.status import Document, HandoffInfo, ProblemInfo, RaisedInfo, ReplyInfo
from sdp.workspace import layout

T = TypeVar("T")


def _as(shape: type[T], record: object) -> T:
    """The fields of the record that a result of this shape has."""
    return cast(T, {name: getattr(record, name) for name in shape.__annotations__})


def problem_info(problem: Problem) -> ProblemInfo:
    return _as(ProblemInfo, problem)


def replies_info(replies: Sequence[Reply]) -> ReplyInfo:
    """A handoff's replies, with fixed keys. A shared handoff's sections stand under `members`."""
    if len(replies) == 1:
        return {**to_document(replies[0]), "members": []}
    return {**to_document(Reply("")), "members": [*map(to_document, replies)]}


def to_document(reply: Reply) -> Document:
    findings = [point for point in reply.raised if point.kind in ("", *FINDING_KINDS)]
    return {
        "kind": reply.kind,
        "member": reply.member,
        "answers": {answer.point: answer.text for answer in reply.answers},
        "statuses": {answer.point: answer.status for answer in reply.answers if answer.status},
        "findings": [{**_as(RaisedInfo, point), "severity": point.kind or None} for point in findings],
        "points": [
            {**_as(RaisedInfo, point), "kind": point.kind}
            for point in reply.raised
            if point.kind not in ("", *FINDING_KINDS)
        ],
        "fields": {name: value for name, value in reply.fields.items() if name != VERDICT.name},
        "verdict": reply.verdict,
        "blocks": [{"action": b.action, "file": b.file, "old": b.old, "text": b.text} for b in reply.blocks],
        "loose": reply.loose,
        "flags": list(reply.flags),
    }


def handoff_info(dir: Path, state: State, handoff: Handoff) -> HandoffInfo:
    return HandoffInfo(
        id=handoff.id,
        kind=handoff.kind,
        seat=handoff.seat,
        model=state.model_label(handoff.seat),
        members=[task.member for task in state.tasks_of(handoff.id) if task.member],
        path=str(dir / layout.handoff(handoff)),
        reply_path=str(dir / layout.reply(handoff)),
        repair_path=str(dir / layout.repair(handoff)) if handoff.has_chat_to_repair else None,
        part_paths=[str(dir / layout.part(handoff, n + 1)) for n in range(handoff.parts)],
        chars=handoff.chars,
        held=handoff.held or None,
        tries=len(handoff.refusals),
        requests=len(handoff.requests),
        most_requests=handoff.most_requests(state.settings),
        share=[*(state.share_number(handoff.id) or ())],
        needs=handoff.requests[-1].needs if handoff.has_chat_for_material else [],
        material_path=str(dir / layout.material(handoff)) if handoff.has_chat_for_material else None,
        figures_path=str(dir / layout.figures(handoff.figures)) if handoff.figure_pages else None,
        must_answer=list(dict.fromkeys(id for ask in state.asks_of(handoff.id) for id in ask.must_answer)),
        problems=[problem_info(problem) for problem in handoff.problems],
    )


def point_info(point: Point) -> PointInfo:
    return PointInfo(
        id=point.id,
        kind=point.kind,
        text=point.text,
        state=point.state,
        flags=list(point.flags),
        blocks=point.blocks,
        mode=point.mode,
        proofs=proof_infos(point),
        raised_by=point.raisers,
        reviewers=point.reviewers,
    )


def thread(point: Point) -> Thread:
    return {
        **point_info(point),
        "title": point.title,
        "stage": point.stage,
        "by": point.by,
        "member": point.member,
        "handoff": point.handoff,
        "quote": point.quote,
        "file": point.file,
        "line": point.line,
        "thread": [_as(ThreadEntry, entry) for entry in point.thread],
        "joined": [_as(Wording, one) for one in point.joined],
    }


def test_infos(state: State) -> list[TestInfo]:
    """Each test command, with what it says of the present version."""
    results = {one.command: one for one in state.test_results}
    waiting = "due" if state.tests_are_due else "not_run"
    return [
        test_info(results[name])
        if name in results
        else TestInfo(command=name, result=waiting, summary="", version=state.version, status=None, output="")
        for name in state.tests
    ]


def test_info(one: TestRun) -> TestInfo:
    return {"command": one.command, "result": one.result, "summary": one.summary, **_as(RunInfo, one.run)}


def proof_infos(point: Point) -> list[ProofInfo]:
    return [
        ProofInfo(
            by=p.by,
            code=p.code,
            result=p.result,
            version=p.version,
            runs=[_as(RunInfo, run) for run in p.runs],
        )
        for p in point.proofs
    ]


def remark_info(remark: Remark) -> RemarkInfo:
    return _as(RemarkInfo, remark)


def decision_info(decision: Decision) -> DecisionInfo:
    return {**_as(DecisionInfo, decision), "commits": commits_info(decision.commits)}


def commits_info(commits: Commits | None) -> CommitsInfo | None:
    return _as(CommitsInfo, commits) if commits else None
