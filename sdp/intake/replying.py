"""What becomes of a submission: it is accepted, refused, or served as a request for material."""

from typing import NamedTuple

from sdp.intake import judging
from sdp.intake.inbox import free_others_name
from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.material import Material, Served
from sdp.model.tasks import Handoff
from sdp.outbound import handoffs
from sdp.outbound.commit import commit
from sdp.reply.judge import Judgement
from sdp.reply.requests import Asking, find_request
from sdp.reply.submission import Submission
from sdp.views import records
from sdp.views.results.status import Taken
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


class Outcome(NamedTuple):
    """A reply with points has a judgement, and a request has material. A part of a reply may have both."""

    judgement: Judgement | None
    asking: Asking | None = None
    material: Material | None = None

    @property
    def accepted(self) -> bool:
        return self.judgement is not None and self.judgement.ok


def weigh(txn: Transaction, handoff: Handoff, submission: Submission) -> Outcome:
    """Works out what becomes of a submission, and changes nothing."""
    ids, asking = submission.handoff_ids, None
    may_ask = ("requests" in txn.state.settings or handoff.abridged) and (handoff.id in ids or not ids)
    if may_ask and submission.holds("NEED"):
        asking = find_request(submission.lines, handoffs.request(txn, handoff).text)
    judgement = (
        None if asking and not asking.has_points else judging.judge_submission(txn, handoff, submission)
    )
    if asking is None or (judgement and judgement.ok):
        return Outcome(judgement)
    from sdp.intake.serving import look_up  # few replies ask for material

    return Outcome(judgement, asking, look_up(txn, handoff, asking.needs, submission.via))


def commit_outcome(
    txn: Transaction, handoff: Handoff, submission: Submission, outcome: Outcome, *, keep: bool = False
) -> Taken:
    """Records the outcome. With `keep`, an accepted reply is saved under its name, if no file has that."""
    if submission.source:
        free_others_name(txn, submission.source, handoff)
    if outcome.accepted and keep and txn.files.read(layout.reply(handoff)) is None:
        txn.files.write(layout.reply(handoff), submission.data)
    if outcome.judgement:
        judging.record(txn, handoff, submission, outcome.judgement)
    if outcome.asking and outcome.material and (now := txn.state.handoff(handoff.id)):
        from sdp.intake import serving

        txn.files.write(layout.request(now, len(now.served) + 1), submission.data)
        served = Served(
            bytes_digest(submission.data), outcome.asking.needs, len(now.attempts), submission.via
        )
        serving.record(txn, now, served, outcome.material)
    commit(txn)
    return as_taken(txn, handoff, submission, outcome, recorded=True)


def as_taken(
    txn: Transaction, handoff: Handoff, submission: Submission, outcome: Outcome, *, recorded: bool
) -> Taken:
    """What became of the submission, as the library gives it."""
    now, judgement = txn.state.handoff(handoff.id), outcome.judgement or Judgement((), [], [], True, {})
    late = [Message("notice.missed_files", missed=", ".join(now.missed))] if now and now.missed else []
    taken = Taken(
        ok=judgement.ok,
        handoff=handoff.id,
        source=str(submission.source) if submission.source else None,
        problems=[*map(records.problem_info, judgement.problems)],
        reply=records.replies_info(judgement.replies),
        notices=[*judgement.notices, *late],
        repair_path=str(txn.files.dir / layout.repair(now)) if recorded and now and now.to_repair else None,
        already=False,
        needs=[],
        material_path=None,
    )
    if outcome.asking and outcome.material:
        from sdp.intake.serving import describe_request

        aside = [] if outcome.judgement else outcome.asking.others
        path = txn.files.dir / layout.material(handoff) if recorded else None
        return describe_request(taken, outcome.material, aside, path)
    return taken
