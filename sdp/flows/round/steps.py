"""What is noted after each step of the round, and which step follows."""

import re
from typing import cast

from sdp.engine.flow import Step, Turn
from sdp.flows.round import opinions, repeat, testing
from sdp.flows.round.asks import await_file, check, rebut, seated_review, to_rebut, vet_rebuttal
from sdp.flows.round.checks import check_tasks, keep_strictest
from sdp.flows.round.joining import join
from sdp.flows.round.onward import GATE, end_round, go_on
from sdp.flows.round.seats import ask_review, first_reviews, note_reviews, reviewer_of
from sdp.flows.round.stored import TaskData, memo
from sdp.model.kinds import BLOCK, FINDING_KINDS, PASSAGE, SUGGEST, strictest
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
    note_reviews(state, tasks)
    if state.reviewed:
        repeat.note_answers(state, tasks)
        repeat.drop_repeats(state, state.findings_of(tasks))
    new = state.findings_of(tasks)
    if len(tasks) > 1 or len(state.reviews) > 1 or new != state.stage_points(*FINDING_KINDS):
        join(turn, new)
    state.verdict = strictest(review.verdict for review in state.reviews)
    if any(task.reply and task.reply.verdict == "reject" for task in tasks) or state.options.get("once"):
        end_round(turn)
    elif to_rebut(state) or state.unanswered(PASSAGE.kind):
        go_on(turn, "rebut", 1)
    else:
        go_on(turn, "check")  # of fixes from before the person went back; as a rule there are none


def after_import(turn: Turn) -> None:
    """Goes on from imported reviews whose findings all have a severity."""
    state = turn.state
    memo(state)["seen"] = state.versions[0].number
    join(turn, state.stage_points(*FINDING_KINDS))
    if first_reviews(state):
        ask_review(turn)
    else:
        go_on(turn, "rebut", 1)


def note_rebuttal(turn: Turn, task: Task) -> None:
    _flag_rubber_stamps(turn.state, task)
    turn.keep_fields(task, "RESPONSE")


def _after_rebut(turn: Turn, tasks: list[Task]) -> None:
    for task in tasks:
        note_rebuttal(turn, task)
    memo(turn.state).pop("unheard", None)
    _make_findings(turn)
    _go_on_in_round(turn, "await_file", tasks)


def _make_findings(turn: Turn) -> None:
    """Turns each passage of an imported review that the author answered as a finding into one."""
    for point in turn.state.stage_points(PASSAGE.kind):
        if kind := _SEVERITY.get(status := point.state):
            turn.change_kind(point, kind)
            point.take_answer(status)
            point.flag("graded_by_author")


def _after_tests(turn: Turn, tasks: list[Task]) -> None:
    """Sends a fix that breaks the tests back once, before a reviewer's paste is spent on it."""
    testing.note_results(turn)
    sends_back = testing.mend(turn.state, tasks[0]) and not tasks[0].data.get("mended")
    _go_on_in_round(turn, "mend" if sends_back else "check", tasks)


def _go_on_in_round(turn: Turn, step: str, tasks: list[Task], **more: bool) -> None:
    """Asks for the next step of the same round, with the group's data."""
    data = {key: value for task in tasks for key, value in task.data.items()}
    go_on(turn, step, max(task.round for task in tasks), cast(TaskData, data | more))


def note_check(state: State, task: Task) -> None:
    of_fixes = not task.data.get("disputes_only")
    if of_fixes:
        _note_what_was_seen(state, task)
    asked, seat = (task.ask.must_answer, task.ask.seat) if task.ask else ([], "")
    for point in state.stage_points(*FINDING_KINDS):
        if of_fixes:
            point.unflag("unchecked")
        if point.id in asked and seat not in point.raisers and point.move("withdrawn_by_other"):
            point.flag("withdrawn_by_other")


def _after_check(turn: Turn, tasks: list[Task]) -> None:
    state, checks = turn.state, [task for task in tasks if task.ask]
    for task in checks:
        note_check(state, task)
    keep_strictest(state, checks)
    repeat.drop_repeats(state, state.findings_of(checks))
    if len(checks) > 1:
        join(turn, state.findings_of(checks))
    if _pass_check_on(turn, tasks):
        return
    rounds = [task.round for task in checks if not task.data.get("bought")]
    standing = [point for point in to_rebut(state) if point.blocks and not testing.is_of_tests(point)]
    again = standing and state.verdict != "reject"
    if again and rounds and max(rounds) < state.settings["rebuttals"]:
        go_on(turn, "rebut", max(rounds) + 1)
    else:
        go_on(turn, GATE, tasks[0].round)


def _pass_check_on(turn: Turn, tasks: list[Task]) -> bool:
    """Asks the next reviewer about the fixes, if the one who was to check them is absent."""
    state, first = turn.state, tasks[0]
    absent = [reviewer_of(task) for task in tasks if "absent" in task.data]
    if absent:
        memo(state)["missed_check"] = [*dict.fromkeys([*memo(state).get("missed_check", ()), *absent])]
    fixed = any(point.state == "fixed" for point in state.stage_points(BLOCK.kind))
    if "absent" not in first.data or not fixed or state.verdict == "reject":
        return False
    data = {key: value for key, value in first.data.items() if key != "absent"}
    others = check_tasks(state, [*first.data.get("without", ()), *absent])[:1]
    turn.ask_each("check", [{**data, **own} for own in others], round=first.round)
    return bool(others)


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


def another_round(turn: Turn, decision: Decision, step: str = "rebut") -> None:
    """Starts the one more rebuttal and check that `sdp reject` buys. Disputes are put to the author again."""
    state = turn.state
    if decision.check_only:
        go_on(turn, "check", memo(state).get("round", 0), {"bought": True})
        return
    for point in state.stage_points("blocking"):
        point.move("dispute_sent_back")
    number = memo(state)["round"] = memo(state).get("round", 0) + 1
    turn.ask(step, round=number, bought=True, note_only=not to_rebut(state), version=state.version)


STEPS = {
    "review": Step(seated_review, _after_review, extent="shares"),
    "rebut": Step(rebut, _after_rebut, vet_rebuttal, extent="cited"),
    "await_file": Step(
        await_file, lambda turn, tasks: _go_on_in_round(turn, "test" if turn.state.tests else "check", tasks)
    ),
    "test": Step(testing.await_tests, _after_tests),
    "mend": Step(
        testing.mend, lambda turn, tasks: _go_on_in_round(turn, "test", tasks, mended=True), extent="cited"
    ),
    "check": Step(check, _after_check, extent="cited"),
    **opinions.STEPS,
}
