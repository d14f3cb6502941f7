"""What the person is warned of, and offered, at the gate after a round."""

from sdp.flows.round.asks import late_points
from sdp.flows.round.onward import unheard
from sdp.flows.round.stored import memo
from sdp.model.exhibits import Alarm
from sdp.model.kinds import PASSAGE
from sdp.model.state import State


def _has_unseen_edits(state: State) -> bool:
    return memo(state).get("seen", state.version) != state.version


def can_check(state: State) -> bool:
    return state.mode != "lite" and _has_unseen_edits(state)


def alarms(state: State) -> list[Alarm]:
    found = []
    if _has_unseen_edits(state):
        text = "No check saw the edits from v{seen} to v{version}: read `sdp diff {seen}` yourself."
        found.append(Alarm("unseen_edits", text, {"seen": memo(state)["seen"], "version": state.version}))
    if state.verdict == "revise" and not state.stage_points("blocking"):
        text = "The verdict was `revise`, though the reviewer raised nothing that blocks."
        found.append(Alarm("revise_without_blocking", text))
    sent_back_at = [
        decision.version
        for decision in state.decisions
        if decision.action == "reject" and not decision.check_only
    ]
    if state.sent_back and sent_back_at[-1:] == [state.version]:
        text = "The work has not changed since you sent it back with the note: {note}"
        found.append(Alarm("note_ignored", text, {"note": state.sent_back[-1]}))
    if late := late_points(state):
        found.append(Alarm("late_points", "Nobody has answered {points}.", {"points": ", ".join(late)}))
    if late := [
        p.id for p in state.stage_points("suggestion") if p.state == "open" and "check-" in p.handoff
    ]:
        text = (
            "The last check brought {points}, which the author has not seen. `sdp reject` asks for an answer."
        )
        found.append(Alarm("late_suggestions", text, {"points": ", ".join(late)}))
    if left := [point.id for point in unheard(state) if point.state == "open"]:
        text = "The author has not answered {points}. `sdp reject` asks for an answer."
        found.append(Alarm("unheard", text, {"points": ", ".join(left)}))
    if seats := memo(state).get("missed_check"):
        text = "{seats} did not answer a check, which is no agreement."
        found.append(Alarm("missed_check", text, {"seats": ", ".join(seats)}))
    if none := [point.id for point in state.stage_points(PASSAGE.kind) if point.state == "none"]:
        text = "Only the author says that these passages of the imported review are no findings: {points}."
        found.append(Alarm("called_none", text, {"points": ", ".join(none)}))
    if state.reviewed and (dropped := [p.id for p in state.stage_points() if p.state == "dropped"]):
        text = "Code dropped {points} for repeating what an earlier review set aside. See that this is so."
        found.append(Alarm("repeats", text, {"points": ", ".join(dropped)}))
    if any("rubber_stamp" in point.flags for point in state.stage_points()):
        text = "The author agreed to everything with the same few words. See that the work really changed."
        found.append(Alarm("rubber_stamp", text))
    return found
