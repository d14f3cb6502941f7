"""Keeping a long stage's state small: what the next moves cannot need goes onto a shelf."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from sdp.engine.effects import Shelve
from sdp.engine.flow import Turn
from sdp.model.points import Entry, Point
from sdp.model.shelf import Shelf
from sdp.model.state import State
from sdp.model.tasks import Handoff, sequence

T = TypeVar("T")

RECENT = 12  # handoffs, decisions, and answers in a thread, that always stay
MIN_HANDOFFS = 6  # fewer are not worth a shelf


def shelve_old_rounds(turn: Turn) -> None:
    if old := turn.state.handoffs[:-RECENT]:
        shelve(turn, sequence(old[-1].id))


def shelve(turn: Turn, last_handoff: int, settled: Sequence[Point] = (), last_line: int = 0) -> None:
    """Shelves everything up to that handoff and that line of the flow's log, and the `settled` points."""
    state = turn.state
    handoffs = _old_handoffs(state, last_handoff)
    if len(handoffs) < MIN_HANDOFFS:
        return
    state.shelves += 1
    shelf = Shelf(state.shelves, len(state.finished), handoffs, list(settled))
    gone = {record.id for records in (handoffs, settled) for record in records}
    state.handoffs = [handoff for handoff in state.handoffs if handoff.id not in gone]
    state.points = [point for point in state.points if point.id not in gone]
    shelf.remarks, state.remarks = _split(state.remarks, lambda r: 0 < sequence(r.handoff) <= last_handoff)
    shelf.decisions, state.decisions = state.decisions[:-RECENT], state.decisions[-RECENT:]
    if last_line:
        shelf.log, state.memo["log"] = _split(state.memo["log"], lambda line: line["number"] <= last_line)
    if not state.undo:  # an undo could take back an answer that is on the shelf
        shelf.threads = {point.id: old for point in state.points if (old := _shorten(point))}
    turn.effects.append(Shelve(turn.state.archive_folder, shelf))
    turn.log("shelved", shelf=shelf.number, handoffs=len(handoffs))


def _old_handoffs(state: State, last: int) -> list[Handoff]:
    """The handoffs to shelve. What status warns of stays: a warning, or a seat's last from an agent."""
    by_agent = {handoff.seat: handoff.id for handoff in state.handoffs if handoff.answered_by_agent}
    needed = {*by_agent.values(), *(t.handoff for t in state.tasks)}
    needed |= {handoff.id for handoff in state.handoffs if handoff.warnings}
    return [
        handoff for handoff in state.handoffs if sequence(handoff.id) <= last and handoff.id not in needed
    ]


def _shorten(point: Point) -> list[Entry]:
    """Takes old answers out of a thread, and gives them. The first and last of each sort stay, for flows."""
    if len(point.thread) <= RECENT:
        return []
    sorts: dict[Hashable, list[int]] = {}
    for place, entry in enumerate(point.thread, point.shelved + 1):
        entry.place = entry.place or place
        sorts.setdefault((entry.by, entry.member, entry.status), []).append(entry.place)
    kept = {entry.place for entry in point.thread[-RECENT:]}
    kept |= {places[end] for places in sorts.values() for end in (0, -1)}
    old, point.thread = _split(point.thread, lambda entry: entry.place not in kept)
    point.shelved += len(old)
    return old


def _split(items: Sequence[T], is_old: Callable[[T], bool]) -> tuple[list[T], list[T]]:
    return [item for item in items if is_old(item)], [item for item in items if not is_old(item)]
