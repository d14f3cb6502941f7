"""The files that a request may be served from: the work, its context, and what git tracks."""

import posixpath
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from sdp.model.errors import InputError
from sdp.model.work import is_document
from sdp.system import real_path
from sdp.work.git import objects
from sdp.work.git.files import files_holding, tracked_files
from sdp.work.names import from_root
from sdp.work.read.content import Content, read_data, read_file
from sdp.work.read.folders import Bounds

_LARGEST_FILE = 2 * 1024 * 1024


class Repository:
    """The tracked files of a git repository that lie in `folder`, by their names from the work's root.

    They are read from `commit`, or with none from the working tree.
    """

    def __init__(self, folder: Path, root: Path, skip: Sequence[Path], commit: str = "") -> None:
        self._commit = commit
        self._folder, self._root, self._bounds = folder, root, Bounds(folder, skip)

    @cached_property
    def paths(self) -> dict[str, str]:
        return {self._name(path): path for path in tracked_files(self._folder, self._commit)}

    def holding(self, word: str) -> list[str]:
        found = files_holding(self._folder, word, self._commit)
        return [name for path in found if (name := self._name(path)) in self.paths]

    def read(self, name: str) -> str | None:
        content = self.content(name)
        return content.text if content else None

    def content(self, name: str) -> Content | None:
        """Reads a file. None if it is not text, is too large, lies behind a link, or is an sdp project's."""
        path = self._folder / self.paths[name]
        if self._bounds.own_folder_above(path):
            return None
        try:
            if self._commit:
                return self.at_commit(self._commit, name)
            plain = real_path(path) == path and path.stat().st_size <= _LARGEST_FILE
            return read_file(path, name) if plain else None
        except (InputError, OSError):
            return None

    def at_commit(self, commit: str, name: str) -> Content | None:
        """The file as a commit has it, if it does. Raises InputError for one that is no text."""
        blob = objects.blobs_at(self._folder, commit, [self.paths[name]]).get(self.paths[name])
        if not blob or blob.size > _LARGEST_FILE:
            return None
        return read_data(objects.contents(self._folder, {name: blob})[name], name, document=is_document(name))

    def _name(self, path: str) -> str:
        return path if self._folder == self._root else from_root(self._root, self._folder / path)


class Sources:
    """The files that can be served. `at_hand`, the work and its context, goes before the repository."""

    def __init__(self, at_hand: Mapping[str, str], repository: Repository | None) -> None:
        self.at_hand, self._repository = at_hand, repository
        self._lines: dict[str, list[str] | None] = {}

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.at_hand, *(self._repository.paths if self._repository else ())]))

    def lines(self, name: str) -> list[str] | None:
        if name not in self._lines:
            text = self.at_hand.get(name)
            if text is None and self._repository:
                text = self._repository.read(name)
            self._lines[name] = None if text is None else text.removesuffix("\n").split("\n")
        return self._lines[name]

    def holding(self, word: str) -> list[str]:
        """The files that hold the word: those at hand, then their neighbours, and tests last."""
        tracked = self._repository.holding(word) if self._repository else []
        near = {posixpath.dirname(name) for name in self.at_hand}
        others = sorted(
            (name for name in tracked if name not in self.at_hand),
            key=lambda name: ("test" in name.lower(), posixpath.dirname(name) not in near),
        )
        return [name for name, text in self.at_hand.items() if word in text] + others

    def meant_by(self, path: str) -> list[str]:
        """The files that a path names: one in full, those that end in it, or those of a folder."""
        path = posixpath.normpath(path.replace("\\", "/"))
        for wanted in (path, path.removeprefix("a/").removeprefix("b/")):
            if wanted in self.names:
                return [wanted]
            if found := [name for name in self.names if name.endswith(f"/{wanted}")]:
                return found
        return [name for name in self.names if PurePosixPath(name).is_relative_to(path)]
