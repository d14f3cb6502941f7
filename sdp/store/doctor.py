"""Checks a project's own files, and brings the last good state back."""

import os
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from sdp.messages import Message
from sdp.model.errors import StoreError
from sdp.store import disk, history, journal, log
from sdp.store.change import Change
from sdp.store.layout import LAST_GOOD, LOG, STATE_FILE, free_name
from sdp.store.probe import is_project
from sdp.store.record import seal_of
from sdp.store.state_file import NewerFormat, StateFile, parse_state
from sdp.store.store import Store, load_state
from sdp.store.view import read_record, read_state_file, view

_MOST_BREAKS = 20
_Edits = dict[str, tuple[str, int]]


class Finding(NamedTuple):
    problem: str
    next_step: str
    mended: bool


def examine(store: Store) -> list[Finding]:
    """Checks the store's files, and gives what is wrong with them."""
    findings: list[Finding] = []
    with ExitStack() as stack:
        try:
            mended = stack.enter_context(store.lock()) if is_project(store.dir) else []
            findings += [Finding(problem, Message("store.nothing_to_do"), True) for problem in mended]
        except StoreError as error:  # a read-only folder can still be checked
            findings.append(Finding(error.placed, error.advice, False))
        try:
            with disk.explained(store.dir):
                load_state(store.dir, view(store.dir, trust_copy=False).state)
        except StoreError as error:
            findings.append(Finding(error.placed, error.advice, False))
        if is_project(store.dir):
            with disk.explained(store.dir):
                faults = [*islice(history.breaks(store.dir), _MOST_BREAKS)]
                faults += history.conflicted_copies(store.dir)
            findings += [Finding(problem, next_step, False) for problem, next_step in faults]
    return findings


def restore(store: Store, now: str) -> str:
    """Brings the last good state back. Gives the name under which the damaged file is kept, if any."""
    dir = store.dir
    if not is_project(dir):
        raise StoreError.of("store.not_a_project", source=str(dir))
    with store.lock(), disk.explained(dir):
        last = log.tail(dir)
        data, edits = _last_good(dir, last.seal.rev)
        state = load_state(dir, data)
        damaged = disk.read(dir / STATE_FILE)
        kept = "" if damaged is None else free_name(dir, STATE_FILE, "damaged")
        event = {"at": now, "event": "restored", "from_revision": state.revision, "kept": kept}
        state.revision = max(state.revision, last.seal.rev)
        change = Change(state, files={} if damaged is None else {kept: damaged}, log=[event])
        log.keep_torn(dir, last, [])
        journal.commit(dir, change, last, edits)
    return kept


def _last_good(dir: Path, logged: int) -> tuple[dict[str, Any], _Edits]:
    """The newest state that the log vouches for, or a whole one from after the log's end."""
    seals = [seal for _, line in log.numbered(dir) if line and (seal := seal_of(line))]
    settings = {seal.state: seal.settings for seal in seals}
    found: list[tuple[dict[str, Any], _Edits]] = []
    if (copy := read_record(dir)) and (copy.seal.state in settings or copy.seal.rev > logged):
        found.append(({**copy.state, "settings": settings.get(copy.seal.state, copy.seal.settings)}, {}))
    if file := _parsed(dir):
        revision = file.state.get("revision")
        if file.digest in settings:
            found.append(({**file.state, "settings": settings[file.digest]}, {}))
        elif file.intact and seals and isinstance(revision, int) and revision > logged:
            # Its settings were never logged, so they come back as edits, which the caller checks.
            found.append(({**file.state, "settings": seals[-1].settings}, file.edits(seals[-1].settings)))
    if not found:
        lack = Message("store.mismatch" if os.path.lexists(dir / LAST_GOOD) else "store.is_missing")
        raise StoreError.of(
            "store.no_good_state",
            last_good=LAST_GOOD,
            lack=lack,
            state_file=STATE_FILE,
            log=LOG,
            source=str(dir / STATE_FILE),
        )
    return max(found, key=lambda each: int(each[0].get("revision", 0)))


def _parsed(dir: Path) -> StateFile | None:
    try:
        return parse_state(read_state_file(dir) or b"", str(dir / STATE_FILE))
    except NewerFormat:
        raise
    except StoreError:
        return None
