"""The delivery flow: several agents research, write and audit a report or a deck, in six phases."""

from sdp.engine import signals
from sdp.engine.flow import Flow
from sdp.flows import round
from sdp.flows.delivery import (
    audit,
    board,
    closing,
    execution,
    framework,
    kickoff,
    kinds,
    lead,
    research,
    scanning,
    seats,
    summaries,
)
from sdp.flows.delivery.stored import RECORDS
from sdp.flows.round import kinds as round_kinds
from sdp.model.events import WorkAdded

_PHASES = (kickoff, research, framework, execution, audit, closing)
_STEPS = {name: step for part in (*_PHASES, scanning) for name, step in part.STEPS.items()}

FLOW = Flow(
    "delivery",
    stages=tuple(summaries.with_summary(phase.STAGE) for phase in _PHASES),
    steps={name: board.as_task(step) for name, step in _STEPS.items()},
    gates=tuple(phase.GATE for phase in _PHASES),
    kinds=(*kinds.KINDS, round_kinds.REBUT),
    own_settings=(
        *seats.SETTINGS,
        *research.SETTINGS,
        *scanning.SETTINGS,
        *audit.SETTINGS,
        *closing.SETTINGS,
        *(setting for setting in round.SETTINGS if setting.name != "rebuttals"),
    ),
    applies=False,
    view=summaries.view,
    lead=lead.lead,
    records=RECORDS,
    events={
        "task_status": ("handoff", "status", "note"),
        "sent_back": ("by", "points"),
        "terms_changed": ("count", "by"),
        "audit_round_passed": ("round", "by"),
        "snapshot_taken": ("version", "folder"),
    },
    signals={
        board.Told: board.record_status,
        scanning.Terms: scanning.terms_changed,
        WorkAdded: summaries.after_adding,
        signals.Mode: round.mode_changed,
    },
    undone=summaries.after_undo,
    result="snapshot",
    services=("start", "jobs", "calls", "outbox", "documents"),
    board=("TASKS.md", "tasks"),
    writes=("TASKS.md", "outbox", closing.SNAPSHOT, *summaries.DOCUMENTS),
)
