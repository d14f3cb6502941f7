"""Storing uploads. They come with their names and bytes and never their places, so sdp reads copies."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from sdp.api.find import projects_in
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.workspace.layout import WORKSPACE

_RECORD = ".sdp/copies.json"


class Upload(NamedTuple):
    key: str  # its name, after any folders that tell two files of one name apart
    data: bytes

    @property
    def name(self) -> str:
        """A name that is safe to store it under."""
        return re.sub(r"[^\w .()+-]", "-", PureWindowsPath(self.key).name).strip(" .")[-60:] or "upload"


class Copy(msgspec.Struct):
    """A stored upload. The person's original lies elsewhere."""

    path: str
    chosen_as: str
    digest: str

    def is_untouched(self) -> bool:
        """Whether it holds what was uploaded, and so may be written over."""
        path = Path(self.path)
        return path.is_file() and not path.is_symlink() and bytes_digest(path.read_bytes()) == self.digest


def copies(dir: Path) -> dict[str, Copy]:
    """The copies in this folder that a project reads, by path."""
    with suppress(OSError, msgspec.MsgspecError):  # with no record, every file counts as the person's own
        listed = msgspec.json.decode((dir / _RECORD).read_bytes(), type=list[Copy])
        return {copy.path: copy for copy in listed if Path(copy.path).parent == Path.cwd().resolve()}
    return {}


class Staging:
    """Where the uploads of one request are put."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._numbers = scratch, count()
        self._before: dict[Path, bytes | None] = {}
        self._copies: dict[str, str] = {}

    def keep(self, upload: Upload) -> Path:
        """Stores it in the present folder, over nothing. A file with the same bytes is the one meant."""
        here, plain = Path.cwd().resolve(), Path(upload.name)
        paths = (here / (plain if n == 1 else f"{plain.stem}-{n}{plain.suffix}") for n in count(1))
        while True:
            path = next(paths)
            if holds(path, upload.data):
                if any(str(path) in copies(dir) for dir in projects_in(here / WORKSPACE)):
                    self._copies[str(path)] = upload.name
                return path
            if not path.exists() and not path.is_symlink():
                with path.open("xb") as file:
                    self._before[path], self._copies[str(path)] = None, upload.name
                    file.write(upload.data)
                return path

    def renew(self, copy: Path, upload: Upload) -> Path:
        self._before.setdefault(copy, copy.read_bytes())
        copy.write_bytes(upload.data)
        self._copies[str(copy)] = upload.name
        return copy

    def lend(self, upload: Upload) -> Path:
        """Stores a file that is read once, until the request is over."""
        path = self._scratch / str(next(self._numbers)) / upload.name
        path.parent.mkdir()
        path.write_bytes(upload.data)
        return path

    def settle(self, dir: Path) -> None:
        """Records the stored files as copies that the project in `dir` reads, so `take_back` leaves them."""
        if self._copies:
            new = {p: Copy(p, name, bytes_digest(Path(p).read_bytes())) for p, name in self._copies.items()}
            listed = [*(copies(dir) | new).values()]
            (dir / _RECORD).write_bytes(msgspec.json.encode(listed))
        self._before, self._copies = {}, {}

    def take_back(self) -> None:
        for path, data in self._before.items():
            if data is None:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(data)


@contextmanager
def staging() -> Iterator[Staging]:
    """A staging place whose files are taken back at the end, unless `settle` was called for them."""
    with TemporaryDirectory() as scratch:
        made = Staging(Path(scratch))
        try:
            yield made
        except InputError as error:  # names a lent file as it was chosen
            if Path(scratch).name in error.source:
                error.source = Path(error.source).name
            raise
        finally:
            made.take_back()


def holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
