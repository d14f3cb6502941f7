"""Keeps the hardest regressions, and deals the cases into a seen and an unseen half."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bench.review.cases import DROPPED, HALVES, Case
from bench.review.errors import BenchError
from bench.review.scores import Score


def easiest(cases: Sequence[Case], screened: Mapping[str, Score], keep: int, seed: int) -> list[str]:
    """The regressions beyond the `keep` on which the screening review did worst. Ties go by lot."""
    ids = sorted(case.id for case in cases if case.kind == "regression")
    if missing := [name for name in ids if name not in screened]:
        raise BenchError(
            f"the screening run has no score for {', '.join(missing)}", "Judge these, or `--drop` them."
        )
    random.Random(seed).shuffle(ids)
    return sorted(ids, key=lambda name: (screened[name].blocked, screened[name].named))[keep:]


def split(cases: Sequence[Case], dropped: Collection[str], seed: int) -> list[Case]:
    """The halves differ by one case at most: in all, in each kind, and in each repository within a kind."""
    kept = sorted((case for case in cases if case.id not in dropped), key=lambda case: case.id)
    random.Random(seed).shuffle(kept)
    kept.sort(key=lambda case: (case.kind, case.lang, case.repository))
    halves = {case.id: HALVES[place % 2] for place, case in enumerate(kept)}
    return [replace(case, half=halves.get(case.id, DROPPED)) for case in cases]
