"""What git knows about a working tree. These commands only read, and none of them runs a diff program."""

import io
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sdp.model.errors import InputError
from sdp.system import git_program

# Set inside a hook, where they would point git away from the folder that it is run in.
_REDIRECTS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class Blob(NamedTuple):
    mode: str
    id: str
    size: int


def top_folder(folder: Path) -> Path:
    found = _git(folder, "rev-parse", "--show-toplevel", advice="Run it in a git repository, or drop --diff.")
    return Path(os.path.realpath(os.fsdecode(found.rstrip(b"\r\n"))))


def branch(root: Path) -> str:
    """The current branch's name, or an empty string on a detached HEAD."""
    return os.fsdecode(_git(root, "branch", "--show-current").strip())


def merge_base(root: Path, ref: str) -> str:
    """Returns the commit to compare with. Before the first commit, HEAD stands for the empty tree."""
    if ref == "HEAD" and not _has_commit(root):
        return _git(root, "hash-object", "-t", "tree", "--stdin").decode("ascii").strip()
    commit = _resolve(root, ref, "commit")
    return (
        _git(
            root,
            *("merge-base", commit, "HEAD"),
            cause=f"{ref!r} and HEAD share no commit",
            advice="In a shallow clone, run `git fetch --unshallow`; otherwise name another branch.",
        )
        .decode("ascii")
        .strip()
    )


def changed_paths(root: Path, base: str) -> list[str]:
    """The paths that may differ from the commit, untracked too. Another repository's ends in a slash."""
    # `git diff` would give most of this at once, but it rewrites the index.
    staged = _git(
        root,
        "diff-index",
        "--cached",
        "--name-only",
        "-z",
        "--no-renames",
        _resolve(root, base, "tree"),
        "--",
    )
    rest = _git(root, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    paths = staged.split(b"\0") + [entry[3:] for entry in rest.split(b"\0")]
    return sorted({os.fsdecode(path) for path in paths if path})


def tree(root: Path, base: str) -> dict[str, Blob]:
    found = {}
    for entry in _git(root, "ls-tree", "-r", "-l", "-z", _resolve(root, base, "tree")).split(b"\0")[:-1]:
        facts, path = entry.split(b"\t", 1)
        mode, _, name, size = facts.decode("ascii").split()
        found[os.fsdecode(path)] = Blob(mode, name, int(size) if size.isdigit() else 0)
    return found


def contents(root: Path, blobs: Sequence[Blob]) -> list[bytes]:
    asked = "".join(f"{blob.id}\n" for blob in blobs).encode("ascii")
    stream = io.BytesIO(_git(root, "cat-file", "--batch", stdin=asked))
    found = []
    for blob in blobs:
        if stream.readline().split()[1:2] != [b"blob"]:
            raise InputError(f"git lacks the object {blob.id}", "Run `git fetch`, or `git fsck`.")
        found.append(stream.read(blob.size + 1)[:-1])
    return found


def messages(root: Path, base: str, most: int) -> list[str]:
    """The messages of the latest commits since `base`, the oldest first and without merges."""
    if not _has_commit(root):
        return []
    log = _git(
        root,
        "log",
        "--no-merges",
        "--no-show-signature",
        "--encoding=UTF-8",
        "-z",
        "--format=%B",
        f"-{most}",
        f"{base}..HEAD",
        "--",
    )
    return [text.strip() for text in reversed(log.decode("utf-8", "replace").split("\0")) if text.strip()]


def tracked(folder: Path) -> list[str]:
    """The files under `folder` that git tracks, from that folder."""
    return [os.fsdecode(path) for path in _git(folder, "ls-files", "-z").split(b"\0") if path]


def files_holding(folder: Path, word: str) -> list[str]:
    """The tracked text files under `folder` that hold the word."""
    search = ("grep", "-lzIwF", "--no-textconv", "--no-recurse-submodules", "--no-color", "-e", word)
    found = _git(folder, "-c", "grep.fullName=false", *search, ok=(0, 1))
    return [os.fsdecode(path) for path in found.split(b"\0") if path]


def _has_commit(root: Path) -> bool:
    return bool(_git(root, "rev-parse", "--revs-only", "HEAD"))


def _resolve(root: Path, ref: str, kind: str) -> str:
    """Returns the id of the commit or the tree that `ref` names."""
    cause = f"{ref!r} is no branch, tag or commit of this repository"
    advice = "Name one, as in `--diff main`; `--diff HEAD` reviews what is not committed yet."
    if not ref or ref.startswith(("-", "^")) or not ref.isprintable():
        raise InputError(cause, advice)
    found = _git(root, "rev-parse", "--verify", "--quiet", f"{ref}^{{{kind}}}", cause=cause, advice=advice)
    return found.decode("ascii").strip()


def _git(
    folder: Path,
    *args: str,
    stdin: bytes = b"",
    ok: Sequence[int] = (0,),
    cause: str = "",
    advice: str = "See that `git status` works there.",
) -> bytes:
    env = {key: value for key, value in os.environ.items() if key not in _REDIRECTS}
    words = ["--no-optional-locks", "-c", "core.fsmonitor=false", "-C", str(folder), *args]
    try:
        done = subprocess.run([git_program(), *words], input=stdin, capture_output=True, env=env, check=False)
    except OSError:
        raise InputError(
            "--diff needs git, which could not be run", "Install git, or name the files."
        ) from None
    if done.returncode not in ok:
        said = done.stderr.decode("utf-8", "replace").strip().partition("\n")[0].removeprefix("fatal: ")
        raise InputError(cause or f"git says: {said}", advice, source="" if cause else str(folder))
    return done.stdout
