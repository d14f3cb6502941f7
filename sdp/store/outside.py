"""Writes the user's own files. They are never in the journal, which may be a stranger's."""

import os
from contextlib import suppress
from pathlib import Path

from sdp.messages import Message
from sdp.store import disk
from sdp.store.change import Change
from sdp.store.layout import STAGED, free_name, inside
from sdp.system import real_path

PARTLY = Message("store.unrecorded")


def write_outside(dir: Path, change: Change) -> None:
    """Replaces the user's files, once every new text and every backup is on disk."""
    writes = {real_path(path): data for path, data in change.outside.items() if data is not None}
    deletes = [path for path, data in change.outside.items() if data is None and os.path.lexists(path)]
    try:
        for path, data in writes.items():
            disk.make_folder(path.parent)
            disk.create(_beside(path), data, like=path)
        for path in (*writes, *deletes):
            disk.check_replaceable(path)
        _place_backups(dir, change)
        with disk.explained(dir, PARTLY):
            for path in writes:
                disk.rename(_beside(path), path)
            for path in deletes:
                disk.remove(path)
            disk.sync_folders(path.parent for path in (*writes, *deletes))
    finally:
        for path in writes:
            with suppress(OSError):
                disk.remove(_beside(path))


def _beside(path: Path) -> Path:
    """The temporary name beside a file: always the same, so that a second try clears a killed one's."""
    return path.with_name(f".sdp-{disk.fingerprint(os.fsencode(path.name))}.tmp")


def _place_backups(dir: Path, change: Change) -> None:
    """Writes first those of the change's files that are backups of the user's files."""
    originals = {disk.fingerprint(disk.read(path)): path for path in change.outside}
    for name, data in change.files.items():
        path, original = inside(dir, name), originals.get(disk.fingerprint(data))
        if original is None or disk.read(path) == data:
            continue
        disk.make_folder(path.parent)
        disk.check_replaceable(path)
        disk.create(dir / STAGED / "backup", data, like=original)
        if os.path.lexists(path):  # a killed try's backup, which may be the only copy of the original
            disk.rename(path, inside(dir, free_name(dir, name, "kept")))
        disk.rename(dir / STAGED / "backup", path)
        disk.sync_folders([path.parent])
