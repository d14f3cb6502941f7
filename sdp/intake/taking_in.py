"""Taking in what waits: replies in `dialogue/`, refusals that deserve a second look, awaited files."""

import time
from pathlib import Path

from sdp.engine.effects import Send
from sdp.intake import due, judging, sorting
from sdp.intake.inbox import Inbox, SavedFile
from sdp.intake.replying import Outcome, commit_outcome, weigh
from sdp.intake.undoing import undo_move
from sdp.messages import Message
from sdp.model.events import WorkAdded
from sdp.model.points import PERSON
from sdp.outbound import handoffs
from sdp.outbound.commit import commit
from sdp.registry import get_sources
from sdp.reply.clean.echo import is_echo
from sdp.views.results.status import Taken
from sdp.workspace import layout, own_files
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction

SETTLE_SECONDS = 0.4  # for a file that does not show by itself that it is whole


def take_in(txn: Transaction, inbox: Inbox) -> list[Taken]:
    """Takes in all that waits, with a commit after each reply. Gives what became of each."""
    taken = [*_take_replies(txn, inbox), *look_again(txn)]
    for source in get_sources(txn.flow, txn.state):
        source.take_news(txn)
    if txn.state.awaits_files and (work := own_files.with_changes(txn)):
        txn.apply(WorkAdded(add_version(txn, work, PERSON)))
    txn.texts += [Send(one.id) for one in txn.state.open_handoffs if txn.files.lacks(layout.pastes(one))]
    return taken


def look_again(txn: Transaction) -> list[Taken]:
    """Judges a refused reply again, where the work, the user's files or the rules have changed since."""
    taken = []
    for handoff in (handoff for handoff in txn.state.open_handoffs if handoff.problems):
        if due.is_stale(txn, handoff) and (
            kept := judging.kept_submission(txn, handoff, handoff.refusals[-1])
        ):
            outcome = Outcome(judging.judge_submission(txn, handoff, kept))
            taken.append(commit_outcome(txn, handoff, kept, outcome))
    return taken


def _take_replies(txn: Transaction, inbox: Inbox) -> list[Taken]:
    if grown := sorting.grown_reply(txn, inbox.unjudged(txn)):
        undo_move(txn)
        commit(txn)
    taken: list[Taken] = []
    seen: set[Path] = set()
    # Sorted anew after each reply, since that may open the handoff which the next file answers.
    while waiting := _arrivals(txn, [file for file in inbox.unjudged(txn) if file.path not in seen]):
        path = waiting[0].file.path
        seen.add(path)
        if outcome := _take_reply(txn, waiting[0]):
            taken.append(outcome)
            if path == grown:
                taken[-1]["notices"].append(Message("notice.read_again"))
    return taken


def _arrivals(txn: Transaction, files: list[SavedFile]) -> list[sorting.Arrival]:
    """The replies to open handoffs. Once there is none, a late reply brings its handoff back."""
    late = sorting.late_replies(txn, files)
    waiting = sorting.arrivals([file for file in files if file not in late], txn.state)
    if waiting or not late:
        return waiting
    file, event = next(iter(late.items()))
    txn.apply(event)
    return sorting.arrivals([file], txn.state)


def _take_reply(txn: Transaction, arrival: sorting.Arrival) -> Taken | None:
    """Judges and records one file. A copy of the handoff, or a file still being written, is left alone."""
    file, handoff, named = arrival
    submission = file.submission._replace(named=named)
    if not named and is_echo(submission.lines, handoffs.request(txn, handoff)):
        return None
    outcome = weigh(txn, handoff, submission)
    whole = (outcome.judgement and outcome.accepted and outcome.judgement.ended) or _stays_the_same(txn, file)
    return commit_outcome(txn, handoff, submission, outcome) if whole else None


def _stays_the_same(txn: Transaction, file: SavedFile) -> bool:
    """Waits until the file has been quiet for a moment, and says whether it is still as it was read."""
    age = time.time() - file.modified
    if abs(age) < SETTLE_SECONDS:
        time.sleep(min(SETTLE_SECONDS, SETTLE_SECONDS - age))
    return txn.files.read_saved(f"{layout.DIALOGUE}/{file.path.name}") == file.data
