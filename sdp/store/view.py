"""Finds the committed state without a lock and without writing."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.errors import StoreError
from sdp.store import disk, log
from sdp.store.layout import JOURNAL, LAST_GOOD, MAX_STATE_BYTES, STATE_FILE
from sdp.store.probe import is_project
from sdp.store.record import Record, Seal, record_from, unpack


class View(Struct, frozen=True):
    state: dict[str, Any]
    edits: dict[str, tuple[str, int]]
    seal: Seal


def read_record(dir: Path, name: str = LAST_GOOD) -> Record | None:
    return record_from(unpack(disk.read(dir / name, 4 * MAX_STATE_BYTES)))


def read_state_file(dir: Path) -> bytes | None:
    return disk.read(dir / STATE_FILE, MAX_STATE_BYTES)


def view(dir: Path, *, trust_copy: bool = True) -> View:
    """Finds the committed state. With `trust_copy` off, the YAML is parsed even if it looks unchanged."""
    while True:
        data, last = read_state_file(dir), log.tail(dir)
        try:
            return _view(dir, data, last.seal, trust_copy)
        except StoreError:
            # It is damage only if no commit moved the files while they were being compared.
            if (read_state_file(dir), log.tail(dir)) == (data, last):
                raise


def _view(dir: Path, data: bytes | None, last: Seal, trust_copy: bool) -> View:
    copy, journal = read_record(dir), read_record(dir, JOURNAL)
    if journal and journal.seal == last:
        # The state file is replaced last, so until then it rightly holds the commit before.
        try:
            return _match(dir, data, [last, log.tail(dir, skip=1).seal], [journal, copy])
        except StoreError:
            return View(journal.state, {}, last)
    # The copy holds its commit's log lines, so it can make up for a log that lost its end.
    seals = [last, copy.seal] if copy and copy.seal.prev == last.chain else [last]
    return _match(dir, data, seals, [copy] if trust_copy else [], copy)


def _match(
    dir: Path, data: bytes | None, seals: list[Seal], records: list[Record | None], copy: Record | None = None
) -> View:
    for record in records:
        if data and record and record.seal in seals and record.yaml == bytes_digest(data):
            return View(record.state, {}, record.seal)

    from sdp.store.state_file import RESTORE, parse_state

    source = str(dir / STATE_FILE)
    if not is_project(dir):
        cause = Message("start.no_project" if data is None else "store.not_ours")
        raise StoreError(cause, Message("store.name_project"), source=source)
    if data is None:
        raise StoreError.of("store.missing", source=source)
    if not data.strip():
        raise StoreError(Message("work.empty_file"), RESTORE, source=source, line=1)
    file = parse_state(data, source)
    for seal in seals:
        if file.digest == seal.state:
            return View({**file.state, "settings": seal.settings}, file.edits(seal.settings), seal)
    raise file.refusal(seals[0], copy.state if copy and copy.seal in seals else None)
