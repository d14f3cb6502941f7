"""What can happen to a project. The engine turns each event into a new state and effects."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from sdp.model.evidence import Proof, TestRun
from sdp.model.material import Served
from sdp.model.points import PERSON
from sdp.model.reply import Answer, Raised, Reply
from sdp.model.rubric import Rubric
from sdp.model.settings import Value
from sdp.model.state import Decision, State, Version
from sdp.model.tasks import Attempt, Share


class Event(Struct, frozen=True):
    """The base of these, and of the signals that only some flows know."""


class Started(Event, frozen=True):
    version: Version | None = None
    points: tuple[Raised, ...] = ()
    stage: str = ""  # the flow's first, unless named
    reviews: Mapping[str, Reply] = {}  # by seat: those that exist already, with which the flow starts


class Reopened(Event, frozen=True):
    """The stage begins again, at its gate or after the end, for what changed after the version `reviewed`."""

    version: Version | None = None
    reviewed: int = 0
    replaced: list[str] = []  # files in which the person's text drops a reply's edits
    points: tuple[Raised, ...] = ()
    brief: str = ""
    options: dict[str, Any] = {}


class Written(Event, frozen=True):
    """A handoff's file was written, or held back for the given reason."""

    handoff: str
    digest: str = ""
    chars: int = 0
    parts: int = 1
    held: str = ""
    figures: str = ""
    figure_pages: int = 0
    abridged: bool = False


class SharedOut(Event, frozen=True):
    """Work was cut into shares. A lone `None` stands for all of it."""

    like: int  # the open task that further ones are copies of
    tasks: Sequence[int]  # those whose shares these replace
    shares: Sequence[Share | None]


class Replied(Event, frozen=True):
    handoff: str
    attempt: Attempt
    replies: tuple[Reply, ...]  # one for each of the handoff's tasks
    version: Version | None = None


class Refused(Event, frozen=True):
    handoff: str
    attempt: Attempt


class Requested(Event, frozen=True):
    """A model asked for material, and it was looked up."""

    handoff: str
    served: Served
    files: Sequence[str]  # that the material comes from
    chars: int
    again: bool = False  # the open request, looked up anew


class ContextAdded(Event, frozen=True):
    digest: str  # of all the context
    files: Sequence[str]
    paths: Sequence[str]


class Checked(Event, frozen=True):
    """A job that code ran outside the lock has come back."""

    task: int
    result: Reply


class TestsNamed(Event, frozen=True):
    names: Sequence[str]


class Tested(Event, frozen=True):
    """The user's tests ran outside the lock, or were skipped."""

    results: Sequence[TestRun]


class Proved(Event, frozen=True):
    point: str
    proofs: Sequence[tuple[Proof, str]]  # each with its words for the thread


class Answered(Event, frozen=True):
    """A point was answered outside any handoff."""

    answer: Answer
    version: Version | None = None
    by: str = PERSON
    also: Sequence[Answer] = ()  # to further points, in the same move


class Exposed(Event, frozen=True):
    """A point was raised outside any handoff."""

    point: Raised
    by: str = PERSON


class WorkAdded(Event, frozen=True):
    version: Version
    keep: str = ""  # a handoff whose waiting reply still fits the new version
    replaced: Sequence[str] = ()  # files in which it takes the replies' edits back


class Configured(Event, frozen=True):
    changes: dict[str, Value]
    by_hand: bool = False
    rubric: Rubric | None = None


class Noted(Event, frozen=True):
    constraint: str


class Split(Event, frozen=True):
    """Each member of a shared handoff gets their own. That costs nothing where nobody has to paste."""

    handoff: str


class RouteUsed(Event, frozen=True):
    handoff: str
    facts: dict[str, Value]


class Decided(Event, frozen=True):
    decision: Decision


class Undone(Event, frozen=True):
    before: State


class TryUndone(Event, frozen=True):
    """The last refused reply, or request for material, is taken back."""


class BroughtBack(Event, frozen=True):
    """A reply came to a replaced handoff, whose questions still stand."""

    handoff: str
    missed: Sequence[str] = ()  # files that the work has gained since


class Applied(Event, frozen=True):
    version: int
    files: dict[str, str]  # name to the digest of what was written
    backup: str
