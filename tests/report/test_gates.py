"""A gate leads with what is to be decided."""

import os
import re

import pytest

from tests.support import REBUT, RESOLVED, REVIEW, cli, on_terminal


def screen(project):
    return cli("-C", str(project.dir), "show", project.gate()["id"]).stdout


def facts(lead):
    return {one["decision"]["gate"]: one["facts"] for one in lead["settled"]}


def test_the_verdict_gate_opens_with_the_summary_what_blocks_and_what_changed(played):
    project = played("research")[1]["verdict"]
    top = screen(project).split("\n\n")[0]
    order = [
        "Is the paper finished?",
        "The central result",
        "BLOCK-1: Compliance",
        "Changed: paper.md",
        "Picked",
    ]
    assert re.search(".*".join(map(re.escape, order)), top, re.DOTALL)
    assert len(top.splitlines()) < 50
    lead = project.gate()["lead"]
    assert list(facts(lead)) == ["ideas", "novelty", "architecture", "experiment", "draft"]
    assert lead["chart"]["scores"][-1]["mean"] == 4.5


def test_the_novelty_gate_shows_the_brief_and_the_present_claim_of_the_pick(played):
    project = played("research")[1]["novelty"]
    lead = project.gate()["lead"]
    assert lead["brief"].startswith("Find something small")
    assert facts(lead)["ideas"][0].startswith("Picked IDEA-2: Shuffling can hide a predictable bias")
    assert lead["summary"]["text"] in "".join(remark["text"] for remark in project.gate()["remarks"])
    assert "Brief: Find something small" in screen(project).split("\n\n")[0]


def test_every_gate_of_a_delivery_says_where_the_scan_stands_and_names_no_term(played):
    gates = {id: project.gate() for id, project in played("delivery")[1].items()}
    assert "will be searched for the forbidden terms (3)" in gates["init"]["lead"]["checked"][0]
    for gate in gates.values():
        assert gate["lead"]["checked"][0].startswith("Scan")
        assert "Dragon" not in str(gate["lead"])
    last = gates["delivery"]
    assert f"freezes version {last['version']} of deck.md, and no other file" in last["lead"]["question"]
    assert "Files to deliver: deck.md" in facts(last["lead"])["framework"]
    assert "work/v" not in str(last["tables"])


def test_a_debates_gate_gives_each_claims_type_and_proof(played):
    project = played("debate")[1]["result"]
    assert project.gate()["lead"]["summary"]["text"].startswith("Calculate in Decimal.")
    assert re.search(r"CLAIM-1 +evidence +evidence +proven +agreed", screen(project))
    assert re.search(r"CLAIM-3 +invention +creative +unproven +contested", screen(project))


def test_a_gate_recalls_the_note_with_which_it_was_sent_back(desk):
    desk.reply(REVIEW, REBUT, RESOLVED).project.reject("final", note="Say how long.", who="Ada")
    desk.reply("RESPONSE: It says so.")
    assert "Gate final was sent back by Ada: “Say how long.”" in screen(desk.project).split("\n\n")[0]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
def test_a_terminal_shows_the_lead_again_beside_the_question(desk):
    desk.reply(REVIEW, REBUT, RESOLVED)
    assert screen(desk.project).count("good enough?") == 1
    before, _, after = on_terminal("approve", keys="n\n")[1].partition("commit, then delete the key")
    assert ("good enough?" in before, "good enough?" in after) == (True, True)
