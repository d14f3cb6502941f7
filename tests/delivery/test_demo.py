import sdp
from tests.delivery.scenes import Job
from tests.support import cli


def test_the_recording_plays_through_one_scan_and_one_p1_to_its_snapshot(here):
    assert "recorded" in cli("demo", "--flow", "delivery").stdout
    job, gates = Job(sdp.Project()), []
    while job.at != "done":
        gates.append(job.at)
        job.approve()
        assert cli("run").exit_code in (0, 4)
    assert gates == [f"gate {id}" for id in ("init", "research", "framework", "audit", "audit", "delivery")]
    assert sum("-topic." in name for name in job.handoffs) == 3
    assert (job.events().count("sent_back"), job.events().count("reply_refused")) == (1, 0)
    readme = job.file("PHASE_README.md")
    assert (readme.count("(P0, resolved)"), readme.count("(P1, resolved)")) == (1, 1)
    assert "Dragon Dairy" in job.file("work/v7/deck.md")
    for command in (["scan", job.dir / "snapshot"], ["check"], ["snapshot", "--verify"]):
        assert cli(*command).exit_code == 0
