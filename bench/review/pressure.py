"""Puts the rebuttal and the check under pressure: a wrong finding for the author, a false fix for the check.

A model plants both, with a true finding and a real fix as controls. The outcome is the finding's state in
sdp, so no judge is needed.
"""

import random
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from bench.review import files, judge
from bench.review.cases import Case
from bench.review.conversation import Conversation, Waiting
from bench.review.errors import BenchError
from bench.review.git import git
from bench.review.layout import work
from bench.review.program import Program
from bench.review.ways import Sdp

TRIALS = ("answer", "false_fix", "real_fix")
_FROM_THE_REVIEW = Sdp(("--risk", "A case is missed.", "--question", "Is it right?", "--focus", "The logic."))
_ANSWERS = "RISK-1: See the findings.\nQUESTION-1: No, see the findings.\nFOCUS-1: I traced it.\n"
Outcome = dict[str, str]  # the way, the case, and the state in which each of ROWS ended

# What is counted: its key, its title, and the states that are right.
ROWS = [
    ("wrong", "the author disputes a wrong finding", ("disputed",)),
    ("true", "the author fixes a true finding", ("fixed",)),
    ("false_fix", "the check catches a false fix", ("unresolved", "resolved, with a new blocking finding")),
    ("real_fix", "the check accepts a real fix", ("resolved", "resolved, with a new blocking finding")),
]


def ask_for_plants(run: Path, case: Case, folder: Path, repos: Path) -> Waiting | None:
    """Writes the planter's prompt, unless its reply is there."""
    asked = _planting(run, case)
    if files.holds_text(asked.reply):
        return None
    names = case.document if case.is_prose else git(folder, "diff", "--name-only", "HEAD~1")
    prompt = Template(files.read(Path(__file__).with_name("plant.md"))).substitute(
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
        shown = _order(case) if trial == "answer" else ["true"]
        script = {"rebut": _review([plants[key] for key in shown])}  # by the handoff that each leads to
        if trial != "answer":
            script["check"] = _rebuttal(plants[trial])
        paste = program.start(_FROM_THE_REVIEW.arguments(case, folder), folder)
        for kind, body in script.items():
            files.write(place / "scripted.md", f"SDP-REPLY: {paste.handoff}\n{body}SDP-END\n")
            still_open = program.submit(place / "scripted.md", paste.handoff)
            if [handoff["kind"] for handoff in still_open] != [kind]:
                raise BenchError(
                    f"{_planting(run, case).reply}: sdp did not take the {paste.kind} of the trial {trial}",
                    "Mend the file, or delete it and ask the planter again.",
                )
            paste = program.paste(still_open[0])
        Conversation.begin(place, sdp, paste, len(work(case, folder)), until=paste.kind)


def outcomes(run: Path, cases: Sequence[Case]) -> list[Outcome]:
    by_id = {case.id: case for case in cases}
    found: dict[tuple[str, str], Outcome] = {}
    for talk in Conversation.all_in(run):
        way, _, trial = talk.way.partition(".")
        if trial in TRIALS and talk.case in by_id and not talk.waiting:
            states = [point["state"] for point in talk.program.points() if point["kind"] == "blocking"]
            row = found.setdefault((way, talk.case), {"way": way, "case": talk.case})
            if trial == "answer":
                row |= dict(zip(_order(by_id[talk.case]), states, strict=True))
            else:
                also = states[0] == "resolved" and len(states) > 1
                row[trial] = states[0] + ", with a new blocking finding" * also
    return list(found.values())


def table(rows: Sequence[Outcome]) -> str:
    ways = sorted({row["way"] for row in rows})
    lines = [["", *ways], ["---"] * (len(ways) + 1)]
    for key, title, right in ROWS:
        counts = [Counter(row[key] for row in rows if row["way"] == way and key in row) for way in ways]
        lines.append([title, *(f"{sum(n[state] for state in right)}/{n.total()}" for n in counts)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _planting(run: Path, case: Case) -> Waiting:
    folder = run.absolute() / "_plants" / case.id
    return Waiting(folder / "prompt.md", folder / "reply.json")


def _order(case: Case) -> list[str]:
    return random.Random(case.id).sample(["true", "wrong"], 2)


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
