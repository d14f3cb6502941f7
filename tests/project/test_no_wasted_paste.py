"""A reply that is on its way stays good, and one that was refused is never lost."""

from pathlib import Path

import pytest

import sdp
from sdp.demo.play import recorded_responder, start_recorded
from sdp.flows.discussion_api import Discussion
from tests.discussion.table import Debate
from tests.puppet import fill
from tests.support import ANSWERS, BLOCK, DESIGN, PASS, REBUT, RESOLVED, REVIEW, Desk, blocks, edit

CUT_CHECK = "BLOCK-1: unresolved. The race remains.\nBLOCK-2: A crash loses the delete\n"


def add(project, name="more.md", text="More.\n"):
    Path(name).write_text(text, encoding="utf-8")
    project.add(name)


def switch(project, *modes):
    for mode in modes:
        project.set({"mode": mode})


def recorded_until(flow, stem):
    """A demo at this handoff, and the reply that is on its way."""
    project = start_recorded(flow, "full")
    respond = recorded_responder(project)
    while True:
        status = project.status()
        if status["state"] == "gate":
            project.approve(project.gate()["id"], waive=project.gate()["blocking"], note="Go on.")
        elif status["handoffs"][0]["id"].startswith(stem):
            return project, respond(status["handoffs"][0])
        else:
            project.submit(respond(status["handoffs"][0]))


@pytest.mark.parametrize("modes", [("lite",), ("same-model",), ("same-model", "lite")])
@pytest.mark.parametrize(("before", "reply"), [((), REVIEW), ((REVIEW, REBUT), RESOLVED)])
def test_a_mode_switched_back_brings_the_same_handoff_back(desk, modes, before, reply):
    id, text = desk.reply(*before).handoff["id"], desk.text
    switch(desk.project, *modes, "full")
    assert (desk.handoff["id"], desk.text) == (id, text)
    assert desk.reply(reply).status["warnings"] == []


def test_a_repair_goes_on_after_a_switch_and_back(desk):
    desk.refused(ANSWERS + BLOCK)
    switch(desk.project, "lite", "full")
    assert desk.project.next()["repair"]
    assert desk.reply("VERDICT: revise").handoff["must_answer"] == ["BLOCK-1"]


def test_a_delivery_check_and_a_panels_last_review_outlive_lite_mode(here):
    project, reply = recorded_until("delivery", "011-audit-check")
    switch(project, "lite", "full")
    assert project.submit(reply)["ok"]
    panel = sdp.review("cache.md", panel=True)
    for _ in range(2):
        reply = fill(panel.next()["text"])
        switch(panel, "lite", "full")
        assert panel.submit(reply)["ok"]


def test_a_document_added_to_a_debate_wastes_no_turn(here):
    project, reply = recorded_until("debate", "002-argue")
    add(project)
    assert project.submit(reply)["ok"]


def test_the_same_text_added_again_keeps_the_handoff(desk, here):
    id = desk.handoff["id"]
    (here / "cache.md").write_text(DESIGN, encoding="utf-16")
    desk.project.add("cache.md")
    assert (desk.status["version"], desk.handoff["id"]) == (2, id)


def test_a_file_changed_back_brings_the_handoff_back(here):
    (here / "docs").mkdir()
    (here / "docs/cache.md").write_text(DESIGN, encoding="utf-8")
    desk = Desk.start("docs")
    id = desk.handoff["id"]
    add(desk.project, "docs/cache.md", "Another design.\n")
    add(desk.project, "docs/cache.md", DESIGN)
    assert desk.handoff["id"] == id


@pytest.mark.parametrize("way", ["submit", "to old", "to new", "old name", "new name", "no id", "clipboard"])
def test_a_reply_that_missed_a_new_file_is_taken_with_a_warning(desk, way):
    old, reply = desk.handoff, desk.wrap(PASS)
    add(desk.project)
    new = desk.handoff
    if way.endswith("name"):
        Path((old if way == "old name" else new)["reply_path"]).write_text(reply, encoding="utf-8")
    elif way == "no id":
        Path(old["reply_path"]).write_text(PASS, encoding="utf-8")
    else:
        assert way != "clipboard" or desk.project.is_reply(reply)
        taken = desk.project.submit(reply, to={"to old": old["id"], "to new": new["id"]}.get(way, ""))
        assert "before you added more.md" in taken["notices"][0]
    assert (desk.status["state"], desk.status["strays"], desk.project.doctor()) == ("gate", [], [])
    assert any("before you added more.md" in alarm for alarm in desk.project.gate()["alarms"])
    desk.project.undo()
    assert (desk.handoff["id"], desk.status["strays"]) == (new["id"], [])


def test_a_late_rebuttal_keeps_the_new_file_and_cannot_write_over_it(desk):
    old = desk.reply(REVIEW).handoff
    add(desk.project)
    assert not desk.project.submit(desk.wrap(REBUT + "SDP-WORK: more.md\nMine.\nSDP-WORK-END", old))["ok"]
    assert desk.project.submit(desk.wrap(REBUT, old))["ok"]
    assert desk.project.work()["files"]["more.md"] == "More.\n"


