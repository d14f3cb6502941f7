"""The engine alone, on a flow made for the purpose: three members side by side, then two in turn."""

from itertools import permutations

import pytest

from sdp.engine.flow import Flow, GateRule, Stage, Step
from sdp.engine.gates import open_gate
from sdp.engine.step import step
from sdp.model import events
from sdp.model.codec import clone, from_data, to_data
from sdp.model.errors import IllegalMove
from sdp.model.kinds import BLOCK, ReplyKind
from sdp.model.reply import Answer, Raised, Reply
from sdp.model.settings import COMMON
from sdp.model.state import Decision, Gate, State
from sdp.model.tasks import Ask, Attempt

SEATS = {"one": "left", "two": "left", "three": "right"}


def next_turn(turn, tasks):
    spoken = tasks[0].member
    turn.ask("turn", members=["three"]) if spoken == "one" else turn.ask("count")


FLOW = Flow(
    "test",
    (Stage("talk", lambda turn: turn.ask("opinion", members=list(SEATS)), lambda state, mode: []),),
    {
        "opinion": Step(
            lambda state, task: Ask("say", SEATS[task.member]),
            lambda turn, tasks: turn.ask("turn", members=["one"]),
        ),
        "turn": Step(lambda state, task: Ask("say", SEATS[task.member], must_answer=["BLOCK-3"]), next_turn),
        "count": Step(lambda state, task: Ask("say", "code", by="code"), lambda turn, tasks: open_gate(turn)),
    },
    (GateRule("end", "talk", lambda turn, decision: turn.ask("count")),),
    (ReplyKind("say", raises=(BLOCK,)),),
)


class Table:
    def __init__(self):
        self.state = State("t", "test", "now", "salt", {setting.name: setting.default for setting in COMMON})
        self.do(events.Started())

    def do(self, event):
        self.state, self.effects = step(self.state, event, FLOW, "now")

    def reply(self, seat, *replies):
        (handoff,) = [h for h in self.state.open_handoffs if h.seat == seat]
        self.do(events.Replied(handoff.id, Attempt(handoff.id, "now", "accepted"), replies))

    def opinions(self):
        self.reply("right", finding("third, see BLOCK-1"))
        self.reply("left", finding("first"), finding("second"))


def finding(title):
    return Reply("say", raised=[Raised("BLOCK-1", "blocking", title)])


def test_members_of_one_seat_share_a_handoff_and_nobody_sees_a_reply_before_the_join():
    table = Table()
    assert [len(table.state.tasks_of(h.id)) for h in table.state.open_handoffs] == [2, 1]
    table.reply("right", finding("third"))
    assert table.state.points == []


def test_ids_go_by_task_order_and_a_replys_own_references_follow():
    table = Table()
    table.opinions()
    assert [(p.id, p.member, p.title) for p in table.state.points] == [
        ("BLOCK-1", "one", "first"),
        ("BLOCK-2", "two", "second"),
        ("BLOCK-3", "three", "third, see BLOCK-3"),
    ]


@pytest.mark.parametrize("verdicts", list(permutations(["pass", "revise", None])))
def test_the_strictest_verdict_of_a_group_stands_whoever_gave_it(verdicts):
    table = Table()
    one, two, three = (Reply("say", fields={"VERDICT": word} if word else {}) for word in verdicts)
    table.reply("left", one, two)
    table.reply("right", three)
    assert table.state.verdict == "revise"
    table.reply("left", Reply("say", fields={"VERDICT": "pass"}))
    assert table.state.verdict == "pass"


def test_turns_come_one_by_one_and_slow_work_comes_back_as_an_event():
    table = Table()
    table.opinions()
    for seat in ("left", "right"):
        assert [handoff.seat for handoff in table.state.open_handoffs] == [seat]
        table.reply(seat, Reply("say", answers=[Answer("BLOCK-3", f"From the {seat}.")]))
    assert [entry.member for entry in table.state.point("BLOCK-3").thread] == ["one", "three"]
    (check,) = table.state.tasks
    table.do(events.Checked(check.id, Reply("say")))
    assert table.state.open_gate.id == "end"


def test_a_step_never_changes_the_state_that_it_is_given_and_the_state_survives_storage():
    table = Table()
    table.reply("right", finding("third"))
    given, before = table.state, clone(table.state)
    with pytest.raises(IllegalMove):
        table.do(events.Decided(Decision("end", "approve")))
    table.reply("left", finding("first"), finding("second"))
    assert given == before == from_data(State, to_data(given))


@pytest.mark.parametrize("by", ["", "autopilot", "code"])
def test_only_a_decision_that_says_it_is_a_persons_passes_a_hard_gate(by):
    table = Table()
    table.opinions()
    table.state.tasks, table.state.points, table.state.gates[0].state = [], [], "open"
    shown = table.state.shown_digest(table.state.gates[0])
    with pytest.raises(IllegalMove, match="needs a person"):
        table.do(events.Decided(Decision("end", "approve", by, shown=shown)))


@pytest.mark.parametrize(("flags", "outcome"), [([], "done"), (["unchecked"], "")])
def test_the_autopilot_ends_no_project_on_a_fix_that_nobody_has_judged(flags, outcome):
    table = Table()
    table.opinions()
    table.state.tasks, table.state.gates = [], [Gate("end", hard=False, state="open")]
    for point in table.state.points:
        point.state, point.flags = "fixed" if flags else "resolved", flags
    table.do(events.Configured({"autopilot": True}))
    assert table.state.outcome == outcome


def test_the_autopilot_passes_no_rejected_work():
    table = Table()
    table.state.tasks, table.state.gates = [], [Gate("end", hard=False, state="open")]
    table.state.verdict = "reject"
    table.do(events.Configured({"autopilot": True}))
    assert table.state.open_gate


def test_only_a_person_waives_a_finding_even_at_a_soft_gate():
    table = Table()
    table.opinions()
    table.state.tasks, table.state.gates = [], [Gate("end", hard=False, state="open")]
    decision = Decision("end", "approve", "code", shown=table.state.shown_digest(table.state.gates[0]))
    decision.waivers, decision.note = [point.id for point in table.state.points], "Fine."
    with pytest.raises(IllegalMove, match="only a person"):
        table.do(events.Decided(decision))
