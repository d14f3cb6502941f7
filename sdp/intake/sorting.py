"""Which handoff each new file of the inbox answers, or why it answers none."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sdp.intake.inbox import SavedFile, Stray
from sdp.intake.late import late_reply
from sdp.messages import Message
from sdp.model.events import BroughtBack
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.reply.clean.markers import ID_LIKE, marker
from sdp.reply.parse.loose import plain_findings
from sdp.reply.submission import read_submission
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction

_NOT_TAKEN_IN = {
    True: Message("stray.not_yet"),
    False: Message("stray.unfinished"),
}


class Arrival(NamedTuple):
    """A file that answers an open handoff."""

    file: SavedFile
    handoff: Handoff
    named: bool  # it has the name of that handoff's reply


def arrivals(files: Sequence[SavedFile], state: State) -> list[Arrival]:
    """Lists the files that answer an open handoff, the oldest first."""
    found = (_sort(file, state) for file in sorted(files, key=lambda file: file.modified))
    return [item for item in found if isinstance(item, Arrival)]


def late_replies(txn: Transaction, files: Sequence[SavedFile]) -> dict[SavedFile, BroughtBack]:
    """The files that answer a replaced handoff and are still good, the oldest first."""
    if all(handoff.state != "replaced" for handoff in txn.state.handoffs):
        return {}
    found = {}
    for file in sorted(files, key=lambda file: file.modified):
        named = None if file.submission.handoff_ids else file.named_for(txn.state)
        if event := late_reply(txn, file.submission, named.id if named else ""):
            found[file] = event
    return found


def strays(files: Sequence[SavedFile], state: State) -> list[Stray]:
    """Says why each of these files is not taken in."""
    found = filter(None, (_sort(file, state) for file in files))
    return [Stray(f.file.path, _NOT_TAKEN_IN[f.named]) if isinstance(f, Arrival) else f for f in found]


def grown_reply(txn: Transaction, files: Sequence[SavedFile]) -> Path | None:
    """Finds the last reply's file, if it had no end line and has gone on since it was taken in."""
    state = txn.state
    handoff = state.handoff(state.undo[-1].handoff) if state.undo else None
    if handoff is None or handoff.state != "answered":
        return None
    taken = txn.files.read(layout.judged(handoff, len(handoff.attempts))) or b""
    for file in files:
        if taken and file.data.startswith(taken) and _meant(file, state) is handoff:
            before = "\n".join(read_submission(taken).lines)
            if "SDP-END" not in before.upper() and isinstance(_sort(file, state), Stray):
                return (
                    file.path if _adds_points("\n".join(file.submission.lines).removeprefix(before)) else None
                )
    return None


def _adds_points(text: str) -> bool:
    """Whether the text adds a point or a block to the reply that was taken, and not just a courtesy."""
    lines = text.splitlines()
    blocks = (found for line in lines if (found := marker(line)) and found.name != "END")
    return any(map(ID_LIKE.match, lines)) or any(blocks) or bool(plain_findings(text[:20_000]))


def _sort(file: SavedFile, state: State) -> Arrival | Stray | None:
    ids, named = file.submission.handoff_ids, file.named_for(state)
    waiting = {handoff.id: handoff for handoff in state.open_handoffs}
    # The id inside a file says more than its name does.
    claimed = [id for id in reversed(ids) if id in waiting]
    if named and named.id in waiting and (named.id in claimed or not claimed):
        return Arrival(file, named, True)
    if claimed:
        return None if claimed[0] in file.judged_for(state) else Arrival(file, waiting[claimed[0]], False)
    return Stray(
        file.path, _why_stray(_meant(file, state), ids) if file.data.strip() else Message("stray.empty")
    )


def _meant(file: SavedFile, state: State) -> Handoff | None:
    ids = file.submission.handoff_ids
    return state.handoff(ids[-1]) if ids else file.named_for(state)


def _why_stray(handoff: Handoff | None, ids: list[str]) -> str:
    if handoff is None and ids:
        return Message("stray.unknown_handoff", handoff=ids[-1])
    if handoff is None:
        return Message("stray.no_reply")
    if handoff.state == "replaced":
        return Message("stray.replaced", handoff=handoff.id)
    return Message("stray.other_reply", handoff=handoff.id)
