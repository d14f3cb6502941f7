"""A project's files as they will be once the pending change is committed."""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sdp.model.codec import WrongShape, clone, digest, from_data, to_stored
from sdp.model.errors import StoreError
from sdp.model.reply import MAX_REPLY_BYTES
from sdp.model.state import State, Version
from sdp.model.work import Work
from sdp.registry import get_flow
from sdp.store import disk
from sdp.store.store import Store
from sdp.system import real_path
from sdp.workspace import layout

if TYPE_CHECKING:
    from sdp.work.figures.figure import Figure
    from sdp.work.portions.pages import Pages

T = TypeVar("T")


class Files:
    def __init__(self, store: Store) -> None:
        self.dir = store.dir
        self._just_stored = store.just_stored
        self.written: dict[str, bytes] = {}
        self.moves: dict[str, str] = {}  # to, from
        self.deletes: list[str] = []
        self.touched: set[str] = set()  # what earlier commits of this transaction wrote, moved or deleted
        self._works: dict[int, Work] = {}  # the versions that are loaded; a version never changes
        self.pages: dict[tuple[int, int], Pages] = {}  # and those that are laid out
        self.figures: tuple[Work, list[Figure]] | None = None  # those that were last looked for

    def mark_stored(self) -> None:
        self.touched |= {*self.written, *self.moves.values(), *self.deletes}
        self.written, self.moves, self.deletes = {}, {}, []

    def path(self, name: str) -> Path:
        """The path of a name, which must stay inside the folder: the project may be a stranger's."""
        path = self.dir / name
        if not real_path(path).is_relative_to(real_path(self.dir)):
            raise StoreError.of("store.link_out", source=str(path))
        return path

    def read(self, name: str) -> bytes | None:
        if name in self.written:
            return self.written[name]
        if name not in self.moves and self._gone(name):
            return None
        try:
            return self.path(self.moves.get(name, name)).read_bytes()
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return None

    def read_saved(self, name: str) -> bytes:
        """Enough of a person's file to judge it as a reply, or as too large. Empty if it has gone."""
        try:
            return disk.read(self.dir / name, MAX_REPLY_BYTES) or b""
        except OSError:
            return b""

    def lacks(self, names: Iterable[str]) -> bool:
        """Whether someone has deleted or renamed any of these."""
        return not all((self.dir / name).exists() for name in names)

    def names(self, folder: str) -> list[str]:
        """The names of the files directly in a folder."""
        try:
            with os.scandir(self.dir / folder) as entries:
                found = {entry.name for entry in entries if entry.is_file(follow_symlinks=False)}
        except OSError:
            found = set()
        found = {name for name in found if not self._gone(f"{folder}/{name}")}
        pending = (name.rpartition("/") for name in (*self.written, *self.moves))
        return sorted(found | {name for parent, _, name in pending if parent == folder})

    def write(self, name: str, data: bytes | str) -> None:
        self.written[name] = data.encode("utf-8", "replace") if isinstance(data, str) else data
        self.deletes = [gone for gone in self.deletes if gone != name]

    def move(self, name: str, to: str) -> None:
        if name in self.written:
            self.write(to, self.written[name])
            self.delete(name)
        else:
            self.moves[to] = self.moves.pop(name, name)

    def delete(self, name: str) -> None:
        self.written.pop(name, None)
        if os.path.lexists(self.dir / name) and not self._gone(name):
            self.deletes.append(name)

    def save(self, name: str, record: Any) -> None:
        self.write(name, json.dumps(to_stored(record), separators=(",", ":")) + "\n")

    def load(self, name: str, shape: type[T]) -> T:
        try:
            record = from_data(shape, json.loads(self.read(name) or b""))
            if isinstance(record, State):
                get_flow(record.flow).check(record)
            return record
        except WrongShape as error:
            raise self.damaged(name, f" ({str(error)[:200]!r})") from None
        except (ValueError, RecursionError):
            raise self.damaged(name) from None

    def save_work(self, number: int, work: Work) -> str:
        """Writes a version's record, and gives the digest of its texts."""
        self.save(name := layout.work_record(number), work)
        self._works[number] = work
        self._just_stored.clear()
        self._just_stored[key := digest(work.files)] = self.read(name), clone(work)
        return key

    def load_work(self, version: Version) -> Work:
        if version.number not in self._works:
            name, stored = layout.work_record(version.number), self._just_stored.get(version.digest)
            if stored and stored[0] == self.read(name):
                work = clone(stored[1])
            elif digest((work := self.load(name, Work)).files) != version.digest:
                raise self.damaged(name)
            self._works[version.number] = work
        return self._works[version.number]

    def store_document(self, data: bytes) -> str:
        """Keeps an Office file or a PDF byte for byte, and gives the sha256 that names it."""
        self.write(layout.document(sha256 := hashlib.sha256(data).hexdigest()), data)
        return sha256

    def document(self, sha256: str) -> bytes:
        data = self.read(name := layout.document(sha256))
        if data is None or hashlib.sha256(data).hexdigest() != sha256:
            raise self.damaged(name)
        return data

    def damaged(self, name: str, detail: str = "") -> StoreError:
        return StoreError.of("store.damaged", detail=detail, source=str(self.dir / name))

    def _gone(self, name: str) -> bool:
        return name in self.deletes or name in self.moves.values()
