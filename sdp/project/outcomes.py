"""A ruling, as the library reports it."""

from pathlib import Path

from sdp.project import layout
from sdp.project.judging import Ruling
from sdp.project.results import Taken
from sdp.project.transaction import Transaction
from sdp.project.views import problem_info
from sdp.reply.document import to_document


def describe(txn: Transaction, ruling: Ruling, source: Path | None, *, recorded: bool = True) -> Taken:
    judgement = ruling.judgement
    documents = [to_document(reply) for reply in judgement.replies]
    reply = documents[0] if len(documents) == 1 else {**_nothing(), "members": documents}
    handoff = txn.state.handoff(ruling.handoff.id)
    repair = txn.files.dir / layout.repair(handoff) if recorded and handoff and handoff.to_repair else None
    return Taken(
        ok=ruling.ok,
        handoff=ruling.handoff.id,
        source=str(source) if source else None,
        problems=[problem_info(problem) for problem in judgement.problems],
        reply=reply,
        notices=list(judgement.notices),
        repair_path=str(repair) if repair else None,
        already=False,
    )


def unjudged(handoff: str | None, source: Path | None, code: str = "", message: str = "") -> Taken:
    """With no code: the reply had been taken in already."""
    return Taken(
        ok=not code,
        handoff=handoff,
        source=str(source) if source else None,
        problems=[{"code": code, "point": None, "line": None, "message": message}] if code else [],
        reply=_nothing(),
        notices=[],
        repair_path=None,
        already=not code,
    )


def _nothing() -> dict[str, object]:
    return {"answers": {}, "findings": [], "verdict": None}
