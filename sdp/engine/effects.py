"""What a step asks the outside world to do. A transaction carries these out in one commit."""

from typing import Any

from msgspec import Struct

from sdp.model.shelf import Shelf
from sdp.model.state import State


class Send(Struct, frozen=True):
    """Write this handoff, or write it again with today's constraints and language."""

    handoff: str


class Withdraw(Struct, frozen=True):
    """Put a replaced handoff's files out of the way."""

    handoff: str


class Repair(Struct, frozen=True):
    """Write what follows this handoff into its chat: a repair note, or material."""

    handoff: str


class Write(Struct, frozen=True):
    path: str
    template: str


class Archive(Struct, frozen=True):
    """A stage ended: move the dialogue to `folder`, with the state as it stood."""

    folder: str
    state: State


class Shelve(Struct, frozen=True):
    """Keep the shelf, and move its handoffs' files to `folder` ahead of the stage's end."""

    folder: str
    shelf: Shelf


class Snapshot(Struct, frozen=True):
    """Keep the state from before this event, for `undo`."""

    number: int


class Log(Struct, frozen=True):
    event: str
    facts: dict[str, Any]


Effect = Send | Withdraw | Repair | Write | Archive | Shelve | Snapshot | Log
