"""What a step asks the outside world to do. `sdp.project` carries these out in one commit."""

from typing import Any, NamedTuple

from sdp.model.state import State


class Send(NamedTuple):
    """Write this handoff, or write it again with today's constraints and language."""

    handoff: str


class Withdraw(NamedTuple):
    """Put a replaced handoff's files out of the way."""

    handoff: str


class Repair(NamedTuple):
    handoff: str


class Check(NamedTuple):
    """Slow work for code. Its task stays in the state until a `Checked` event brings the result."""

    task: int


class Write(NamedTuple):
    path: str
    template: str


class Archive(NamedTuple):
    """A stage ended: move the dialogue to `folder`, with the state as it stood."""

    folder: str
    state: State


class Snapshot(NamedTuple):
    """Keep the state from before this event, for `undo`."""

    number: int


class Log(NamedTuple):
    event: str
    facts: dict[str, Any]


Effect = Send | Withdraw | Repair | Check | Write | Archive | Snapshot | Log
