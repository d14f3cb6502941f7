"""The recorded demo with two reviewers, tests and proofs."""

import sys

import sdp
from sdp.demo.play import RECORDINGS
from tests.support import cli, tree


def test_with_a_yes_it_goes_from_two_reviews_through_tests_and_proofs_to_the_gate(here):
    (here / ".git").mkdir()
    shown = []
    project = sdp.play_demo("proof", confirm=lambda code, question: not shown.append(code))
    steps = [
        line.get("result") or line["event"]
        for line in project.log()
        if line["event"] in ("joined", "proved", "tested", "gate_opened")
    ]
    assert steps == ["joined", *["reproduced"] * 3, "broken", "passed", *["gone"] * 3, "gate_opened"]
    assert ["REPRODUCED" in code for code in shown] == [True, True, False, True, True]
    assert "return url" in shown[2]
    assert (project.gate()["blocking"], project.gate()["alarms"]) == ([], [])
    assert tree(project.dir / "dialogue/judged") == tree(RECORDINGS / "proof/full")


def test_without_a_yes_nothing_runs_and_it_can_go_on_later(here):
    assert "sdp test" in cli("demo", "--flow", "proof", input="y\ny\ny\n").stdout
    assert cli("run").exit_code == 3
    project = sdp.Project()
    assert {"proved", "tested"}.isdisjoint(line["event"] for line in project.log())
    project.test(f'"{sys.executable}" -m unittest')
    assert cli("run").exit_code == 4
