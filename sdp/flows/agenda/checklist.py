"""The person's edits to `agenda.md`, found by comparing it with the file as it was written."""

import re
from typing import NamedTuple

from sdp.engine.flow import Turn
from sdp.engine.threads import record_point
from sdp.flows.agenda import items, kinds
from sdp.flows.discussion.turn_taking import step_in
from sdp.model.reply import Raised
from sdp.model.state import State

FILE = "agenda.md"
AS_WRITTEN = ".sdp/agenda.md"
_BULLET = re.compile(
    r" ?(?:[-*+]|\d+[.)]) +(?:\\?\[(.?)\\?\] *)?(?:\W{0,2}(ITEM)\\?-(\d{1,6})\W{0,2}[:：]\**)?(.*)", re.I
)


class Entry(NamedTuple):
    id: str  # "" for a new item
    phase: str
    title: str
    ticked: bool


def entries(text: str) -> list[Entry]:
    found, phase = [], None
    for line in text.splitlines():
        if line.startswith("##"):
            phase = kinds.PHASE.word_in(line) or phase or items.PHASES[0]
        elif phase and (bullet := _BULLET.fullmatch(line)) and (title := bullet[4].strip()):
            id = f"{kinds.ITEM.name}-{int(bullet[3])}" if bullet[3] else ""
            found.append(
                Entry(id, phase, re.sub(r"\\(?=[^\w\s])", "", title), bool((bullet[1] or "").strip()))
            )
    return found


def take_edits(turn: Turn, written: str, edited: str) -> None:
    lines = entries(edited)
    if all(line.id != items.FIRST for line in lines):
        step_in(turn, "edit_unread")
    else:
        _apply(turn, entries(written), lines)


def take_again(turn: Turn, given_up: State) -> None:
    """Applies again the person's edits that an undo took back together with a reply."""
    for edit in given_up.memo.get("edits", [])[len(turn.state.memo.get("edits", [])) :]:
        written, lines = ([Entry(*row) for row in rows] for rows in edit)
        _apply(turn, written, lines)


def _apply(turn: Turn, written: list[Entry], lines: list[Entry]) -> None:
    before = {entry.id: entry for entry in written}
    waiting = {item["id"]: item for item in items.waiting(turn.state)}
    order, changed, refused = [], [], []
    for line in lines:
        if line.id not in before or line.id in order:
            line = line._replace(id=_add(turn, line))
            changed.append(line.id)
        elif line != before[line.id] and (line.id not in waiting or line.ticked):
            refused.append(line.id)
        elif line != before[line.id]:
            waiting[line.id].update({"title": line.title, "phase": _phase(line)})
            changed.append(line.id)
        order.append(line.id)
    numbered = [[id, *line[1:]] for id, line in zip(order, lines, strict=True)]
    turn.state.memo.setdefault("edits", []).append([[[*entry] for entry in written], numbered])
    for id in (id for id in before if id not in order):
        if id in waiting:
            waiting[id]["state"] = "dropped"
            changed.append(id)
        else:
            refused.append(id)
    moved = _follow_order(turn, order, [id for id in before if id in order], always=bool(changed))
    if changed or moved:
        step_in(turn, "edited", ", ".join(dict.fromkeys([*changed, *moved])))
    if refused:
        step_in(turn, "edit_refused", ", ".join(refused))


def _follow_order(turn: Turn, order: list[str], old: list[str], *, always: bool) -> list[str]:
    """Puts the items in the person's order, which outranks a dependency. Gives those that moved."""
    moved = [id for id, was in zip((id for id in order if id in old), old, strict=True) if id != was]
    waiting = items.waiting(turn.state)
    wished = order
    if not moved:
        # The orchestrator's order may be newer than the file: new items go in after their neighbours.
        wished = [item["id"] for item in waiting if item["id"] in old or item["id"] not in order]
        for at, id in enumerate(order):
            if id not in old:
                wished.insert(wished.index(order[at - 1]) + 1 if at and order[at - 1] in wished else 0, id)
    if moved or always:
        rank = {
            item["id"]: (items.PHASES.index(item["phase"]), [*wished, item["id"]].index(item["id"]))
            for item in waiting
        }
        for item in waiting:
            item["after"] = [id for id in item["after"] if id not in rank or rank[id] < rank[item["id"]]]
        items.arrange(turn.state, wished)
    return moved


def _add(turn: Turn, line: Entry) -> str:
    id = record_point(turn, Raised(line.id, kinds.ITEM.kind, line.title))
    items.memo(turn.state)["items"].append(items.new_item(id, line.title, _phase(line)))
    return id


def _phase(line: Entry) -> str:
    """The line's phase, but never the opening, which is item 1's alone."""
    return items.PHASES[max(1, items.PHASES.index(line.phase))]
