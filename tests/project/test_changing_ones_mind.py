"""Giving up, taking back, and saying yes to what has changed."""

import copy
import pickle

import pytest

import sdp
from sdp.registry import FLOWS
from tests.discussion.table import Debate
from tests.puppet import fill
from tests.support import ANSWERS, BLOCK, PASS, REBUT, RESOLVED, REVIEW, SUGGEST, Desk, cli, cli_json


@pytest.mark.parametrize("flow", FLOWS)
def test_a_project_can_be_abandoned_between_gates(here, flow):
    project = sdp.init("slip", flow=flow, brief="A slip.")
    status = cli_json("reject", "--abandon", "--note", "Started twice.")
    assert (status["state"], status["handoffs"], status["strays"]) == ("abandoned", [], [])
    (decision,) = project.report()["decisions"]
    assert (decision["action"], decision["how"], decision["note"]) == ("abandon", "command", "Started twice.")
    assert project.doctor() == []


def test_only_abandoning_needs_no_open_gate(desk):
    assert "no gate is open" in cli("reject", "--note", "Again.").stderr
    assert desk.status["state"] == "waiting"


def test_two_projects_are_listed_with_where_they_stand_and_one_can_be_ended(desk):
    Desk.start().reply(REVIEW)
    listed = cli("status").stderr
    assert all(words in listed for words in ("001-review", "002-rebut", "reject --abandon"))
    assert cli("reject", "--abandon", "-C", "workspace/cache-2").exit_code == 0
    assert cli_json("status")["project"] == "cache"


def test_an_undo_makes_the_handoff_that_it_brings_back_good_again(desk, here):
    on_its_way = desk.wrap(REVIEW)
    (here / "cache.md").write_text("More.\n", encoding="utf-8")
    desk.project.add("cache.md")
    assert not desk.project.validate(on_its_way)["ok"]
    desk.project.undo()
    assert "More." not in desk.text
    assert desk.project.submit(on_its_way)["ok"]


def test_a_reply_whose_file_goes_on_after_its_verdict_is_taken_in_again_whole(desk):
    path = desk.drop("")
    whole = desk.wrap(ANSWERS + BLOCK + "VERDICT: revise\n" + SUGGEST)
    path.write_text(whole.partition(SUGGEST)[0], encoding="utf-8")
    assert desk.handoff["must_answer"] == ["BLOCK-1"]
    path.write_text(whole, encoding="utf-8")
    assert "so it was read again" in cli("status").stdout
    assert (desk.handoff["must_answer"], desk.status["strays"]) == (["BLOCK-1", "SUGGEST-1"], [])


@pytest.mark.parametrize(
    ("end", "more"),
    [("SDP-END\n", "A note of mine.\n"), ("", "SDP-END\n````\n"), ("", "Let me know if you want more.\n")],
)
def test_a_file_that_gains_no_more_of_the_reply_moves_nothing(desk, end, more):
    path = desk.drop("")
    path.write_text(text := desk.wrap(REVIEW).replace("SDP-END\n", end), encoding="utf-8")
    waiting = desk.handoff["id"]
    path.write_text(text + more, encoding="utf-8")
    assert desk.handoff["id"] == waiting


def test_a_programs_yes_holds_for_the_gate_that_it_last_looked_at(desk, here):
    desk.reply(REVIEW, REBUT, RESOLVED).project.gate()
    (here / "more.md").write_text("More.\n", encoding="utf-8")
    desk.project.add("more.md")
    with pytest.raises(sdp.IllegalMove, match="changed after they were shown"):
        desk.project.approve("final")


def test_one_id_to_waive_need_not_come_in_a_list(here):
    desk = Desk.start(mode="lite").reply(ANSWERS + BLOCK + "VERDICT: reject")
    desk.project.approve("final", waive="BLOCK-1", note="It can stand.")
    assert desk.point("BLOCK-1")["state"] == "waived"


def test_rounds_cannot_be_taken_away(here):
    project = sdp.play_demo("debate")
    with pytest.raises(sdp.IllegalMove, match="-3 rounds"):
        project.reject("result", extend=-3)


@pytest.mark.parametrize("again", [copy.copy, lambda error: pickle.loads(pickle.dumps(error))])
def test_an_error_can_leave_a_process_pool(again):
    for error in (sdp.InputError("bad", "Mend it.", source="a.md", line=2), sdp.RouteBusy("busy", 3)):
        assert (type(again(error)), str(again(error)), vars(again(error))) == (
            type(error),
            str(error),
            vars(error),
        )


