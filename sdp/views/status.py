"""Where a project stands."""

from collections.abc import Sequence
from pathlib import Path

from sdp.messages import Message, first_few, info
from sdp.model.state import State
from sdp.system import shell_words
from sdp.views import records, refused
from sdp.views.cautions import cautions, stage_alarms
from sdp.views.estimate import estimate
from sdp.views.evidence import test_infos
from sdp.views.next_step import next_steps
from sdp.views.results import StageInfo, Status
from sdp.views.reviewers import reviewers
from sdp.workspace import layout, services, unsynced_edits
from sdp.workspace.transaction import Transaction


def status(txn: Transaction, strays: Sequence[tuple[Path, str]], warnings: Sequence[str]) -> Status:
    """The project's status. `strays` are the inbox's files that were not taken in, with the reasons."""
    state, dir = txn.state, txn.files.dir
    changed, outbox = unsynced_edits.changed(txn), services.outbox(txn)
    alarms = [*(stage_alarms(state, txn.flow) if state.open_gate else ()), *cautions(state)]
    last = [handoff for handoff in state.handoffs if handoff.state != "open"][-1:]
    left = refused.for_gate(txn) if state.open_gate else refused.left_behind([state])
    alarms += [refused.alarm(handoff) for handoff in left if state.open_gate or handoff in last]
    if moved := unsynced_edits.new_commits_warning(txn):
        warnings = [*warnings, moved]
    elif changed:
        warnings = [*warnings, changed_files_warning(changed)]
    warnings, steps = [*warnings, *alarms, *(outbox.warnings(txn) if outbox else ())], next_steps(txn)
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
        reviewers=reviewers(state),
        stages=_stages(txn),
        steps=[{"name": h.kind, "state": h.state} for h in state.handoffs if h.state != "replaced"],
        version=state.version,
        revision=state.revision,
        recorded="recording" in state.options,
        tests=test_infos(state),
        estimate=estimate(state, txn.flow),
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


def changed_files_warning(paths: list[str]) -> str:
    names = [layout.short(Path(path)) for path in paths]
    words = shell_words(f"./{name}" if name.startswith("-") else name for name in names)
    listed = first_few(names, 5)
    return Message("alarm.changed_files", listed=listed, typed=words)
