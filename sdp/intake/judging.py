"""Judging a reply against its handoff and the work, and handing the result to the engine."""

from itertools import chain

from sdp.intake import due
from sdp.intake.quotes import place_quotes
from sdp.model.codec import bytes_digest
from sdp.model.events import Refused, Replied
from sdp.model.figures import proof_code
from sdp.model.reply import MAX_REPLY_BYTES, Problem, Reply
from sdp.model.tasks import Attempt, Handoff, Task
from sdp.model.work import Work
from sdp.outbound import handoffs
from sdp.reply.judge import Judgement, judge
from sdp.reply.submission import Submission, read_submission
from sdp.workspace import layout
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction


def judge_submission(
    txn: Transaction, handoff: Handoff, new: Submission, *, against: Work | None = None
) -> Judgement:
    """Judges a reply, and changes nothing. `against` stands in for the present version of the work."""
    tasks, request = txn.state.tasks_of(handoff.id), handoffs.request(txn, handoff)
    submissions = _with_refused(txn, handoff, new)

    def vet(task: Task, reply: Reply) -> list[Problem]:
        of_step = txn.flow.steps[task.step].vet
        return of_step(txn.state, task, reply) if of_step else []

    if txn.flow.kind(handoff.kind).takes_work:
        from sdp.intake.editing import Edits  # a review brings none

        edits = Edits(txn, handoff, against or txn.work())
        judgement = judge(submissions, request, lambda replies: edits.problems(replies, vet))
        judgement = edits.add_to(judgement) if judgement.ok else judgement
    else:
        judgement = judge(submissions, request, lambda replies: [*chain(*map(vet, tasks, replies))])
    for reply in judgement.replies:
        place_quotes(txn, handoff, reply)
    return judgement


def record(txn: Transaction, handoff: Handoff, submission: Submission, judgement: Judgement) -> None:
    """Keeps the submitted bytes, and tells the engine that the reply was accepted or refused."""
    data = submission.data
    attempt = Attempt(bytes_digest(data), txn.now, "accepted" if judgement.ok else "refused")
    attempt.named, attempt.via = submission.named, submission.via
    attempt.saw_figures = bool(handoff.figure_pages) and submission.holds(proof_code(handoff.figures))
    number = len(handoff.attempts) + (0 if handoff.just_refused(attempt.digest) else 1)
    if len(data) <= MAX_REPLY_BYTES:
        txn.files.write(layout.judged(handoff, number), data)
    if judgement.ok:
        attempt.notices = [notice for notice in judgement.notices if notice not in judgement.routine]
        attempt.warnings = list(judgement.warnings)
        if judgement.keep_documents:
            judgement.keep_documents()
        version = add_version(txn, judgement.work, handoff.id) if judgement.work else None
        txn.apply(Replied(handoff.id, attempt, judgement.replies, version))
    else:
        attempt.problems, attempt.next_numbers = judgement.problems, judgement.next_numbers
        attempt.stamp = due.stamp(txn, handoff, judgement.problems)
        txn.apply(Refused(handoff.id, attempt))


def kept_submission(
    txn: Transaction, handoff: Handoff, attempt: Attempt, known: Submission | None = None
) -> Submission | None:
    """Loads what was submitted in an earlier attempt. If that is `known`, it is not decoded again."""
    number = next(n for n, other in enumerate(handoff.attempts, 1) if other is attempt)
    data = txn.files.read(layout.judged(handoff, number))
    if data is None or bytes_digest(data) != attempt.digest:
        return None
    return (known if known and known.data == data else read_submission(data))._replace(named=attempt.named)


def kept_submissions(txn: Transaction, handoff: Handoff, known: Submission | None = None) -> list[Submission]:
    kept = (kept_submission(txn, handoff, attempt, known) for attempt in handoff.real_tries)
    return list(filter(None, kept))


def _with_refused(txn: Transaction, handoff: Handoff, new: Submission) -> list[Submission]:
    """Lists the refused submissions and the new one. A grown file is one, or two with a second id line."""
    found: list[Submission] = []
    previous, had_id = b"", False
    for this in (*kept_submissions(txn, handoff, new), new):
        whole = this.data.replace(b"\r\n", b"\n")
        if not previous or not whole.startswith(previous):
            found.append(this)
        elif not (added := whole[len(previous) :]):
            found[-1] = found[-1]._replace(named=this.named)
        elif had_id and handoff.id in (more := read_submission(added, named=this.named)).handoff_ids:
            found.append(more)
        else:
            grown = found[-1].data + added
            found[-1] = this if grown == this.data else read_submission(grown, named=this.named)
        previous, had_id = whole, handoff.id in this.handoff_ids
    return found
