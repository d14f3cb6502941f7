"""What a step asks the outside world to do. A transaction carries these out in one commit."""

from typing import Any, NamedTuple

from sdp.model.shelf import Shelf
from sdp.model.state import State


class Send(NamedTuple):
    """Write this handoff, or write it again with today's constraints and language."""

    handoff: str


class Withdraw(NamedTuple):
    """Put a replaced handoff's files out of the way."""

    handoff: str


class Repair(NamedTuple):
    handoff: str


class Write(NamedTuple):
    path: str
    template: str


class Archive(NamedTuple):
    """A stage ended: move the dialogue to `folder`, with the state as it stood."""

    folder: str
    state: State


class Shelve(NamedTuple):
    """Keep the shelf, and move its handoffs' files to `folder` ahead of the stage's end."""

    folder: str
    shelf: Shelf


class Snapshot(NamedTuple):
    """Keep the state from before this event, for `undo`."""

    number: int


class Log(NamedTuple):
    event: str
    facts: dict[str, Any]


Effect = Send | Withdraw | Repair | Write | Archive | Shelve | Snapshot | Log
