"""What a handoff asks for, in the form that the reader, the skeleton and the repair note need."""

from typing import NamedTuple

from sdp.model.kinds import ReplyKind


class Known(NamedTuple):
    id: str
    kind: str
    text: str


class Expect(NamedTuple):
    """What one task's reply must hold."""

    kind: ReplyKind
    member: str  # "" unless several tasks share the handoff, each under its own `SDP-MEMBER: name` line
    asked: tuple[Known, ...]  # each needs an answer
    known: tuple[Known, ...]  # the project's other points: a remark on one is welcome, and its id is taken
    least: dict[str, int]  # by Prefix.name: fewer new points is `missing_part`
    min_blocking: int  # fewer is `too_few_blocking`
    next_numbers: dict[str, int]  # by Prefix.name


class Request(NamedTuple):
    handoff: str  # its id, such as 002-review-7f3a
    text: str  # the handoff as it was sent, so that an echo of it is never taken for an answer
    expects: tuple[Expect, ...]
