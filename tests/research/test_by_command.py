import os

import pytest

import sdp
from tests.checks.samples import saved
from tests.support import cli, cli_json, on_terminal
from tests.work.test_office import pdf

CLAIM = "Sorting halves the error."


def docx():
    document = pytest.importorskip("docx").Document()
    document.add_paragraph(CLAIM)
    return saved(document)


@pytest.mark.parametrize(("name", "make"), [("paper.pdf", lambda: pdf(CLAIM)), ("paper.docx", docx)])
def test_a_pdf_or_docx_goes_to_the_panel_as_given_and_only_a_pdf_waits_for_a_new_file(lab, here, name, make):
    (here / name).write_bytes(make())
    assert cli_json("review", name, "--panel")["handoffs"][0]["kind"] == "panel-review"
    panel = lab.wrap(sdp.Project())
    assert CLAIM in panel.text
    panel.to_gate(counts={"BLOCK": 1})
    assert cli("reject", "verdict", "--note", "Revise.").exit_code == 0
    panel.play()
    assert panel.status["state"] == ("needs_input" if name == "paper.pdf" else "waiting")
    assert (name if name == "paper.pdf" else "check") in panel.status["next"][0]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminal")
def test_pick_autopilot_back_to_and_abandon_work_as_commands(lab):
    lab = lab()
    lab.to_gate()
    assert on_terminal("approve", "ideas", "--pick", "IDEA-2", keys="y\n")[0] == 0
    assert lab.point("IDEA-2")["state"] == "picked"
    lab.play(say={"OVERALL-RISK": "low", "PAPERS-SCANNED": 60})
    assert cli_json("autopilot", "on")["stage"] == "architecture"
    lab.to_gate()
    assert cli_json("reject", "architecture", "--back-to", "ideas", "--note", "Again.")["stage"] == "ideas"
    lab.to_gate()
    assert cli_json("reject", "ideas", "--abandon")["state"] == "abandoned"
