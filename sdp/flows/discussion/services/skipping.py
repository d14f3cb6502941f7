"""Going on without members who gave no reply, or nonsense."""

from collections.abc import Sequence

from sdp.engine import signals
from sdp.flows.discussion.signals import can_excuse
from sdp.flows.discussion.turn_taking import ABSENT
from sdp.intake import judging
from sdp.model.reply import Reply
from sdp.model.tasks import Handoff
from sdp.work.edit.revising import revise
from sdp.workspace.transaction import Transaction


def skip(txn: Transaction, handoff: str, reason: str, members: Sequence[str] = ()) -> bool:
    """Records members as absent: those named, else those at fault in a refused reply, else the handoff's.

    False where the discussion cannot do without them.
    """
    found = txn.state.handoff(handoff)
    if found is None or found.state != "open":
        return True
    if not _keep_the_others(txn, found, reason, members):
        txn.apply(signals.Absent(handoff, reason, members))
    return all(other.id != handoff for other in txn.state.open_handoffs)


def _keep_the_others(txn: Transaction, handoff: Handoff, reason: str, members: Sequence[str]) -> bool:
    """Takes in the sound sections of a shared reply, so that they are not asked for again."""
    kept = judging.kept_submission(txn, handoff, handoff.real_tries[-1]) if handoff.real_tries else None
    if kept is None:
        return False
    judgement = judging.judge_submission(txn, handoff, kept)
    names = [task.member for task in txn.state.tasks_of(handoff.id)]
    # A fault for which a turn comes back only once is flagged, and makes nobody absent.
    at_fault = {problem.member for problem in judgement.problems if not problem.once}
    absent = set(members) or at_fault
    if "" in at_fault or not absent >= at_fault or absent >= set(names) or not can_excuse(txn.state, absent):
        return False
    replies = tuple(
        Reply(reply.kind, name, fields={ABSENT: reason}) if name in absent else reply
        for name, reply in zip(names, judgement.replies, strict=True)
    )
    blocks = [block for reply in replies for block in reply.blocks]
    work = revise(txn.work(), blocks).work if blocks else None
    judging.record(txn, handoff, kept, judgement._replace(replies=replies, problems=[], work=work))
    return True
