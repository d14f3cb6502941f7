"""A stage that goes on and on keeps a small state, and loses nothing by it."""

import json
import random
import re
from contextlib import suppress

import pytest

import sdp
from sdp.api import internal
from sdp.engine import shelving
from sdp.engine.flow import Turn
from sdp.flows.discussion import shelf
from sdp.model.points import Point
from sdp.model.state import State
from sdp.registry import get_flow
from tests.discussion.table import Debate, claim
from tests.discussion.test_any_order import own_lines
from tests.puppet import fill
from tests.support import ANSWERS, BLOCK, Desk, edit, tree


def send_back(desk, first, last):
    for number in range(first, last + 1):
        if desk.status["state"] == "gate":
            desk.project.reject("final", note="Once more.")
        desk.reply(
            f"BLOCK-1: disputed. Lock {number} holds.\nRESPONSE: Said {number}.",
            f"BLOCK-1: unresolved. Lock {number} ends early.\nVERDICT: revise",
        )


def weight(desk):
    files = [path for path in (desk.dir / "dialogue").iterdir() if path.is_file()]
    return sum(path.stat().st_size for path in (*files, desk.dir / "PROJECT_STATE.yaml"))


@pytest.fixture
def long(desk):
    send_back(desk.reply(ANSWERS + BLOCK + "VERDICT: revise"), 1, 20)
    return desk


def test_twice_the_rounds_weigh_hardly_more(long):
    before = weight(long)
    send_back(long, 21, 41)
    assert weight(long) < 1.05 * before


def test_the_gate_the_report_and_show_give_every_word_in_order(long):
    said = [f"{n} {what}" for n in range(1, 21) for what in ("holds", "ends early")]
    gate, report = long.project.gate(), long.project.report()
    for points in (gate["points"], report["points"], [long.point("BLOCK-1")]):
        assert re.findall(r"Lock (\d+ [a-z ]+)", json.dumps(points)) == said
    assert re.findall(r"Lock (\d+ [a-z ]+)", (long.dir / "report.md").read_text("utf-8")) == said
    assert len(report["decisions"]) == internal.overview(long.project)["decided"] == 18
    assert [remark["text"] for remark in gate["remarks"]][-18:] == [
        f"RESPONSE: Said {n}." for n in range(3, 21)
    ]


def test_a_handoff_says_how_many_answers_it_leaves_out(long):
    long.project.reject("final", note="Once more.")
    left_out = int(re.search(r"(\d+) older answers to this point are left out", long.text)[1])
    assert left_out + long.text.count(". Lock ") == 40
    assert "Lock 1 holds" in long.text
    assert "Lock 20 ends early" in long.text
    assert long.text.count("Once more.") == 1


def test_an_old_reply_lies_in_the_archive_and_is_still_known(long):
    old = long.dir / "dialogue/archive/review/002-rebut.reply.md"
    assert long.project.submit(old.read_bytes())["already"]
    assert long.status["strays"] == []
    long.project.approve("final", waive=["BLOCK-1"], note="Enough.")
    assert len(list(old.parent.glob("*.reply.md"))) == 41
    assert len(long.point("BLOCK-1")["thread"]) == 41


def test_a_missing_shelf_is_named(long):
    (long.dir / ".sdp/shelves/1.json").unlink()
    assert "shelves/1.json" in long.project.doctor()[0]["problem"].replace("\\", "/")
    with pytest.raises(sdp.StoreError, match="missing or damaged"):
        long.project.gate()


def test_the_warning_of_an_agents_review_outlasts_its_round(desk):
    assert desk.project.submit(desk.wrap(ANSWERS + BLOCK + "VERDICT: revise"), via="mcp")["ok"]
    send_back(desk, 1, 14)
    assert "shelved" in desk.events()
    assert "A coding agent" in " ".join(desk.status["warnings"])


def test_a_fix_is_still_held_against_the_version_of_a_check_long_ago(desk):
    desk.reply(ANSWERS + BLOCK + "VERDICT: revise", "BLOCK-1: fixed. Now.\n" + edit("ten", "five"))
    desk.reply("BLOCK-1: unresolved. Not that.\nVERDICT: revise")
    send_back(desk, 1, 14)
    desk.project.reject("final", note="Fix it.")
    assert desk.refused("BLOCK-1: fixed. It is as I changed it.") == ["unchanged_work"]


