"""A request for material is served at every door."""

import pytest

import sdp
from sdp.mcp.scope import Scope
from sdp.mcp.server import Server
from tests.mcp_server.host import connected
from tests.support import PASS, THREE
from tests.watch.person import Person, until, watching


@pytest.fixture
def agent():
    """Starts a server in the present folder, for an agent that fills both seats."""
    return lambda: connected(Server(Scope(("author", "reviewer"))))


def test_an_agent_gets_its_material_in_the_result_of_submit(repo, agent):
    (repo / "RULES.md").write_text("Money is whole cents.\n", encoding="utf-8")
    with agent() as host:
        host("start_review", diff="HEAD~1", purpose="Spare callers the row.", context=["RULES.md"], **THREE)
        handoff = host.text("next_handoff")
        assert "Spare callers the row." in handoff
        assert "Money is whole cents." in handoff

        result = host.reply("NEED: def get")
        assert result["ok"]
        assert "if key not in self.rows:" in result["material"]
        assert "if key not in self.rows:" in host.text("next_handoff")
        assert host.reply(PASS)["status"]["state"] == "gate"


def test_an_agent_is_served_nothing_from_above_its_folder(repo, agent, monkeypatch):
    monkeypatch.chdir(repo / "shop")
    with agent() as host:
        host("start_review", diff="HEAD~1", **THREE)
        material = host.reply("NEED: cache.md\nNEED: ../cache.md\nNEED: def get")["material"]
        assert "if key not in self.rows:" in material
        assert "On a price change" not in material
        assert "not in the server's folder" in host.refused(
            "start_review", diff="HEAD~1", context=["../cache.md"]
        )


def test_the_clipboard_loop_copies_the_material_for_the_same_chat(change, monkeypatch):
    person = Person.at_the_clipboard(monkeypatch)
    with watching(change, person):
        person.pastes()
        person.copies(change.wrap("NEED: def get"))
        assert "if key not in self.rows:" in person.pastes()
        person.copies(change.wrap(PASS))
        until(lambda: sdp.Project(change.dir).status()["state"] == "gate")
    assert "material" in person.said[1]
    assert "SAME chat" in person.said[1]
