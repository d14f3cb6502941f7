"""What the tests and the reproducers warn of, and what is left to run."""

from sdp.engine.questions import same_work
from sdp.messages import Message
from sdp.model.evidence import Proof
from sdp.model.state import State
from sdp.reply.reproducers import reproducers
from sdp.text.safe import one_line
from sdp.workspace import kept_commands
from sdp.workspace.transaction import Transaction


def test_steps(txn: Transaction) -> list[str]:
    state = txn.state
    if not state.tests_are_due:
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


def alarms(state: State) -> list[Message]:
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
