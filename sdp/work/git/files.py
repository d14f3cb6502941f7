"""Listing and searching a repository's files."""

from pathlib import Path

from sdp.work.git.commits import checked_id
from sdp.work.git.run import fields, git


def tracked_files(folder: Path, commit: str = "") -> list[str]:
    """The files under `folder` that git tracks, or that the commit has, from that folder."""
    listing = ("ls-tree", "-r", "--name-only", "-z", checked_id(commit)) if commit else ("ls-files", "-z")
    return fields(git(folder, *listing))


def files_matching(folder: Path, pattern: str) -> list[str]:
    """The files under `folder` that fit a glob, be they tracked, untracked or ignored."""
    return fields(git(folder, "ls-files", "-z", "--cached", "--others", "--", f":(glob){pattern}"))


def files_holding(folder: Path, word: str, commit: str = "") -> list[str]:
    """Those of the tracked text files that hold the word."""
    search = ("grep", "-lzIwF", "--no-textconv", "--no-recurse-submodules", "--no-color", "-e", word)
    within = [checked_id(commit)] if commit else []
    found = fields(git(folder, "-c", "grep.fullName=false", *search, *within, "--", ok=(0, 1)))
    return [path.removeprefix(f"{commit}:") if commit else path for path in found]
