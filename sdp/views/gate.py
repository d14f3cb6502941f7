"""What a person sees at a gate."""

from sdp.engine.gates import find_open_gate
from sdp.handoff import templates
from sdp.messages import Message, info
from sdp.views import records, refused
from sdp.views.cautions import cautions, remarks_and_notices, stage_alarms, stage_tables
from sdp.views.changes import stage_changes
from sdp.views.lead import lead
from sdp.views.next_step import gate_choices
from sdp.views.results.gate import GateView
from sdp.workspace import branch, own_files
from sdp.workspace.history import whole_stage
from sdp.workspace.transaction import Transaction


def gate_view(txn: Transaction, id: str) -> GateView:
    state = txn.state
    gate = find_open_gate(state, txn.flow, id)
    rule = txn.flow.gate(gate.id)
    alarms = [*stage_alarms(state, txn.flow), *cautions(state)]
    left = refused.for_gate(txn)
    alarms += map(refused.alarm, left)
    own = own_files.changes(txn, txn.work())
    if changed := own.names:
        code = "alarm.own_changes" if own.present else "alarm.own_deletions"
        alarms.append(Message(code, files=", ".join(changed)))
    tables, whole = stage_tables(state, txn.flow), whole_stage(txn)
    current = {point.id for point in state.current_points}
    points = [point for point in whole.points if point.id in current or point.state == "contested"]
    choices = gate_choices(txn, gate)
    meanings = templates.words("en", state.flow)["flags"]
    return GateView(
        id=gate.id,
        hard=gate.hard,
        shown=state.shown_digest(gate),
        lead=lead(txn, "en"),
        verdict=state.verdict,
        version=state.version,
        commits=records.commits_info(branch.reviewed_commits(txn)),
        points=[records.thread(point) for point in points],
        flags={flag: meanings.get(flag, "") for point in points for flag in point.flags},
        remarks=[
            records.remark_info(remark)
            for remark in (*remarks_and_notices(whole), *refused.remarks(txn, left))
        ],
        blocking=[point.id for point in state.to_waive],
        picks=rule.picks(state) if rule.picks else [],
        changes=stage_changes(txn, state),
        tests=records.test_infos(state),
        tables=[{"name": t.name, "head": [*t.head], "rows": [[*row] for row in t.rows]} for t in tables],
        alarms=[*alarms],
        choices=[*choices],
        coded={"alarms": [*map(info, alarms)], "choices": [*map(info, choices)]},
    )
