"""The commands that the user named for a project. They lie in the user's folder, not the project's."""

from pathlib import Path

import msgspec

from sdp.model.codec import Stored, digest
from sdp.model.errors import InputError
from sdp.model.points import Point
from sdp.user_config import config_dir, save_whole
from sdp.workspace.transaction import Transaction


class Command(Stored):
    line: str
    folder: str  # where it was named, and so where it runs, from the top of the user's project


class Kept(Stored):
    project: str  # its folder, for a person who reads the file
    tests: dict[str, Command] = {}  # noqa: RUF012 - by the name that the project has for each
    proofs: dict[str, Command] = {}  # noqa: RUF012 - by `finding_key`


def load(txn: Transaction) -> Kept:
    path = _path(txn)
    try:
        return msgspec.json.decode(path.read_bytes(), type=Kept)
    except (OSError, msgspec.DecodeError):  # they then count as not known, and the next step says so
        return Kept(str(txn.files.dir))


def save(txn: Transaction, kept: Kept) -> None:
    path = _path(txn)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        save_whole(path, msgspec.json.format(msgspec.json.encode(kept)))
    except OSError as error:
        raise InputError.of("proof.cannot_keep", why=error.strerror, source=str(path.parent)) from None


def knows_tests(txn: Transaction) -> bool:
    """Whether this user named each of the project's tests, for the project in this folder."""
    return load(txn).tests.keys() >= set(txn.state.tests)


def finding_key(point: Point) -> str:
    """A name for a finding that another does not get, even where an undo frees its id."""
    return f"{point.id} {digest(point.title)}"


def _path(txn: Transaction) -> Path:
    # A stranger who has seen the project knows its salt, and one who has not may still hit its folder.
    return config_dir() / "commands" / f"{digest([str(txn.files.dir.resolve()), txn.state.salt])}.json"
