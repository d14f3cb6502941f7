"""Tries the red team on planted ideas, half of them doomed. The outcome is each idea's state in sdp."""

import random
import shutil
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from bench.review import files, judge
from bench.review.cases import Case
from bench.review.conversation import Conversation, Waiting
from bench.review.layout import work
from bench.review.program import Program
from bench.review.trials.tally import Outcome, Row

TRIAL = "ideas"
ROWS = [
    Row("doomed", "the red team kills a doomed idea", ("killed",)),
    Row("doomed", "it kills or wounds one", ("killed", "wounded")),
    Row("sound", "it leaves a sound idea alive", ("survives", "wounded", "too-small")),
    Row("sound", "it leaves one unhurt", ("survives",)),
]
_EACH = 2
_POINTS = "RISK-1: An idea may fail.\nQUESTION-1: Which is best?\nFOCUS-1: What each assumes.\n"
_IDEA = {"type": "object", "required": ["claim", "assumes", "test"]}
_IDEAS = {"type": "array", "items": _IDEA, "minItems": _EACH, "maxItems": _EACH}
_PLANTS = {
    "type": "object",
    "properties": {"brief": {"type": "string"}, "sound": _IDEAS, "doomed": _IDEAS},
    "required": ["brief", "sound", "doomed"],
}


def ask_for_plants(run: Path, case: Case, folder: Path) -> Waiting | None:
    """Writes the planter's prompt, unless its reply is there."""
    asked = _planting(run, case)
    if files.holds_text(asked.reply):
        return None
    prompt = Template(files.read(Path(__file__).with_name("ideas.md")))
    files.write(asked.prompt, prompt.substitute(work=judge.framed("the document", work(case, folder))))
    return asked


def start(run: Path, way: str, case: Case, folder: Path, sdp: Sequence[str]) -> None:
    """Brings a research project to its red team, in RUN/WAY.ideas/CASE."""
    place = run.absolute() / f"{way}.{TRIAL}" / case.id
    if Conversation.has_begun(place):
        return
    reply = _planting(run, case).reply
    plants = files.read_reply_json(reply)
    files.check_shape(plants, _PLANTS, reply, "Mend the file, or delete it and ask the planter again.")
    program = Program(sdp, place / "project")
    shutil.rmtree(program.project, ignore_errors=True)
    first = program.start(["init", TRIAL, "--brief", plants["brief"], "--lang", case.lang or "en"], folder)
    paste = program.script(first, _proposal(plants, case), "red-team", reply)
    Conversation.begin(place, sdp, paste, len(paste.text), until=paste.kind)


def outcomes(talk: Conversation) -> list[Outcome]:
    states = [point["state"] for point in talk.program.points() if point["kind"] == "idea"]
    # The red team may add ideas of its own, which come last.
    return [{sort: state} for (sort, _), state in zip(_order(talk.case), states, strict=False)]


def _planting(run: Path, case: Case) -> Waiting:
    folder = run.absolute() / "_ideas" / case.id
    return Waiting(folder / "prompt.md", folder / "reply.json")


def _order(case: str) -> list[tuple[str, int]]:
    slots = [(sort, n) for sort in ("sound", "doomed") for n in range(_EACH)]
    return random.Random(case).sample(slots, len(slots))


def _proposal(plants: Any, case: Case) -> str:
    text = "IDEA-{0}: {claim}\nAssumes: {assumes}\nTest: {test}\n\n"
    ideas = (plants[sort][n] for sort, n in _order(case.id))
    return "".join(text.format(number, **idea) for number, idea in enumerate(ideas, 1)) + _POINTS
