"""A delivery project at each of its phases, from short model-written replies about an invented client."""

import io
import re

import sdp
from tests.support import Desk, edit

TERM = "Project Falcon"
THREE = "RISK: The sample is small.\nQUESTION: Is the rent fixed?\nFOCUS: The payback figure.\n"
PLAN = """TOPIC-1: What does a van cost?
Needs: none
TOPIC-2: Who would order?
TOPIC-3: What do rivals charge?
MILESTONE-1: The synthesis is agreed
Phase: research
MILESTONE-2: The deck is sent
Phase: delivery
DECISION-1: One town only
Why: The client has one shop.
DECISION-2: No survey
DIRECTION: For the owner, who must decide on a van."""
DECK = "# Summary\n\nA van pays back in 14 months.\n\n# Costs\n\nIt costs 20,000.\n"
LEAK = DECK + f"\n<!-- Notes: as in {TERM} -->\n"
MEND = edit(f"<!-- Notes: as in {TERM} -->", "<!-- Notes: pause here -->", "deck.md")
PASS = "VERDICT: pass"
LESSON = "LESSON-1: Agree on the unit of each figure before writing."


def work(name, text):
    return f"SDP-WORK: {name}\n{text.rstrip()}\nSDP-WORK-END\n"


def change(old, new):
    return edit(old, new, "deck.md")


def finding(level, number=1):
    if level == "P2":
        return f"SUGGEST-{number}: Round the figure for the {number}th time\n"
    return f'BLOCK-{number}: Fault {number} in the payback\nPriority: {level}\nQuote: "14 months"\n'


def deck(body="A van pays back in 14 months.", notes="Pause here.", author="Us"):
    from pptx import Presentation

    made = Presentation()
    for title in ("Summary", "Costs"):
        slide = made.slides.add_slide(made.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, body
    slide.notes_slide.notes_text_frame.text = notes
    made.core_properties.author = author
    made.save(out := io.BytesIO())
    return out.getvalue()


class Job(Desk):
    @classmethod
    def begin(cls, terms=(TERM,), *, settings=None, **more):
        brief = "Should the bakery buy a van?"
        return cls(sdp.init("van", brief=brief, flow="delivery", terms=terms, settings=settings, **more))

    def say(self, body, handoff=None):
        """Replies, with an answer to each 🔴, ❓ and 🔍, and gives what sdp made of it."""
        handoff = handoff or self.handoff
        exposed = [id for id in handoff["must_answer"] if re.match("RISK|QUESTION|FOCUS", id)]
        answers = "".join(f"{id}: Looked at, and it holds.\n" for id in exposed)
        return self.project.submit(self.wrap(answers + body, handoff), to=handoff["id"])

    def reply(self, *bodies):
        for body in bodies:
            taken = self.say(body)
            assert taken["ok"], taken["problems"]
        return self

    def refused(self, body):
        taken = self.say(body)
        assert not taken["ok"]
        return [problem["code"] for problem in taken["problems"]]

    def approve(self, **options):
        self.project.approve(self.project.gate()["id"], **options)
        return self

    def reject(self, note="Once more.", **options):
        self.project.reject(self.project.gate()["id"], note=note, **options)
        return self

    def research_one(self, handoff=None):
        handoff = handoff or self.handoff
        parts = [
            f"SDP-MEMBER: {id}\n" * (len(handoff["members"]) > 1)
            + THREE
            + work(f"research/{id.lower()}.md", f"Findings on {id}.")
            for id in handoff["members"]
        ]
        taken = self.say("".join(parts), handoff)
        assert taken["ok"], taken["problems"]
        return self

    def to_framework(self):
        self.reply(PLAN).approve()
        while self.handoff["kind"] == "topic":
            self.research_one()
        return self.reply(THREE + work("research-synthesis.md", "A van costs 20,000.")).approve()

    def to_execution(self, files="deck.md"):
        fields = f"FILES: {files}\nSECTIONS: Summary | Costs\nACCEPTANCE: The owner can decide.\n"
        return (
            self.to_framework().reply(THREE + work("outline.md", "Summary, then costs.") + fields).approve()
        )

    def write(self, text=DECK):
        return self.reply(THREE + work("deck.md", text))

    def to_delivery(self):
        while self.status["state"] == "waiting":
            self.reply(PASS)
        return self.approve()

    def leave(self, name, data):
        """As an agent does that has only the folder."""
        (self.dir / "outbox" / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return self

    def file(self, name):
        self.project.status()
        return (self.dir / name).read_text("utf-8")

    def gate(self, id):
        return next(gate for gate in self.status["gates"] if gate["id"] == id)

    @property
    def at(self):
        """The open handoff's kind, or the open gate, or how it ended."""
        status = self.status
        if status["state"] == "gate":
            return f"gate {status['stage']}"
        return status["handoffs"][0]["kind"] if status["handoffs"] else status["state"]

    @property
    def handoffs(self):
        return {path.name: path.read_text("utf-8") for path in sorted(self.dir.rglob("0*.handoff.md"))}
