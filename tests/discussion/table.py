"""A person at a discussion's table, with short model-written turns for whoever is called."""

import re
from pathlib import Path

import sdp
from sdp.flows.discussion_api import Discussion
from tests.support import Sitting

QUESTION = "Should the shop cache its prices in Redis?"
AGREE = "agree. It also holds for the basket page."


class Table(Sitting):
    def __init__(self, project):
        super().__init__(project)
        self.talk = Discussion(project)

    @property
    def called(self):
        return [handoff["members"] for handoff in self.status["handoffs"]]

    def file(self, name):
        return (self.dir / name).read_text("utf-8")

    def rules(self):
        return [(turn["rule"], turn["about"]) for turn in self.talk.turns() if turn["rule"]]

    def skeleton(self, handoff):
        """Each member's lines of the reply that the handoff asks for."""
        body = Path(handoff["path"]).read_text("utf-8").rpartition("SDP-REPLY: ")[2].partition("SDP-END")[0]
        sections = body.split("SDP-MEMBER: ")[1:] or [body]
        return {name: s.splitlines()[1:] for name, s in zip(handoff["members"], sections, strict=True)}

    def send(self, sections, handoff=None):
        handoff = handoff or self.handoff
        shared = len(handoff["members"]) > 1
        body = "".join(f"SDP-MEMBER: {name}\n" * shared + f"{text}\n" for name, text in sections.items())
        return self.project.submit(f"SDP-REPLY: {handoff['id']}\n{body}SDP-END\n")

    def attempt(self, **own):
        """Answers the first open handoff. A member's own lines go before the usual ones, and replace them."""
        handoff, sections = self.handoff, {}
        for name, lines in self.skeleton(handoff).items():
            said = own.get(name, "")
            given = {re.split("[:：]", line)[0] for line in said.splitlines()}
            labels = [line.partition(":")[0] for line in lines if "<" in line]
            usual = (self.usual(name, label, said, handoff) for label in labels if label not in given)
            sections[name] = "\n".join(filter(None, [said, *usual]))
        return self.send(sections, handoff)

    def speak(self, **own):
        taken = self.attempt(**own)
        assert taken["ok"], taken["problems"]
        return self

    def refused(self, **own):
        taken = self.attempt(**own)
        assert not taken["ok"]
        return [problem["code"] for problem in taken["problems"]]

    def through(self, kind, **own):
        """Answers handoffs for as long as they are of this kind and this round."""
        number = self.talk.progress()["round"]
        assert self.handoff["kind"] == kind
        while [h["kind"] for h in self.status["handoffs"][:1]] == [kind] and self.talk.progress()[
            "round"
        ] == number:
            self.speak(**own)
        return self

    def to_the_end(self, **own):
        while self.status["handoffs"]:
            self.speak(**own)
        return self


def claim(title, type="inference", level="theoretical", source="", number=""):
    return (
        f"CLAIM{number and f'-{number}'}: {title}\nType: {type}\nLevel: {level}"
        + f"\nSource: {source}" * bool(source)
    )


class Debate(Table):
    score = 40

    @classmethod
    def start(cls, *inputs, team=None, brief=QUESTION, **settings):
        criteria = "One plan, with its cost."
        return cls(
            sdp.init(
                "db",
                flow="debate",
                brief=brief,
                criteria=criteria,
                team=team,
                inputs=inputs,
                settings=settings,
            )
        )

    def claim(self, id):
        return next(claim for claim in self.talk.claims() if claim["id"] == id)

    def round(self, score=40, **own):
        self.score = score
        return self.through("argue", **own).through("minutes", **own)

    def usual(self, name, label, said, handoff):
        number = self.talk.progress()["round"]
        if label.startswith("CLAIM-") and label not in handoff["must_answer"]:
            return claim(f"First thought of {name}") if number == 1 and "Type:" not in said else ""
        if label.startswith("CONCLUSION-"):
            return "" if "From:" in said else f"{label}: Cache the prices\nLevel: theoretical\nFrom: CLAIM-1"
        text = {
            "CLAIM": AGREE,
            "BOSS": "Understood, and here is what follows from it.",
            "POSITION": f"The view of {name} in round {number}.",
            "SCORE": self.score,
            "GAPS": "The cost is not known.",
            "MINUTES": f"The minutes of round {number}.",
            "SUMMARY": f"All that was said up to round {number}.",
            "ANSWER": "Cache them, for ten minutes.",
        }.get(label.partition("-")[0])
        return "" if text is None else f"{label}: {text}"


def item(number, title, phase, after=""):
    return f"ITEM-{number}: {title}\nPhase: {phase}\n" + f"After: {after}\n" * bool(after)


def action(owner="Ann", due="2031-03-01", priority="high", title="Measure the hit rate", number=1):
    return f"ACTION-{number}: {title}\nOwner: {owner}\nDue: {due}\nPriority: {priority}\n"


OWN_POINTS = {
    "Ann": "Cache every price",
    "Bo": "Measure the load first",
    "Cy": "Keep a way back",
    "Di": "Ask finance",
}
ITEMS = item(2, "What is slow?", "problem") + item(3, "Which cache?", "design", "ITEM-2")


class Agenda(Table):
    @classmethod
    def start(cls, *, team=("Ann", "Bo", "Cy"), **settings):
        return cls(
            sdp.init("shop", flow="agenda", brief="Make the shop faster.", team=team, settings=settings)
        )

    @classmethod
    def discussing(cls, *, apart=False, names=("Ann", "Bo", "Cy"), **settings):
        """At ITEM-2, where each has raised one point. `apart` gives each a seat, in the order of `names`."""
        team = [{"name": name, "seat": name.lower() if apart else ""} for name in names]
        table = cls.start(team=team, **settings).speak(orchestrator=ITEMS)
        return table.through("diverge").through("diverge")

    @property
    def result(self):
        return self.talk.result()

    def order(self):
        return [item["id"] for item in self.result["items"] if item["state"] != "dropped"]

    def measure(self, name):
        found = next(measure for measure in self.result["measures"] if measure["name"] == name)
        return found["value"], found["met"]

    def usual(self, name, label, said, handoff):
        prefix, kind = label.partition("-")[0], handoff["kind"]
        if label in handoff["must_answer"]:
            word = {"POINT": "accepted" if kind == "reorder" else "agree", "CONFLICT": "hold"}.get(
                prefix, "Yes"
            )
            return f"{label}: {word}. That is how {name} sees it."
        if prefix == "POINT" and kind == "diverge" and self.talk.progress()["item"] != "ITEM-1":
            return "" if "POINT" in said else f"{label}: {OWN_POINTS[name]}"
        if prefix == "DECISION" and "From:" not in said and "Owner:" not in said:
            first = re.search(r"\[(POINT-\d+)\]", Path(handoff["path"]).read_text("utf-8"))[1]
            return f"{label}: Go ahead\nFrom: {first}"
        if prefix == "ACTION" and kind == "wrapup" and not self.result["actions"] and "Owner:" not in said:
            return action()
        text = {
            "POSITION": f"The view of {name}.",
            "SUMMARY": "What was settled.",
            "VOTE": "needs-data",
            "ORDER": "ITEM-2",
        }
        return f"{label}: {text[label]}" if label in text else ""
