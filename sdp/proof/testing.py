"""Running one of the user's test commands on the present version, and telling whose fault a failure is."""

import re

from sdp.handoff import templates
from sdp.model.evidence import Run, TestResult, TestRun
from sdp.model.state import State
from sdp.proof.failures import newly_failing
from sdp.proof.runner import Runner, how_it_ended, stored_run, without_secrets
from sdp.scratch.process import Ended
from sdp.text.safe import one_line
from sdp.workspace.kept_commands import Command

_IS_TEST = re.compile(r"(?<![a-z])(?:tests?|specs?)(?![a-z])|Tests?\.")
_OUTPUT_CHARS = 4000
_SHORT_CHARS = 300  # of a run that needs no reading


def run_test(runner: Runner, name: str, command: Command) -> TestRun:
    """Runs one test command. If it fails, an earlier version is run too, in the same surroundings."""
    state = runner.txn.state
    runner.tell(f"Running `{name}` on a scratch copy of v{state.version}…")
    now, earlier = runner.run(command, state.version), _last_sound_version(state, name)
    if now.status == 0:
        blind = _passes_without_the_changes(runner, command)
        summary = _summary(state, name, "blind" if blind else "passed", now)
        return TestRun(name, stored_run(now, state.version, _SHORT_CHARS), "passed", summary, blind=blind)
    run = stored_run(now, state.version, _OUTPUT_CHARS)
    if not earlier:
        return TestRun(name, run, "failed", _summary(state, name, "failed", now))
    runner.tell(f"It fails. Running it on v{earlier}, to see whether it did before…")
    before = runner.run(command, earlier)
    names = newly_failing(command.line, before.out, now.out) if before.status else []
    listed = ", ".join(one_line(without_secrets(name), 120) for name in names[:3]) + ", …" * (len(names) > 3)
    hangs_now = now.status is None and before.status is not None
    case = "broken" if before.status == 0 else "more" if names else "hangs" if hangs_now else "failed_before"
    result: TestResult = "failed" if case == "failed_before" else "broken"
    summary = _summary(state, name, case, now, before=earlier, names=listed)
    return TestRun(name, run, result, summary, stored_run(before, earlier, _SHORT_CHARS))


def skipped(state: State, name: str) -> TestRun:
    return TestRun(name, Run(state.version), "skipped", _summary(state, name, "skipped", Ended(0, "")))


def _reviewed(state: State) -> int:
    """The version that this stage's first review read. What came before it is no fix."""
    read = (review.version for review in state.reviews if review.version >= state.began_with)
    return min(filter(None, read), default=state.version)


def _last_sound_version(state: State, name: str) -> int:
    """The last earlier version in which no fix had broken this command, else the reviewed one, or 0."""
    earlier = [version.number for version in state.lineage[:-1] if version.number >= _reviewed(state)]
    runs = [one for one in state.test_runs if one.command == name and one.result in ("passed", "failed")]
    return max(
        (one.run.version for one in runs if one.run.version in earlier), default=min(earlier, default=0)
    )


def _passes_without_the_changes(runner: Runner, command: Command) -> bool:
    """Whether the command misses what was changed, as it does where it runs an installed copy."""
    state = runner.txn.state
    first = runner.txn.work(_reviewed(state)).files
    changed = [file for file, text in runner.work.files.items() if text.strip() and first.get(file) != text]
    changed = [file for file in changed if not _IS_TEST.search(file)]  # an emptied test fails nothing
    if not changed:
        return False
    runner.tell("It passes. Running it with the changed files emptied, to see that it reads them…")
    return runner.run(command, state.version, emptied=changed).status == 0


def _summary(state: State, name: str, case: str, now: Ended, **facts: object) -> str:
    words = templates.words(state.settings["lang"], "")["tests"]
    how = how_it_ended(state, now.status)
    return str(words[case].format(command=name, version=state.version, how=how, **facts))
