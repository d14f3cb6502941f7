"""Who has reviewed a stage's work, and the names that reviewers may have."""

import re
from collections.abc import Collection, Iterable
from itertools import count
from typing import Literal

from sdp.model.codec import Stored
from sdp.model.errors import InputError
from sdp.model.points import AUTHOR, CODE, PERSON

MOST_REVIEWERS = 9  # that a start seats, and that it imports
_TAKEN = (AUTHOR, PERSON, CODE, "all")
_NAME = re.compile(r"(?!\d+$)\w(?:[\w .+-]{0,38}[\w+])?")  # a bare number would name a handoff


class Review(Stored):
    """One seat's review of one version."""

    seat: str
    version: int
    how: Literal["seated", "asked", "imported"]
    verdict: str | None = None
    absent: str = ""  # why it gave none


def reviewer_name(typed: str) -> str:
    """A reviewer's seat, from its name as typed. Seats are in lower case, as those of routes are."""
    name = " ".join(typed.lower().split())
    if name in _TAKEN or not _NAME.fullmatch(name):
        raise InputError.of("move.bad_reviewer_name", typed=typed[:60])
    return name


def free_reviewer_name(wanted: str, taken: Collection[str]) -> str:
    """Turns any text into a valid reviewer's name that is not in `taken`."""
    name = "-".join(re.findall(r"\w+", wanted.lower()))[:30].strip("-")
    name = name if _NAME.fullmatch(name) else f"review-{name}".strip("-")
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(name for name in names if name not in (*taken, *_TAKEN))


def reviewer_names(typed: Iterable[str]) -> list[str]:
    names = [reviewer_name(name) for name in typed]
    if len(names) > MOST_REVIEWERS:
        raise InputError.of("move.too_many_reviewers", count=len(names), most=MOST_REVIEWERS)
    for name in names:
        if names.count(name) > 1:
            raise InputError.of("move.reviewer_twice", name=name)
    return names
