"""What can happen to a project. The engine turns each event into a new state and effects."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sdp.model.points import PERSON
from sdp.model.reply import Answer, Raised, Reply
from sdp.model.state import Decision, State, Version
from sdp.model.tasks import Attempt


class Started(NamedTuple):
    version: Version | None = None
    points: tuple[Raised, ...] = ()
    stage: str = ""  # the flow's first, unless named
    review: Reply | None = None  # one that exists already, with which the flow starts


class Written(NamedTuple):
    """A handoff's file was written, or held back for the given reason."""

    handoff: str
    digest: str = ""
    chars: int = 0
    parts: int = 1
    held: str = ""


class Replied(NamedTuple):
    handoff: str
    attempt: Attempt
    replies: tuple[Reply, ...]  # one for each of the handoff's tasks
    version: Version | None = None


class Refused(NamedTuple):
    handoff: str
    attempt: Attempt


class Checked(NamedTuple):
    """A job that code ran outside the lock has come back."""

    task: int
    result: Reply


class Answered(NamedTuple):
    """A point was answered outside any handoff."""

    answer: Answer
    version: Version | None = None
    by: str = PERSON


class Exposed(NamedTuple):
    """A point was raised outside any handoff."""

    point: Raised
    by: str = PERSON


class WorkAdded(NamedTuple):
    version: Version
    keep: str = ""  # a handoff whose waiting reply still fits the new version
    replaced: Sequence[str] = ()  # files in which it takes the replies' edits back


class Configured(NamedTuple):
    changes: dict[str, Any]
    by_hand: bool = False


class Noted(NamedTuple):
    constraint: str


class Signalled(NamedTuple):
    """Something that only some flows know, such as the boss's interruption."""

    name: str
    data: dict[str, Any]


class Split(NamedTuple):
    """Each member of a shared handoff gets their own. That costs nothing where nobody has to paste."""

    handoff: str


class RouteUsed(NamedTuple):
    handoff: str
    facts: dict[str, Any]


class Decided(NamedTuple):
    decision: Decision


class Undone(NamedTuple):
    before: State


class Applied(NamedTuple):
    version: int
    files: dict[str, str]  # name to the digest of what was written
    backup: str


Event = (
    Started
    | Written
    | Replied
    | Refused
    | Checked
    | Answered
    | Exposed
    | WorkAdded
    | Configured
    | Noted
    | Signalled
    | Split
    | RouteUsed
    | Decided
    | Undone
    | Applied
)
