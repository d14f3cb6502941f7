"""What lies in `outbox/`, and what agents with only the shared folder say there of their tasks."""

import os
import re
from collections.abc import Iterator

from sdp.flows.delivery.board import Told, notices
from sdp.messages import Message
from sdp.model.codec import digest
from sdp.text.decode import text_or_nothing
from sdp.text.litter import is_transient
from sdp.text.safe import one_line
from sdp.work.names import same_name
from sdp.workspace.transaction import Transaction

FOLDER = "outbox"
_STATUS_NAME = re.compile(r"(\d+-[a-z-]+?)(?:-[0-9a-f]{4})?\.status(?:\.txt|\.md)?")
_STATUS = re.compile(
    r"(?is)\W*(?:status\W+)?(submitted|working|input[-_ ]required|failed)\b[\s*`.,:;：。，—–-]*(.*)"
)


def stamp(txn: Transaction) -> str:
    """A digest of the files there, so that a reply which came before its document is judged again."""
    found = []
    for name in file_names(txn):
        try:
            stat = os.stat(txn.files.dir / FOLDER / name)
        except OSError:
            continue
        found.append([name, stat.st_size, stat.st_mtime_ns])
    return digest(found) if found else ""


def has_news(txn: Transaction) -> bool:
    return any(_told(txn))


def take_news(txn: Transaction) -> None:
    while found := next(_told(txn), None):
        txn.apply(found[1])
        txn.files.delete(f"{FOLDER}/{found[0]}")


def warnings(txn: Transaction) -> list[str]:
    """What agents have said about their tasks, and each file that nothing is going to take."""

    wanted = [name for ask in txn.state.open_asks for name in ask.data.get("documents", ())]
    waiting = {name for name, _ in _told(txn)}
    found = notices(txn.state)
    for name in file_names(txn):
        if name in waiting or same_name(name, wanted):
            continue
        code = "stray.not_wanted" if wanted else "stray.not_asked"
        code = "stray.bad_status" if _STATUS_NAME.fullmatch(name.lower()) else code
        found.append(Message(code, name=name, wanted=", ".join(wanted)))
    return found


def file_names(txn: Transaction) -> list[str]:
    return [name for name in txn.files.names(FOLDER) if not is_transient(name)]


def _told(txn: Transaction) -> Iterator[tuple[str, Told]]:
    """Each status file, with what it says."""
    handoffs = {handoff.stem: handoff.id for handoff in txn.state.open_handoffs}
    for name in file_names(txn):
        named = _STATUS_NAME.fullmatch(name.lower())
        if not named or named[1] not in handoffs:
            continue
        if said := _STATUS.match(text_or_nothing(txn.files.read_saved(f"{FOLDER}/{name}"))[:5000]):
            status = re.sub("[_ ]", "-", said[1].lower())
            yield name, Told(handoffs[named[1]], status, one_line(said[2], 500))
