"""From the paths that a user names to a version of the work."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.work import Work
from sdp.system import real_path
from sdp.work import names
from sdp.work.git import commits
from sdp.work.read.change import read_change
from sdp.work.read.collect import Collector, left_out_note
from sdp.work.read.exclusions import as_typed_in


class Gathered(NamedTuple):
    root: Path  # the folder that the work's names start from
    work: Work
    name: str  # for the project


def gather(
    paths: Sequence[Path],
    *,
    cwd: Path,
    diff: str | None = None,
    skip: Sequence[Path] = (),
    encoding: str = "",
    exclude: Sequence[str] = (),
    tex_comments: bool = False,
) -> Gathered:
    """Reads files and folders, or what `diff` changed in them: a ref, a range, or one commit as `REV^!`."""
    cwd = real_path(cwd)
    located = list(dict.fromkeys(names.locate(cwd, path) for path in paths))
    rules = Work(excluded=[*exclude], tex_comments=tex_comments)
    if diff is not None:
        return _gather_diff(located, cwd, diff, skip, encoding, rules)
    if not located:
        raise InputError.of("work.nothing_to_review")
    root = _root(located, cwd)
    rules.excluded = as_typed_in(cwd, root, exclude)
    collector = Collector(root, skip, rules, encoding)
    for path in located:
        collector.named(path)
    work = replace(
        collector.found,
        paths=[names.from_root(root, path) for path in located],
        excluded=rules.excluded,
        tex_comments=tex_comments,
    )
    first = located[0]
    return Gathered(root, work, names.project_name(first.name if os.path.isdir(first) else first.stem))


def _root(paths: Sequence[Path], cwd: Path) -> Path:
    """The folder that the user is in if it holds everything, else the nearest one that does."""
    if all(path.is_relative_to(cwd) for path in paths):
        return cwd
    folders = [path if os.path.isdir(path) else path.parent for path in paths]
    return Path(os.path.commonpath([folder for folder in folders if folder.anchor == folders[0].anchor]))


def _gather_diff(
    paths: Sequence[Path], cwd: Path, ref: str, skip: Sequence[Path], encoding: str, rules: Work
) -> Gathered:
    near = next((folder for path in paths for folder in (path, *path.parents) if os.path.isdir(folder)), cwd)
    root = commits.top_folder(near)
    filters = [names.from_root(root, path) for path in paths] or ["."]
    rules.excluded = as_typed_in(cwd, root, rules.excluded)
    base, tracking = commits.named_change(root, ref)
    collector = Collector(root, skip, rules, encoding)
    read_change(collector, base, tracking, filters)
    work = replace(collector.found, paths=filters, excluded=rules.excluded, tex_comments=rules.tex_comments)
    held = [*work.sources, *work.left_out, *map(work.origin, work.base)]
    for path, place in zip(paths, filters, strict=False):
        if names.is_outside(place):
            raise InputError.of("work.other_repository", root=root, source=str(path))
        if not os.path.lexists(path) and not any(Path(name).is_relative_to(place) for name in held):
            raise InputError.of("work.no_such_path", source=place)
    if not work.files and not work.base:
        where = Message("work.in_ref" if tracking.from_commits else "work.from_ref", ref=ref)
        where = Message("work.in_paths", where=where) if paths else where
        raise InputError.of("work.no_difference", where=where, left_out=left_out_note(work))
    unnamed = tracking.head[:7] if tracking.from_commits else root.name
    return Gathered(root, work, names.project_name(commits.short_name(tracking.head_ref) or unnamed))
