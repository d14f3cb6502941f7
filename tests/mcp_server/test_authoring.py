"""An agent as the author."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sdp
from sdp.mcp.pieces import split
from sdp.registry import FLOWS
from tests.mcp_server.host import wrap
from tests.puppet import fill
from tests.support import DESIGN, DISPUTE, GENERATE, REBUT, REJECT_SUGGESTION, REVIEW, Desk, tree


def test_an_agent_takes_its_work_through_the_reviewer_to_the_gate(host):
    assert "run_seat" in host.start()["next"]
    status = host.run()["status"]
    assert status["handoffs"][0]["must_answer"] == ["BLOCK-1", "SUGGEST-1"]
    assert "next_handoff" in status["next"]
    assert "A reader can put a stale price back" in host.text("next_handoff")
    assert host("show", point="block 1")["line"] == 7

    assert host.reply(REBUT)["ok"]
    assert host.run()["status"]["state"] == "gate"

    gate = host("gate")
    assert (gate["verdict"], gate["blocking"], gate["alarms"]) == ("pass", [], [])
    assert "`sdp -C workspace/cache approve final`" in gate["for_the_person"][0]
    assert "+On a price change we commit, then delete the key." in host.text("diff")
    assert host.text("report") == sdp.Project().report()["markdown"]
    assert host("report", findings_only=True)[0]["path"] == "cache.md"


def test_a_start_without_the_three_kinds_asks_the_agent_for_them(host):
    assert host("start_review", paths=["cache.md"])["handoffs"][0]["kind"] == "generate"
    assert host.reply(GENERATE)["status"]["handoffs"][0]["seat"] == "reviewer"


def test_every_point_given_at_the_start_goes_to_the_reviewer_as_the_authors(host):
    status = host.start(focus=["The write order.", " ", "The expiry."])
    assert status["handoffs"][0]["must_answer"] == ["RISK-1", "QUESTION-1", "FOCUS-1", "FOCUS-2"]
    assert host("show", point="FOCUS-2")["by"] == "author"


def test_a_refused_reply_gets_its_repair_note_and_needs_only_the_rest(host):
    host.start()
    host.run()
    refused = host.reply(DISPUTE)
    assert [problem["point"] for problem in refused["problems"]] == ["SUGGEST-1"]
    assert host.text("next_handoff") == refused["repair_note"]
    assert DESIGN in host.text("next_handoff", whole=True)
    assert host.reply(REJECT_SUGGESTION)["ok"]
    assert host("show", point="BLOCK-1")["state"] == "disputed"


def test_validate_changes_nothing(host, here):
    id, before = host("start_review", paths=["cache.md"])["handoffs"][0]["id"], tree(here)
    assert host("validate", handoff=id, reply=wrap(id, GENERATE))["ok"]
    assert not host("validate", handoff=id, reply=wrap(id, "RISK-1: Stale prices."))["ok"]
    assert tree(here) == before


def test_a_call_that_the_host_repeats_counts_once(host):
    id = host("start_review", paths=["cache.md"])["handoffs"][0]["id"]
    first, second = (host("submit", handoff=id, reply=wrap(id, GENERATE)) for _ in range(2))
    assert (first["already"], second["already"], second["ok"]) == (False, True, True)
    assert first["status"] == second["status"]
    assert "not the id of an open handoff" in host.refused("submit", handoff=id, reply=wrap(id, "Other."))


def test_an_agent_edits_the_file_and_answers_point_by_point(host, here):
    host.start()
    host.run()
    assert "the same as before" in host.refused("answer", point="BLOCK-1", text="fixed. Swapped.")
    (here / "cache.md").write_text(DESIGN.replace("delete the key, then", "first"), encoding="utf-8")
    host("answer", point="BLOCK-1", text="fixed. Swapped.")
    status = host("answer", point="SUGGEST-1", text="rejected. The runbook has it.")["status"]
    assert (status["version"], status["handoffs"][0]["kind"]) == (2, "check")
    assert [entry["by"] for entry in host("show", point="BLOCK-1")["thread"]] == ["author"]


@pytest.mark.parametrize("flow", [name for name in FLOWS if name not in ("agenda", "debate")])
def test_each_flow_starts_from_a_brief_with_no_gate_behind_it(host, flow):
    status = host("start_project", name="plan", flow=flow, brief="A cache for prices.", lang="zh")
    assert status["flow"] == flow
    assert {gate["state"] for gate in status["gates"]} <= {"ahead", "open"}
    assert sdp.Project().settings()["lang"] == "zh"


def test_research_goes_to_its_first_gate_and_stays_there(serve):
    host = serve(mode="same-model")
    status = host("start_project", name="paper", flow="research", brief="Caches that learn.")
    while status["handoffs"]:
        taken = host("submit", handoff=status["handoffs"][0]["id"], reply=fill(host.text("next_handoff")))
        assert taken["ok"], taken["problems"]
        status = taken["status"]
    assert status["state"] == "gate"
    assert host("gate")["picks"]


def test_in_a_delivery_the_agent_fills_the_authors_seats_and_raises_no_alarm(host):
    status = host("start_project", name="deck", flow="delivery", brief="A plan.", terms=["Bluebird"])
    assert [(handoff["seat"], handoff["yours"]) for handoff in status["handoffs"]] == [("orchestrator", True)]
    plan = "TOPIC-1: What do reads cost?\nNeeds: none\nMILESTONE-1: A cost table\nPhase: research\n"
    assert host.reply(plan + "DIRECTION: The CFO decides on the budget.")["ok"]
    assert "Bluebird" in str(sdp.Project().forbid())
    assert "coding agent" not in host.text("gate")


def test_among_several_projects_one_must_be_named(host):
    names = [host.start()["project"], host.start()["project"]]
    assert "as `project`" in host.refused("status")
    assert [host("status", project=name)["project"] for name in (names[0], "cache-2")] == names


def test_added_files_and_what_was_left_out_are_reported(host, here):
    host.start()
    (here / "notes").mkdir()
    (here / "notes" / "load.md").write_text("Ten reads a second.\n", encoding="utf-8")
    (here / "notes" / "plot.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    status = host("add_files", paths=["notes"])
    assert (status["version"], list(status["left_out"])) == (2, ["notes/plot.png"])


def test_a_long_handoff_comes_whole_in_pieces_under_the_smallest_hosts_limit(host, here):
    text = "".join(f'第 {n} 行：价格缓存 🔴 "quoted"\n' for n in range(6000)) + "缓" * 9000
    (here / "cache.md").write_text(text, encoding="utf-8")
    id = host("start_review", paths=["cache.md"])["handoffs"][0]["id"]
    whole = host.text("next_handoff")
    assert text in whole
    assert whole == sdp.Project().exchange(id)["text"]
    assert host.largest < 10 * 1024
    assert "from 1 to" in host.refused("more", result=1, piece=0)
    assert "is not kept" in host.refused("more", result=99, piece=1)


def test_a_long_gate_comes_in_pieces_with_the_decision_in_the_first(host):
    Desk.start().reply(REVIEW.replace("revise", "reject").replace("Commit first.", "Commit first. " * 3000))
    _, (first, note) = host.raw("gate")
    assert '"blocking": ["BLOCK-1"]' in first
    assert "piece 1 of" in note
    assert len(host("gate")["points"]) == 5


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("a\n缓🔴é"), st.integers(8, 40))
def test_pieces_join_up_exactly_and_none_is_too_long(text, limit):
    pieces = split(text, limit)
    assert "".join(pieces) == text
    assert all(len(piece.encode()) <= limit for piece in pieces)


def test_each_tool_is_described_within_what_hosts_show(host):
    assert all(20 < len(tool.description.encode()) < 2000 for tool in host.tools().values())


def test_an_agents_reply_stays_good_when_a_file_is_added_meanwhile(host, here):
    desk = Desk.start()
    old = desk.reply(REVIEW).handoff["id"]
    (here / "more.md").write_text("More.\n", encoding="utf-8")
    desk.project.add("more.md")
    assert old in host("submit", handoff=old, reply=wrap(old, DISPUTE))["repair_note"]
    assert host("submit", handoff=old, reply=wrap(old, REJECT_SUGGESTION))["ok"]
