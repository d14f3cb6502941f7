"""Recording what came of running the user's tests and a finding's reproducers."""

from sdp.engine.flow import Turn
from sdp.engine.tasks import refresh
from sdp.messages import Message
from sdp.model import events
from sdp.model.points import CODE, Entry


def tests_named(turn: Turn, event: events.TestsNamed) -> None:
    turn.state.tests = [*event.names]
    turn.log("tests_named", commands=turn.state.tests)
    refresh(turn)


def tested(turn: Turn, event: events.Tested) -> None:
    """Records test results. Each belongs to its version, so it holds after an undo or a new version."""
    state = turn.state
    for new in event.results:
        key = (new.command, new.run.version)
        state.test_runs = [*(old for old in state.test_runs if (old.command, old.run.version) != key), new]
        turn.log("tested", command=key[0], version=key[1], result=new.result, status=new.run.status)
    turn.signal(event)
    refresh(turn)


def proved(turn: Turn, event: events.Proved) -> None:
    """Adds proofs to a finding's thread. They settle nothing: a reproducer tries one case."""
    point = turn.state.point(event.point)
    turn.allow_undo(Message("notice.of_proof", point=point.id))
    for new, text in event.proofs:
        point.proofs = [*(old for old in point.proofs if old.by != new.by), new]
        point.thread.append(Entry(CODE, text, mode=turn.state.mode, version=new.version))
        turn.log("proved", point=point.id, by=new.by, version=new.version, result=new.result)
    refresh(turn)
