"""Refused replies whose handoff was withdrawn. Nothing in them counts, so a person must get to read them."""

from collections.abc import Sequence

from sdp.messages import Message
from sdp.model.points import PERSON, Remark
from sdp.model.state import State
from sdp.model.tasks import Handoff
from sdp.workspace import layout
from sdp.workspace.history import all_stages
from sdp.workspace.transaction import Transaction


def left_behind(stages: Sequence[State]) -> list[Handoff]:
    return [handoff for stage in stages for handoff in stage.left_behind]


def for_gate(txn: Transaction) -> list[Handoff]:
    """The handoffs left behind in this stage, and in the stages before it that no person closed."""
    stages = all_stages(txn)
    first = len(stages) - 1
    while first and not _closed_by_person(txn, stages[first - 1]):
        first -= 1
    return left_behind(stages[first:])


def alarm(handoff: Handoff) -> Message:
    return Message("alarm.refused_reply", handoff=handoff.id)


def remarks(txn: Transaction, handoffs: Sequence[Handoff]) -> list[Remark]:
    return [_said(txn, handoff) for handoff in handoffs]


def _said(txn: Transaction, handoff: Handoff) -> Remark:
    """A remark with every try word for word. Read as a reply, it would lose whatever got it refused."""
    from sdp.handoff.templates import words  # `status` loads neither the templates nor the reader
    from sdp.reply.submission import read_submission

    heading = words(txn.state.settings["lang"], txn.state.flow)["report"]["refused"]
    folders = [*(summary.archive for summary in txn.state.finished), txn.state.archive_folder]
    texts: list[str] = []
    for number, attempt in enumerate(handoff.attempts, 1):
        if attempt in handoff.real_tries:
            name = layout.judged(handoff, number)
            names = [name, *(name.replace(layout.DIALOGUE, f"{layout.ARCHIVE}/{f}", 1) for f in folders)]
            data = next(filter(None, map(txn.files.read, names)), b"")
            text = "\n".join(read_submission(data).lines).strip()
            texts = [*(earlier for earlier in texts if not text.startswith(earlier)), text]
    return Remark(handoff.seat, handoff.id, "\n\n".join([heading.format(handoff.id), *texts]))


def _closed_by_person(txn: Transaction, stage: State) -> bool:
    gates = [rule.id for rule in txn.flow.gates if rule.stage == stage.stage]
    return any(last.by == PERSON and last.gate in gates for last in stage.decisions[-1:])
