"""The Office files and PDFs that come with a reply, by way of `outbox/`."""

from sdp.checks.on_disk import DiskFiles
from sdp.flows.delivery.services.document_bytes import put
from sdp.flows.delivery.services.outbox import FOLDER, file_names
from sdp.messages import Message
from sdp.model.codec import clone
from sdp.model.errors import InputError
from sdp.model.reply import Problem
from sdp.model.tasks import Handoff
from sdp.work.edit.revising import Revision
from sdp.work.names import same_name
from sdp.workspace.transaction import Transaction


class Attachments:
    """The documents that go with one reply."""

    def __init__(self, txn: Transaction, handoff: Handoff) -> None:
        self._txn = txn
        self._wanted: list[str] = [
            name for ask in txn.state.asks_of(handoff.id) for name in ask.data.get("documents", ())
        ]
        self._read: dict[str, bytes] = {}  # once, so that what was judged is what is kept

    def add_to(self, revision: Revision) -> Revision:
        if not self._wanted or revision.problems:
            return revision

        work, problems = clone(revision.work), []
        for name in self._wanted:
            try:
                if (data := self._data(name)) is not None:
                    put(work, name, data)
                elif name not in work.documents:
                    message = Message("problem.not_in_outbox", name=name, folder=FOLDER)
                    problems.append(Problem("missing_part", message, part=name, detail="outbox"))
            except InputError as error:
                message = Message("problem.bad_document", name=name, cause=error.why, next_step=error.advice)
                problems.append(
                    Problem("missing_part", message, part=name, detail="document", excerpt=error.why)
                )
        if problems:
            return revision._replace(problems=problems)
        new = [name for name in self._wanted if work.files[name] != revision.work.files.get(name)]
        return revision._replace(work=work, changed=[*revision.changed, *new])

    def keep(self) -> None:
        """Moves the files into the work once the reply is accepted, so that no later reply brings them."""
        for name, data in self._read.items():
            self._txn.files.store_document(data)
            self._txn.files.delete(f"{FOLDER}/{name}")

    def _data(self, wanted: str) -> bytes | None:
        for name in same_name(wanted, file_names(self._txn))[:1]:
            if name not in self._read:
                path = self._txn.files.path(f"{FOLDER}/{name}")
                self._read[name] = DiskFiles([path])[path.as_posix()]
            return self._read[name]
        return None
