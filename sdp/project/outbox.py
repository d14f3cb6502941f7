"""`outbox/`, where an agent with only the shared folder leaves its documents and its task's state."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from sdp.model.codec import clone, digest
from sdp.model.errors import InputError
from sdp.model.reply import Problem
from sdp.model.tasks import Handoff
from sdp.project import inbox
from sdp.project.transaction import Transaction
from sdp.text.safe import one_line

if TYPE_CHECKING:
    from sdp.work.changes import Revision

FOLDER = "outbox"
_STATUS_NAME = re.compile(r"(\d+-[a-z-]+?)(?:-[0-9a-f]{4})?\.status(?:\.txt|\.md)?")
_STATUS = re.compile(
    r"(?is)\W*(?:status\W+)?(submitted|working|input[-_ ]required|failed)\b[\s*`.,:;：。，—–-]*(.*)"
)
_LITTER = re.compile(r"(?i)^[.~]|^(?:thumbs\.db|desktop\.ini)$|\.(?:tmp|part|crdownload)$")


class Outbox:
    """The documents that go with one reply."""

    def __init__(self, txn: Transaction, handoff: Handoff) -> None:
        self._txn = txn
        self._wanted: list[str] = [
            name for ask in txn.state.asks_of(handoff.id) for name in ask.data.get("documents", ())
        ]
        self._read: dict[str, bytes] = {}  # once, so that what was judged is what is kept

    def add_to(self, revision: "Revision") -> "Revision":
        if not self._wanted or revision.problems:
            return revision
        from sdp.project import documents

        work, problems = clone(revision.work), []
        for name in self._wanted:
            try:
                if (data := self._data(name)) is not None:
                    documents.put(work, name, data)
                elif name not in work.documents:
                    message = f"{name} is not in {FOLDER}/. Once it is saved there, this reply is taken"
                    problems.append(Problem("missing_part", message, part=name, detail="outbox"))
            except InputError as error:
                message = f"{FOLDER}/{name}: {error.cause}. {error.next_step}"
                problems.append(
                    Problem("missing_part", message, part=name, detail="document", excerpt=error.cause)
                )
        if problems:
            return revision._replace(problems=problems)
        new = [name for name in self._wanted if work.files[name] != revision.work.files.get(name)]
        return revision._replace(work=work, changed=[*revision.changed, *new])

    def keep(self) -> None:
        """Once the reply is accepted. The files move into the work, so that no later reply brings them."""
        for name, data in self._read.items():
            from sdp.project import documents

            documents.store(self._txn.files, data)
            self._txn.files.delete(f"{FOLDER}/{name}")

    def _data(self, wanted: str) -> bytes | None:
        from sdp.checks.on_disk import DiskFiles
        from sdp.work.names import same_name

        for name in same_name(wanted, _names(self._txn))[:1]:
            if name not in self._read:
                path = self._txn.files.path(f"{FOLDER}/{name}")
                self._read[name] = DiskFiles([path])[path.as_posix()]
            return self._read[name]
        return None


class _Told(NamedTuple):
    file: str
    handoff: str
    status: str
    note: str


def stamp(txn: Transaction) -> str:
    """Changes when a file there does, so that a reply which came before its document is judged again."""
    found = []
    for name in _names(txn):
        try:
            stat = os.stat(txn.files.dir / FOLDER / name)
        except OSError:
            continue
        found.append([name, stat.st_size, stat.st_mtime_ns])
    return digest(found) if found else ""


def has_news(txn: Transaction) -> bool:
    return any(_told(txn))


def take_news(txn: Transaction) -> None:
    from sdp.model.events import Signalled

    while told := next(_told(txn), None):
        txn.apply(Signalled("task", {"handoff": told.handoff, "status": told.status, "note": told.note}))
        txn.files.delete(f"{FOLDER}/{told.file}")


def warnings(txn: Transaction) -> list[str]:
    """What agents have said about their tasks, and each file that nothing is going to take."""
    if not txn.flow.keeps_documents:
        return []
    from sdp.flows.delivery.board import notices
    from sdp.work.names import same_name

    wanted = [name for ask in txn.state.open_asks for name in ask.data.get("documents", ())]
    waiting = {told.file for told in _told(txn)}
    found = notices(txn.state)
    for name in _names(txn):
        if name in waiting or same_name(name, wanted):
            continue
        why = "is not asked for by any open task" + (f" (wanted: {', '.join(wanted)})" if wanted else "")
        if _STATUS_NAME.fullmatch(name.lower()):
            why = "is not about an open task, or does not start with working, input-required or failed"
        found.append(f"{FOLDER}/{name} {why}.")
    return found


def _names(txn: Transaction) -> list[str]:
    if not txn.flow.keeps_documents:
        return []
    return [name for name in txn.files.names(FOLDER) if not _LITTER.search(name)]


def _told(txn: Transaction) -> Iterator[_Told]:
    handoffs = {handoff.stem: handoff.id for handoff in txn.state.open_handoffs}
    for name in _names(txn):
        named = _STATUS_NAME.fullmatch(name.lower())
        if not named or named[1] not in handoffs:
            continue
        if said := _STATUS.match(inbox.text_of(inbox.head(txn.files.dir / FOLDER / name))[:5000]):
            status = re.sub("[_ ]", "-", said[1].lower())
            yield _Told(name, handoffs[named[1]], status, one_line(said[2], 500))
