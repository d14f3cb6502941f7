import pytest

import sdp
from tests.puppet import fill
from tests.support import Desk


class Lab(Desk):
    def play(self, **how):
        """Answers the first open handoff, and gives what it was."""
        handoff = self.handoff
        taken = self.project.submit(fill(self.text, **how))
        assert taken["ok"], taken["problems"]
        return handoff

    def to_gate(self, **how):
        played = []
        while (state := self.status["state"]) in ("waiting", "needs_input"):
            if state == "waiting":
                played.append(self.play(**how))
            else:
                self.project.add("results.csv")
        return played

    @property
    def gate(self):
        return next((gate for gate in self.status["gates"] if gate["state"] == "open"), None)

    def approve(self):
        view = self.project.gate()
        self.project.approve(view["id"], pick=view["picks"][:1], waive=view["blocking"], note="Fine by me.")

    def table(self, name):
        return next(table for table in self.project.gate()["tables"] if table["name"] == name)["rows"]

    def alarms(self, word):
        return [alarm for alarm in self.project.gate()["alarms"] if word in alarm]


@pytest.fixture
def lab(here):
    (here / "results.csv").write_text("n,error\n10,0.5\n", encoding="utf-8")
    (here / "paper.md").write_text("# A paper\n\nSums drift.\n", encoding="utf-8")

    def start(stage="", inputs=(), **settings):
        return Lab(sdp.init("sums", brief="Study sums.", from_stage=stage, inputs=inputs, settings=settings))

    start.wrap = Lab
    return start
