import base64
import json
import shutil
import sys

import pytest

import sdp
from sdp.demo.play import start_recorded
from tests.discussion.table import Debate
from tests.puppet import fill
from tests.support import DESIGN, PASS, REVIEW, THREE, Desk, tree
from tests.web.client import eventually, on_page


def upload(data):
    return base64.b64encode(data).decode()


def test_pasted_text_becomes_a_new_file_and_writes_over_none(here, web):
    (here / "pasted.md").write_text("Mine.\n", encoding="utf-8")
    key = web.post("", text="# 缓存\n").data["key"]

    assert web.get(f"/{key}/work").data["files"] == {"pasted-2.md": "# 缓存\n"}
    assert (here / "pasted.md").read_text("utf-8") == "Mine.\n"


def test_a_chosen_file_that_lies_in_the_folder_is_that_file(here, web):
    key = web.post("", uploads={"cache.md": upload((here / "cache.md").read_bytes())}).data["key"]
    assert web.get(f"/{key}/work").data["files"] == {"cache.md": DESIGN}


@pytest.mark.parametrize("name", ["../plan.md", "C:\\Users\\me\\plan.md", ".plan.md"])
def test_a_chosen_file_is_kept_under_its_plain_name_in_its_own_encoding(here, web, name):
    key = web.post("", uploads={name: upload("Café\r\n".encode("utf-16"))}).data["key"]
    assert web.get(f"/{key}/work").data["files"] == {"plan.md": "Café\n"}
    assert not (here.parent / "plan.md").exists()


def test_a_start_that_is_refused_leaves_no_file(here, web):
    before = tree(here)
    refused = web.post("", text="Some text.", settings={"mode": "quick"})
    assert "mode cannot be 'quick'" in refused.data["error"]["cause"]
    assert tree(here) == before


def test_checking_a_reply_changes_nothing(desk, web):
    before = tree(desk.dir)
    checked = web.post("/cache/check", text=desk.wrap("RISK-1: Real.\nVERDICT: pass")).data

    assert [problem["point"] for problem in checked["problems"]] == ["QUESTION-1", "FOCUS-1"]
    assert checked["attempt"]
    assert not web.post("/cache/check", text=desk.text, to=desk.handoff["id"]).data["attempt"]
    assert tree(desk.dir) == before


def test_a_reply_goes_to_the_handoff_that_it_names_whichever_the_page_shows(here, web):

    project = sdp.init("db", flow="debate", brief="Cache?")
    shown, other = (handoff["id"] for handoff in project.status()["handoffs"])
    taken = web.post("/db/check", text=fill(project.next(to=other)["text"]), to=shown).data
    assert taken["handoff"] == other


def test_a_long_handoff_comes_in_all_its_parts(here, web):
    (here / "cache.md").write_text(DESIGN * 40, encoding="utf-8")
    desk = Desk.start(max_chars=2000)
    texts = web.get("/cache").data["pastes"][desk.handoff["id"]]
    assert len(texts) > 2
    parts = [desk.project.next(part=n + 1)["text"] for n in range(len(desk.handoff["part_paths"]))]
    assert texts == [on_page(part) for part in parts] != parts


@pytest.mark.parametrize(("action", "fields"), [("approve", {}), ("reject", {"abandon": True})])
def test_no_decision_is_taken_on_a_gate_other_than_the_one_shown(desk, web, action, fields):
    shown = desk.reply(PASS).project.gate()["shown"]
    desk.project.undo()
    desk.reply(PASS.replace("Real, at this load", "Unlikely"))

    assert web.post(f"/cache/{action}", gate="final", shown=shown, **fields).data["error"]["stale"]
    assert web.post(f"/cache/{action}", gate="final", **fields).status == 400
    assert desk.status["state"] == "gate"


def test_a_look_is_empty_until_something_changes(desk, web):
    stamp = eventually(lambda: (s := web.get("/cache").data["stamp"]) and not s.endswith("-0") and s)
    assert web.get(f"/cache?since={stamp}").data is None
    desk.project.note("Keep the API.")
    assert web.get(f"/cache?since={stamp}").data["overview"]["constraints"] == ["Keep the API."]


def test_the_loop_asks_a_seat_that_has_a_route_and_stops_at_the_gate(here, desk, serve):
    (here / "model.py").write_text(f"print({desk.wrap(PASS)!r})", encoding="utf-8")
    web = serve(routes={"seats": {"reviewer": f'cmd:"{sys.executable}" "{here / "model.py"}"'}})
    assert eventually(lambda: web.get("/cache").data.get("gate"))["verdict"] == "pass"


