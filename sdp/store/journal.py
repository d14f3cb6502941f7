"""One commit, step by step. It counts from the moment that its seal is in the log.

1. Under the lock, every new file is staged, and each target is checked.
2. The journal is written: base revision, new state, log lines, and each path with its old and new digest.
3. The log lines are appended.
4. The staged files are renamed into place and the deleted ones removed. The state file comes last.
5. The journal is removed.

Files and folders are synced between the steps. A journal that was left is finished if its seal is the log's
last, and else discarded. A move is a copy and a removal, so that it can be repeated.
"""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.errors import StoreError
from sdp.store import disk, log
from sdp.store.change import Change
from sdp.store.layout import JOURNAL, LOG, STAGED, STATE_FILE, Inside, free_name, unlinked
from sdp.store.outside import PARTLY, write_outside
from sdp.store.record import MALFORMED, Record, pack, record_from, unpack

UNFINISHED = Message("store.recorded")


class Step(NamedTuple):
    path: str
    old: str  # fingerprints; empty for no file
    new: str


class Journal(NamedTuple):
    record: Record
    steps: list[Step]  # the new bytes of step N wait in the staging folder as N


def commit(
    dir: Path, change: Change, last: log.Tail, edits: dict[str, tuple[str, int]] | None = None
) -> Record:
    """Commits on top of `last`, and leaves `edits` standing in the new state file. Needs the lock."""
    from sdp.store.plan import plan
    from sdp.store.render import render

    with disk.explained(dir):
        unlinked(dir, LOG)
        record, files = plan(dir, change, last.seal.chain)
    if edits:
        files[STATE_FILE] = render(record.state, edits)
    try:
        with disk.explained(dir):
            journal = _stage(dir, record, files, last.seal.rev)
            if change.outside:
                write_outside(dir, change)
        with disk.explained(dir, PARTLY) if change.outside else disk.explained(dir):
            disk.rename(dir / STAGED / "journal", dir / JOURNAL)
            disk.sync_folders([(dir / JOURNAL).parent])
            log.write_after(dir, last, record.log)
    except StoreError:
        with suppress(OSError):  # then the next lock clears up
            if log.tail(dir) != last:
                log.write_after(dir, last, [])
            discard(dir)
        raise
    with disk.explained(dir, UNFINISHED):
        finish(dir, journal)
    return record


def _stage(dir: Path, record: Record, files: dict[str, bytes | None], base: int) -> Journal:
    """Does all that needs space or permission, while a failure still costs nothing."""
    steps: list[Step] = []
    inside, staging, unflushed = Inside(dir), dir / STAGED, []
    make_folder = cache(disk.make_folder)
    for name, data in files.items():
        path = inside(name)
        old = path if os.path.lexists(path) else None
        if data is None and not old:
            continue
        make_folder(inside.folder(name))
        if data is not None:
            new = staging / str(len(steps))
            # A copied mode may forbid opening the file again, so that one is flushed now.
            disk.create(new, data, like=old, flush=bool(old))
            unflushed += [] if old else [new]
        steps.append(Step(name, disk.fingerprint(disk.read(old) if old else None), disk.fingerprint(data)))
    disk.flush_files(unflushed)
    for step in steps:
        disk.check_replaceable(inside(step.path))
    disk.create(dir / STAGED / "journal", pack({**record.data(), "base": base, "steps": steps}))
    disk.sync_folders([dir / STAGED])
    return Journal(record, steps)


def read_journal(dir: Path) -> Journal | None:
    """Reads the journal. None unless it is whole and stays inside the project."""
    data = unpack(disk.read(dir / JOURNAL))
    record, inside = record_from(data), Inside(dir)
    try:
        steps = [Step(*step) for step in data["steps"]]
        for step in steps:
            inside(step.path)
    except (*MALFORMED, StoreError):
        return None
    return Journal(record, steps) if record else None


def finish(dir: Path, journal: Journal) -> None:
    """Carries the journal out; safe to repeat. A file that someone saved meanwhile is left alone."""
    puts = [(number, step) for number, step in enumerate(journal.steps) if step.new]
    inside = Inside(dir)
    arrived = [_put(inside, number, step) for number, step in puts if step.path != STATE_FILE]
    removals = [step for step in journal.steps if not step.new]
    if removals:
        # Half of a move: its copy must be safe first.
        _sync(inside, [step for _, step in puts])
    for step in removals if all(arrived) else []:
        path = inside(step.path)
        if disk.fingerprint(disk.read(path)) == step.old:
            disk.remove(path)
    for number, step in puts:
        if step.path == STATE_FILE:
            _put_state(dir, number, step, journal.record)
    _sync(inside, journal.steps)
    discard(dir)


def _sync(inside: Inside, steps: list[Step]) -> None:
    folders = dict.fromkeys(inside.folder(step.path) for step in steps)
    disk.sync_folders(folder for folder in folders if folder.is_dir())


def _put(inside: Inside, number: int, step: Step) -> bool:
    """Puts a staged file in place, and says whether the new bytes are there."""
    staged, path = inside.unlinked(f"{STAGED}/{number}"), inside(step.path)
    found = disk.fingerprint(disk.read(path))
    if not os.path.isfile(staged) or found == step.new != step.old:
        return found == step.new
    disk.make_folder(inside.folder(step.path))
    if found not in ("", step.old, step.new):
        disk.rename(path, inside(free_name(inside.dir, step.path, "kept")))
    disk.rename(staged, path)
    return True


def _put_state(dir: Path, number: int, step: Step, record: Record) -> None:
    """Puts the state file in place, with the settings that were edited in the old one meanwhile."""
    staged, data = unlinked(dir, f"{STAGED}/{number}"), disk.read(dir / STATE_FILE)
    found = disk.fingerprint(data)
    if found != step.new and (found != step.old or not staged.is_file()):
        from sdp.store.render import render
        from sdp.store.state_file import parse_state

        edits, before = {}, log.tail(dir, skip=1).seal
        with suppress(StoreError):  # a damaged file is kept under another name
            file = parse_state(data or b"", STATE_FILE)
            if file.digest == record.seal.state:
                return
            if file.digest == before.state:
                edits, step = file.edits(before.settings), step._replace(old=found)
        disk.create(dir / STAGED / "state", render(record.state, edits), like=dir / STATE_FILE)
        disk.rename(dir / STAGED / "state", staged)
    _put(Inside(dir), number, step)


def discard(dir: Path) -> None:
    if os.path.lexists(dir / JOURNAL):
        disk.remove(dir / JOURNAL)
        disk.sync_folders([(dir / JOURNAL).parent])  # or it could come back and claim the next commit's files
    for path in list(unlinked(dir, STAGED).iterdir()):
        if path.is_symlink() or not path.is_dir():
            disk.remove(path)
