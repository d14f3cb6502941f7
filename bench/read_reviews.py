"""Score the reader of free-form reviews against labelled ones.

    python bench/read_reviews.py FOLDER [--misses] [--speed]

FOLDER holds the reviews and an index.json: a list of {"file", "titles", "severities", "verdict"}, where each
title is a phrase from the opening of one finding and each severity is "blocking", "suggestion" or null.
"""

import argparse
import json
import re
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import sdp
from sdp.importer import read_review
from sdp.model.reply import Raised
from sdp.reply.clean.plain_text import reply_text
from sdp.reply.submission import read_submission

# A label must stand this near the start of an output, so that one which swallows a review matches little.
OPENING = 200


@dataclass
class Score:
    labels: int = 0
    outputs: int = 0
    matched: int = 0
    right: int = 0  # matched, and with the label's severity
    reached: int = 0  # labels that stand in a finding or a passage, and so must be answered
    in_passages: int = 0  # of those, the ones that no finding holds
    alone: int = 0  # of those, the ones whose answer no other label shares
    extra: list[int] = field(default_factory=list)  # for each review, the passages that hold no label
    reviews: int = 0
    verdicts: int = 0
    false_passes: int = 0
    misses: list[str] = field(default_factory=list)

    @property
    def recall(self) -> float:
        return self.right / max(self.labels, 1)

    @property
    def precision(self) -> float:
        return self.matched / max(self.outputs, 1)


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def score_findings(score: Score, entry: dict, findings: list[Raised]) -> None:
    """Each label takes the first free output that opens with it, whatever that output's severity."""
    free = [(letters(found.title + found.text)[:OPENING], found) for found in findings]
    score.outputs += len(findings)
    for phrase, severity in zip(entry["titles"], entry["severities"], strict=True):
        score.labels += 1
        at = next((at for at, (opening, _) in enumerate(free) if letters(phrase) in opening), None)
        if at is None:
            score.misses.append(f"{entry['file']}: missed: {phrase}")
            continue
        found = free.pop(at)[1]
        score.matched += 1
        if (found.kind or None) == severity:
            score.right += 1
        else:
            score.misses.append(f"{entry['file']}: {found.kind or None} for {severity}: {phrase}")
    score.misses += [f"{entry['file']}:{found.reply_line}: no finding: {found.title}" for _, found in free]


def put_to_author(review: Path) -> dict[str, str]:
    """Imports the review, and gives by id the letters of each point that the author's handoff asks about."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder, "work.md")
        work.write_text("The work.\n", encoding="utf-8")
        project = sdp.review(work, import_review=review, dir=Path(folder, "project"))
        if unrated := [point["id"] for point in project.status()["points"] if point["kind"] == "unrated"]:
            project.answer_all(unrated, "blocking")
        status, shown = project.status(), letters(project.next()["text"])
    asked = status["handoffs"][0]["must_answer"]
    texts = {point["id"]: point["text"] for point in status["points"] if point["id"] in asked}
    return {
        id: "".join(line for line in map(letters, text.split("\n")) if line in shown)
        for id, text in texts.items()
    }


def score_reach(score: Score, entry: dict, asked: dict[str, str]) -> None:
    """Each label takes the first finding, or else passage, that holds it anywhere."""
    ids = sorted(asked, key=lambda id: id.startswith("PASSAGE"))
    places = [next((id for id in ids if letters(phrase) in asked[id]), "") for phrase in entry["titles"]]
    score.reached += sum(map(bool, places))
    score.in_passages += sum(place.startswith("PASSAGE") for place in places)
    score.alone += sum(bool(place) and places.count(place) == 1 for place in places)
    score.extra.append(sum(id.startswith("PASSAGE") and id not in places for id in ids))
    lost = (phrase for phrase, place in zip(entry["titles"], places, strict=True) if not place)
    score.misses += [f"{entry['file']}: not in the handoff: {phrase}" for phrase in lost]


def score_folder(folder: Path) -> Score:
    score = Score()
    for entry in json.loads((folder / "index.json").read_text(encoding="utf-8")):
        review = read_review(reply_text(read_submission((folder / entry["file"]).read_bytes()).lines))
        score_findings(score, entry, review.findings)
        score_reach(score, entry, put_to_author(folder / entry["file"]))
        score.reviews += 1
        if review.verdict == entry["verdict"]:
            score.verdicts += 1
        else:
            score.false_passes += review.verdict == "pass"
            score.misses.append(f"{entry['file']}: verdict {review.verdict} for {entry['verdict']}")
    return score


def growth(folder: Path) -> float:
    """How many times as long ten times the text takes."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.md")))

    def seconds(copies: int) -> float:
        start = time.process_time()
        read_review(text * copies)
        return time.process_time() - start

    return min(seconds(10) for _ in range(3)) / min(seconds(1) for _ in range(3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each disagreement with the labels")
    parser.add_argument("--speed", action="store_true", help="also time ten times the text")
    options = parser.parse_args()
    if not (options.folder / "index.json").is_file():
        parser.error(f"{options.folder} has no index.json")
    score = score_folder(options.folder)
    if options.misses:
        print(*score.misses, sep="\n")
    print(f"reach the author            {score.reached}/{score.labels}, {score.in_passages} in a passage")
    print(f"share an answer             {score.reached - score.alone}")
    print(
        f"extra passages              {sum(score.extra)}, at most {max(score.extra, default=0)} in one review"
    )
    print(f"recall with right severity  {score.right}/{score.labels}  {score.recall:.1%}")
    print(f"found at any severity       {score.matched}/{score.labels}")
    print(f"precision                   {score.matched}/{score.outputs}  {score.precision:.1%}")
    print(f"verdicts                    {score.verdicts}/{score.reviews}, {score.false_passes} false passes")
    if options.speed:
        print(f"ten times the text          {growth(options.folder):.1f} times as long")


if __name__ == "__main__":
    main()
