"""Phase `execution`: version 1, the scan, and the gate that a clean scan passes by itself."""

from sdp.engine.deciding import decide
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import open_gate
from sdp.flows.delivery import promise, scanning
from sdp.flows.delivery.seats import EXECUTOR, SCANNER
from sdp.model.kinds import FINDING_KINDS, ONE_OF_EACH
from sdp.model.points import CODE
from sdp.model.state import Decision, Settled, State
from sdp.model.tasks import Ask, Task


def _begin(turn: Turn) -> None:
    if not promise.promised(turn.state):  # it started here, with no framework
        turn.state.settled.append(Settled("framework", ["FILE: deliverable.md"]))
    turn.ask("execute")


def _execute(state: State, task: Task) -> Ask:
    texts, documents = promise.by_format(state)
    left = [p for p in state.points if p.kind in FINDING_KINDS and p.is_open]  # when the person went back
    hits = [p.id for p in left if p.by == SCANNER]  # the next scan answers for these
    return Ask(
        "execute",
        EXECUTOR,
        "delivery/execute",
        must_answer=[*promise.unanswered(state, EXECUTOR), *(p.id for p in left if p.by != SCANNER)],
        show=hits,
        least=dict(ONE_OF_EACH),
        needs_files=texts,
        data={
            "files": promise.for_the_deliverable(state),
            "writes": texts,
            "documents": documents,
            "late_hits": hits,
        },
    )


def _gate(turn: Turn, tasks: list[Task]) -> None:
    """Opens the gate, and passes it after a clean scan. A scan with no terms vouches for nothing."""
    state = turn.state
    automatic = scanning.is_clean(state) and not state.blocking
    open_gate(turn, hard=not automatic)
    if automatic:
        shown = state.shown_digest(turn.state.gate(GATE.id))
        decide(turn, Decision(GATE.id, "approve", by=CODE, how="scan", shown=shown))


def _passed(turn: Turn, decision: Decision) -> None:
    promise.settle(turn, decision, scanning.facts(turn.state))


def _plan(state: State, mode: str) -> list[Planned]:
    return [Planned(EXECUTOR, 4000), *[Planned(EXECUTOR, 500, sure=False)] * state.settings["send_backs"]]


STAGE = Stage("execution", _begin, _plan, scanning.alarms)
GATE = GateRule("execution", "execution", scanning.another_round, _passed, hard=False)
STEPS = {
    "execute": Step(
        _execute, lambda turn, tasks: turn.ask("scan", then="execution-gate"), promise.only_its_files
    ),
    "execution-gate": Step(scanning.no_ask, _gate),
}
