"""The two promises: programs keep working, and stored projects keep opening. See docs/compatibility.md."""

import pytest

from sdp.flows import FLOWS
from sdp.model.settings import COMMON, Setting
from sdp.model.state import FORMAT
from tests.contract import surface
from tests.contract.stored import STORED, finish, unpack

PROMISED = surface.PROMISED.read_text("utf-8").splitlines()


def promised(*sorts):
    lines = {line for line in PROMISED if line.startswith(sorts)}
    assert lines
    return lines


@pytest.mark.parametrize("archive", STORED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_project_opens_whole_and_runs_to_its_end(here, archive):
    project = unpack(archive, here)
    assert (project.doctor(), project.status()["state"]) == ([], "waiting")
    before = {point["id"]: (point["title"], point["thread"]) for point in project.report()["points"]}
    assert before
    finish(project)
    after = {point["id"]: point for point in project.report()["points"]}
    for id, (title, thread) in before.items():
        assert (after[id]["title"], after[id]["thread"][: len(thread)]) == (title, thread)
    assert project.doctor() == []


def test_a_setting_that_is_newer_than_the_project_has_its_default(here, monkeypatch):
    project = unpack(STORED[0], here)
    monkeypatch.setattr("sdp.engine.flow.COMMON", (*COMMON, Setting("newer", 7, "added later")))
    project.note("Go on.")
    assert project.settings()["newer"] == 7


def test_each_flow_has_a_stored_project_of_todays_format():
    assert {path.stem for path in STORED if path.parent.name == f"format-{FORMAT}"} == set(FLOWS)


def test_no_command_option_function_argument_tool_or_word_has_gone(here):
    now = {*surface.commands(), *surface.library(), *surface.protocol(), *surface.tools()}
    assert promised("command", "python", "setting", "gate", "stage", "problem", "reply", "mcp") - now == set()


def test_no_json_key_or_event_has_gone(here):
    now = {key for n, archive in enumerate(STORED) for key in surface.json_keys(archive, here / str(n))}
    assert promised("json", "event") - now == set()
