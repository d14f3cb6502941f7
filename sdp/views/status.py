"""Where a project stands."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from sdp.messages import Message, first_few, info
from sdp.model.errors import StoreError
from sdp.model.state import State
from sdp.registry import get_service
from sdp.system import shell_words
from sdp.views import records, refused
from sdp.views.cautions import cautions, stage_alarms
from sdp.views.estimate import estimate
from sdp.views.next_step import next_steps
from sdp.views.results.status import StageInfo, Status
from sdp.views.reviewers import reviewers
from sdp.workspace import layout, own_files
from sdp.workspace.transaction import Transaction

if TYPE_CHECKING:
    from sdp.workspace.services import Outbox


def status(txn: Transaction, strays: Sequence[tuple[Path, str]], warnings: Sequence[str]) -> Status:
    """The project's status. `strays` are the inbox's files that were not taken in, with the reasons."""
    state, dir = txn.state, txn.files.dir
    changed, about_work = _unsynced(txn)
    outbox: Outbox | None = get_service(txn.flow, "outbox")
    alarms = [*(stage_alarms(state, txn.flow) if state.open_gate else ()), *cautions(state)]
    last = [handoff for handoff in state.handoffs if handoff.state != "open"][-1:]
    left = refused.for_gate(txn) if state.open_gate else state.left_behind
    alarms += [refused.alarm(handoff) for handoff in left if state.open_gate or handoff in last]
    warnings, steps = (
        [*warnings, *about_work, *alarms, *(outbox.warnings(txn) if outbox else ())],
        next_steps(txn),
    )
    # The estimate is given until the first reply, while the mode can still save all of it.
    is_begun = state.outcome or state.open_gate or any(h.state == "answered" for h in state.handoffs)
    return Status(
        project=state.name,
        dir=str(dir),
        flow=state.flow,
        mode=state.mode,
        stage=state.stage,
        state=phase(state),
        verdict=state.verdict,
        open_blocking=len(state.blocking),
        handoffs=[records.handoff_info(dir, state, handoff) for handoff in state.open_handoffs],
        gates=[{"id": g.id, "hard": g.hard, "state": g.state, "by": g.by} for g in state.gates],
        points=[records.point_info(p) for p in state.current_points],
        reviewers=reviewers(state) if state.review_count > 1 else [],
        stages=_stages(txn),
        steps=[{"name": h.kind, "state": h.state} for h in state.handoffs if h.state != "replaced"],
        version=state.version,
        revision=state.revision,
        recorded="recording" in state.options,
        tests=records.test_infos(state),
        estimate=None if is_begun else estimate(state, txn.flow),
        taken=[],
        strays=[{"path": str(path), "reason": reason} for path, reason in strays],
        changed_files=changed,
        warnings=warnings,
        next=steps,
        coded={"warnings": [*map(info, warnings)], "next": [*map(info, steps)]},
    )


def phase(state: State) -> str:
    if state.outcome:
        return state.outcome
    if state.open_gate:
        return "gate"
    return "waiting" if any(not handoff.held for handoff in state.open_handoffs) else "needs_input"


def _stages(txn: Transaction) -> list[StageInfo]:
    state, names = txn.state, txn.flow.stage_names
    here, finished = names.index(state.stage), {summary.name for summary in state.finished}

    def standing(place: int) -> str:
        if place == here:
            return state.outcome or "current"
        return "ahead" if place > here else "done" if names[place] in finished else "skipped"

    return [{"name": name, "state": standing(place)} for place, name in enumerate(names)]


def _unsynced(txn: Transaction) -> tuple[list[str], list[str]]:
    """The user's files that have moved on from the work, and a warning: a paste without them is wasted."""
    try:
        work = txn.work()
    except StoreError:  # whatever needs the work says so
        return [], []
    is_editing = any(ask.by == "person" for ask in txn.state.open_asks)
    changed = [] if txn.state.outcome or is_editing else own_files.unsynced(txn, work)
    if work.git:
        from sdp.workspace import branch  # only a diff needs git

        if moved := branch.new_commits_warning(txn, work):
            return changed, [moved]
    return changed, [changed_files_warning(changed)] if changed else []


def changed_files_warning(paths: list[str]) -> str:
    names = [layout.short(Path(path)) for path in paths]
    words = shell_words(f"./{name}" if name.startswith("-") else name for name in names)
    listed = first_few(names, 5)
    return Message("alarm.changed_files", listed=listed, typed=words)
