"""A command loads no code for what its project does not use."""

import subprocess
import sys

import pytest

from tests.support import REVIEW

RUN = """import sys
from sdp.cli.main import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules, file=sys.stderr)"""
UNUSED = {
    "tests and reproducers": ("sdp.proof", "sdp.scratch"),
    "shares": ("sdp.work.portions", "sdp.outbound.sharing", "sdp.outbound.abridging"),
    "figures and documents": (
        "sdp.work.figures.finding",
        "sdp.work.read",
        "sdp.work.trimming",
        "PIL",
        "lxml",
    ),
    "rubrics": ("sdp.api.rubrics",),
    "tracked changes": ("sdp.work.tracked",),
    "several reviewers": ("sdp.flows.round.likeness",),
    "git": ("sdp.work.git", "sdp.workspace.branch"),
    "edits, requests and reports": ("sdp.work.edit.blocks", "sdp.intake.serving", "sdp.views.documents"),
    "routes": ("sdp.routes", "watchdog", "jsonschema"),
}
FOR_A_CHANGE = ("yaml", "jinja2", "filelock", "sdp.text.prose", "sdp.work", "sdp.outbound", "sdp.engine.step")


def loaded_by_status(desk):
    argv = [sys.executable, "-c", RUN, "-C", str(desk.dir), "status"]
    modules = set(subprocess.run(argv, capture_output=True, text=True, check=True).stderr.split())
    assert "sdp.views.status" in modules
    return modules


@pytest.mark.parametrize("takes_a_review", [False, True])
def test_status_loads_only_what_it_needs(desk, takes_a_review):
    if takes_a_review:
        desk.drop(REVIEW)

    loaded = loaded_by_status(desk)

    assert ("sdp.reply.judge" in loaded) == takes_a_review
    assert not loaded & {name for names in UNUSED.values() for name in names}
    assert takes_a_review or not loaded.intersection(FOR_A_CHANGE)
