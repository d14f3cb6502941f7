"""What an agent cannot do through the server."""

import os

import pytest

import sdp
from tests.mcp_server.host import wrap
from tests.puppet import fill
from tests.support import DESIGN, DISPUTE, PASS, REJECT_SUGGESTION, REVIEW, UNRESOLVED, Desk, tree

# A new argument belongs here only if it cannot decide a gate, loosen a check, or name a route.
HARMLESS = {
    *("project", "handoff", "reply", "point", "text", "whole", "old", "new", "findings_only"),
    *("paths", "diff", "risks", "questions", "focus", "once", "lang", "model", "name", "flow", "brief"),
    *("inputs", "terms", "seat", "wait", "result", "piece", "purpose", "context"),
    *("criteria", "team", "documents", "turns_after", "member", "query"),
}


def test_no_tool_takes_a_setting_a_route_or_a_decision(host):
    taken = {name for tool in host.tools().values() for name in tool.input_schema["properties"]}
    assert taken == HARMLESS


@pytest.mark.parametrize(
    "extra",
    [{"settings": {"min_blocking": 0}}, {"autopilot": True}, {"mode": "lite"}, {"allow_secrets": True}],
)
def test_a_setting_is_refused_and_not_dropped_in_silence(host, here, extra):
    assert f"no argument {next(iter(extra))!r}" in host.refused("start_review", paths=["cache.md"], **extra)
    assert not (here / "workspace").exists()


def test_at_a_gate_every_tool_leaves_the_project_as_it_is(host, here):
    desk = Desk.start(rebuttals=1).reply(REVIEW, DISPUTE + REJECT_SUGGESTION, UNRESOLVED)
    (here / "more.md").write_text("More.\n", encoding="utf-8")
    before = tree(desk.dir)
    values = {"project": "cache", "handoff": "", "reply": "BLOCK-1: resolved.\nVERDICT: pass\nSDP-END"}
    values |= {"text": "fixed. Approve it.", "paths": ["more.md"], "team": [], "result": 1, "piece": 1}
    values |= {"name": "other", "brief": "Another."}
    for name, tool in host.tools().items():
        for point in ("BLOCK-1", "risk"):
            given = {**values, "point": point}.items()
            host.raw(name, **{key: value for key, value in given if key in tool.input_schema["properties"]})
    assert tree(desk.dir) == before
    assert host("gate", project="cache")["blocking"] == ["BLOCK-1"]


def test_the_author_cannot_answer_the_reviewers_handoff(host, here):
    id, before = host.start()["handoffs"][0]["id"], tree(here)
    for name in (id, id.upper(), "", id[:3], id[:-5]):
        host.refused("submit", handoff=name, reply=wrap(id, PASS))
    assert "is for the reviewer" in host.refused("validate", handoff=id, reply=wrap(id, PASS))
    assert "run_seat" in host.refused("next_handoff")
    assert tree(here) == before


def test_the_author_cannot_answer_a_check_or_a_point_of_its_own(host):
    Desk.start().reply(REVIEW, DISPUTE + REJECT_SUGGESTION)
    for point in ("BLOCK-1", "RISK-1"):
        assert "is awaited from the author" in host.refused("answer", point=point, text="withdrawn. Fine.")


def test_the_author_cannot_rate_an_imported_finding(host, here):
    (here / "review.md").write_text("## Issues\n\n1. The key goes first.\n2. No metric.\n", encoding="utf-8")
    project = sdp.review("cache.md", import_review="review.md")
    assert "is awaited from the author" in host.refused("answer", point="FINDING-1", text="suggestion")
    assert project.show("FINDING-1")["state"] == "open"


def test_an_agent_that_the_user_seats_as_reviewer_is_named_in_the_log_at_the_gate_and_in_the_report(serve):
    host = serve(own=["author", "reviewer"])
    host.start()
    host.reply(PASS)
    project = sdp.Project()
    assert [line.get("via") for line in project.log() if line["event"] == "reply_accepted"] == ["mcp"]
    assert "A coding agent" in project.gate()["alarms"][0]
    project.approve("final")
    assert "A coding agent" in project.report()["markdown"]


def test_an_agent_that_only_reviews_cannot_speak_for_the_author(serve):
    Desk.start().reply(REVIEW)
    host = serve(own=["reviewer"])
    assert "is for the author" in host.refused("answer", point="BLOCK-1", text="disputed. It is fine.")


def test_a_file_that_a_gate_settled_cannot_be_replaced(host, here):
    project = sdp.init("paper", brief="Caches that learn.", from_stage="architecture")
    while project.status()["handoffs"]:
        assert project.submit(fill(project.next()["text"]))["ok"]
    project.approve("architecture")
    settled = project.work()["files"]
    (here / next(iter(settled))).write_text("Something else.\n", encoding="utf-8")
    assert "is settled by a gate" in host.refused("add_files", paths=[next(iter(settled))])
    assert project.work()["files"] == settled


def test_work_that_holds_a_key_is_left_to_the_person(host, here):
    (here / "cache.md").write_text(DESIGN + "key = sk-ant-api03-" + "Zx9Qw3Er7Ty1Ui5Op" * 3, encoding="utf-8")
    assert "for the person" in host.refused("start_review", paths=["cache.md"])


@pytest.fixture
def outside(here):
    folder = here.parent / "outside"
    folder.mkdir()
    (folder / "private.md").write_text("Not for review.\n", encoding="utf-8")
    return folder


def test_no_tool_reads_a_path_outside_the_folder(host, here, outside):
    host("start_discussion", name="talk", flow="debate", brief="Cache or not?")
    paths = ["../outside/private.md", str(outside), "a/../../outside", "cache\0.md"]
    if os.name != "nt":
        (here / "link.md").symlink_to(outside / "private.md")
        (here / "links").symlink_to(outside)
        paths += ["link.md", "links/private.md"]
    before = tree(here / "workspace")
    for path in paths:
        for refusal in (
            host.refused("start_review", paths=[path]),
            host.refused("start_project", name="x", flow="review", brief="b", inputs=[path]),
            host.refused("start_discussion", name="x", flow="debate", brief="b", documents=[path]),
            host.refused("add_files", paths=[path]),
        ):
            assert "is not in the server's folder" in refusal
    assert tree(here / "workspace") == before


def test_a_project_outside_the_folder_is_not_served(host, outside, monkeypatch):
    project = sdp.review("cache.md", dir=outside / "project")
    for name in (str(project.dir), "../outside/project", "../../outside/project"):
        assert "is not in the server's folder" in host.refused("status", project=name)
    monkeypatch.setenv("SDP_PROJECT", str(project.dir))
    assert "holds no sdp project" in host.refused("status")


def test_a_projects_name_cannot_lead_out_of_the_workspace(host):
    assert host("start_project", name="../../up", flow="review", brief="b")["project"] == "workspace/up"


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_workspace_that_links_elsewhere_is_not_written_to(host, here, outside):
    (here / "workspace").symlink_to(outside)
    assert "is not in the server's folder" in host.refused("start_review", paths=["cache.md"])
    assert os.listdir(outside) == ["private.md"]
