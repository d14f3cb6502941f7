"""The scan that follows every change of the deliverable, and the executor's answer to any findings.

The list of terms is in no handoff. The scan's findings go to the executor alone, who wrote those words.
"""

from sdp.engine.flow import Step, Turn
from sdp.engine.gates import close_gate
from sdp.engine.tasks import refresh, withdraw
from sdp.flows import round
from sdp.flows.delivery import promise
from sdp.flows.delivery.seats import EXECUTOR, SCANNER
from sdp.flows.delivery.stored import memo
from sdp.messages import Message
from sdp.model.codec import digest
from sdp.model.errors import InputError
from sdp.model.events import Event
from sdp.model.flow_data import Term
from sdp.model.points import PERSON, Point
from sdp.model.reply import Problem, Reply
from sdp.model.settings import Setting
from sdp.model.state import Decision, Settled, State
from sdp.model.tasks import Ask, Task

SETTINGS = (Setting("send_backs", 3, "times in a row that a scan sends work back, before you decide"),)
HITS = "Hits"  # the part of a finding that holds a digest of each of its hits

SCANNED_PHASES = ("execution", "audit", "delivery")
_JOBS = ("scan", "rescan", "snapshot")


class Terms(Event, frozen=True):
    """The forbidden terms are now these."""

    terms: list[Term]


def terms(state: State) -> list[Term]:
    return list(state.options.get("terms", ()))


def findings(state: State) -> list[Point]:
    return [point for point in state.stage_points("blocking") if point.by == SCANNER]


def waived(state: State) -> list[str]:
    """The hits that a person has let stand. They are not raised again while their words stay the same."""
    here = [key for point in findings(state) if point.state == "waived" for key in point.parts[HITS].split()]
    return [*" ".join(promise.facts(state, "WAIVED")).split(), *here]


def is_scanned(state: State) -> bool:
    return memo(state).get("scanned") == _stamp(state)


def is_clean(state: State) -> bool:
    """Whether this version was scanned for the present terms, and nothing that was found is left."""
    return is_scanned(state) and bool(terms(state)) and not any(point.blocks for point in findings(state))


def facts(state: State) -> list[tuple[str, str]]:
    """What later phases hear of the scan: how much it found, and never what."""
    keys = [point.parts[HITS] for point in findings(state) if point.state == "waived"]
    count = [("SCAN", str(len(findings(state))))] if findings(state) else []
    return [*count, *(("WAIVED", key) for key in keys)]


def adopt_inputs(turn: Turn) -> None:
    """Takes the inputs as the deliverable, in a project that starts after the execution."""
    if promise.promised(turn.state):
        return
    if not (names := promise.inputs(turn.state)):
        cause = Message("start.needs_deliverable", stage=turn.state.stage)
        raise InputError(cause, Message("start.bring_deliverable"))
    turn.state.settled.append(Settled("framework", [f"FILE: {name}" for name in names]))


def _stamp(state: State) -> list[int | str]:
    return [state.version, digest(terms(state))]


def _scan(state: State, task: Task) -> Ask | None:
    if is_scanned(state):
        return None
    asked = [point.id for point in findings(state) if point.blocks]
    return Ask("scan", SCANNER, by="code", must_answer=asked, data={"stamp": _stamp(state)})


def _note_scan(state: State, task: Task) -> None:
    if task.ask and task.reply:
        memo(state)["scanned"], memo(state)["pictures"] = (
            task.ask.data["stamp"],
            task.reply.fields["pictures"],
        )
        for id in task.ask.must_answer:
            state.point(id).parts[HITS] = task.reply.fields.get(id, "")


def _after_rescan(turn: Turn, tasks: list[Task]) -> None:
    """Records the scan and changes no step. Its findings wait for the executor's next handoff."""
    _note_scan(turn.state, tasks[0])
    refresh(turn)


