"""Judging a reply against its handoff and the work, and handing the result to the engine."""

from collections.abc import Sequence
from typing import NamedTuple

from sdp.intake import due
from sdp.intake.evidence import flag_unchanged_passages, locate_quotes, unchanged_fixes
from sdp.model.codec import bytes_digest
from sdp.model.events import Refused, Replied
from sdp.model.reply import MAX_REPLY_BYTES, Block, Problem, Reply
from sdp.model.tasks import Ask, Attempt, Handoff, Task
from sdp.model.work import Work
from sdp.outbound import handoffs
from sdp.reply.identify import handoff_ids
from sdp.reply.judge import Judgement, Try, judge
from sdp.work.edit.changes import Revision, revise
from sdp.workspace import layout, own_files, services, versions
from sdp.workspace.transaction import Transaction


class Ruling(NamedTuple):
    handoff: Handoff
    last: Try
    judgement: Judgement
    work: Work | None  # the new version, if the reply is accepted and changes anything
    attachments: services.Attachments | None
    via: str = ""

    @property
    def ok(self) -> bool:
        return not self.judgement.problems


def rule(txn: Transaction, handoff: Handoff, new: Try, *, against: Work | None = None) -> Ruling:
    """Judges a reply, and changes nothing. `against` stands in for the present version of the work."""
    work = against or versions.load(txn.files, txn.state)
    checker = _WorkCheck(txn, handoff, work)
    judgement = judge(_tries(txn, handoff, new), handoffs.request(txn, handoff), checker.problems)
    revision = None if judgement.problems else checker.revision(judgement.replies)
    shown = versions.load(txn.files, txn.state, txn.state.asks_of(handoff.id)[0].version)
    for reply in judgement.replies:
        locate_quotes(reply, shown)
        if revision:
            flag_unchanged_passages(txn, reply, revision.work)
    changed = revision.work if revision and revision.changed else None
    return Ruling(handoff, new, judgement, changed, checker.attachments)


def record(txn: Transaction, ruling: Ruling) -> None:
    handoff, judgement, data = ruling.handoff, ruling.judgement, ruling.last.data
    attempt = Attempt(bytes_digest(data), txn.now, "accepted" if ruling.ok else "refused")
    attempt.named, attempt.via = ruling.last.named, ruling.via
    number = len(handoff.attempts) + (0 if handoff.just_refused(attempt.digest) else 1)
    if len(data) <= MAX_REPLY_BYTES:
        txn.files.write(layout.judged(handoff, number), data)
    if ruling.ok:
        if ruling.attachments:
            ruling.attachments.keep()
        version = versions.add(txn.files, txn.state, ruling.work, handoff.id) if ruling.work else None
        txn.apply(Replied(handoff.id, attempt, judgement.replies, version))
    else:
        attempt.problems, attempt.next_numbers = judgement.problems, judgement.next_numbers
        attempt.stamp = due.stamp(txn, handoff, judgement.problems)
        txn.apply(Refused(handoff.id, attempt))


def kept_try(txn: Transaction, handoff: Handoff, attempt: Attempt) -> Try | None:
    number = next(n for n, other in enumerate(handoff.attempts, 1) if other is attempt)
    data = txn.files.read(layout.judged(handoff, number))
    return Try(data, attempt.named) if data is not None and bytes_digest(data) == attempt.digest else None


def kept_tries(txn: Transaction, handoff: Handoff) -> list[Try]:
    return [found for attempt in handoff.real_tries if (found := kept_try(txn, handoff, attempt))]


def _tries(txn: Transaction, handoff: Handoff, new: Try) -> list[Try]:
    """The refused tries and the new one. A file that grew is one reply, or two if it got a second id line."""
    tries: list[Try] = []
    previous = b""
    for this in (*kept_tries(txn, handoff), new):
        whole = this.data.replace(b"\r\n", b"\n")
        added = whole[len(previous) :]
        if not previous or not whole.startswith(previous):
            tries.append(this)
        elif handoff.id in handoff_ids(added) and handoff.id in handoff_ids(previous):
            tries.append(Try(added, this.named))
        else:
            tries[-1] = Try(tries[-1].data + added, this.named)
        previous = whole
    return tries


class _WorkCheck:
    def __init__(self, txn: Transaction, handoff: Handoff, work: Work) -> None:
        self.txn, self.work = txn, work
        self.tasks = txn.state.tasks_of(handoff.id)
        self.takes_work = txn.flow.kind(handoff.kind).takes_work
        self.changes = own_files.changes(txn, work) if self.takes_work else None
        documents = services.documents(txn)
        self.attachments = documents.attachments(txn, handoff) if documents else None

    def revision(self, replies: Sequence[Reply]) -> Revision | None:
        if not self.takes_work:
            return None

        blocks = [block for reply in replies for block in reply.blocks]
        revision = revise(self.work, blocks, self.changes)
        return self.attachments.add_to(revision) if self.attachments else revision

    def problems(self, replies: Sequence[Reply]) -> list[Problem]:
        revision = self.revision(replies)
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
        return found

    def _locked(self, blocks: Sequence[Block]) -> list[Problem]:

        found = []
        for index, block in enumerate(blocks):
            for name in set(revise(self.work, [block]).changed).intersection(self.txn.state.locked):
                message = f"{name} is settled, and no reply may change it"
                found.append(
                    Problem("bad_edit", message, None, block.line, part=name, detail="read_only", block=index)
                )
        return found


def _missing_files(task: Task, reply: Reply) -> list[Problem]:
    """The files that the reply had to bring and did not. With a free choice of name, any one will do."""
    ask, brought = task.ask or Ask("", ""), [block.file for block in reply.blocks if block.action == "work"]
    if brought and ask.data.get("any_name"):
        return []
    return [
        Problem(
            "missing_part",
            f"there is no SDP-WORK block for {name}",
            member=reply.member,
            part=name,
            detail="work",
        )
        for name in ask.needs_files
        if name not in brought
    ]