def test_a_project_that_is_made_again_under_its_name_is_watched_again(here, desk, web):
    desk.reply(PASS).project.approve("final")
    eventually(lambda: not web.get("/cache").data["stamp"].endswith("-0"))
    shutil.rmtree(desk.dir)
    start_recorded("review", "full", dir=desk.dir)
    assert eventually(lambda: web.get("/cache").data.get("gate"))["id"] == "final"


def test_a_project_outside_the_workspace_is_served_when_it_is_named(here, desk, serve):
    elsewhere = sdp.review("cache.md", **THREE, dir=here.parent / "cache")
    web = serve(first=elsewhere.dir)
    assert web.get(web.fragment).data["status"]["dir"] == str(elsewhere.dir)
    assert web.get("/cache").data["status"]["dir"] == str(desk.dir)


def test_a_damaged_project_is_named_and_hides_no_other(here, desk, web):
    shutil.copytree(desk.dir, here / "workspace" / "broken")
    state = here / "workspace" / "broken" / "PROJECT_STATE.yaml"
    whole = state.read_bytes()
    state.write_bytes(whole[: len(whole) // 2])

    states = {project["name"]: project["state"] for project in web.get().data["projects"]}
    assert states == {"cache": "waiting", "broken": "damaged"}
    assert "doctor" in web.get("/broken").data["error"]["next_step"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("", b"\xff"),
        ("", b"[" * 5000),
        ("", []),
        ("", {}),
        ("", {"paths": ["no such file"]}),
        ("", {"paths": ["a\0b"]}),
        ("", {"paths": "cache.md"}),
        ("", {"uploads": {"a.md": "not base64"}}),
        ("", {"flow": "poem", "brief": "x"}),
        ("", {"demo": True, "settings": {"mode": "/"}}),
        ("/cache/submit", {"text": 7}),
        ("/cache/set", {"settings": {"max_chars": [1]}}),
        ("/cache/answer", {"points": ["\ud800"], "text": "x"}),
        ("/cache/say", {"text": "This is a review."}),
        ("/cache/apply", {}),
        ("/cache/add", {}),
        ("/cache/add", {"uploads": {"a.md": "YQ=="}, "instead": {"a.md": ["b.md"]}}),
        ("/cache/add_context", {}),
        ("/cache/edit", {"name": "cache.md", "version": 7, "text": "New."}),
        ("/cache/edit_agenda", {"text": "New."}),
        ("/cache/run", {"seats": {"reviewer": "cmd:no-such-program"}}),
        ("/cache/ask", {"name": ""}),
        ("/cache/member", {"traits": {"name": "Ann"}}),
        ("/cache/forbid", {"terms": "Falcon"}),
        ("/cache/set", {"rubric": "no such form"}),
        ("", {"flow": "debate", "brief": "Why?", "team": ["Ann"]}),
        ("", {"flow": "debate", "demo": True, "settings": {"mode": "lite"}}),
    ],
)
def test_bad_input_gets_a_cause_and_a_next_step(here, desk, web, path, body):
    desk.reply(REVIEW)
    before = tree(here)
    refused = web.send(
        "POST", f"{web.prefix}api/projects{path}", body if type(body) is bytes else json.dumps(body)
    )

    assert refused.status in (400, 409)
    assert refused.data["error"]["cause"]
    assert refused.data["error"]["next_step"]
    assert tree(here) == before


def test_a_change_in_the_middle_of_a_look_gives_no_torn_page(web, monkeypatch):
    debate, team = Debate.start(), sdp.Discussion.team

    def interrupt(discussion):
        monkeypatch.setattr(sdp.Discussion, "team", team)
        debate.talk.say("What does it cost?")
        return team(discussion)

    monkeypatch.setattr(sdp.Discussion, "team", interrupt)
    shown = web.get("/db").data["discussion"]
    assert (
        [point["id"] for point in shown["points"]] == shown["progress"]["unanswered_messages"] == ["BOSS-1"]
    )


def test_a_reply_stays_good_when_a_file_is_added_meanwhile(desk, web, here):
    on_its_way = desk.wrap(REVIEW)
    (here / "more.md").write_text("More.\n", encoding="utf-8")
    desk.project.add("more.md")
    key = web.get().data["projects"][0]["key"]
    assert web.post(f"/{key}/submit", text=on_its_way, to=desk.handoff["id"]).status == 200
    assert desk.handoff["kind"] == "rebut"


def test_a_look_that_a_reply_overtakes_is_made_again(desk, web, monkeypatch):
    paste, replies = sdp.Project.next, [desk.wrap(PASS)]

    def overtaken(project, **which):
        if replies:
            desk.project.submit(replies.pop())
        return paste(project, **which)

    monkeypatch.setattr(sdp.Project, "next", overtaken)
    assert web.get("/cache").data["status"]["state"] == "gate"
