"""An agenda's job: reading `agenda.md` before it is written again, in case the person has edited it."""

from sdp.flows.agenda.checklist import AS_WRITTEN, FILE
from sdp.flows.agenda.kinds import CHECKLIST
from sdp.model.codec import bytes_digest
from sdp.model.reply import Reply
from sdp.model.tasks import Task
from sdp.text.decode import text_or_nothing
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction

_MAX_BYTES = 200_000


def _read_checklist(txn: Transaction, task: Task) -> Reply:
    edited, written = txn.files.read(FILE), txn.files.read(AS_WRITTEN) or b""
    if edited is None or bytes_digest(edited) == bytes_digest(written):
        return Reply(CHECKLIST.name)
    # Whatever is not taken from it is not lost.
    txn.files.write(layout.edited("agenda", bytes_digest(edited)), edited)
    texts = {"WRITTEN": _text(written), "EDITED": _text(edited) if written else ""}
    return Reply(CHECKLIST.name, fields=texts)


def _text(data: bytes) -> str:
    return text_or_nothing(data) if len(data) <= _MAX_BYTES else ""


JOBS = {CHECKLIST.name: _read_checklist}
