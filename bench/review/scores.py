"""What each review came to, in numbers alone, so that it can be committed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from bench.review import files
from bench.review.cases import Case
from bench.review.conversation import Conversation
from bench.review.errors import BenchError
from bench.review.judge import JUDGED

FOLDER = Path(__file__).with_name("scores")


@dataclass(frozen=True)
class Score:
    kind: str
    by_sdp: bool
    faults: int  # that are known
    named: int
    blocked: int  # known faults that a blocking finding names
    findings: int
    guesses: int
    blocking: int
    wrong: int  # among the blocking
    work_chars: int
    first_chars: int  # of the reviewer's first paste
    chars: int
    pastes: int
    review_pastes: int
    given_up: bool


Scores = dict[str, dict[str, Score]]  # by way, then by case


def collect(run: Path, cases: Sequence[Case]) -> Scores:
    """The scores of the reviews in RUN that have been judged."""
    by_id = {case.id: case for case in cases}
    scores: Scores = {}
    for talk in Conversation.all_in(run):
        if talk.case in by_id and (talk.folder / JUDGED).exists():
            findings = files.read_json(talk.folder / JUDGED)
            scores.setdefault(talk.way, {})[talk.case] = _score(by_id[talk.case], talk, findings)
    return scores


def save(path: Path, scores: Scores) -> None:
    rows = [{"way": way, "case": case} | asdict(s) for way in scores for case, s in scores[way].items()]
    files.write_rows(path, rows)


def load(path: Path) -> Scores:
    scores: Scores = {}
    try:
        for row in files.read_json(path):
            way, case = row.pop("way"), row.pop("case")
            scores.setdefault(way, {})[case] = Score(**row)
    except (TypeError, KeyError, AttributeError) as error:
        raise BenchError(f"{path}: these are not scores", "Name a file that `table` wrote.") from error
    return scores


def _score(case: Case, talk: Conversation, findings: list[dict[str, Any]]) -> Score:
    blocking = [finding for finding in findings if finding["blocking"]]
    return Score(
        kind=case.kind,
        by_sdp=bool(talk.command),
        faults=len(case.faults),
        named=len({number for finding in findings for number in finding["names"]}),
        blocked=len({number for finding in blocking for number in finding["names"]}),
        findings=len(findings),
        guesses=sum(finding["guesses"] for finding in findings),
        blocking=len(blocking),
        wrong=sum(finding["wrong"] for finding in blocking),
        work_chars=talk.work_chars,
        first_chars=len((talk.review_pastes or talk.pastes)[0].text),
        chars=sum(len(paste.text) for paste in talk.pastes),
        pastes=sum(paste.parts for paste in talk.pastes),
        review_pastes=sum(paste.parts for paste in talk.review_pastes),
        given_up=talk.state == "given up",
    )
