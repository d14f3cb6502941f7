"""What a delivery's gates and its report lead with."""

from sdp.engine.exhibits import Lead, kept_field
from sdp.flows.delivery import promise, scanning
from sdp.flows.delivery.kinds import ACCEPTANCE, DIRECTION
from sdp.flows.delivery.stored import memo
from sdp.messages import Message
from sdp.model.state import Settled, State

_SUMMARIES = {"init": DIRECTION.name, "framework": ACCEPTANCE.name}
_FACTS = (DIRECTION.name, "FILE", "SECTION", ACCEPTANCE.name, "SCAN")


def lead(state: State) -> Lead:
    files = promise.promised(state)
    code = (
        f"lead.audit_{memo(state).get('stop', 'final')}" if state.stage == "audit" else f"lead.{state.stage}"
    )
    return Lead(
        Message(code, files=", ".join(files), version=state.version),
        summary=kept_field(state, _SUMMARIES[state.stage]) if state.stage in _SUMMARIES else None,
        checked=_scan(state),
        settled={one.stage: _settled(one) for one in state.settled},
        files=files,
    )


def _scan(state: State) -> list[Message]:
    """Where the scan stands. It gives counts, and never a term."""
    facts: dict[str, object] = {"terms": len(scanning.terms(state)), "version": state.version}
    if state.stage not in scanning.SCANNED_PHASES:
        return [Message("lead.scan_ahead", **facts)] if facts["terms"] else []
    if not scanning.is_scanned(state):
        return [Message("lead.scan_due", **facts)]
    if left := [point.id for point in scanning.findings(state) if point.blocks]:
        return [Message("lead.scan_found", ids=", ".join(left), **facts)]
    if waived := scanning.waived(state):
        return [Message("lead.scan_waived", count=len(set(waived)), **facts)]
    return [Message("lead.scan_clean" if facts["terms"] else "lead.scan_structure", **facts)]


def _settled(settled: Settled) -> list[Message]:
    pairs = [fact.split(": ", 1) for fact in settled.facts]
    found = {name: [pair[1] for pair in pairs if pair[0] == name] for name in _FACTS}
    return [Message(f"lead.fact_{name.lower()}", text="; ".join(all)) for name, all in found.items() if all]
