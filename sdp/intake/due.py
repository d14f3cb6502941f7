"""Whether anything but a new file waits to be taken in. This is cheap, and takes no lock."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sdp.model.codec import digest, to_data
from sdp.model.reply import Problem
from sdp.model.tasks import Handoff
from sdp.registry import get_service, get_sources
from sdp.workspace import layout, own_files
from sdp.workspace.transaction import Transaction

if TYPE_CHECKING:
    from sdp.workspace.services import News, Outbox

_ABOUT_THE_WORK = ("unchanged_work", "work_conflict", "bad_edit")


def is_due(txn: Transaction) -> bool:
    sources: list[News] = get_sources(txn.flow, txn.state)
    return bool(
        txn.store.unfinished
        or txn.hand_edits
        or txn.state.pending_jobs
        or any(source.has_news(txn) for source in sources)
        or any(is_stale(txn, one) or txn.files.lacks(layout.pastes(one)) for one in txn.state.open_handoffs)
        or (txn.state.awaits_files and _own_stamp(txn))
    )


def stamp(txn: Transaction, handoff: Handoff, problems: Sequence[Problem]) -> str:
    """Makes a digest of all that a refusal depends on, other than the reply."""
    asks = [to_data(task.ask) for task in txn.state.tasks_of(handoff.id)]
    own = _own_stamp(txn) if any(problem.code in _ABOUT_THE_WORK for problem in problems) else ""
    outbox: Outbox | None = get_service(txn.flow, "outbox")
    return digest([asks, own + (outbox.stamp(txn) if outbox else "")])


def is_stale(txn: Transaction, handoff: Handoff) -> bool:
    """Whether the handoff's last refusal rests on work, files or rules that have changed since."""
    problems = handoff.problems
    return bool(problems) and handoff.refusals[-1].stamp != stamp(txn, handoff, problems)


def _own_stamp(txn: Transaction) -> str:
    return own_files.changes(txn, txn.work()).stamp
