"""Has the reviews of a case judged side by side, under letters, and takes the judgement in."""

import random
from collections.abc import Sequence
from pathlib import Path
from string import Template, ascii_uppercase
from typing import Any

from bench.review import files
from bench.review.blind import blind
from bench.review.cases import Case, passages
from bench.review.conversation import Conversation, Waiting
from bench.review.git import show
from bench.review.layout import laid_out, original, source, work

JUDGED = "judged.json"  # in a conversation's folder: its findings, as the judge saw them
_FOLDER = "_judge"
_KEYS = "_keys"  # which letter is which way, kept apart from the judge's folder
_CLEAN = "No later commit blames or mends this change. It has no known fault, though it may have others."


def advance(run: Path, case: Case, talks: Sequence[Conversation], cases: Path, repos: Path) -> Waiting | None:
    """Takes in the judge's reply, and asks about any reviews that are left, once none is under way."""
    key_path = run / _KEYS / f"{case.id}.json"
    keys: list[dict[str, str]] = files.read_json(key_path) if key_path.exists() else []
    left = {talk.way: talk for talk in talks if not (talk.folder / JUDGED).exists()}
    if keys and left.keys() & set(keys[-1].values()):
        asked = _round(run, case, len(keys))
        if not files.holds_text(asked.reply):
            return asked
        for letter, findings in _read(asked.reply, list(keys[-1]), len(case.faults)).items():
            if talk := left.pop(keys[-1][letter], None):
                files.write_json(talk.folder / JUDGED, findings)
    if not left or any(talk.waiting for talk in left.values()):
        return None
    order = random.Random(f"{case.id} {len(keys)}").sample(sorted(left), len(left))
    keys.append(dict(zip(ascii_uppercase, order, strict=False)))
    reviews = {letter: left[way].review() for letter, way in keys[-1].items()}
    asked = _round(run, case, len(keys))
    files.write(asked.prompt, _prompt(case, laid_out(case, cases), repos, reviews))
    files.write_json(key_path, keys)
    return asked


def _round(run: Path, case: Case, number: int) -> Waiting:
    folder = run.absolute() / _FOLDER / case.id
    return Waiting(folder / f"prompt-{number}.md", folder / f"reply-{number}.json")


def _prompt(case: Case, folder: Path, repos: Path, reviews: dict[str, str]) -> str:
    return Template(files.read(Path(__file__).with_name("judge.md"))).substitute(
        folder=folder,
        work=framed("the work", work(case, folder)),
        known=known(case, repos),
        reviews="\n\n".join(framed(f"review {key}", blind(text, folder)) for key, text in reviews.items()),
        letters=", ".join(f'"{letter}"' for letter in reviews),
    )


def known(case: Case, repos: Path) -> str:
    if case.kind == "clean":
        return _CLEAN
    if case.kind == "regression":
        fix = framed("the later fix", show(source(case, repos), case.fix))
        return f"Known fault 1: {case.fault}\nThe maintainers later mended it so:\n\n{fix}"
    lines = original(case, source(case, repos))
    return "These flaws were planted. The document may have others.\n\n" + "\n\n".join(
        f"Known fault {number}: {flaw['fault']}\n"
        + "\n".join(
            f"{framed('as planted', part['text'])}\n"
            + framed("as it was", "\n".join(lines[part["first"] - 1 : part["last"]]))
            for part in passages(flaw)
        )
        for number, flaw in enumerate(case.flaws, 1)
    )


def framed(name: str, text: str) -> str:
    return f"===== BEGIN {name} =====\n{text.rstrip()}\n===== END {name} ====="


def _read(reply: Path, letters: list[str], faults: int) -> Any:
    judged = files.read_reply_json(reply)
    yes_or_no = {"type": "boolean"}
    finding = {
        "type": "object",
        "properties": {
            "finding": {"type": "string"},
            "blocking": yes_or_no,
            "names": {"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": faults}},
            "guesses": yes_or_no,
        },
        "required": ["finding", "blocking", "names", "guesses"],
        "if": {"properties": {"blocking": {"const": True}}, "required": ["blocking"]},
        "then": {"properties": {"wrong": yes_or_no}, "required": ["wrong"]},
    }
    schema = {
        "type": "object",
        "properties": {letter: {"type": "array", "items": finding} for letter in letters},
        "required": letters,
        "additionalProperties": False,
    }
    files.check_shape(judged, schema, reply, "Mend the file, or delete it and ask the judge again.")
    return judged
