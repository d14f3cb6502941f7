"""The user's tests in the round. Code raises a finding for a fix that breaks them, and settles it."""

from sdp.engine.flow import Turn
from sdp.engine.threads import Speaker, record_answer, record_point
from sdp.model.events import Tested
from sdp.model.evidence import TestRun
from sdp.model.kinds import BLOCK, FINDING_KINDS
from sdp.model.points import AUTHOR, CODE, Point
from sdp.model.reply import Answer, Raised
from sdp.model.state import State
from sdp.model.tasks import Ask, Task

_COMMAND = "Command"  # the part that says which test command a finding is about


def await_tests(state: State, task: Task) -> Ask | None:
    """Asks for the tests of a new version, if any have yet to run. `proof` runs them."""
    return Ask("test", CODE, by="tests") if state.untested and len(state.lineage) > 1 else None


def mend(state: State, task: Task) -> Ask | None:
    """Sends a fix that breaks the tests back to the author, with the findings that it was for."""
    asked = [
        point.id for point in state.stage_points(BLOCK.kind) if is_of_tests(point) and point.state == "open"
    ]
    if not asked:
        return None
    fixes = [point.id for point in state.stage_points(*FINDING_KINDS) if point.state in ("fixed", "accepted")]
    since = min((one.before.version for one in state.test_results if one.before), default=None)
    data = {"round": 1, "edit": True, "fields": []}
    return Ask(
        "rebut", AUTHOR, "rebut", state.author_is, must_answer=asked, show=fixes, since=since, data=data
    )


def is_of_tests(point: Point) -> bool:
    return point.by == CODE and _COMMAND in point.parts


def tests_ran(turn: Turn, event: Tested) -> None:
    """Takes in results that came between steps. While the author is at work, a break waits for the next."""
    at_work = any(task.step in ("rebut", "await_file", "mend") for task in turn.state.tasks)
    note_results(turn, breaks=not at_work)


def note_results(turn: Turn, *, breaks: bool = True) -> None:
    """Raises a finding for each command that the present version breaks, and settles the others."""
    state = turn.state
    standing = {
        point.parts[_COMMAND]: point
        for point in state.stage_points(BLOCK.kind)
        if is_of_tests(point) and point.state not in ("resolved", "waived")
    }
    for result in state.test_results:
        point = standing.get(result.command)
        is_broken = breaks and result.result == "broken"
        if is_broken and point is None:
            record_point(turn, Raised("", BLOCK.kind, result.summary, parts={_COMMAND: result.command}))
            state.verdict = "revise" if state.verdict == "pass" else state.verdict
        elif is_broken and point and point.state in ("fixed", "disputed"):
            _answer(state, point, "unresolved", result)
        elif point and result.result in ("passed", "failed"):
            _answer(state, point, "resolved", result)


def _answer(state: State, point: Point, status: str, result: TestRun) -> None:
    point.unflag("unchecked")
    answer = Answer(point.id, f"{status}. {result.summary}", status)
    record_answer(point, answer, Speaker(CODE, state.mode, state.version), counts=True)
