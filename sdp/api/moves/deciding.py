"""Checking and recording a person's decision at a gate."""

import getpass

from sdp.engine.deciding import check_decision, is_giving_up
from sdp.engine.gates import find_open_gate
from sdp.model.events import Decided
from sdp.model.state import Decision
from sdp.workspace import branch, versions
from sdp.workspace.transaction import Transaction


def shown_now(txn: Transaction, gate: str) -> str:
    return txn.state.shown_digest(find_open_gate(txn.state, txn.flow, gate))


def check(txn: Transaction, decision: Decision) -> None:
    state = txn.state
    if decision.gate:
        txn.flow.gate(decision.gate)  # a slip in its name ends no project
    if not is_giving_up(state, decision):
        decision.gate = find_open_gate(state, txn.flow, decision.gate).id
        check_decision(state, txn.flow, decision)
    if decision.action == "approve":
        versions.refuse_edited_view(txn.files, state, txn.work())


def decide(txn: Transaction, decision: Decision) -> None:
    check(txn, decision)
    decision.who = decision.who or _user()
    if decision.action == "approve":
        decision.commits = branch.reviewed_commits(txn)
    txn.apply(Decided(decision))


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "unknown"
