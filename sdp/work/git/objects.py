"""Files as a commit has them."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sdp.model.errors import InputError
from sdp.work.git.commits import checked_id
from sdp.work.git.run import as_input, git


class Blob(NamedTuple):
    id: str
    size: int


def blobs_at(root: Path, commit: str, places: Sequence[str]) -> dict[str, Blob]:
    """Those of the places, from `root`, at which the commit has a file or a link."""
    places = [place for place in places if place.isprintable() and ".." not in place.split("/")]
    found = blobs(root, [f"{checked_id(commit)}:./{place}" for place in places])
    return {place: blob for place, blob in zip(places, found, strict=True) if blob}


def with_other_line_ends(root: Path, old: str, new: str, places: Sequence[str]) -> list[str]:
    """Those of the text files whose line ends differ between two commits."""
    before, after = (blobs_at(root, commit, places) for commit in (old, new))
    changed = [place for place in before if after.get(place, before[place]) != before[place]]
    olds, news = (contents(root, {place: side[place] for place in changed}) for side in (before, after))
    return [place for place in changed if _line_ends_differ(olds[place], news[place])]


def _line_ends_differ(old: bytes, new: bytes) -> bool:
    switched = b"\n" in old and b"\n" in new and (b"\r\n" in old) != (b"\r\n" in new)
    return switched or old.replace(b"\r\n", b"\n") == new.replace(b"\r\n", b"\n")


def blobs(root: Path, names: Sequence[str], env: Mapping[str, str] = {}) -> list[Blob | None]:
    lines = git(root, "cat-file", "--batch-check", stdin=as_input(names, b"\n"), env=env) if names else b""
    facts = (line.split() for line in lines.split(b"\n")[:-1])
    return [
        Blob(f[0].decode(), int(f[2])) if f[1:-1] == [b"blob"] and f[2].isdigit() else None for f in facts
    ]


def contents(root: Path, wanted: Mapping[str, Blob], env: Mapping[str, str] = {}) -> dict[str, bytes]:
    asked = as_input((blob.id for blob in wanted.values()), b"\n")
    stream = io.BytesIO(git(root, "cat-file", "--batch", stdin=asked, env=env) if wanted else b"")
    found = {}
    for name, blob in wanted.items():
        if stream.readline().split()[1:2] != [b"blob"]:
            raise InputError.of("git.lacks_object", blob=blob.id)
        found[name] = stream.read(blob.size + 1)[:-1]
    return found
