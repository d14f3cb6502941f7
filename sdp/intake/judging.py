"""Judging a reply against its handoff and the work, and handing the result to the engine."""

from collections.abc import Sequence

from sdp.intake import due
from sdp.intake.evidence import (
    flag_unchanged_passages,
    flag_unedited_documents,
    locate_in_change,
    locate_outside_quotes,
    locate_quotes,
    unchanged_fixes,
)
from sdp.messages import english
from sdp.model.codec import bytes_digest
from sdp.model.events import Refused, Replied
from sdp.model.figures import proof_code
from sdp.model.reply import MAX_REPLY_BYTES, Block, Problem, Reply
from sdp.model.tasks import Ask, Attempt, Handoff, Task
from sdp.model.work import Work
from sdp.outbound import handoffs
from sdp.outbound.abridging import seen_lines, share_as_work
from sdp.reply.judge import Judgement, judge
from sdp.reply.submission import Submission, read_submission
from sdp.work.edit.revising import Revision, revise
from sdp.workspace import layout, own_files, reference, services, versions
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction
from sdp.workspace.under_review import under_review


def judge_submission(
    txn: Transaction, handoff: Handoff, new: Submission, *, against: Work | None = None
) -> Judgement:
    """Judges a reply, and changes nothing. `against` stands in for the present version of the work."""
    work = against or versions.load(txn.files, txn.state)
    checker = _WorkCheck(txn, handoff, work)
    judgement = judge(_with_refused(txn, handoff, new), handoffs.request(txn, handoff), checker.problems)
    revision = checker.revision if judgement.ok else None
    shown = versions.load(txn.files, txn.state, txn.state.asks_of(handoff.id)[0].version)
    for reply in judgement.replies:
        locate_quotes(reply, shown, share_as_work(txn, txn.state.tasks_of(handoff.id)[0]))
        if (ask := txn.state.asks_of(handoff.id)[0]).after:
            locate_in_change(reply, under_review(txn, ask.version, ask.after))
        locate_outside_quotes(txn, handoff, reply)
        if revision:
            flag_unchanged_passages(txn, reply, revision.work)
            flag_unedited_documents(txn, reply, revision.work)
    if revision:
        meant = [english("notice.after_repair", cause=question.message) for question in revision.questions]
        notices = [*judgement.notices, *revision.notices, *meant]
        judgement = judgement._replace(notices=notices, warnings=[*judgement.warnings, *meant])
    return judgement._replace(
        work=revision.work if revision and revision.changed else None,
        keep_documents=checker.attachments.keep if checker.attachments else None,
    )


def record(txn: Transaction, handoff: Handoff, submission: Submission, judgement: Judgement) -> None:
    """Keeps the submitted bytes, and tells the engine that the reply was accepted or refused."""
    data = submission.data
    attempt = Attempt(bytes_digest(data), txn.now, "accepted" if judgement.ok else "refused")
    attempt.named, attempt.via = submission.named, submission.via
    attempt.saw_figures = bool(handoff.figure_pages) and submission.gives(proof_code(handoff.figures))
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


class _WorkCheck:
    """Holds a reply's blocks and fixes against the work."""

    def __init__(self, txn: Transaction, handoff: Handoff, work: Work) -> None:
        self.txn, self.work = txn, work
        self.tasks = txn.state.tasks_of(handoff.id)
        self.takes_work = txn.flow.kind(handoff.kind).takes_work
        self.changes = own_files.changes(txn, work) if self.takes_work else None
        self.seen = seen_lines(txn, handoff) if self.takes_work else {}
        documents = services.documents(txn)
        self.attachments = documents.attachments(txn, handoff) if documents else None
        self.revision: Revision | None = None  # what the replies last checked make of the work

    def _revise(self, replies: Sequence[Reply]) -> Revision | None:
        if not self.takes_work:
            return None
        blocks = [block for reply in replies for block in reply.blocks]
        revision = revise(
            reference.with_edited_files(self.txn, self.work, blocks), blocks, self.changes, self.seen
        )
        return self.attachments.add_to(revision) if self.attachments else revision

    def problems(self, replies: Sequence[Reply]) -> list[Problem]:
        revision = self.revision = self._revise(replies)
        if revision and not revision.problems and self.txn.state.locked:
            revision = revision._replace(
                problems=self._locked([b for reply in replies for b in reply.blocks])
            )
        found = list(revision.problems) if revision else []
        for task, reply in zip(self.tasks, replies, strict=False):
            if revision and not revision.problems:
                found += unchanged_fixes(self.txn, reply, revision.work)
                found += _missing_files(task, reply)
            if vet := self.txn.flow.steps[task.step].vet:
                found += vet(self.txn.state, task, reply)
        # A block that the step forbids needs no question about what it would do.
        forbidden = {(one.part, one.line) for one in found if one.code == "bad_edit"}
        questions = revision.questions if revision else ()
        return found + [one for one in questions if (one.part, one.line) not in forbidden]

    def _locked(self, blocks: Sequence[Block]) -> list[Problem]:
        found = []
        for index, block in enumerate(blocks):
            for name in set(revise(self.work, [block]).changed).intersection(self.txn.state.locked):
                message = english("problem.settled", name=name)
                found.append(
                    Problem("bad_edit", message, None, block.line, part=name, detail="read_only", block=index)
                )
        return found


def _missing_files(task: Task, reply: Reply) -> list[Problem]:
    """Finds the files that the reply had to bring and did not. With a free choice of name, any will do."""
    ask, brought = task.ask or Ask("", ""), [block.file for block in reply.blocks if block.action == "work"]
    if brought and ask.data.get("any_name"):
        return []
    return [
        Problem(
            "missing_part",
            english("problem.no_work_block", name=name),
            member=reply.member,
            part=name,
            detail="work",
        )
        for name in ask.needs_files
        if name not in brought
    ]
