"""Holding a reply's edits against the work: do they fit, and do they change what its answers claim?"""

from collections.abc import Callable, Sequence

from sdp.messages import Message
from sdp.model.codec import digest
from sdp.model.reply import Block, Problem, Reply
from sdp.model.tasks import Ask, Handoff, Task
from sdp.model.work import Work
from sdp.registry import get_service
from sdp.reply.judge import Judgement
from sdp.work.compare.quotes import QuoteIndex
from sdp.work.edit.revising import Revision, revise
from sdp.workspace import own_files, reference, services
from sdp.workspace.transaction import Transaction


class Edits:
    """The edits of the replies to one handoff, and the version that they make."""

    def __init__(self, txn: Transaction, handoff: Handoff, work: Work) -> None:
        self._txn, self._work, self._tasks = txn, work, txn.state.tasks_of(handoff.id)
        self._changes = own_files.changes(txn, work)
        self._seen: dict[str, list[range]] = {}
        if handoff.abridged:
            from sdp.outbound.abridging import seen_lines

            self._seen = seen_lines(txn, handoff)
        documents: services.Documents | None = get_service(txn.flow, "documents")
        self._attachments = documents.attachments(txn, handoff) if documents else None
        self._revision = Revision(work, [], [])  # what the replies last checked make of the work

    def problems(
        self, replies: Sequence[Reply], vet: Callable[[Task, Reply], list[Problem]]
    ) -> list[Problem]:
        """What is wrong with the edits, and what `vet` finds in each reply."""
        revision = self._revision = self._revise([block for reply in replies for block in reply.blocks])
        found = list(revision.problems)
        for task, reply in zip(self._tasks, replies, strict=False):
            if not revision.problems:
                found += unchanged_fixes(self._txn, reply, revision.work) + _missing_files(task, reply)
            found += vet(task, reply)
        # A block that the step forbids needs no question about what it would do.
        forbidden = {(one.part, one.line) for one in found if one.code == "bad_edit"}
        return found + [one for one in revision.questions if (one.part, one.line) not in forbidden]

    def add_to(self, accepted: Judgement) -> Judgement:
        """The judgement with the new version and what was noticed about it. Flags the answers too."""
        revision = self._revision
        for reply in accepted.replies:
            flag_unchanged_passages(self._txn, reply, revision.work)
            if revision.work.tracked:
                _flag_unedited_documents(self._txn, reply, revision.work)
        meant = [Message("notice.after_repair", cause=question.message) for question in revision.questions]
        return accepted._replace(
            notices=[*accepted.notices, *revision.notices, *meant],
            warnings=[*accepted.warnings, *meant],
            work=revision.work if revision.changed else None,
            keep_documents=self._attachments.keep if self._attachments else None,
        )

    def _revise(self, blocks: Sequence[Block]) -> Revision:
        work = reference.with_edited_files(self._txn, self._work, blocks)
        revision = revise(work, blocks, self._changes, self._seen)
        revision = self._attachments.add_to(revision) if self._attachments else revision
        if revision.problems or not self._txn.state.locked:
            return revision
        return revision._replace(problems=self._locked(blocks))

    def _locked(self, blocks: Sequence[Block]) -> list[Problem]:
        found = []
        for index, block in enumerate(blocks):
            for name in set(revise(self._work, [block]).changed).intersection(self._txn.state.locked):
                message = Message("problem.settled", name=name)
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
            Message("problem.no_work_block", name=name),
            member=reply.member,
            part=name,
            detail="work",
        )
        for name in ask.needs_files
        if name not in brought
    ]


def flag_unchanged_passages(txn: Transaction, reply: Reply, work: Work) -> None:
    fixed = [(answer, txn.state.point(answer.point)) for answer in reply.answers if answer.status == "fixed"]
    quoted = [(answer, point) for answer, point in fixed if point.file and point.file not in work.read_only]
    index = QuoteIndex(work) if quoted else None
    for answer, point in quoted:
        if index and index.holds(point.quote):
            answer.flags.append("passage_unchanged")


def _flag_unedited_documents(txn: Transaction, reply: Reply, work: Work) -> None:
    """Flags each agreed finding about a docx for which the reply has no edit. That is left to the person."""
    from sdp.work.tracked.edits import changes
    from sdp.work.tracked.findings import causes

    agreed = {answer.point: answer for answer in reply.answers if answer.status in ("fixed", "accepted")}
    points, before = [*map(txn.state.point, agreed)], txn.work().files
    for name in work.tracked if points else ():
        old = before.get(name, "")
        behind = causes(name, old, changes(old, work.files[name]), points).values()
        if all(cause.is_sure for cause in behind):  # an edit elsewhere may be anybody's fix
            edited = {point.id for cause in behind for point in cause.points}
            for point in (one for one in points if one.file == name and one.id not in edited):
                agreed[point.id].flags.append("no_edit")


def unchanged_fixes(txn: Transaction, reply: Reply, work: Work) -> list[Problem]:
    """Finds answers that say `fixed` of unchanged work, unless only the person can change it."""
    now, found = digest(work.files), []
    for answer in reply.answers:
        if answer.status == "fixed" and (
            "documents" in txn.flow.services or not (work.read_only or work.tracked)
        ):
            judged = txn.state.version_info(txn.state.point(answer.point).judged_version)
            if judged and judged.digest == now:
                message = Message("problem.unchanged_work", point=answer.point)
                found.append(
                    Problem("unchanged_work", message, answer.point, answer.line, member=reply.member)
                )
    return found
