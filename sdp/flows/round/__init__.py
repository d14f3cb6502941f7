"""The review round, written once for every flow: review, rebut, check, and then the stage's gate."""

from sdp.flows.round.asks import check, rebut, review, vet_rebuttal
from sdp.flows.round.at_gate import alarms, can_check
from sdp.flows.round.dropped_check import mode_changed
from sdp.flows.round.onward import end_round
from sdp.flows.round.seats import ask_review
from sdp.flows.round.settings import SETTINGS, plan
from sdp.flows.round.steering import EVENTS, signals
from sdp.flows.round.steps import STEPS, after_import, another_round, note_check, note_rebuttal, note_review
from sdp.flows.round.stored import AskData, Memo, TaskData, memo
from sdp.flows.round.testing import tests_ran

__all__ = [
    "EVENTS",
    "SETTINGS",
    "STEPS",
    "AskData",
    "Memo",
    "TaskData",
    "after_import",
    "alarms",
    "another_round",
    "ask_review",
    "can_check",
    "check",
    "end_round",
    "memo",
    "mode_changed",
    "note_check",
    "note_rebuttal",
    "note_review",
    "plan",
    "rebut",
    "review",
    "signals",
    "tests_ran",
    "vet_rebuttal",
]
