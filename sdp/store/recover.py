"""Clears up after a command that was killed. Runs each time that the lock is taken."""

import os
from contextlib import suppress
from pathlib import Path

from sdp.messages import Message
from sdp.model.errors import StoreError
from sdp.store import disk, log
from sdp.store.journal import UNFINISHED, discard, finish, read_journal
from sdp.store.layout import IGNORE, JOURNAL, LOG, STAGED, unlinked
from sdp.store.record import Line
from sdp.store.view import read_record, view

_IGNORED = b"/lock\n/staged/\n/journal\n/local.json\n"


def recover(dir: Path) -> list[str]:
    """Finishes or undoes a killed commit, and gives what it mended."""
    disk.make_folder(unlinked(dir, STAGED))
    mended = [_settle_journal(dir)] if os.path.lexists(dir / JOURNAL) else []
    discard(dir)
    if _mend_log(dir):
        mended.append(Message("store.torn", log=LOG))
    if not os.path.lexists(dir / IGNORE):
        disk.create(dir / STAGED / "ignore", _IGNORED)
        disk.rename(dir / STAGED / "ignore", dir / IGNORE)
    return mended


def _settle_journal(dir: Path) -> str:
    journal, last = read_journal(dir), log.tail(dir)
    if journal and journal.record.seal == last.seal:
        with disk.explained(dir, UNFINISHED):
            # The seal may not have reached the disk yet, and the files must not get there before it.
            disk.write_from(unlinked(dir, LOG), last.end + len(last.rest), b"")
            finish(dir, journal)
        return Message("store.completed", rev=last.seal.rev)
    if journal and journal.record.seal.prev == last.seal.chain:
        if last.torn:
            log.keep_torn(dir, last, journal.record.log)
            log.write_after(dir, last, [])
        return Message("store.rolled_back")
    return Message("store.discarded")


def _mend_log(dir: Path) -> bool:
    last, copy = log.tail(dir), read_record(dir)
    lost: list[Line] = []
    if copy and copy.seal.prev == last.seal.chain:
        with suppress(StoreError):
            lost = copy.log if view(dir).seal == copy.seal else []
    # A log without any seal may be another tool's.
    if not lost and not (last.torn and last.end):
        return False
    log.keep_torn(dir, last, lost)
    log.write_after(dir, last, lost)
    return True
