import sdp
from tests.support import cli, cli_json


def test_the_recorded_debate_plays_to_its_gate(here):
    assert cli("demo", "--flow", "debate").exit_code == 0
    assert [(gate["id"], gate["state"]) for gate in cli_json("status")["gates"]] == [("result", "open")]
    talk = sdp.Discussion(sdp.Project())
    result = talk.result()
    assert [len(result[part]) for part in ("proven", "theoretical", "dissent")] == [2, 2, 1]
    talk.project.approve("result")
    assert all(info["debates"] == [] for info in talk.memory())


def test_the_recorded_agenda_plays_to_its_four_files(here):
    assert cli("demo", "--flow", "agenda").exit_code == 0
    project = sdp.Project()
    assert project.status()["state"] == "done"
    assert len(list(project.dir.glob("*.md"))) == 4
    assert all(measure["met"] for measure in sdp.Discussion(project).result()["measures"])
    assert "written by a model earlier" in project.report()["markdown"]
