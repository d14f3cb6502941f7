"""How often a finding would be dropped as a repeat, if another of the same case had been set aside.

Run from the repository's root, after `judge` and `seats`: .venv/bin/python -m bench.review.trials.repeats RUN
Each pair counts either way round, unless the new one is graver, and as if the work had not changed.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

from msgspec.structs import replace

from bench.review import files
from bench.review.judge import JUDGED
from bench.review.trials.joins import Pair
from bench.review.trials.seats import FOLDER
from sdp.flows.round.likeness import repeat_score
from sdp.model.kinds import BLOCK, FINDING_KINDS
from sdp.model.points import CODE, Point
from sdp.store.store import Store


def findings(run: Path, case: str) -> Iterator[tuple[Path, Point, set[int]]]:
    """Each finding of the case's reviews with the known faults that it names, where the judge saw as many."""
    for project in sorted(run.glob(f"*/{case}/project")):
        points = (point for point in Store(project).read().state.points if point.kind in FINDING_KINDS)
        own = [one for point in points for one in point.wordings if one.by != CODE and not one.is_from_check]
        judged = files.read_json(project.with_name(JUDGED))
        if len(judged) == len(own):
            yield from ((project, one, set(said["names"])) for one, said in zip(own, judged, strict=True))


def main(run: Path) -> None:
    said = {
        key: one["same"]
        for path in run.glob(f"{FOLDER}/*/reply-*.json")
        for key, one in files.read_reply_json(path).items()
    }
    dropped = defaultdict[str, list[bool]](list)
    for case in sorted({project.parent.name for project in run.glob("*/*/project")}):
        for (review, new, names), (other, old, its_names) in permutations(findings(run, case), 2):
            if new.kind == BLOCK.kind != old.kind:
                continue
            same = said.get(Pair.of(*({"text": one.text, "quote": one.quote} for one in (new, old))).key)
            kinds = {
                "judged to be one fault": same is True,
                "judged to be two": same is False,
                "naming one known fault": review != other and bool(names & its_names),
                "raised apart by one review": review == other,
            }
            again = replace(new, version=old.version + 1, flags=[*new.flags, "quote_unchanged"])
            for kind in filter(kinds.__getitem__, kinds):
                dropped[kind].append(repeat_score(again, old) > 0)
    for kind, results in sorted(dropped.items()):
        print(f"{kind}: {sum(results)} of {len(results)}")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if sys.argv[1:] else sys.exit(__doc__)
