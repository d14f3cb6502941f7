"""Has each join of two reviewers' findings judged blind, and prints what several reviewers give."""

import hashlib
from collections.abc import Mapping, Sequence
from itertools import combinations, count
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from bench.review import files
from bench.review.blind import blind
from bench.review.cases import Case
from bench.review.conversation import Waiting
from bench.review.judge import framed
from bench.review.layout import work
from bench.review.trials.seats import FOLDER, Sitting
from sdp.text.prose import overlap, terms

_APART = 4  # pairs of a case that were not joined, so that the judge cannot take a join for granted
_REPLY = {
    "type": "object",
    "additionalProperties": {
        "type": "object",
        "properties": {"same": {"type": "boolean"}, "hides": {"type": "boolean"}, "why": {"type": "string"}},
        "required": ["same", "hides"],
    },
}

Judged = dict[str, dict[str, Any]]  # by a pair's key


class Pair(NamedTuple):
    """Two findings' words, ordered by digest so that the judge learns nothing from which is first."""

    first: str
    second: str

    @classmethod
    def of(cls, *findings: Mapping[str, Any]) -> "Pair":
        texts = (f"{one['text']}\nQuote: {one['quote']}" if one["quote"] else one["text"] for one in findings)
        return cls(*sorted(texts, key=_digest))

    @property
    def key(self) -> str:
        return f"pair-{_digest(self.first + self.second)[:6]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def joined(sittings: Sequence[Sitting]) -> set[Pair]:
    groups = ([point, *point["joined"]] for sitting in sittings for point in sitting.findings)
    return {Pair.of(*two) for group in groups for two in combinations(group, 2)}


def left_apart(sittings: Sequence[Sitting]) -> list[Pair]:
    """The likest pairs of one case that two reviewers raised, and that each still need an answer."""
    apart = {
        Pair.of(one, other)
        for sitting in sittings
        if len(sitting.ways) == 2
        for one, other in combinations(sitting.findings, 2)
        if not {*one["raised_by"]} & {*other["raised_by"]}
    }
    return sorted(apart, key=lambda pair: (-overlap(*map(terms, pair)), pair.key))[:_APART]


def advance(
    run: Path, case: Case, sittings: Sequence[Sitting], laid_out: Path
) -> tuple[Judged, Waiting | None]:
    """Takes in the judge's replies, and asks about each pair that they leave."""
    folder, judged = run.absolute() / FOLDER / case.id, Judged()
    for number in count(1):
        asked = Waiting(folder / f"prompt-{number}.md", folder / f"reply-{number}.json")
        if not files.holds_text(asked.reply):
            break
        reply = files.read_reply_json(asked.reply)
        files.check_shape(reply, _REPLY, asked.reply, "Mend the file, or delete it and ask the judge again.")
        judged |= reply
    left = {pair.key: pair for pair in (*joined(sittings), *left_apart(sittings)) if pair.key not in judged}
    if not left:
        return judged, None
    pairs = (
        framed(f"{key}, finding {side}", blind(text, laid_out))
        for key, pair in sorted(left.items())
        for side, text in zip("AB", pair, strict=True)
    )
    prompt = Template(files.read(Path(__file__).with_name("joins.md"))).substitute(
        work=framed("the work", work(case, laid_out)), pairs="\n\n".join(pairs), keys=", ".join(sorted(left))
    )
    files.write(asked.prompt, prompt)
    return judged, asked


def table(by_case: Mapping[str, Sequence[Sitting]], judged: Judged) -> str:
    """A column for each number of reviewers, with the mean over each choice of that many ways."""
    every = [sitting for sittings in by_case.values() for sitting in sittings]
    sizes = sorted({len(sitting.ways) for sitting in every})
    columns = [_column([s for s in every if len(s.ways) == size], judged) for size in sizes]
    lines = [f"| reviewers | {' | '.join(map(str, sizes))} |", "|---" * (len(sizes) + 1) + "|"]
    lines += [f"| {row} | {' | '.join(column[row] for column in columns)} |" for row in columns[0]]
    apart = [judged.get(pair.key) for sittings in by_case.values() for pair in left_apart(sittings)]
    same = _share(sum(one["same"] for one in apart if one), sum(map(bool, apart)))
    lines += ["", f"{len(by_case)} cases. Of the likest pairs that were left apart, {same} are one fault."]
    for case, sittings in by_case.items():
        for key in sorted(pair.key for pair in joined(sittings)):
            if (said := judged.get(key)) and (said["hides"] or not said["same"]):
                lines.append(f"{case} {key}: {said.get('why', '')}")
    return "\n".join(lines)


def _column(sittings: Sequence[Sitting], judged: Judged) -> dict[str, str]:
    choices = len({sitting.ways for sitting in sittings})
    faults = sum(sitting.faults for sitting in sittings) / choices
    findings = [point for sitting in sittings for point in sitting.findings]
    joins = joined(sittings)
    said = [judged[pair.key] for pair in joins if pair.key in judged]
    return {
        "known faults called blocking": _share(sum(s.blocked for s in sittings) / choices, faults),
        "known faults named": _share(sum(s.named for s in sittings) / choices, faults),
        "findings raised": _number(sum(1 + len(point["joined"]) for point in findings) / choices),
        "findings to answer": _number(len(findings) / choices),
        "imported passages to answer": _number(sum(s.passages for s in sittings) / choices),
        "pairs joined, in all choices": str(len(joins)),
        "joins of two faults": _share(sum(not one["same"] for one in said), len(said)),
        "joins that hide a fault": _share(sum(one["hides"] for one in said), len(said)),
    }


def _share(part: float, whole: float) -> str:
    return f"{_number(part)} of {_number(whole)}" if whole else "–"


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
