"""What the user changed in their own files since they were last read, and the work with those changes."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.codec import clone, digest
from sdp.model.errors import InputError
from sdp.model.work import Source, Work
from sdp.system import real_path
from sdp.work.edit.merging import merge_file
from sdp.work.git import commits
from sdp.work.names import is_outside, on_disk
from sdp.work.read.change import read_change
from sdp.work.read.collect import REPLACED, Collector
from sdp.work.read.context import GIVEN_AS_CONTEXT, is_context


@dataclass
class Changes:
    """What the user did to their own files since they were last read."""

    stamp: str = ""  # the same for the same changes; "" for none
    names: list[str] = field(default_factory=list)
    # The files to read anew: those in `names`, and those that the user brought in line with the work.
    # One that went has a source and no text.
    found: Work = field(default_factory=Work)
    applied: dict[str, str] = field(default_factory=dict)
    by_git: Work | None = None  # the whole of a diff, as git has it now
    rebased: list[str] = field(default_factory=list)  # files whose old text is another in the new base

    @property
    def present(self) -> list[str]:
        """The names of the changed files that are new or edited, not deleted."""
        return [name for name in self.names if name in self.found.files]

    def added_to(self, work: Work) -> Work:
        return with_user_changes(work, self, self.names)


def user_changes(
    work: Work,
    root: Path,
    *,
    applied: Mapping[str, str],
    skip: Sequence[Path] = (),
    context: Sequence[str] = (),
) -> Changes:
    """Finds what the user changed. `applied` has each file's digest as `apply` left it, empty if deleted."""
    root = real_path(root)
    tracked = {name: Source(name, "") for name in applied} | work.sources
    expected = [source for name, source in tracked.items() if applied.get(name, source.digest)]
    moved = expected and not any(os.path.lexists(on_disk(root, source.path)) for source in expected)
    if (moved and not work.git) or not os.path.isdir(root):
        return Changes()
    seen = _read_present_files(work, root, tracked, skip)
    changes = Changes(found=Work(left_out=seen.left_out), applied=dict(applied))
    for name, source in seen.sources.items():
        known = name in tracked or name in work.files
        if not known and is_context(source.path, context):
            continue
        written = None if name in work.tracked else applied.get(name)  # later edits go into the docx as it is
        if known and source.digest in (tracked.get(name, Source(name, "")).digest, written):
            continue
        changes.found.sources[name] = source
        if name in seen.files:
            changes.found.files[name] = seen.files[name] = _with_edits(work, name, source, seen.files[name])
        if not known and name in seen.base:
            changes.found.base[name] = seen.base[name]
        if not known or seen.files.get(name) != work.files.get(name):
            changes.names.append(name)
    changes.names.sort()
    if seen.git:
        changes.by_git = seen
        followed = work.sources.keys() & seen.sources.keys()
        changes.rebased = sorted(name for name in followed if seen.base.get(name) != work.base.get(name))
    if changes.names or changes.rebased:
        changes.stamp = digest({name: seen.sources[name].digest for name in changes.names + changes.rebased})
    return changes


def _with_edits(work: Work, name: str, source: Source, theirs: str) -> str:
    """A docx's new text with the replies' edits in it, which no file has until `apply`.

    Where that works, `source` keeps the text as it was read.
    """
    if (
        name not in work.tracked
        or (merged := merge_file(name, work.sources[name].text, work.files[name], theirs)) is None
    ):
        return theirs
    source.text = theirs
    return merged


def _read_present_files(work: Work, root: Path, tracked: Mapping[str, Source], skip: Sequence[Path]) -> Work:
    """The user's files as they are now. One that cannot be read is no change, and is named as left out."""
    collector = Collector(root, skip, work)
    seen, base, tracking = collector.found, work.diff_base, work.git
    if tracking and commits.is_elsewhere(root, tracking):
        return seen
    if not (tracking and tracking.from_commits):
        _read_tracked(collector, tracked)
    with suppress(InputError):  # without git or the base commit, the files at hand are still followed
        if tracking:
            base, tracking = commits.follow(root, base, tracking)
        if base:
            read_change(collector, base, tracking, work.paths)
    for place in work.paths:
        path = on_disk(root, place)
        try:
            if os.path.isdir(path) and (not work.diff_base or is_outside(place)):
                collector.folder(path)
            elif os.path.isfile(path) and not work.diff_base:
                collector.follow(path, collector.file(path))
        except InputError as error:
            seen.left_out.setdefault(error.source or place, error.why)
    return seen


def _read_tracked(collector: Collector, tracked: Mapping[str, Source]) -> None:
    root, seen, named = collector.root, collector.found, collector.known.paths
    for name, source in tracked.items():
        path = on_disk(root, source.path)
        try:
            if not os.path.exists(path) or os.path.isdir(path):
                seen.sources[name] = replace(source, digest="", text="")
            elif os.path.islink(path) and source.path not in named and not _stays_in(root, path):
                seen.left_out[name] = Message("left_out.link")
            else:
                collector.file(path)
        except InputError as error:
            seen.left_out[name] = Message("left_out.not_read_again", cause=error.why)


def _stays_in(root: Path, path: Path) -> bool:
    return real_path(path).is_relative_to(root)


def with_user_changes(work: Work, changes: Changes, names: Sequence[str]) -> Work:
    """The work with the user's texts for these files, and for a diff with git's present base."""
    new = clone(work)
    for name in names:
        if name in changes.found.files:
            new.files[name] = changes.found.files[name]
        else:
            new.files.pop(name, None)
    new.sources |= changes.found.sources
    new.base |= changes.found.base
    left_out = {name: reason for name, reason in work.left_out.items() if name not in changes.names}
    if seen := changes.by_git:
        new.base = {name: text for name, text in new.base.items() if name not in seen.sources}
        new.base |= {name: text for name, text in seen.base.items() if name in new.sources}
        new.diff_base, new.git, new.commits = seen.diff_base, clone(seen.git), seen.commits
        left_out = {n: why for n, why in left_out.items() if why.startswith((GIVEN_AS_CONTEXT, REPLACED))}
    new.left_out = left_out | changes.found.left_out
    return new
