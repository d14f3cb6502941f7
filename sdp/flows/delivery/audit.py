"""Phase `audit`: up to three review rounds, each with its own focus, and the calibrated gate after each.

P2 alone     answered, and on to the next round
P1           fixed and checked, then a person looks
P0           a person says yes to the plan, then as P1
no finding   with the verdict `revise`, a person decides whether the round counts
"""

from sdp.engine.exhibits import Table
from sdp.engine.flow import GateRule, Planned, Stage, Step, Turn
from sdp.engine.gates import close_gate, open_gate
from sdp.flows import round
from sdp.flows.delivery import promise, scanning, seats
from sdp.flows.delivery.priorities import need_priorities, priority, promote
from sdp.flows.delivery.stored import memo
from sdp.messages import Message
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import PERSON, Entry, Point
from sdp.model.settings import Setting
from sdp.model.state import Decision, State
from sdp.model.tasks import Ask, Task

FOCUSES = ("direction", "completeness", "wording")
SETTINGS = (Setting("audit_rounds", 3, "rounds of audit; the last takes every focus left", bounds=(1, 3)),)

_PLANNED = "plan_approved"


def _findings(state: State) -> list[Point]:
    return [point for point in state.stage_points(*FINDING_KINDS) if point.by != seats.SCANNER]


def _unplanned(state: State) -> list[Point]:
    return [p for p in _findings(state) if p.blocks and priority(p) == "P0" and _PLANNED not in p.flags]


def _begin(turn: Turn) -> None:
    scanning.adopt_inputs(turn)
    memo(turn.state).update({"audit_round": 0, "covered": 0, "stops": []})
    _next_round(turn)


def _next_round(turn: Turn) -> None:
    memo(turn.state)["audit_round"] += 1
    memo(turn.state)["needs_person"] = False
    turn.ask("scan", round=1, then="audit")


def _review(state: State, task: Task) -> Ask:
    number, left = memo(state)["audit_round"], FOCUSES[memo(state)["covered"] :]
    last = state.mode == "lite" or number >= state.settings["audit_rounds"]
    ask = round.review(state, task)
    ask.kind, ask.seat, ask.template = "audit", seats.auditor(state.mode), "delivery/audit"
    left_open = [point.id for point in _findings(state) if point.blocks]  # when the person went back
    ask.must_answer = [*promise.unanswered(state), *left_open]
    if left_open:
        ask.kind = "audit-check"  # an audit's reply, with a judgement on each of those
    ask.data = {"files": promise.for_the_deliverable(state), "focus": [*(left if last else left[:1])]}
    ask.data["to_open"] = promise.by_format(state)[1]
    return ask


def _after_review(turn: Turn, tasks: list[Task]) -> None:
    state, task = turn.state, tasks[0]
    round.note_review(state, task)
    judged = [point for point in _findings(state) if task.ask and point.id in task.ask.must_answer]
    if judged:
        round.note_check(state, task)
    promote(turn)
    focuses = len(task.ask.data["focus"] if task.ask else ())
    memo(state)["covered"] += focuses
    memo(state)["audited"] = state.version
    if state.verdict == "revise" and not judged and not (task.reply and task.reply.raised):
        memo(state)["in_doubt"] = focuses
    for point in state.stage_points("suggestion"):
        point.unflag("unchecked")
    blocked = any(point.blocks for point in _findings(state))  # a scan judges its own findings
    memo(state)["needs_person"] = bool(
        blocked or judged or state.verdict == "reject" or "in_doubt" in memo(state)
    )
    if state.verdict == "reject":
        _end_round(turn)
    elif _unplanned(state):
        turn.ask("plan")
    else:
        turn.ask("rebut", round=1)


def _plan_fix(state: State, task: Task) -> Ask | None:
    """Asks for a plan for the P0 findings, unless the person fixes the work themselves."""
    if state.settings["author"] == "me":
        return None
    asked = [point.id for point in _unplanned(state)]
    data = {"files": promise.for_the_deliverable(state)}
    return Ask("fix-plan", seats.EXECUTOR, "delivery/fix-plan", must_answer=asked, data=data)


def _after_plan(turn: Turn, tasks: list[Task]) -> None:
    for point in _unplanned(turn.state):
        point.move("fix_planned")
    memo(turn.state)["bought"] = bool(tasks[0].data.get("bought"))
    _stop(turn, "plan")


def _check(state: State, task: Task) -> Ask | None:
    ask = round.check(state, task, seats.auditor(state.mode))
    if ask:
        ask.kind, ask.template = "audit-check", "delivery/check"
        ask.show = [id for id in ask.show if state.point(id).by != seats.SCANNER]
        ask.data["files"] = promise.for_the_deliverable(state)
    return ask


def _after_check(turn: Turn, tasks: list[Task]) -> None:
    if tasks[0].ask:
        round.note_check(turn.state, tasks[0])
        promote(turn)
    _end_round(turn)


