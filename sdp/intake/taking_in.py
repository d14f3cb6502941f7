"""Taking in what waits: replies in `dialogue/`, refusals that deserve a second look, awaited files."""

import time
from pathlib import Path

from sdp.intake import due, judging, sorting
from sdp.intake.inbox import Inbox, SavedFile
from sdp.intake.outcomes import describe
from sdp.intake.undoing import undo
from sdp.model.effects import Send
from sdp.model.events import WorkAdded
from sdp.model.points import PERSON
from sdp.outbound import handoffs
from sdp.outbound.commit import commit
from sdp.reply.identify import is_echo
from sdp.reply.judge import Try
from sdp.views.results import Taken
from sdp.workspace import own_files, reply_files, services, versions
from sdp.workspace.transaction import Transaction

SETTLE_SECONDS = 0.4  # for a file that does not show by itself that it is whole


def take_in(txn: Transaction, inbox: Inbox) -> list[Taken]:
    """Takes in all that waits, with a commit after each reply. Gives what became of each."""
    taken = [*_take_replies(txn, inbox), *look_again(txn)]
    for source in services.news(txn):
        source.take_news(txn)
    if due.awaits_files(txn) and (work := own_files.with_changes(txn)):
        txn.apply(WorkAdded(versions.add(txn.files, txn.state, work, PERSON)))
    txn.texts += [Send(handoff.id) for handoff in txn.state.open_handoffs if due.is_lost(txn, handoff)]
    return taken


def look_again(txn: Transaction) -> list[Taken]:
    """Judges a refused reply again, where the work, the user's files or the rules have changed since."""
    taken = []
    for handoff in txn.state.open_handoffs:
        if due.is_stale(txn, handoff) and (kept := judging.kept_try(txn, handoff, handoff.refusals[-1])):
            taken.append(settle(txn, judging.rule(txn, handoff, kept), None))
    return taken


def settle(txn: Transaction, ruling: judging.Ruling, source: Path | None) -> Taken:
    """Records a ruling and commits it."""
    judging.record(txn, ruling)
    commit(txn)
    return describe(txn, ruling, source)


def _take_replies(txn: Transaction, inbox: Inbox) -> list[Taken]:
    if grown := sorting.grown_reply(txn, inbox.unjudged(txn)):
        undo(txn)
        commit(txn)
    taken: list[Taken] = []
    seen: set[Path] = set()
    # Sorted anew after each reply, since that may open the handoff which the next file answers.
    while waiting := sorting.arrivals([f for f in inbox.unjudged(txn) if f.path not in seen], txn.state):
        path = waiting[0].file.path
        seen.add(path)
        if ruling := _judge(txn, waiting[0]):
            taken.append(settle(txn, ruling, path))
            if path == grown:
                taken[-1]["notices"].append(
                    "Its file had gone on since it was taken in, so it was read again."
                )
    return taken


def _judge(txn: Transaction, arrival: sorting.Arrival) -> judging.Ruling | None:
    """None for a copy of the handoff, and for a file that is still being written."""
    file, handoff, named = arrival
    if not named and is_echo(file.data, handoffs.request(txn, handoff)):
        return None
    ruling = judging.rule(txn, handoff, Try(file.data, named))
    return ruling if (ruling.ok and ruling.judgement.ended) or _stays_the_same(file) else None


def _stays_the_same(file: SavedFile) -> bool:
    """Waits until the file has been quiet for a moment, and says whether it is still as it was read."""
    age = time.time() - file.modified
    if abs(age) < SETTLE_SECONDS:
        time.sleep(min(SETTLE_SECONDS, SETTLE_SECONDS - age))
    return reply_files.read_if_there(file.path) == file.data
