"""An agent in an agenda or a debate."""

import pytest

import sdp
from tests.discussion.table import QUESTION, Debate
from tests.mcp_server.host import wrap
from tests.support import tree

TEAM = [
    {"name": "Ana", "seat": "author", "hats": ["white"]},
    {"name": "Bo", "seat": "reviewer", "hats": ["black"]},
]


class ThroughTheServer(Debate):
    """The agent hands in its own seat's turns, and the person pastes the others."""

    host = None

    def send(self, sections, handoff=None):
        if handoff["seat"] != "author":
            return super().send(sections, handoff)
        shared = len(handoff["members"]) > 1
        body = "".join(f"SDP-MEMBER: {name}\n" * shared + f"{text}\n" for name, text in sections.items())
        return self.host("submit", handoff=handoff["id"], reply=wrap(handoff["id"], body))


@pytest.fixture
def debate(host):
    given = {"brief": QUESTION, "criteria": "One plan.", "team": TEAM, "documents": ["cache.md"]}
    host("start_discussion", name="db", flow="debate", **given)
    table = ThroughTheServer(sdp.Project())
    table.host = host
    return table


def test_an_agent_follows_a_debate_to_its_gate_and_reads_the_memory_once_a_person_approves(host, debate):
    assert [document["name"] for document in host("documents")] == ["cache.md"]
    debate.round()
    progress = host("progress", turns_after=0)
    assert (progress["round"], progress["score"]) == (2, 40)
    assert {"Ana", "Bo"} <= {turn["member"] for turn in progress["turns"]}
    assert len(host("minutes")) == 1
    assert [claim["id"] for claim in host("claims")] == ["CLAIM-1", "CLAIM-2"]
    assert host("memory", query="minutes")[0]["source"].startswith("doc:")

    debate.round(score=90).to_the_end()
    assert "Cache them, for ten minutes." in host.text("result")
    before = tree(debate.dir)
    assert "a gate is open" in host.refused("say", text="One more round.")
    assert "a gate is open" in host.refused("set_team", team=TEAM[::-1])
    assert tree(debate.dir) == before
    assert host("memory", member="Ana")[0]["debates"] == []

    debate.project.approve("result")
    assert host("memory", member="Ana")[0]["debates"][0]["question"] == QUESTION


def test_what_the_agent_says_reaches_the_next_speaker_and_is_marked_as_passed_on(host, debate):
    assert host("say", text="Mind the cost.")["handoffs"]
    assert "(Passed on by a coding agent) Mind the cost." in debate.text
    assert "is empty" in host.refused("say", text=" ")


def test_a_team_that_was_read_can_be_changed_and_given_back(host, debate):
    team = host("set_team", team=[*host("team"), {"name": "Cy", "expertise": "Redis"}])
    assert [member["name"] for member in team] == ["manager", "secretary", "Ana", "Bo", "Cy"]
    assert team == debate.talk.team()


def test_a_team_is_data_and_names_no_file_or_route(host, debate):
    host.refused("set_team", team="team.yaml")
    host.refused("set_team", team=[*TEAM, {"name": "Cy", "route": "cmd:true"}])
    assert "cannot be a seat" in host.refused("set_team", team=[*TEAM, {"name": "Cy", "seat": "cmd:true"}])


def test_an_agenda_starts_with_its_orchestrator_and_has_no_claims(host):
    assert host("start_discussion", name="plan", flow="agenda", brief=QUESTION)["handoffs"][0]["yours"]
    assert [member["role"] for member in host("team")] == ["orchestrator"]
    assert host("progress")["items_done"] == 0
    assert host("result") == sdp.Discussion(sdp.Project()).result()
    assert "only a debate" in host.refused("claims")


def test_a_review_is_no_discussion(host):
    host.start()
    assert "is no discussion" in host.refused("team")
