"""A shelf: the older part of a long stage, kept out of the state so that the state stays small."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from sdp.model.codec import Stored
from sdp.model.points import Entry, Point, Remark
from sdp.model.state import Decision, State
from sdp.model.tasks import Handoff, sequence


class Shelf(Stored):
    """What left the state at one time."""

    number: int
    visit: int  # how many stages had ended before its own
    handoffs: list[Handoff] = []
    points: list[Point] = []  # settled for good
    threads: dict[str, list[Entry]] = {}  # older answers to points that stay
    remarks: list[Remark] = []
    decisions: list[Decision] = []
    log: list[dict[str, Any]] = []  # lines of `memo["log"]`, as the flow's `Memo` declares them


def unshelved(state: State, visit: int, shelves: Sequence[Shelf]) -> State:
    """The stage as it would be had nothing been put away.

    An undo brings back what was shelved since its snapshot, so a thing may stand twice: the later counts.
    """
    shelves = shelves[: state.shelves]
    if not shelves:
        return state
    own = [shelf for shelf in shelves if shelf.visit == visit]
    parts: list[Shelf | State] = [*own, state]
    points = {point.id: point for part in parts for point in part.points}
    lines = {
        line["number"]: line for log in (*(s.log for s in own), state.memo.get("log", ())) for line in log
    }
    return replace(
        state,
        handoffs=sorted((h for part in parts for h in part.handoffs), key=lambda h: sequence(h.id)),
        points=[_with_whole_thread(point, shelves) for point in points.values()],
        remarks=_remarks([part.remarks for part in parts]),
        decisions=[*(decision for shelf in shelves for decision in shelf.decisions), *state.decisions],
        memo=state.memo | ({"log": [lines[number] for number in sorted(lines)]} if lines else {}),
        shelves=0,
    )


def _with_whole_thread(point: Point, shelves: Sequence[Shelf]) -> Point:
    if not point.shelved:
        return point
    entries = [*(entry for shelf in shelves for entry in shelf.threads.get(point.id, ())), *point.thread]
    in_order = sorted(entries, key=lambda entry: entry.place or len(entries) + 1)
    return replace(point, thread=[replace(entry, place=0) for entry in in_order], shelved=0)


def _remarks(parts: Sequence[list[Remark]]) -> list[Remark]:
    last_in = {remark.handoff: place for place, part in enumerate(parts) for remark in part}
    return [remark for place, part in enumerate(parts) for remark in part if last_in[remark.handoff] == place]
