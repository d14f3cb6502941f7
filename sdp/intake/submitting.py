"""A reply that is handed in directly: finding the handoff that it answers."""

from pathlib import Path

from sdp.intake import replying
from sdp.intake.late import late_reply
from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.tasks import Handoff
from sdp.outbound import handoffs
from sdp.reply.clean.echo import is_echo
from sdp.reply.requests import find_request
from sdp.reply.submission import Submission, read_submission
from sdp.views.records import replies_info
from sdp.views.results.status import Taken
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


def submit(txn: Transaction, data: bytes, to: str, source: Path | None, *, dry: bool, via: str = "") -> Taken:
    """Judges a reply for the handoff that it answers and, unless `dry`, records it."""
    submission = read_submission(data, named=True, source=source, via=via)
    if late := late_reply(txn, submission, to):
        txn.apply(late)
        to = late.handoff
    target = _target(txn, submission, to)
    if not isinstance(target, Handoff):
        return target
    if not via and target.open_request and target.open_request.digest == bytes_digest(data):
        return _unjudged(target.id, source)
    outcome = replying.weigh(txn, target, submission)
    if dry:
        return replying.as_taken(txn, target, submission, outcome, recorded=False)
    return replying.commit_outcome(txn, target, submission, outcome, keep=True)


def claims_open_handoff(txn: Transaction, data: bytes) -> bool:
    """Whether it names an open handoff, or is nothing but `NEED:` lines while only one is open."""
    submission = read_submission(data)
    if (
        not submission.handoff_ids
        and len(txn.state.open_handoffs) == 1
        and txn.state.open_handoffs[0].most_requests(txn.state.settings)
    ):
        asking = find_request(submission.lines, "") if b"NEED" in data else None
        return bool(asking and not asking.others)
    if late_reply(txn, submission):
        return True
    claimed = [handoff for handoff in txn.state.open_handoffs if handoff.id in submission.handoff_ids]
    return any(not is_echo(submission.lines, handoffs.request(txn, handoff)) for handoff in claimed)


def _target(txn: Transaction, submission: Submission, to: str) -> Handoff | Taken:
    """Finds the open handoff that it answers, or else says why it is not judged."""
    state, ids, source = txn.state, submission.handoff_ids, submission.source
    found = bytes_digest(submission.data)
    waiting = {handoff.id: handoff for handoff in state.open_handoffs}
    claimed = [waiting[id] for id in reversed(ids) if id in waiting]
    if claimed and not to:
        return claimed[0]
    past = [handoff for stage in all_stages(txn) for handoff in stage.handoffs]
    for handoff in past:
        taken = any(a.digest == found and a.outcome != "undone" for a in handoff.attempts)
        accepted = taken and handoff.state == "answered" and handoff.attempts[-1].digest == found
        if accepted and (not to or handoff.id.startswith(to)):
            return _unjudged(handoff.id, source)
    if ids and not to:
        was = next((handoff.state for handoff in past if handoff.id == ids[-1]), "")
        message = Message("problem.closed_handoff" if was else "problem.other_project", id=ids[-1], was=was)
        if waiting:
            message = Message("problem.open_now", cause=message, handoffs=", ".join(waiting))
        return _unjudged(None, source, "wrong_handoff", message)
    named = [h for h in waiting.values() if source and source.name.lower().startswith(h.stem + ".")]
    return named[0] if named and not to else state.find_open(to)


def _unjudged(handoff: str | None, source: Path | None, code: str = "", message: str = "") -> Taken:
    """Reports a submission that was not judged: why, or with no `code`, that it is taken in already."""
    return Taken(
        ok=not code,
        handoff=handoff,
        source=str(source) if source else None,
        problems=[{"code": code, "point": None, "line": None, "message": message}] if code else [],
        reply=replies_info(()),
        notices=[],
        repair_path=None,
        already=not code,
        needs=[],
        material_path=None,
    )
