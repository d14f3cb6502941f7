"""Naming and running tests and reproducers for a project. Commands run outside the lock."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Protocol

from sdp.messages import Message, joined
from sdp.model import events
from sdp.model.codec import digest
from sdp.model.errors import IllegalMove, InputError
from sdp.model.events import Tested
from sdp.model.evidence import TestRun
from sdp.model.kinds import BLOCK
from sdp.model.points import PERSON, Point, point_id
from sdp.proof import proving, testing
from sdp.proof.runner import Runner, without_secrets
from sdp.reply.reproducers import Reproducer, reproducers
from sdp.scratch.languages import why_not_runnable
from sdp.scratch.process import Stopped
from sdp.text.safe import one_line
from sdp.views.evidence import test_steps
from sdp.views.results.calls import Reproducers
from sdp.workspace import kept_commands
from sdp.workspace.transaction import Transaction

Tell = Callable[[str], None]


class Opened(Protocol):
    """What these calls need of `api.folder.Folder`."""

    def catch_up(self) -> Transaction: ...

    def change(self) -> AbstractContextManager[Transaction]: ...


def command_lines(given: Sequence[str]) -> list[str]:
    lines = list(dict.fromkeys(line.strip() for line in given))
    if not all(lines) or any("\0" in line for line in lines):
        raise InputError.of("proof.empty_command")
    return lines


def name_tests(txn: Transaction, commands: Mapping[str, str]) -> None:
    """Keeps the commands with the user's settings, and puts only their names into the project."""
    if Tested not in txn.flow.signals:
        raise IllegalMove.of("proof.no_tests_in_flow", flow=txn.flow.name)
    runner, kept = Runner(txn), kept_commands.load(txn)
    kept.tests = {name: runner.command(line) for name, line in commands.items()}
    txn.apply(events.TestsNamed([*kept.tests]))
    kept_commands.save(txn, kept)


def by_safe_name(lines: Sequence[str]) -> dict[str, str]:
    """Each command under the name that a model may see: itself, unless it seems to hold a key."""
    safe = {line: without_secrets(line) for line in command_lines(lines)}
    return {name if name == line else f"{name} {digest(line)[:4]}": line for line, name in safe.items()}


def run_tests(folder: Opened, *, again: bool, tell: Tell, stop: threading.Event | None) -> None:
    """Runs the tests that the present version lacks, or with `again` all."""
    txn = _with_tests(folder.catch_up())
    if not kept_commands.knows_tests(txn):
        way_on = test_steps(txn) or [Message("proof.name_own")]
        raise IllegalMove(Message("proof.unknown_tests"), joined(way_on, "\n"))
    runner, commands = Runner(txn, tell, stop), kept_commands.load(txn).tests
    results = []
    with suppress(Stopped):
        for name in txn.state.tests if again else txn.state.untested:
            results.append(testing.run_test(runner, name, commands[name]))
            tell(_result_line(results[-1]))
    if results:
        with folder.change() as txn:
            txn.apply(events.Tested(results))


def _result_line(test: TestRun) -> str:
    """One line on a test's result. If no fix is at fault the command may be, so its last line is added."""
    last = one_line(test.run.output.rpartition("\n")[2], 200) if test.result == "failed" else ""
    mark = "⚠" if test.blind else "✓" if test.result == "passed" else "✗"
    return f"{mark} {test.summary}" + (f" It ends with: {last}" if last else "")


def skip_tests(folder: Opened) -> None:
    with folder.change() as txn:
        state = _with_tests(txn).state
        if not state.untested:
            raise IllegalMove(Message("proof.none_due", version=state.version), Message("advice.see_status"))
        txn.apply(events.Tested([testing.skipped(state, name) for name in state.untested]))


def _with_tests(txn: Transaction) -> Transaction:
    txn.state.refuse_if_ended()
    if not txn.state.tests:
        raise IllegalMove.of("proof.no_command")
    return txn


def to_prove(txn: Transaction, name: str) -> Reproducers:
    point = _finding(txn, name)
    own, written = kept_commands.load(txn).proofs.get(kept_commands.finding_key(point)), reproducers(point)
    return Reproducers(
        point=point.id,
        shown=digest([point.id, written]),
        reproducers=[
            {
                "by": one.by,
                "language": one.language,
                "code": one.code,
                "lacks": why_not_runnable(one.language),
            }
            for one in written
        ],
        command=own.line if own else "",
    )


def prove(folder: Opened, name: str, shown: str, line: str | None, tell: Tell) -> str:
    """Runs a finding's reproducers, and gives its id. A model's run only if `shown` is their digest."""
    txn = folder.catch_up()
    point, found = _finding(txn, name), to_prove(txn, name)
    if shown and shown != found["shown"]:
        raise IllegalMove.of("proof.changed", point=point.id)
    runner, kept, key = Runner(txn, tell), kept_commands.load(txn), kept_commands.finding_key(point)
    if line is not None:
        kept.proofs[key] = runner.command(*command_lines([line]))
        kept_commands.save(txn, kept)
    written = [one for one in reproducers(point) if shown and not why_not_runnable(one.language)]
    trials = [(one, runner.at_root(one.code)) for one in written]
    if own := kept.proofs.get(key):
        trials.append((Reproducer(PERSON, "", own.line, point.version), own))
    if not trials:
        raise _nothing_to_run(found)
    proven = [proving.prove(runner, reproducer, command) for reproducer, command in trials]
    with folder.change() as txn:
        if kept_commands.finding_key(_finding(txn, point.id)) != key:
            raise IllegalMove(Message("proof.taken_back", point=point.id), Message("advice.see_status"))
        txn.apply(events.Proved(point.id, proven))
    return point.id


def _nothing_to_run(found: Reproducers) -> IllegalMove:
    id, lacks = found["point"], [one["lacks"] for one in found["reproducers"]]
    if not all(lacks):
        return IllegalMove.of("proof.needs_person", id=id)
    cause = (
        Message("proof.cannot_run", id=id, lacks=lacks[0]) if lacks else Message("proof.no_reproducer", id=id)
    )
    return IllegalMove(cause, Message("proof.give_command", id=id))


def _finding(txn: Transaction, name: str) -> Point:
    txn.state.refuse_if_ended()
    point = txn.state.point(point_id(name))
    if point.kind != BLOCK.kind:
        raise IllegalMove.of("proof.not_blocking", point=point.id)
    return point
