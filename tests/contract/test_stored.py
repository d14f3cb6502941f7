"""Stored projects keep opening. See docs/compatibility.md."""

import json

import pytest

from sdp.model.settings import COMMON, Setting
from sdp.model.state import FORMAT
from tests.contract.stored import HERE, archives, contents, cut_to, finish, unpack

LONG = HERE / "format-1/long-review.zip"


@pytest.mark.parametrize("archive", archives(), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_project_opens_whole_and_runs_to_its_end(here, archive):
    project = unpack(archive, here)
    then = json.loads((here / "contents.json").read_bytes())
    assert then["points"]
    assert cut_to(then, contents(project)) == then
    assert (project.doctor(), project.status()["state"]) == ([], "waiting")
    finish(project)
    after = {point["id"]: point for point in project.report()["points"]}
    for point in then["points"]:
        now, thread = after[point["id"]], point["thread"]
        assert (now["title"], cut_to(thread, now["thread"][: len(thread)])) == (point["title"], thread)
    assert project.doctor() == []


def test_a_long_review_keeps_its_shelves_its_refused_reply_and_its_undo(here):
    project = unpack(LONG, here)
    shelves = [json.loads(path.read_bytes()) for path in project.dir.glob(".sdp/shelves/*.json")]
    assert {"handoffs", "threads", "decisions", "remarks"} <= {key for shelf in shelves for key in shelf}
    (check,) = project.status()["handoffs"]
    assert project.next()["repair"]
    assert len(project.exchange(check["id"])["refused"]) == 1
    thread = project.show("BLOCK-1")["thread"]
    project.undo()
    assert [handoff["kind"] for handoff in project.status()["handoffs"]] == ["rebut"]
    assert (project.show("BLOCK-1")["thread"], project.doctor()) == (thread[:-1], [])


def test_a_setting_that_is_newer_than_the_project_has_its_default(here, monkeypatch):
    project = unpack(LONG, here)
    monkeypatch.setattr("sdp.engine.flow.COMMON", (*COMMON, Setting("newer", 7, "added later")))
    project.note("Go on.")
    assert project.settings()["newer"] == 7


def test_todays_format_has_its_stored_projects():
    names = {path.stem for path in HERE.glob(f"format-{FORMAT}/*.zip")}
    assert names >= {"review", "research", "delivery", "agenda", "debate", "long-review", "second-opinions"}
