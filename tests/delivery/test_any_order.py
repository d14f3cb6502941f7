"""Seats and the person act at random, from a fixed seed. The flow's promises hold after every move."""

import random
from contextlib import suppress

import pytest

from sdp import IllegalMove
from tests.delivery.scenes import DECK, LESSON, TERM, THREE, Job, work

FRAME = "FILES: deck.md\nSECTIONS: Summary\nACCEPTANCE: Clear.\n"


class Walk:
    def __init__(self, seed, here):
        self.dice, self.here, self.count = random.Random(seed), here, 100
        (here / "deck.md").write_text(DECK, encoding="utf-8")
        settings = {"min_blocking": 0, "send_backs": 2, "autopilot": True}
        self.job = Job.begin(inputs=["deck.md"], from_stage="audit", settings=settings)

    def deck(self):
        self.count += 1
        return f"{DECK}\nDraft {self.count}{self.dice.choice(['', '', '', f' as in {TERM}', ' TBD'])}.\n"

    def findings(self):
        levels = self.dice.choice([[], [], ["P2"], ["P1"], ["P0"], ["P0", "P1", "P2"]])
        self.count += 1
        lines = [
            f"SUGGEST: Idea {self.count}" if p == "P2" else f"BLOCK: Fault {self.count}{p}\nPriority: {p}"
            for p in levels
        ]
        return "\n".join([*lines, f"VERDICT: {self.dice.choice(['revise'] * 6 + ['reject'])}"])

    def answers(self, ids, block, suggest=""):
        said = {id: self.dice.choice(block) if id.startswith("BLOCK") else suggest for id in ids}
        return "".join(f"{id}: {word}. For reason {id.lower()}.\n" for id, word in said.items())

    def reply(self, handoff):
        kind, ids = handoff["kind"], handoff["must_answer"]
        found = [id for id in ids if id.startswith(("BLOCK", "SUGGEST"))]
        if kind == "rebut":
            self.check_plans(ids)
        body = {
            "framework": lambda: THREE + work("outline.md", f"Plan {self.count}.") + FRAME,
            "execute": lambda: (
                self.answers(found, ["fixed", "disputed"], "accepted") + THREE + work("deck.md", self.deck())
            ),
            "audit": self.findings,
            "fix-plan": lambda: self.answers(ids, ["I will redo it"]),
            "rebut": lambda: (
                self.answers(ids, ["fixed"] * 4 + ["disputed"], "accepted")
                + work("deck.md", self.deck())
                + "RESPONSE: Done as asked."
            ),
            "audit-check": lambda: self.answers(found, ["resolved"] * 3 + ["unresolved"]) + self.findings(),
            "lessons": lambda: LESSON.replace("-1", ""),
        }[kind]()
        self.job.reply(body)

    def check_plans(self, ids):
        for point in map(self.job.point, ids):
            if "Priority: P0" in point["text"]:
                assert "plan_approved" in point["flags"]

    def decide(self, status):
        gate, roll = self.job.project.gate(), self.dice.random()
        leaks = any(TERM in self.job.point(id)["title"] for id in gate["blocking"])
        if roll < 0.1 and status["stage"] != "framework":
            self.job.reject(back_to=self.dice.choice(["framework", "execution", status["stage"]]))
        elif roll < 0.3 or leaks:
            self.job.reject()
        else:
            self.job.approve(waive=gate["blocking"], note="It can stand.")

    def meddle(self):
        project, roll = self.job.project, self.dice.random()
        if roll < 0.3:
            project.set({"mode": self.dice.choice(["full", "lite", "same-model"])})
        elif roll < 0.6:
            with suppress(IllegalMove):
                project.undo()
        elif roll < 0.8:
            (self.here / "deck.md").write_text(self.deck(), encoding="utf-8")
            project.add("deck.md", replace=True)
        else:
            self.count += 1
            project.forbid([f"Client{self.count}"])


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_moves_gets_stuck_fixes_a_p0_unasked_or_sends_a_term(here, seed):
    walk = Walk(seed, here)
    for _ in range(200):
        status = walk.job.status
        assert status["state"] in ("waiting", "gate", "done")
        if status["state"] == "done":
            break
        if walk.dice.random() < 0.15:
            walk.meddle()
        elif status["handoffs"]:
            walk.reply(status["handoffs"][0])
        else:
            walk.decide(status)
    assert TERM not in walk.job.file("snapshot/deck.md")
    by_code = {d["gate"] for d in walk.job.project.report()["decisions"] if d["by"] != "person"}
    assert by_code <= {"execution"}
