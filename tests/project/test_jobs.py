"""A job runs outside the lock, so two runs of it can overlap."""

import pytest

import sdp
from sdp.flows.delivery.services.jobs import JOBS
from tests.delivery.scenes import DECK, TERM


@pytest.fixture
def job(here):
    (here / "deck.md").write_text(DECK, encoding="utf-8")
    return sdp.init(
        "van", brief="A van?", flow="delivery", terms=[TERM], inputs=["deck.md"], from_stage="audit"
    )


def scans(project):
    return sum(line["event"] == "checked" for line in project.log())


@pytest.mark.parametrize(
    "fault", [None, FileNotFoundError("archived"), sdp.StoreError("gone", "Look again.")]
)
def test_a_job_that_another_run_finishes_first_counts_once_and_fails_nothing(job, monkeypatch, fault):
    scan, before = JOBS["scan"], scans(job)

    def overtaken(view, task):
        monkeypatch.setitem(JOBS, "scan", scan)
        sdp.Project(job.dir).note("Keep it short.")  # any move runs the jobs that are due
        if fault:
            raise fault
        return scan(view, task)

    monkeypatch.setitem(JOBS, "scan", overtaken)
    job.forbid(["van"])
    assert JOBS["scan"] is scan
    assert scans(job) == before + 1
    assert job.status()["open_blocking"] == 1


def test_a_job_that_fails_by_itself_says_so_and_is_run_again_by_the_next_move(job, monkeypatch):
    def failing(view, task):
        raise sdp.StoreError("gone", "Look again.")

    with monkeypatch.context() as patch:
        patch.setitem(JOBS, "scan", failing)
        with pytest.raises(sdp.StoreError, match="gone"):
            job.forbid(["van"])
    job.note("Keep it short.")
    assert job.status()["open_blocking"] == 1
