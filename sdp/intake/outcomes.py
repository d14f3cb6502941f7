"""Reports what became of a submission, as the library's `Taken`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sdp.model.reply import Reply
from sdp.reply.document import to_document
from sdp.reply.judge import Judgement
from sdp.views.records import problem_info
from sdp.views.results import Taken
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def describe(
    txn: Transaction, id: str, judgement: Judgement, source: Path | None, *, recorded: bool = True
) -> Taken:
    handoff = txn.state.handoff(id)
    repair = txn.files.dir / layout.repair(handoff) if recorded and handoff and handoff.to_repair else None
    return Taken(
        ok=judgement.ok,
        handoff=id,
        source=str(source) if source else None,
        problems=[problem_info(problem) for problem in judgement.problems],
        reply=_as_data(judgement.replies),
        notices=list(judgement.notices),
        repair_path=str(repair) if repair else None,
        already=False,
    )


def unjudged(handoff: str | None, source: Path | None, code: str = "", message: str = "") -> Taken:
    """Reports a submission that was not judged: why, or with no `code`, that it is taken in already."""
    return Taken(
        ok=not code,
        handoff=handoff,
        source=str(source) if source else None,
        problems=[{"code": code, "point": None, "line": None, "message": message}] if code else [],
        reply=_as_data(()),
        notices=[],
        repair_path=None,
        already=not code,
    )


def _as_data(replies: Sequence[Reply]) -> dict[str, Any]:
    """Gives the replies as JSON with fixed keys. A shared handoff's sections stand under `members`."""
    if len(replies) == 1:
        return {**to_document(replies[0]), "members": []}
    return {**to_document(Reply("")), "members": [to_document(reply) for reply in replies]}