def _after_scan(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    _note_scan(state, task)
    tries = memo(state).get("send_backs", 0)
    if _to_mend(state) and not task.data.get("at_gate") and tries < state.settings["send_backs"]:
        memo(state)["send_backs"] = tries + 1
        turn.log("sent_back", by=SCANNER, points=_to_mend(state))
        turn.ask("mend", round=tries + 1, **{**task.data, "resume": task.round})
        return
    if not _to_mend(state):
        memo(state).pop("send_backs", None)
    turn.ask(task.data["then"], round=task.round, **task.data)


def _to_mend(state: State) -> list[str]:
    """The scan's findings for the executor. Disputed ones are for a person, as a scan would repeat itself."""
    return [point.id for point in findings(state) if point.state in ("open", "unresolved")]


def _for_executor(state: State, task: Task, ask: Ask, template: str) -> Ask:
    # An open handoff may be pasted already, so a reply that knows nothing of a later hit must stay good.
    sent = task.ask if task.handoff else None
    if sent and (late := [id for id in _to_mend(state) if id not in sent.must_answer]):
        ask.must_answer = [id for id in ask.must_answer if id not in late]
        ask.show, ask.data["late_hits"] = [*ask.show, *late], late
    texts, documents = promise.by_format(state)
    ask.seat, ask.template = EXECUTOR, template
    ask.data |= {
        "files": promise.for_the_deliverable(state),
        "writes": texts,
        "documents": documents,
        "edit": bool(texts),
    }
    return ask


def _mend(state: State, task: Task) -> Ask | None:
    ask = round.rebut(state, task) if _to_mend(state) else None
    if ask is None:
        return None
    ask.must_answer, ask.show, ask.data["fields"] = _to_mend(state), [], []
    return _for_executor(state, task, ask, "delivery/mend")


def _after_mend(turn: Turn, tasks: list[Task]) -> None:
    turn.ask("scan", round=tasks[0].data["resume"], **tasks[0].data)


def _rebut(state: State, task: Task) -> Ask | None:
    ask = round.rebut(state, task)
    return _for_executor(state, task, ask, "delivery/rebut") if ask else None


def _vet_rebuttal(state: State, task: Task, reply: Reply) -> list[Problem]:
    return [*promise.only_its_files(state, task, reply), *round.vet_rebuttal(state, task, reply)]


def _after_rebut(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    round.note_rebuttal(turn, task)
    then = "check" if state.stage == "audit" else f"{state.stage}-gate"
    turn.ask("scan", round=task.round, **task.data, then=then)


def another_round(turn: Turn, decision: Decision) -> None:
    memo(turn.state).pop("send_backs", None)
    round.another_round(turn, decision)


def terms_changed(turn: Turn, signal: Terms) -> None:
    turn.state.options["terms"] = signal.terms
    turn.state.undo = []  # it would bring back a gate that was opened on the old terms
    turn.log("terms_changed", count=len(signal.terms), by=PERSON)
    _scan_at_gate(turn)
    if _has_deliverable(turn.state) and not any(task.step in _JOBS for task in turn.state.tasks):
        turn.ask("rescan")


def _has_deliverable(state: State) -> bool:
    written = {name for version in state.lineage for name in version.changed}
    return state.stage in SCANNED_PHASES and written.issuperset(promise.promised(state))


def work_changed(turn: Turn) -> None:
    """After new files, has a scan come before the critic's next handoff, and before the gate."""
    state = turn.state
    for handoff in state.open_handoffs:
        memo(state).get("said", {}).pop(handoff.id, None)
        task = state.tasks_of(handoff.id)[0]
        if task.step in ("audit", "check"):
            withdraw(turn, handoff)
            state.tasks.remove(task)
            turn.ask("scan", round=task.round, **task.data)
    _scan_at_gate(turn)


def _scan_at_gate(turn: Turn) -> None:
    """Closes the gate until a scan is back, so that no yes is to words that it has not read."""
    state = turn.state
    if (gate := state.open_gate) and state.stage in SCANNED_PHASES:
        close_gate(gate)
        turn.ask("scan", then=f"{state.stage}-gate", at_gate=True)


def no_terms(state: State) -> list[Message]:
    # A phase that is over would say so in the report, though terms came later.
    return [Message("alarm.no_terms")] if not terms(state) and (state.open_gate or state.outcome) else []


def alarms(state: State) -> list[Message]:
    found = no_terms(state)
    if files := memo(state).get("pictures"):
        found.append(Message("alarm.pictures", files=files))
    return found


def no_ask(state: State, task: Task) -> None:
    """Asks for nothing. For a step that only marks where a phase goes on after a scan."""


STEPS = {
    "scan": Step(_scan, _after_scan),
    "rescan": Step(_scan, _after_rescan),
    "mend": Step(_mend, _after_mend, promise.only_its_files),
    "rebut": Step(_rebut, _after_rebut, _vet_rebuttal),
}
