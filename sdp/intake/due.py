"""Whether anything but a new file waits to be taken in. This is cheap, and takes no lock."""

from collections.abc import Sequence

from sdp.model.codec import digest, to_data
from sdp.model.reply import Problem
from sdp.model.tasks import Handoff
from sdp.workspace import layout, own_files, services, versions
from sdp.workspace.transaction import Transaction

_ABOUT_THE_WORK = ("unchanged_work", "work_conflict", "bad_edit")


def is_due(txn: Transaction) -> bool:
    return bool(
        txn.store.unfinished
        or txn.hand_edits
        or txn.state.pending_jobs
        or any(source.has_news(txn) for source in services.news(txn))
        or any(is_stale(txn, handoff) or is_lost(txn, handoff) for handoff in txn.state.open_handoffs)
        or (awaits_files(txn) and _own_stamp(txn))
    )


def stamp(txn: Transaction, handoff: Handoff, problems: Sequence[Problem]) -> str:
    """Makes a digest of all that a refusal depends on, other than the reply."""
    asks = [to_data(task.ask) for task in txn.state.tasks_of(handoff.id)]
    own = _own_stamp(txn) if any(problem.code in _ABOUT_THE_WORK for problem in problems) else ""
    outbox = services.outbox(txn)
    return digest([asks, own + (outbox.stamp(txn) if outbox else "")])


def is_stale(txn: Transaction, handoff: Handoff) -> bool:
    """Whether the handoff's last refusal rests on work, files or rules that have changed since."""
    problems = handoff.problems
    return bool(problems) and handoff.refusals[-1].stamp != stamp(txn, handoff, problems)


def is_lost(txn: Transaction, handoff: Handoff) -> bool:
    """Whether someone deleted or renamed what is to be pasted."""
    wanted = [layout.handoff(handoff), *(layout.part(handoff, n + 1) for n in range(handoff.parts))]
    wanted += [layout.repair(handoff)] if handoff.to_repair else []
    wanted += [layout.material(handoff)] if handoff.open_request else []
    return not handoff.held and not all((txn.files.dir / name).exists() for name in wanted)


def awaits_files(txn: Transaction) -> bool:
    """Whether the flow waits for the person to edit their files, and for no `sdp answer`."""
    return not txn.state.wanted and any(
        ask.by == "person" and not ask.must_answer and not ask.least for ask in txn.state.open_asks
    )


def _own_stamp(txn: Transaction) -> str:
    return own_files.changes(txn, versions.load(txn.files, txn.state)).stamp
