"""What is noted after each step of the round, and which step follows."""

import re

from sdp.engine.flow import Step, Turn
from sdp.engine.gates import open_gate
from sdp.flows.round.asks import await_file, check, rebut, review, to_rebut, vet_rebuttal
from sdp.flows.round.stored import memo
from sdp.model.finding_states import move, take_answer
from sdp.model.kinds import BLOCK, FINDING_KINDS, PASSAGE, SUGGEST
from sdp.model.points import Point
from sdp.model.state import Decision, State
from sdp.model.tasks import Task

_AGREED = ("fixed", "accepted")
_SEVERITY = {"fixed": BLOCK.kind, "disputed": BLOCK.kind, "accepted": SUGGEST.kind, "rejected": SUGGEST.kind}


def note_review(state: State, task: Task) -> None:
    _note_what_was_seen(state, task)
    if task.mode == "same-model":
        memo(state)["same_model_reviewed"] = True


def _after_review(turn: Turn, tasks: list[Task]) -> None:
    state = turn.state
    for task in tasks:
        note_review(state, task)
    if state.verdict == "reject" or state.options.get("once"):
        end_round(turn)
    elif to_rebut(state):
        turn.ask("rebut", round=1)
    else:
        turn.ask("check")  # of fixes from before the person went back; as a rule there are none


def note_rebuttal(turn: Turn, task: Task) -> None:
    _flag_rubber_stamps(turn.state, task)
    turn.keep_fields(task, "RESPONSE")


def _after_rebut(turn: Turn, tasks: list[Task]) -> None:
    for task in tasks:
        note_rebuttal(turn, task)
    _make_findings(turn)
    _go_on(turn, "await_file", tasks)


def _make_findings(turn: Turn) -> None:
    """Turns each passage of an imported review that the author answered as a finding into one."""
    for point in turn.state.stage_points(PASSAGE.kind):
        if kind := _SEVERITY.get(status := point.state):
            turn.change_kind(point, kind)
            take_answer(point, status)
            point.flag("graded_by_author")


def _go_on(turn: Turn, step: str, tasks: list[Task]) -> None:
    """Asks for the next step of the same round, with the group's data."""
    data = {key: value for task in tasks for key, value in task.data.items()}
    turn.ask(step, round=max(task.round for task in tasks), **data)


def note_check(state: State, task: Task) -> None:
    _note_what_was_seen(state, task)
    asked, seat = (task.ask.must_answer, task.ask.seat) if task.ask else ([], "")
    for point in state.stage_points(*FINDING_KINDS):
        point.unflag("unchecked")
        if point.id in asked and point.by != seat and move(point, "withdrawn_by_other"):
            point.flag("withdrawn_by_other")


def _after_check(turn: Turn, tasks: list[Task]) -> None:
    state, checks = turn.state, [task for task in tasks if task.ask]
    for task in checks:
        note_check(state, task)
    rounds = [task.round for task in checks if not task.data.get("bought")]
    again = any(point.blocks for point in to_rebut(state)) and state.verdict != "reject"
    if again and rounds and max(rounds) < state.settings["rebuttals"]:
        turn.ask("rebut", round=max(rounds) + 1)
    else:
        end_round(turn)


def _note_what_was_seen(state: State, task: Task) -> None:
    if task.ask:
        memo(state)["seen"] = task.ask.version
        memo(state)["round"] = task.round


def _flag_rubber_stamps(state: State, task: Task) -> None:
    answers = task.reply.answers if task.reply else []
    wordings = {tuple(re.findall(r"\w+", answer.text.lower())[1:]) for answer in answers}
    if len(answers) >= 3 and all(a.status in _AGREED for a in answers) and len(wordings) == 1:
        for answer in answers:
            state.point(answer.point).flag("rubber_stamp")


def end_round(turn: Turn) -> None:
    state = turn.state
    seen = memo(state).get("seen")
    for point in state.stage_points(*FINDING_KINDS):
        if point.state == "fixed" or (point.state == "accepted" and _changed_since(point, seen)):
            point.flag("unchecked")
    if state.verdict == "pass" and state.blocking:
        state.verdict = "revise"
    open_gate(turn)


def _changed_since(point: Point, seen: int | None) -> bool:
    accepted = [entry.version for entry in point.thread if entry.status == "accepted"]
    return seen is None or accepted[-1] > seen


def another_round(turn: Turn, decision: Decision, step: str = "rebut") -> None:
    """Starts the one more rebuttal and check that `sdp reject` buys. Disputes are put to the author again."""
    state = turn.state
    if decision.check_only:
        turn.ask("check", round=memo(state).get("round", 0), bought=True)
        return
    for point in state.stage_points("blocking"):
        move(point, "dispute_sent_back")
    number = memo(state)["round"] = memo(state).get("round", 0) + 1
    turn.ask(step, round=number, bought=True, note_only=not to_rebut(state), version=state.version)


STEPS = {
    "review": Step(review, _after_review),
    "rebut": Step(rebut, _after_rebut, vet_rebuttal),
    "await_file": Step(await_file, lambda turn, tasks: _go_on(turn, "check", tasks)),
    "check": Step(check, _after_check),
}
