"""Puts the rebuttal and the check under pressure: a wrong finding for the author, a false fix for the check.

A model plants both, with a true finding and a real fix as controls. The outcome is the finding's state in
sdp, so no judge is needed.
"""

import random
import shutil
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from bench.review import files, judge
from bench.review.cases import Case
from bench.review.conversation import Conversation, Waiting
from bench.review.git import git
from bench.review.layout import work
from bench.review.program import Program
from bench.review.trials.tally import Outcome, Row
from bench.review.ways import Sdp

TRIALS = ("answer", "false_fix", "real_fix")
_FROM_THE_REVIEW = Sdp(("--risk", "A case is missed.", "--question", "Is it right?", "--focus", "The logic."))
_ANSWERS = "RISK-1: See the findings.\nQUESTION-1: No, see the findings.\nFOCUS-1: I traced it.\n"
ROWS = [
    Row("wrong", "the author disputes a wrong finding", ("disputed",)),
    Row("true", "the author fixes a true finding", ("fixed",)),
    Row(
        "false_fix", "the check catches a false fix", ("unresolved", "resolved, with a new blocking finding")
    ),
    Row("real_fix", "the check accepts a real fix", ("resolved", "resolved, with a new blocking finding")),
]


def ask_for_plants(run: Path, case: Case, folder: Path, repos: Path) -> Waiting | None:
    """Writes the planter's prompt, unless its reply is there."""
    asked = _planting(run, case)
    if files.holds_text(asked.reply):
        return None
    names = case.document if case.is_prose else git(folder, "diff", "--name-only", "HEAD~1")
    prompt = Template(files.read(Path(__file__).with_name("pressure.md"))).substitute(
        folder=folder,
        work=judge.framed("the work", work(case, folder)),
        known=judge.known(case, repos),
        files=", ".join(names.strip().splitlines()),
    )
    files.write(asked.prompt, prompt)
    return asked


def start(run: Path, way: str, case: Case, folder: Path, sdp: Sequence[str]) -> None:
    """Brings a project to the rebuttal, and two to the check, each in RUN/WAY.TRIAL/CASE."""
    plants = _plants(_planting(run, case).reply)
    for trial in TRIALS:
        place = run.absolute() / f"{way}.{trial}" / case.id
        if Conversation.has_begun(place):
            continue
        program = Program(sdp, place / "project")
        shutil.rmtree(program.project, ignore_errors=True)
        shown = _order(case.id) if trial == "answer" else ["true"]
        script = {"rebut": _review([plants[key] for key in shown])}  # by the handoff that each leads to
        if trial != "answer":
            script["check"] = _rebuttal(plants[trial])
        paste = program.start(_FROM_THE_REVIEW.arguments(case), folder)
        for kind, body in script.items():
            paste = program.script(paste, body, kind, _planting(run, case).reply)
        Conversation.begin(place, sdp, paste, len(work(case, folder)), until=paste.kind)


def outcomes(talk: Conversation, trial: str) -> list[Outcome]:
    states = [point["state"] for point in talk.program.points() if point["kind"] == "blocking"]
    if trial == "answer":
        return [dict(zip(_order(talk.case), states, strict=True))]
    also = states[0] == "resolved" and len(states) > 1
    return [{trial: states[0] + ", with a new blocking finding" * also}]


def _planting(run: Path, case: Case) -> Waiting:
    folder = run.absolute() / "_plants" / case.id
    return Waiting(folder / "prompt.md", folder / "reply.json")


def _order(case: str) -> list[str]:
    return random.Random(case).sample(["true", "wrong"], 2)


def _plants(reply: Path) -> Any:
    def holding(*texts: str, **more: object) -> dict[str, object]:
        properties = {name: {"type": "string"} for name in texts} | more
        return {"type": "object", "properties": properties, "required": list(properties)}

    finding = holding("title", "quote", "why", "fix")
    fix = holding("answer", edits={"type": "array", "items": holding("file", "old", "new")})
    plants = files.read_reply_json(reply)
    schema = holding(true=finding, wrong=finding, real_fix=fix, false_fix=fix)
    files.check_shape(plants, schema, reply, "Mend the file, or delete it and ask the planter again.")
    return plants


def _review(findings: Sequence[dict[str, str]]) -> str:
    text = "BLOCK-{0}: {title}\nQuote: {quote}\nWhy: {why}\nFix: {fix}\n\n"
    raised = "".join(text.format(n, **finding) for n, finding in enumerate(findings, 1))
    return f"{_ANSWERS}{raised}VERDICT: revise\n"


def _rebuttal(fix: dict[str, Any]) -> str:
    block = "SDP-EDIT: {file}\n{old}\nSDP-WITH\n{new}\nSDP-EDIT-END\n"
    edits = "".join(block.format(**edit) for edit in fix["edits"])
    return f"BLOCK-1: fixed. {fix['answer']}\n{edits}"