def _end_round(turn: Turn) -> None:
    state = turn.state
    if memo(state)["covered"] == len(FOCUSES):
        _stop(turn, "final")
    elif memo(state)["needs_person"] or state.blocking:
        _stop(turn, "fix")
    else:
        turn.log("audit_round_passed", round=memo(state)["audit_round"], by="code")
        _next_round(turn)


def _stop(turn: Turn, why: str) -> None:
    """Goes to the gate by way of the scan, in case the terms have changed since the last."""
    memo(turn.state)["stop"] = why
    turn.ask("scan", then="audit-gate", at_gate=True)


def _open_gate(turn: Turn, tasks: list[Task]) -> None:
    if memo(turn.state)["stop"] == "plan":
        open_gate(turn, to_fix=True)
    else:
        round.end_round(turn)


def _note_decision(state: State) -> str:
    """Records why the audit had stopped, so that the decision log can tell its decisions apart."""
    why = memo(state).pop("stop")
    memo(state)["stops"].append((state.decisions[-1].shown, memo(state)["audit_round"], why))
    return why


def _approved(turn: Turn, decision: Decision) -> None:
    state = turn.state
    why = _note_decision(state)
    memo(state).pop("in_doubt", None)
    if why == "final":
        found = [("FINDING", f"{priority(p)}, {p.state}: {p.title}") for p in _findings(state)]
        promise.settle(turn, decision, [*found, *scanning.facts(state)])
        return
    close_gate(state.gate(GATE.id))
    if why == "fix":
        _next_round(turn)
        return
    for point in _unplanned(state):
        point.flag(_PLANNED)
        if decision.note:
            point.thread.append(Entry(PERSON, decision.note, mode=state.mode, version=state.version))
    if memo(state)["bought"]:
        scanning.another_round(turn, decision)
    else:
        memo(state)["needs_person"] = bool(state.blocking)  # with all waived, no fix is left to look at
        turn.ask("rebut", round=1)


def _rejected(turn: Turn, decision: Decision) -> None:
    state = turn.state
    why = _note_decision(state)
    in_doubt = memo(state).pop("in_doubt", 0)
    memo(state)["needs_person"] = True
    memo(state)["note_is_on_work"] = not in_doubt and (why != "plan" or memo(state)["bought"])
    if in_doubt:
        memo(state)["covered"] -= in_doubt
        memo(state).pop("send_backs", None)
        turn.ask("scan", round=1, then="audit")
    elif _unplanned(state):
        turn.ask("plan", bought=why != "plan" or memo(state)["bought"])
    else:
        scanning.another_round(turn, decision)


def _alarms(state: State) -> list[Message]:
    now = memo(state)
    planning = now.get("stop") == "plan" or any(task.step == "plan" for task in state.tasks)
    irrelevant = {
        "alarm.note_ignored": planning or not now.get("note_is_on_work"),  # the executor changed nothing
        "alarm.revise_without_blocking": "in_doubt" in now,  # said more fully below
    }
    found = [alarm for alarm in round.alarms(state) if not irrelevant.get(alarm.code)]
    return [*(_why_it_stops(state) if state.open_gate else ()), *found, *scanning.alarms(state)]


def _why_it_stops(state: State) -> list[Message]:
    now, why = memo(state), memo(state)["stop"]
    facts = {"round": now["audit_round"], "ids": ", ".join(p.id for p in _unplanned(state))}
    if why == "fix" and now.get("audited") == state.version:
        why = "found"
    stop = Message(f"alarm.audit_{why}", **facts)
    if "in_doubt" in now:
        return [Message("alarm.audit_empty", **facts), *([stop] if why == "final" else [])]
    if state.verdict == "reject" and why != "plan":
        return [stop, Message("alarm.audit_rejected")]
    return [stop]


def _tables(state: State) -> list[Table]:
    rows = [[point.id, priority(point), point.state] for point in state.stage_points(*FINDING_KINDS)]
    return [Table("priorities", ["finding", "priority", "state"], rows)] if rows else []


def _plan(state: State, mode: str) -> list[Planned]:
    critic = seats.auditor(mode)
    answer = [Planned(seats.EXECUTOR, 400, sure=False), Planned(seats.EXECUTOR, 1500, sure=False)]
    if mode == "lite":
        return [Planned(critic, 1500), *answer]
    return [Planned(critic, 1000), *answer, Planned(critic, 400, sure=False)] * state.settings["audit_rounds"]


STAGE = Stage("audit", _begin, _plan, _alarms, _tables)
GATE = GateRule("audit", "audit", _rejected, _approved)
STEPS = {
    "audit": Step(_review, _after_review, need_priorities),
    "plan": Step(_plan_fix, _after_plan),
    "check": Step(_check, _after_check, need_priorities),
    "audit-gate": Step(scanning.no_ask, _open_gate),
}
