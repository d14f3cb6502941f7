"""The inbox: the files in `dialogue/` that sdp did not write. It is listed and read once for each command."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.reply import MAX_REPLY_BYTES
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.text.litter import is_transient
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction

if TYPE_CHECKING:
    from sdp.reply.submission import Submission

_OUR_STARTS = (b"# SDP Handoff", b"# SDP Repair")
_REPLY_NAME = re.compile(r"(\d+-[a-z-]+?)[._ -]reply(?:\.(?:md|txt|rtf|json|markdown)| ?\(\d+\)| \d+)*")
_CONFLICTED = re.compile(r"conflicted copy|sync-conflict|\(conflict")


class Stray(NamedTuple):
    """A file that will not be taken in, and why."""

    path: Path
    reason: str


class SavedFile(Struct, frozen=True, dict=True):
    """A file that may be a reply."""

    path: Path
    data: bytes
    digest: str
    modified: float

    @cached_property
    def submission(self) -> "Submission":
        from sdp.reply.submission import read_submission  # `status` in a quiet project loads no reader

        return read_submission(self.data, source=self.path)

    def named_for(self, state: State) -> Handoff | None:
        """Finds the handoff whose reply this is by its name."""
        return _named_for(self.path, state)

    def judged_for(self, state: State) -> set[str]:
        """Gives the ids of the handoffs for which these very bytes were judged."""
        asked = {
            handoff.id for handoff in state.handoffs if any(s.digest == self.digest for s in handoff.served)
        }
        return asked | {
            handoff.id
            for handoff in state.handoffs
            for attempt in handoff.attempts
            if attempt.digest == self.digest and attempt.outcome != "undone"
            # The handoff that it does answer may have come back.
            if handoff.state != "replaced" or all(p.code != "wrong_handoff" for p in attempt.problems)
        }


class Inbox:
    def __init__(self, txn: Transaction) -> None:
        found = list(_read(txn))
        self.strays = [item for item in found if isinstance(item, Stray)]
        self._files = [item for item in found if isinstance(item, SavedFile)]

    def unjudged(self, txn: Transaction) -> list[SavedFile]:
        """Lists the files that are still there after the transaction's commits, and were not judged."""
        there = (f for f in self._files if f"{layout.DIALOGUE}/{f.path.name}" not in txn.files.touched)
        return [file for file in there if not _was_judged(file, txn.state)]


def free_others_name(txn: Transaction, path: Path, answered: Handoff) -> None:
    """Renames a reply that has the name of another open handoff's, or it would next be refused as that."""
    other = _named_for(path, txn.state)
    if other is None or other.state != "open" or other.id == answered.id:
        return
    if path.parent.resolve() == (txn.files.dir / layout.DIALOGUE).resolve():
        own = layout.reply(answered)
        names = chain([own], (f"{own.removesuffix('.md')} ({number}).md" for number in count(2)))
        free = next(name for name in names if txn.files.read(name) is None)
        txn.files.move(f"{layout.DIALOGUE}/{path.name}", free)


def _named_for(path: Path, state: State) -> Handoff | None:
    match = _REPLY_NAME.fullmatch(path.name.lower())
    return next((handoff for handoff in state.handoffs if match and handoff.stem == match[1]), None)


def _was_judged(file: SavedFile, state: State) -> bool:
    """Whether these bytes were judged. Under the name of another open handoff's reply, they are new."""
    judged_for, named = file.judged_for(state), file.named_for(state)
    return bool(judged_for) and (named is None or named.state != "open" or named.id in judged_for)


def _read(txn: Transaction) -> Iterator[SavedFile | Stray]:
    try:
        with os.scandir(txn.files.dir / layout.DIALOGUE) as entries:
            listed = sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return
    for entry in listed:
        if not is_transient(entry.name) and (found := _read_entry(entry, txn)):
            yield found


def _read_entry(entry: os.DirEntry[str], txn: Transaction) -> SavedFile | Stray | None:
    path, name = Path(entry.path), entry.name.lower()
    try:
        if entry.is_dir():
            ours = name in ("archive", "judged", "replaced")
            return None if ours else Stray(path, Message("stray.folder"))
        if not entry.is_file(follow_symlinks=False):
            return Stray(path, Message("stray.link"))
        modified = entry.stat().st_mtime
        if not os.access(path, os.R_OK):
            return Stray(path, Message("stray.unreadable"))
    except OSError:
        return None
    if _CONFLICTED.search(name):
        return Stray(path, Message("stray.sync_copy"))
    data = txn.files.read_saved(f"{layout.DIALOGUE}/{entry.name}")
    file = SavedFile(path, data, bytes_digest(data), modified)
    return None if layout.is_ours(name) and _is_as_written(file, txn.state) else file


def _is_as_written(file: SavedFile, state: State) -> bool:
    name = file.path.name.lower()
    handoff = next((handoff for handoff in state.handoffs if name == layout.handoff_name(handoff)), None)
    if handoff and len(file.data) > MAX_REPLY_BYTES:  # it was read only in part, and can be no reply
        return True
    return file.digest == handoff.digest if handoff else file.data.startswith(_OUR_STARTS)
