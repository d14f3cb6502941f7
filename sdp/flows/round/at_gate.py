"""What the person is warned of, and offered, at the gate after a round."""

from sdp.flows.round.asks import late_points
from sdp.flows.round.onward import unheard
from sdp.flows.round.stored import memo
from sdp.messages import Message
from sdp.model.kinds import PASSAGE
from sdp.model.state import State


def _has_unseen_edits(state: State) -> bool:
    return memo(state).get("seen", state.version) != state.version


def can_check(state: State) -> bool:
    return state.mode != "lite" and _has_unseen_edits(state)


def alarms(state: State) -> list[Message]:
    found = []
    if _has_unseen_edits(state):
        found.append(Message("alarm.unseen_edits", seen=memo(state)["seen"], version=state.version))
    if state.verdict == "revise" and not state.stage_points("blocking"):
        found.append(Message("alarm.revise_without_blocking"))
    sent_back_at = [
        decision.version
        for decision in state.decisions
        if decision.action == "reject" and not decision.check_only
    ]
    if state.sent_back and sent_back_at[-1:] == [state.version]:
        found.append(Message("alarm.note_ignored", note=state.sent_back[-1]))
    if late := late_points(state):
        found.append(Message("alarm.late_points", points=", ".join(late)))
    if late := [
        p.id for p in state.stage_points("suggestion") if p.state == "open" and "check-" in p.handoff
    ]:
        found.append(Message("alarm.late_suggestions", points=", ".join(late)))
    if left := [point.id for point in unheard(state) if point.state == "open"]:
        found.append(Message("alarm.unheard", points=", ".join(left)))
    if seats := memo(state).get("missed_check"):
        found.append(Message("alarm.missed_check", seats=", ".join(seats)))
    if none := [point.id for point in state.stage_points(PASSAGE.kind) if point.state == "none"]:
        found.append(Message("alarm.called_none", points=", ".join(none)))
    if any("rubber_stamp" in point.flags for point in state.stage_points()):
        found.append(Message("alarm.rubber_stamp"))
    return found
