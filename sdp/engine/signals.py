"""Events that only some flows handle. A flow lists its handlers in `Flow.signals`, and may add events."""

from collections.abc import Sequence

from sdp.model.events import Event


class Mode(Event, frozen=True):
    """The mode was switched."""


class Ask(Event, frozen=True):
    """One more seat is to review, or to rule on these deadlocked points."""

    seat: str
    points: Sequence[str] = ()


class Skip(Event, frozen=True):
    """The round goes on without one of several reviewers."""

    handoff: str
    reason: str = ""


class Unjoin(Event, frozen=True):
    point: str


class Absent(Event, frozen=True):
    """A discussion goes on without a handoff's members, or only these of them."""

    handoff: str
    reason: str
    members: Sequence[str] = ()


class Rejoin(Event, frozen=True):
    """A seat's members share a handoff again, after a split."""

    seat: str
