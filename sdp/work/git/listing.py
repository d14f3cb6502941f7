"""Which files differ from a commit, with git's own renames, filters and attributes."""

import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sdp.work.git.commits import checked_id
from sdp.work.git.objects import blobs, contents
from sdp.work.git.run import as_input, ask, fields, git

NO_FILE, LINK, SUBMODULE = "000000", "120000", "160000"  # modes
Attributes = Mapping[str, str]  # name to `set`, `unset` or a value
_ATTRIBUTES = ("linguist-generated", "linguist-vendored", "diff", "filter", "ident")


class Entry(NamedTuple):
    place: str
    old_place: str  # another, if the file was renamed
    mode: str
    old_mode: str


class Side(NamedTuple):
    """The new side of a change: a commit, or with none the working tree."""

    root: Path
    commit: str
    env: Mapping[str, str]

    def untracked(self) -> list[str]:
        """The files that are neither tracked nor ignored. Another repository ends in a slash."""
        return [] if self.commit else fields(self._git("ls-files", "-z", "--others", "--exclude-standard"))

    def not_checked_out(self) -> set[str]:
        """The tracked files that a sparse checkout leaves off the disk."""
        skipped = (line[2:] for line in fields(self._git("ls-files", "-z", "-t")) if line[0] == "S")
        return {place for place in skipped if not os.path.lexists(self.root / place)}

    def track(self, places: Sequence[str]) -> None:
        """Makes untracked files part of this side, so that git finds a rename among them too."""
        if places:
            empty = ask(self.root, "hash-object", "--stdin")
            entries = as_input(f"100644 {empty}\t{place}" for place in places)
            self._git("hash-object", "-w", "--stdin")
            self._git("update-index", "-z", "--add", "--replace", "--index-info", stdin=entries)

    def differences(self, base: str, *, renames: bool) -> list[Entry]:
        options = ("--raw", "-z", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules=dirty")
        commits = map(checked_id, filter(None, (base, self.commit)))
        output = self._git("diff", *options, "-M" if renames else "--no-renames", *commits, "--")
        found, words = [], iter(fields(output))
        for facts in words:
            old_mode, mode, _, _, status = facts.removeprefix(":").split()
            old_place = next(words)
            found.append(Entry(next(words) if status[0] == "R" else old_place, old_place, mode, old_mode))
        return sorted(found)

    def attributes(self, places: Sequence[str]) -> dict[str, Attributes]:
        return attributes(self.root, places, self.env, from_index=bool(self.commit))

    def cleaned(self, places: Sequence[str]) -> dict[str, bytes]:
        """Files of the working tree as git would commit them: through their filters."""
        if not places:
            return {}
        paths = as_input((f"./{place}" for place in places), b"\n")
        ids = self._git("hash-object", "-w", "--stdin-paths", stdin=paths).decode().split()
        found = zip(places, blobs(self.root, ids, self.env), strict=True)
        return contents(self.root, {place: blob for place, blob in found if blob}, self.env)

    def _git(self, *args: str, stdin: bytes = b"") -> bytes:
        settings = ("-c", "diff.autoRefreshIndex=true", "-c", "core.safecrlf=false")
        return git(self.root, *settings, *args, stdin=stdin, env=self.env)


@contextmanager
def new_side(root: Path, commit: str = "") -> Iterator[Side]:
    """Opens a side. What git writes meanwhile goes to a temporary index and store of objects."""
    index, objects = ask(root, "rev-parse", "--git-path", "index", "--git-path", "objects").split("\n")
    with TemporaryDirectory() as folder:
        Path(folder, "objects/info").mkdir(parents=True)
        Path(folder, "objects/info/alternates").write_bytes(os.fsencode(root / objects) + b"\n")
        env = {
            "GIT_INDEX_FILE": os.path.join(folder, "index"),
            "GIT_OBJECT_DIRECTORY": os.path.join(folder, "objects"),
        }
        if commit:
            git(root, "read-tree", checked_id(commit), env=env)
        else:
            with suppress(FileNotFoundError):  # a new repository has none
                shutil.copy2(root / index, env["GIT_INDEX_FILE"])  # with its time, which git compares
        yield Side(root, commit, env)


def attributes(
    folder: Path, places: Sequence[str], env: Mapping[str, str] = {}, *, from_index: bool = False
) -> dict[str, Attributes]:
    """The attributes that matter to a review, for the files that have any."""
    options = ("-z", "--stdin", *(["--cached"] if from_index else []))
    words = fields(git(folder, "check-attr", *options, *_ATTRIBUTES, stdin=as_input(places), env=env))
    found = defaultdict[str, dict[str, str]](dict)
    for place, name, value in zip(words[::3], words[1::3], words[2::3], strict=True):
        if value != "unspecified":
            found[place][name] = value
    return dict(found)
