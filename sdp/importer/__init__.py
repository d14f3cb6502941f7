"""Read a review that follows no agreed layout.

`text` makes lines, `layout` a tree of them, and `findings` picks from the tree, graded by `ratings`.
`verdicts` reads the lines that are left, and `passages` cuts them up for the author to judge.
"""

import re
from typing import NamedTuple

from sdp.importer.findings.build import build_finding
from sdp.importer.findings.candidate import Candidate, Evidence
from sdp.importer.findings.repeats import without_repeats
from sdp.importer.findings.walk import Walk
from sdp.importer.layout.fenced_fields import unfence_records
from sdp.importer.layout.tree import build_tree
from sdp.importer.passages import cut_passages
from sdp.importer.ratings.legend import read_legends
from sdp.importer.ratings.severity import BLOCKING, Scale
from sdp.importer.text.from_json import with_json_as_lines
from sdp.importer.text.lines import Form, Line, TooLong, scan
from sdp.importer.verdicts.locate import read_verdict, states_verdict
from sdp.model.reply import Raised

__all__ = ["Review", "TooLong", "find_findings", "read_review"]

_ID = r"(?<![a-z])(?:block(?:er)?|suggest(?:ion)?|risk|question|focus)-\d{1,4}"
_POINTS_BACK = re.compile(
    rf"^\W{{0,3}}{_ID}|(?:\b(?:see|in|as|per|fix|address|resolve) |[见(（] ?){_ID}", re.I
)
_OPENS_WITH_JSON = re.compile(r"[\s\ufeff]*+(?:```\w*+\s*+)?[{\[]")
_IN_JSON = re.compile(r'[\[{ ]{0,9}"')
_FEW_WORDS = 6


class Review(NamedTuple):
    findings: list[Raised]
    verdict: str | None  # pass, revise or reject
    rest: str  # the text that belongs to no finding
    passages: list[Raised]  # that text again, in pieces that may be findings after all
    headings: str  # what is left of it then


def read_review(text: str) -> Review:
    """Finds a review's findings and verdict. Raises `InputError` if it is too long or its JSON is broken."""
    lines = scan(text)
    unfence_records(lines, Scale())
    candidates = _candidates(lines, text)
    # Beside findings in prose, JSON is a sample of something else.
    stated = (lines[one.start].text for one in candidates if one.evidence is Evidence.STATED)
    if all(_IN_JSON.match(line) for line in stated) and (set_out := with_json_as_lines(text, lines)):
        in_json = _candidates(set_out, text)
        if in_json or _OPENS_WITH_JSON.match(text):
            lines, candidates = set_out, in_json
    found = without_repeats(candidates, lines)
    _release_verdict(found, lines)
    taken = {at for one in found for at in range(one.start, one.end)}
    rest = [line for at, line in enumerate(lines) if at not in taken]
    verdict = read_verdict(rest, blocked=any(one.kind == BLOCKING for one in found))
    if verdict == "pass" and found and found[0].evidence is Evidence.GUESSED:
        found, taken, rest = [], set(), lines  # what an approval lists without a severity is its reasons
    findings = [build_finding(one, lines) for one in found]
    return Review(
        findings, verdict, "\n".join(line.raw for line in rest).strip(), *cut_passages(lines, taken)
    )


def find_findings(text: str) -> list[Raised]:
    """Finds the plainly stated findings in a reply's loose text. Raises `TooLong`."""
    lines = scan(text)
    candidates = _candidates(lines, text)
    stated = [one for one in candidates if one.evidence is Evidence.STATED and not _refers(one, lines)]
    found = without_repeats(stated, lines)
    _release_verdict(found, lines)
    return [build_finding(one, lines) for one in found]


def _candidates(lines: list[Line], text: str) -> list[Candidate]:
    scale = Scale.of(text)
    read_legends(lines, scale)
    return Walk(lines, scale).review(build_tree(lines, scale))


def _refers(found: Candidate, lines: list[Line]) -> bool:
    """Whether the candidate only recalls a point that has an id."""
    text = lines[found.start].text[:400]
    if not re.search(_ID, text, re.I):
        return False
    few = len(re.sub(_ID, "", found.opening[:400], flags=re.I).split()) < _FEW_WORDS and text.isascii()
    return few or bool(found.cells) or any(_POINTS_BACK.search(part) for part in (text, found.opening[:400]))


def _release_verdict(found: list[Candidate], lines: list[Line]) -> None:
    """Ends the last finding before the review's verdict line, unless each finding has such a line."""
    if not found:
        return
    last = found[-1]
    stated = [at for one in found for at in range(one.start + 1, one.end) if states_verdict(lines[at])]
    for at in stated:
        line = lines[at]
        if at < last.start or line.form is not Form.TEXT or line.depth > lines[last.start].depth + 1:
            continue
        apart = lines[at - 1].form is Form.BLANK and not last.titled
        own_habit = len(stated) > 1 or not (apart or len(found) > 1)
        against = len(stated) == 1 and read_verdict([line]) in ("revise", "reject")
        if against or not own_habit or re.match(r"\W{0,4}(?:overall|final|最终|总体)", line.text, re.I):
            last.end = at
            return
