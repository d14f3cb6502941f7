"""Reports what became of a submission, as the library's `Taken`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sdp.handoff.material import shortfalls
from sdp.messages import Message
from sdp.model.material import Material
from sdp.model.reply import Reply
from sdp.reply.document import to_document
from sdp.reply.judge import Judgement
from sdp.text.safe import one_line
from sdp.views.records import problem_info
from sdp.views.results import Taken
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def describe(
    txn: Transaction, id: str, judgement: Judgement | None, source: Path | None, *, recorded: bool = True
) -> Taken:
    handoff, judgement = txn.state.handoff(id), judgement or Judgement((), [], [], True, {})
    repair = txn.files.dir / layout.repair(handoff) if recorded and handoff and handoff.to_repair else None
    missed = ", ".join(handoff.missed) if handoff else ""
    late = [Message("notice.missed_files", missed=missed)]
    return Taken(
        ok=judgement.ok,
        handoff=id,
        source=str(source) if source else None,
        problems=[problem_info(problem) for problem in judgement.problems],
        reply=_as_data(judgement.replies),
        notices=[*judgement.notices, *(late if missed else ())],
        repair_path=str(repair) if repair else None,
        already=False,
        needs=[],
        material_path=None,
    )


def describe_request(taken: Taken, material: Material, aside: Sequence[str], path: Path | None) -> Taken:
    """Adds what was asked for, and a notice for all that it did not get. `aside` is what else it said."""
    notices: list[str] = [
        Message("common.at", place=supply.need, cause=why)
        for supply in material.supplies
        for why in shortfalls(supply)
    ]
    if any(supply.shortfall in ("not_offered", "needs_person") for supply in material.supplies):
        notices.append(Message("notice.give_context"))
    if aside:
        notices.append(Message("notice.beside_request", aside=one_line(" ".join(aside), 400)))
    needs = [supply.need for supply in material.supplies]
    return {
        **taken,
        "needs": needs,
        "material_path": str(path) if path else None,
        "notices": taken["notices"] + notices,
    }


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
        needs=[],
        material_path=None,
    )


def _as_data(replies: Sequence[Reply]) -> dict[str, Any]:
    """Gives the replies as JSON with fixed keys. A shared handoff's sections stand under `members`."""
    if len(replies) == 1:
        return {**to_document(replies[0]), "members": []}
    return {**to_document(Reply("")), "members": [to_document(reply) for reply in replies]}
