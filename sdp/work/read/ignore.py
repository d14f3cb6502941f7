"""`.gitignore` files, read as git reads them, with or without a repository."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sdp.system import repository_top
from sdp.work.read.content import read_file

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# pathspec lets a folder's pattern speak for all that is in it, so `!docs` would bring back `docs/a.log`.
# With this at the end of patterns and paths, a pattern speaks only of the entry itself, as in git.
_END = "\0"


class Rules(NamedTuple):
    folder: Path
    for_files: "GitIgnoreSpec"
    for_folders: "GitIgnoreSpec"


def read_rules(folder: Path, file: Path) -> list[Rules]:
    return parse_rules(folder, read_file(file, str(file)).text.split("\n") if os.path.isfile(file) else [])


def parse_rules(folder: Path, lines: Sequence[str]) -> list[Rules]:
    if not lines:
        return []
    from pathspec import GitIgnoreSpec

    for_files, for_folders = [], []
    for line in lines:
        line = line.rstrip(" ") + (" " if line.rstrip(" ").endswith("\\") else "")
        pattern = re.sub(r"/\*\*$", "/**/*", line.removesuffix("/")) + _END
        with suppress(ValueError, re.error):  # git passes over a malformed pattern too
            GitIgnoreSpec.from_lines([pattern])
            for_folders.append(pattern)
            if not line.endswith("/"):
                for_files.append(pattern)
    return [Rules(folder, GitIgnoreSpec.from_lines(for_files), GitIgnoreSpec.from_lines(for_folders))]


def rules_above(folder: Path, root: Path) -> list[Rules]:
    """The rules of a folder's parents, from the repository's top down, or else from the root."""
    chain = [folder, *folder.parents]
    top = repository_top(folder) or (root if root in chain else folder)
    rules = read_rules(top, top / ".git" / "info" / "exclude")
    for inner in reversed(chain[: chain.index(top)]):
        rules += read_rules(inner.parent, inner.parent / ".gitignore")
        if ignored(inner, True, rules):
            rules = []  # the user named an ignored folder, so those rules are not meant for it
    return rules


def ignored(path: Path, is_folder: bool, rules: list[Rules]) -> bool:
    return bool(verdict(path, is_folder, rules))


def verdict(path: Path, is_folder: bool, rules: list[Rules]) -> bool | None:
    """Whether the path is ignored; None if no rule fits. The innermost of `rules`, the last, decides."""
    for folder, for_files, for_folders in reversed(rules):
        spec = for_folders if is_folder else for_files
        found = spec.check_file("/".join(path.parts[len(folder.parts) :]) + _END).include
        if found is not None:
            return found
    return None