def test_with_json_even_wrong_use_is_json_and_paths_are_absolute(desk, here):
    assert "--bogus" in cli_json("status", "--bogus")["error"]["cause"]
    (desk.dir / "PROJECT_STATE.yaml").write_text("", encoding="utf-8")
    assert cli_json("status")["error"]["source"] == str(desk.dir / "PROJECT_STATE.yaml")


def test_who_takes_over_from_a_route_gets_the_whole_handoff_for_a_new_chat(desk):
    whole = desk.text
    assert not desk.project.submit(desk.wrap(BLOCK), via="route")["ok"]
    assert (desk.text, desk.handoff["repair_path"]) == (whole, None)
    assert "a NEW chat" in desk.status["next"][0]
    assert desk.reply(REVIEW).status["warnings"] == []


def test_moves_that_were_undone_do_not_cost_an_earlier_one_its_undo(desk):
    desk.reply(REVIEW)
    for _ in range(11):
        desk.project.answer("RISK-1", "A remark.")
        desk.project.undo()
    assert desk.project.undo().startswith("the reply to 001-review")


def test_an_answer_to_a_risk_that_was_taken_back_is_no_answer_to_the_next(desk):
    desk.project.answer("risk", "Locks may starve.")
    on_its_way = desk.wrap("RISK-2: Locks are fair.\n" + REVIEW)
    desk.project.undo()
    new = desk.project.answer("risk", "The encoding may be wrong.")["id"]
    problems = desk.project.submit(on_its_way)["problems"]
    assert ("unanswered", new) in [(problem["code"], problem["point"]) for problem in problems]


def test_an_undo_does_not_drop_a_check_that_came_back_with_its_mode(desk):
    check = desk.reply(REVIEW, REBUT).handoff["id"]
    desk.project.set({"mode": "lite"})
    desk.project.answer("RISK-1", "A remark.")
    desk.project.set({"mode": "full"})
    desk.project.undo()
    assert (desk.handoff["id"], desk.status["strays"]) == (check, [])


def test_a_point_of_a_finished_stage_is_called_settled_and_not_unknown(desk):
    desk.reply(REVIEW, REBUT, RESOLVED).project.reject("final", note="Anew.", back_to="review")
    assert "BLOCK-1 is settled" in cli("answer", "BLOCK-1", "One more thing.").stderr


def test_an_id_that_one_open_handoff_showed_stays_used_when_the_other_reply_is_undone(here):
    project = sdp.review("cache.md", panel=True)
    assert project.submit(fill(project.next()["text"]))["ok"]
    shown = project.answer("risk", "Locks may starve.")["id"]
    project.undo()
    project.undo()
    assert project.answer("risk", "The encoding may be wrong.")["id"] != shown


@pytest.mark.parametrize("flow", ["research", "debate"])
def test_abandoning_names_a_reply_that_waited_for_the_others(here, flow):
    if flow == "debate":
        project = Debate.start().speak().project
    else:
        project = sdp.review("cache.md", panel=True)
        assert project.submit(fill(project.next()["text"]))["ok"]
    project.reject(abandon=True)
    assert "replies waited for others: 001-" in (project.dir / "report.md").read_text("utf-8")
    assert len(list(project.dir.glob("dialogue/archive/*/001-*.reply.md"))) == 1


def test_a_slip_in_a_gates_name_ends_no_project(desk):
    assert "has no gate 'nosuch'" in cli("reject", "nosuch", "--abandon").stderr
    assert desk.status["state"] == "waiting"


@pytest.mark.parametrize("looks", [True, False])
def test_a_yes_is_refused_if_the_reply_behind_it_has_gone_on(desk, looks):
    path = desk.drop("")
    path.write_text(start := desk.wrap(PASS).removesuffix("SDP-END\n"), encoding="utf-8")
    assert desk.status["state"] == "gate"
    shown = desk.project.gate()["shown"] if looks else ""
    path.write_text(start + BLOCK + "VERDICT: revise\nSDP-END\n", encoding="utf-8")
    with pytest.raises(sdp.IllegalMove):
        desk.project.approve("final", shown=shown)
    assert desk.status["state"] == "waiting"


def test_the_words_of_an_answer_or_an_option_never_name_a_folder(desk):
    assert cli("answer", "risk", "use", "make", "-C", "workspace").exit_code == 2
    cli("review", "cache.md", "--dir", "two", "--focus", "-C", "--risk", "Stale.")
    assert [point["text"] for point in cli_json("status", "-Ctwo")["points"]] == ["Stale.", "-C"]