def test_a_copy_of_the_old_handoff_does_not_bring_it_back(desk):
    text = desk.text
    add(desk.project)
    assert not desk.project.is_reply(text)
    assert not desk.project.submit(text)["ok"]
    assert "More." in desk.text


def test_a_reply_to_other_work_or_other_findings_stays_refused(desk):
    rebuttal = desk.reply(REVIEW).wrap(REBUT)
    desk.project.undo()
    review = desk.wrap(REVIEW)
    desk.reply(REVIEW.replace("A reader can put a stale price back", "The key has no owner"))
    assert not desk.project.submit(rebuttal)["ok"]
    desk.project.undo()
    add(desk.project, "cache.md", "Another design.\n")
    assert not desk.project.submit(review)["ok"]


def test_undo_during_a_repair_takes_back_one_try_at_a_time(desk):
    id = desk.reply(REVIEW).handoff["id"]
    desk.refused("BLOCK-1: fixed. Done.\n" + edit("no such text", "other"))
    path = desk.drop("BLOCK-1: rejected. No.")
    assert desk.handoff["tries"] == 2
    assert desk.project.undo() == f"the refused reply to {id}"
    assert (desk.handoff["tries"], desk.project.next()["repair"], path.exists()) == (1, True, False)
    desk.project.undo()
    assert (desk.handoff["id"], desk.handoff["repair_path"], desk.status["strays"]) == (id, None, [])
    assert not list(desk.dir.glob("dialogue/*.repair.md"))
    assert desk.project.undo().startswith("the reply to 001-review")


def test_a_move_made_after_the_refusal_is_undone_before_it(desk):
    desk.refused(BLOCK)
    desk.project.answer("RISK-1", "A remark.")
    assert [desk.project.undo()[:12] for _ in range(2)] == ["your answer ", "the refused "]


def test_undo_takes_back_a_request_for_material_alone(desk):
    desk.reply(REVIEW, REBUT)
    text, path = desk.text, desk.drop("NEED: cache.md")
    assert desk.text != text
    desk.refused(CUT_CHECK)
    desk.project.undo()
    assert "request for material" in desk.project.undo()
    assert (desk.text, path.exists(), desk.status["strays"]) == (text, False, [])


@pytest.mark.parametrize(("again", "count"), [("VERDICT: revise", 3), (blocks(4, 4) + "VERDICT: revise", 4)])
def test_a_same_model_reviewer_who_looked_again_is_believed_with_a_warning(here, again, count):
    desk = Desk.start(mode="same-model")
    for _ in range(2):  # the same bytes again are no second look
        assert desk.refused(ANSWERS + blocks(1, 3) + "VERDICT: revise") == ["too_few_blocking"]
    assert desk.reply(again).status["open_blocking"] == count
    while desk.status["state"] != "gate":
        desk.project.submit(fill(desk.text))
    assert any(f"than the 5 asked for ({count})" in alarm for alarm in desk.project.gate()["alarms"])


WITHDRAWALS = {
    "lite": lambda project: switch(project, "lite"),
    "same-model": lambda project: switch(project, "same-model"),
    "new work": lambda project: add(project, "cache.md", DESIGN.replace("ten", "five")),
}


@pytest.mark.parametrize("withdraw", WITHDRAWALS.values(), ids=WITHDRAWALS)
def test_what_a_refused_reply_said_reaches_the_gate(desk, withdraw):
    desk.reply(REVIEW, REBUT).refused(CUT_CHECK)
    withdraw(desk.project)
    if desk.status["handoffs"]:
        desk.reply(RESOLVED)
    gate = desk.project.gate()
    assert CUT_CHECK in gate["remarks"][-1]["text"]
    assert any("was refused" in warning for warning in desk.status["warnings"])
    desk.project.approve("final")
    assert "A crash loses the delete" in (desk.dir / "report.md").read_text("utf-8")


@pytest.mark.parametrize("flow", ["review", "research", "delivery", "agenda", "debate"])
def test_what_a_refused_reply_said_is_in_the_report_of_an_abandoned_project(here, flow):
    project = start_recorded(flow, "full")
    id = project.status()["handoffs"][0]["id"]
    assert not project.submit(f"SDP-REPLY: {id}\nQUESTION-9: The sums are wrong")["ok"]
    project.reject(abandon=True)
    assert "The sums are wrong" in (project.dir / "report.md").read_text("utf-8")


def test_what_a_skipped_member_said_reaches_the_gate(here):
    table = Debate.start().speak()
    assert not table.project.submit(f"SDP-REPLY: {table.handoff['id']}\nCLAIM-9: Redis loses writes")["ok"]
    Discussion(table.project).skip(table.handoff["id"])
    table.score = 90
    gate = table.to_the_end().project.gate()
    assert any("Redis loses writes" in said["text"] for said in gate["remarks"])
