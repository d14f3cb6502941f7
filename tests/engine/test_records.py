"""Stored records are checked on loading, and states change only where their tables are."""

import inspect
import json
from contextlib import suppress

import pytest

import sdp
from sdp.api.folder import Folder
from sdp.engine import effects
from sdp.model.codec import WrongShape, from_data, to_data
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import Point
from sdp.model.state import Gate
from sdp.store.change import Change
from sdp.store.layout import STATE_FILE
from sdp.store.store import Store
from sdp.workspace import layout
from tests.support import ANSWERS, BLOCK, DISPUTE, PASS

UPHELD = "BLOCK-1: unresolved. Deploys are weeks apart.\nVERDICT: revise"
DAMAGE = {
    "$.gates[0].id": lambda state: setattr(state.gates[0], "id", 5),
    "$.gates[0].state": lambda state: setattr(state.gates[0], "state", "banana"),
    "`colour` - at `$.gates[0]": lambda state: state.gates.insert(0, {"colour": "red"}),
    "$.settings.max_chars": lambda state: state.settings.update(max_chars="many"),
    "$.options.once": lambda state: state.options.update(once="yes"),
    "$.memo.seen": lambda state: state.memo.update(seen="1"),
    "`scores` - at `$.memo": lambda state: state.memo.update(scores={}),
    "$.tasks[0].data.bought": lambda state: state.tasks[0].data.update(bought=[]),
    "$.tasks[0].ask.data.files[0]": lambda state: state.tasks[0].ask.data.update(files=[1]),
    "`more` - at `$.options.recording": lambda state: state.options.update(
        recording={"mode": "full", "handoffs": [], "brings": [], "picks": [], "more": 1}
    ),
}


@pytest.mark.parametrize("place", DAMAGE)
def test_a_record_of_the_wrong_type_is_refused_with_its_file_and_place(desk, place):
    store = Store(desk.project.dir)
    state = store.read().state
    DAMAGE[place](state)
    with suppress(sdp.StoreError):  # the commit stands, though its result cannot be read back
        store.commit(Change(state))
    with pytest.raises(sdp.StoreError) as refused:
        desk.project.status()
    assert refused.value.source == str(store.dir / STATE_FILE)
    assert place in refused.value.cause


def test_a_callers_value_of_the_wrong_type_is_refused_before_it_is_stored(desk):
    desk.reply(PASS)
    with pytest.raises(sdp.InputError, match=r"decisions\[0\]\.who"):
        desk.project.approve("final", who=7)
    assert desk.status["state"] == "gate"


def test_a_snapshot_of_the_wrong_type_is_refused_with_its_file_and_place(desk):
    desk.reply(PASS)
    path = desk.project.dir / layout.snapshot(1)
    path.write_text(json.dumps({**json.loads(path.read_bytes()), "memo": {"seen": "1"}}), "utf-8")
    with pytest.raises(sdp.StoreError, match=r"memo\.seen") as refused:
        desk.project.undo()
    assert refused.value.source == str(path)


def test_a_field_that_equals_its_default_is_left_out_wherever_its_value_came_from():
    point = Point("BLOCK-1", "blocking", "A title", "review", "reviewer", "full", json.loads('"open"'))
    assert "state" not in to_data(point)
    assert from_data(Point, to_data(point)) == point
    with pytest.raises(WrongShape):
        from_data(Point, {})


def test_effects_of_different_kinds_differ():
    assert effects.Send("a") == effects.Send("a") != effects.Withdraw("a")


@pytest.mark.parametrize(("event", "facts"), [("danced", {}), ("undone", {"why": ""})])
def test_the_log_takes_only_what_is_declared(desk, event, facts):
    with pytest.raises(LookupError, match=event):
        Folder(desk.dir).look().note(event, **facts)


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("disputed", "dispute_sent_back", "unresolved"),
        ("waived", "dispute_sent_back", "waived"),
        ("resolved", "fix_dropped", "unresolved"),
        ("withdrawn", "fix_dropped", "withdrawn"),
        ("dropped", "revision_asked", "dropped"),
        ("disputed", "waived", "waived"),
    ],
)
def test_a_finding_moves_only_as_the_table_says(before, name, after):
    finding = Point("BLOCK-1", "blocking", "A title", "review", "reviewer", "full", before)
    assert (finding.move(name), finding.state) == (before != after, after)


def test_findings_and_gates_change_state_in_one_module_each(desk, monkeypatch):
    setters = {Point: set(), Gate: set()}

    def watch(shape):
        plain = shape.__setattr__

        def noting(record, name, value):
            if name == "state" and (shape is Gate or record.kind in FINDING_KINDS):
                setters[shape].add(inspect.currentframe().f_back.f_globals["__name__"])
            plain(record, name, value)

        monkeypatch.setattr(shape, "__setattr__", noting)

    for shape in setters:
        watch(shape)
    desk.reply(ANSWERS + BLOCK + "VERDICT: revise")
    for _ in range(2):
        while desk.status["handoffs"]:
            desk.reply(DISPUTE if desk.handoff["kind"] == "rebut" else UPHELD)
        desk.project.reject("final", note="Try again.")
    assert setters == {Point: {"sdp.model.points"}, Gate: {"sdp.engine.gates"}}
