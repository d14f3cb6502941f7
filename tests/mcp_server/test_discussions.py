"""An agent in an agenda or a debate."""

import pytest

import sdp
from tests.discussion.table import ITEMS, QUESTION, Agenda, Debate, claim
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
    assert "is not a discussion" in host.refused("team")


def all_that_the_agent_can_read(host, point):
    calls = [(tool, {}) for tool in ("status", "claims", "report", "result", "diff", "next_handoff")]
    calls += [("show", {"point": point}), ("progress", {"turns_after": 0}), ("memory", {"query": "secret"})]
    return "".join("".join(host.raw(tool, **arguments)[1]) for tool, arguments in calls)


@pytest.mark.parametrize("interrupted", [False, True])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_agent_sees_no_first_opinion_in_a_debate_before_it_gives_its_own(host, lang, interrupted):
    debate = Debate.start(lang=lang)
    theirs = debate.status["handoffs"][1]
    said = claim("A secret thought") + "\nPOSITION: A secret view."
    assert debate.send(dict.fromkeys(theirs["members"], said), theirs)["ok"]
    if interrupted:  # which puts the waiting reply on record
        host("say", text="Go on.")
    assert "A secret" not in all_that_the_agent_can_read(host, "CLAIM-1")
    assert "first opinions are blind" in host.refused("claims")
    debate.through("argue")
    assert "A secret thought" in host.text("claims")


def test_the_agent_sees_no_first_opinion_on_an_item_before_it_gives_its_own(host):
    agenda = Agenda.start().speak(orchestrator=ITEMS).through("diverge")
    assert agenda.send({"Bo": "POINT-1: A secret thought\nPOSITION: Yes."}, agenda.status["handoffs"][1])[
        "ok"
    ]
    host("say", text="Go on.")
    assert "A secret" not in all_that_the_agent_can_read(host, "POINT-1")
    agenda.through("diverge")
    assert "A secret thought" in host.text("show", point="POINT-1")
