"""Turns a change into files to put and files to remove: steps that can be repeated without harm."""

import json
import os
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from sdp.model.codec import bytes_digest, to_stored
from sdp.model.errors import StoreError
from sdp.store import disk
from sdp.store.change import Change
from sdp.store.layout import (
    JOURNAL,
    LAST_GOOD,
    LOCK,
    LOG,
    MAX_DEPTH,
    MAX_STATE_BYTES,
    MAX_VALUES,
    STAGED,
    STATE_FILE,
    Inside,
    labelled,
    unlinked,
)
from sdp.store.record import Record, pack, sealed
from sdp.store.render import render

Plan = dict[str, bytes | None]  # what each path will hold; None removes it

_OWN = tuple(f"{name.lower()}/" for name in (STATE_FILE, LOG, LAST_GOOD, JOURNAL, LOCK, STAGED))


def plan(dir: Path, change: Change, prev: str) -> tuple[Record, Plan]:
    state = json.loads(pack({**to_stored(change.state), "revision": change.state.revision + 1}))
    text = render(state) if _within_limits(state) else None
    if text is None or len(text) > MAX_STATE_BYTES:
        raise StoreError.of("store.too_large", source=str(dir / STATE_FILE))
    events = change.log or [{"at": datetime.now(UTC).isoformat(timespec="seconds"), "event": "saved"}]
    record = Record(state, sealed([*map(to_stored, events)], state, prev), bytes_digest(text))
    return record, {**_files(dir, change), LAST_GOOD: pack(record.data()), STATE_FILE: text}


def _within_limits(state: dict[str, Any]) -> bool:
    level: list[Any] = [state]
    values = 10  # the file's own lines around the state
    for _ in range(MAX_DEPTH):
        values += sum(len(item) * (2 if isinstance(item, dict) else 1) for item in level)
        inner = (each for item in level for each in (item.values() if isinstance(item, dict) else item))
        level = [item for item in inner if isinstance(item, dict | list)]
    return not level and values <= MAX_VALUES


def _files(dir: Path, change: Change) -> Plan:
    inside = Inside(dir)
    for name in (*change.files, *change.deletes, *(name for move in change.moves for name in move)):
        inside.folder(name)
        if f"{name.lower()}/".startswith(_OWN):
            raise StoreError.of("store.reserved", source=str(dir / name))
    planned: Plan = {}
    for source, target in change.moves:
        _move(dir, source, target, planned, change.files)
    return {**planned, **dict.fromkeys(change.deletes), **change.files}


def _move(dir: Path, source: str, target: str, planned: Plan, written: dict[str, bytes]) -> None:
    """Plans a move as a copy and a removal: a repeated rename could carry off a newer file."""

    def held(name: str) -> bytes | None:
        return planned[name] if name in planned else disk.read(unlinked(dir, name))

    data = held(source)
    if data is None:
        if os.path.isdir(dir / source):
            raise StoreError.of("store.folder_for_file", source=str(dir / source))
        return
    if source == target or (source.lower() == target.lower() and held(target) == data):
        return  # one file under two spellings, where case does not count
    name, numbers = target, count(1)
    while held(name) not in (None, data) or written.get(name, data) != data:
        name = labelled(target, f"kept-{next(numbers)}")
    planned[source] = None
    planned[name] = data
