"""What the tests and the reproducers say, and what is left to run."""

from sdp.engine.questions import same_work
from sdp.messages import Message
from sdp.model.evidence import Proof, Run, TestRun
from sdp.model.points import Point
from sdp.model.state import State
from sdp.reply.reproducers import reproducers
from sdp.text.safe import one_line
from sdp.views.results import ProofInfo, RunInfo, TestInfo
from sdp.workspace import kept_commands
from sdp.workspace.transaction import Transaction


def tests_are_due(state: State) -> bool:
    """Whether the round, a check or the gate would use results that the present version lacks."""
    used_by = (ask.by == "tests" or ask.kind == "check" for ask in state.open_asks)
    return bool(state.untested and not state.outcome and (state.open_gate or any(used_by)))


def test_infos(state: State) -> list[TestInfo]:
    """Each test command, with what it says of the present version."""
    results = {one.command: one for one in state.test_results}
    waiting = "due" if tests_are_due(state) else "not_run"
    return [
        test_info(results[name])
        if name in results
        else TestInfo(command=name, result=waiting, summary="", version=state.version, status=None, output="")
        for name in state.tests
    ]


def test_info(one: TestRun) -> TestInfo:
    return {"command": one.command, "result": one.result, "summary": one.summary, **_run_info(one.run)}


def proof_infos(point: Point) -> list[ProofInfo]:
    return [
        ProofInfo(by=p.by, code=p.code, result=p.result, version=p.version, runs=[*map(_run_info, p.runs)])
        for p in point.proofs
    ]


def _run_info(run: Run) -> RunInfo:
    return RunInfo(version=run.version, status=run.status, output=run.output)


def test_steps(txn: Transaction) -> list[str]:
    state = txn.state
    if not tests_are_due(state):
        return []
    if kept_commands.knows_tests(txn):
        return [Message("step.run_tests", version=state.version)]
    named = "; ".join(one_line(name.replace("`", "'"), 80) for name in state.tests[:5])
    return [
        Message("step.tests_unknown", named=named),
        Message("step.name_tests"),
    ]


def proof_steps(state: State) -> list[str]:
    """Offers the reproducers that have not run on the present version."""
    ids = [
        point.id
        for point in state.stage_points()
        if point.state not in ("withdrawn", "waived")
        and (point.proofs or reproducers(point))
        and not any(_is_current(state, proof) for proof in point.proofs)
    ]
    if not ids:
        return []
    more = Message("step.prove_more", points=", ".join(ids[1:])) if ids[1:] else ""
    return [Message("step.prove", version=state.version, point=ids[0], more=more)]


def evidence_alarms(state: State) -> list[Message]:
    found = []
    if state.untested and (state.open_gate or state.outcome):
        found.append(Message("alarm.untested", version=state.version))
    for one in state.test_results:
        if one.result in ("failed", "skipped") or one.blind:
            found.append(Message("alarm.tests", summary=one.summary))
    for point in state.stage_points():
        for proof in point.proofs:
            denied = proof.result == "still_there" and not point.blocks
            if denied or (proof.result == "gone" and not _is_current(state, proof)):
                found.append(Message(f"alarm.proof_{proof.result}", point=point.id, version=proof.version))
    return found


def _is_current(state: State, proof: Proof) -> bool:
    return same_work(state, proof.version, state.version)