def research(dice, dir):
    project = sdp.init("walk", brief="Sums.", from_stage="architecture", dir=dir)
    for _ in range(50):
        status, roll = project.status(), dice.random()
        with suppress(sdp.IllegalMove):
            if roll < 0.1:
                project.undo()
            elif status["handoffs"]:
                say = {"BLOCK": dice.choice(["disputed", "unresolved", "fixed"])}
                assert project.submit(fill(project.next()["text"], say=say, rng=dice))["ok"]
            else:
                project.reject(project.gate()["id"], note="No.", back_to="architecture" * (roll > 0.85))
    return project


def debate(dice, dir):
    table = Debate(sdp.init("walk", flow="debate", brief="Cache?", criteria="A plan.", dir=dir))
    table.speak(**{name: claim("Cache it") for name in table.handoff["members"]})
    for _ in range(22):
        table.speak(**own_lines(table, dice))
    for _ in range(5):
        table.project.undo()
    for _ in range(8):
        table.speak(**own_lines(table, dice))
    return table.project


@pytest.mark.parametrize(("walk", "seed"), [(research, 0), (research, 1), (debate, 0)])
def test_shelving_changes_nothing_that_is_on_record(here, monkeypatch, walk, seed):
    monkeypatch.setattr("secrets.token_hex", lambda size: "salt")
    monkeypatch.setattr("sdp.clock.now", lambda: "2026-01-01T00:00:00Z")
    monkeypatch.setattr(shelving, "RECENT", 2)
    records = []
    for least in (1, 10**6):
        monkeypatch.setattr(shelving, "MIN_HANDOFFS", least)
        project = walk(random.Random(seed), here / str(least))
        report = project.report()
        replies = {
            name.rpartition("/")[2]: data for name, data in tree(project.dir).items() if ".try-" in name
        }
        points = sorted(report["points"], key=lambda point: point["id"])
        log = sdp.Discussion(project).turns() if walk is debate else []
        records.append((points, report["remarks"], report["markdown"], replies, log))
        assert ("shelved" in Desk(project).events()) == (least == 1)
    assert records[0] == records[1]


def test_the_gate_shows_dissent_that_has_left_the_state(here, monkeypatch):
    monkeypatch.setattr("sdp.flows.debate.claims.DISSENT_KEPT", 1)
    table = Debate.start(max_rounds=7)
    objection = "CLAIM-{}: disagree. Too dear. Evidence: the bill of {}."
    while (handoff := table.handoff)["kind"] != "conclude":
        own = {name: [claim("More")] * (handoff["kind"] == "argue") for name in handoff["members"]}
        for name, lines in table.skeleton(handoff).items():
            own[name] += [objection.format(n, n) for n in (1, 2) if f"CLAIM-{n}: <agree" in "".join(lines)]
        table.speak(**{name: "\n".join(lines) for name, lines in own.items()})
    assert "CLAIM-1" not in [point["id"] for point in table.status["points"]]
    assert table.text.count("is left out here") == 1
    shown = json.dumps(table.to_the_end().project.gate()["points"])
    assert all(f"the bill of {n}." in shown for n in (1, 2))


def test_a_point_that_no_reply_has_touched_is_not_old(monkeypatch):
    monkeypatch.setattr(shelving, "MIN_HANDOFFS", 0)
    by_reply, by_code = (Point(id, "conflict", "", "", "", "") for id in ("CONFLICT-1", "CONFLICT-2"))
    by_reply.handoff = "003-discuss-7f3a"
    memo = {"round": 9, "log": [{"number": 1, "round": 1, "handoff": by_reply.handoff}]}
    state = State("t", "agenda", "", "", {"silent_rounds": 2}, points=[by_reply, by_code], memo=memo)
    turn = Turn(state, get_flow("agenda"), "")
    shelf.shelve(turn, lambda point: True)
    assert turn.state.points == [by_code]
