"""The lines of a commit's diff on which a forge takes a comment."""

from contextlib import suppress
from functools import cache
from typing import Literal, NamedTuple

from sdp.model.errors import InputError
from sdp.model.points import Point
from sdp.model.work import Commits, Work
from sdp.views.places import Places
from sdp.work.compare.align import shared_lines
from sdp.work.git import objects
from sdp.work.git.lines import changed_lines
from sdp.work.git.listing import Entry, new_side
from sdp.workspace import own_files

_CONTEXT = 3  # unchanged lines that a forge shows on each side of a change


class DiffLine(NamedTuple):
    path: str
    number: int
    side: Literal["LEFT", "RIGHT"]  # the old file or the new


class DiffLines:
    """Finds a finding's line in the diff between two commits.

    It asks git, since the work may hold edits that the commit lacks, and one wrong line fails a post.
    """

    def __init__(self, places: Places, commits: Commits) -> None:
        self._places, self._commits = places, commits
        self._texts = cache(self._read)
        self._entries: list[Entry] = []
        with suppress(InputError):  # without git or the commits, no finding has a line
            if own_files.within_reach(places.txn, places.work(places.txn.state.version)):
                with new_side(places.root, commits.head) as side:
                    self._entries = side.differences(commits.base, renames=True)

    def of(self, point: Point) -> DiffLine | None:
        """Where the line that the finding quotes is now, if it is still there and in the diff."""
        work, removed = self._places.work(point.version), "quote_removed" in point.flags
        entry, quoted = self._entry(work, point.file), (work.base if removed else work.files).get(point.file)
        if not (entry and point.line and quoted) or point.file in work.read_only:
            return None
        # Old lines count in the base, which is the pull request's only if a branch was named.
        if removed and not (work.git and work.git.base_ref):
            return None
        source = work.sources.get(point.file)
        old, new = self._texts(entry, source.encoding if source else "utf-8")
        same = dict(shared_lines(_lines(quoted), _lines(old if removed else new)))
        if (at := same.get(point.line - 1)) is None or "\0" in old + new:
            return None
        [changes] = changed_lines(((old, new),))
        if removed and any(at in change.old for change in changes):
            return DiffLine(entry.place, at + 1, "LEFT")
        if not removed and any(one.new.start - _CONTEXT <= at < one.new.stop + _CONTEXT for one in changes):
            return DiffLine(entry.place, at + 1, "RIGHT")
        return None

    def _entry(self, work: Work, name: str) -> Entry | None:
        renamed = (entry for entry in self._entries if entry.old_place == work.origin(name))
        return next((entry for entry in self._entries if entry.place == name), next(renamed, None))

    def _read(self, entry: Entry, encoding: str) -> tuple[str, str]:
        def text(commit: str, place: str) -> str:
            root = self._places.root
            data = objects.contents(root, objects.blobs_at(root, commit, [place])).get(place, b"")
            return "\0" if b"\0" in data else data.decode(encoding, "replace")  # git shows no lines of it

        return text(self._commits.base, entry.old_place), text(self._commits.head, entry.place)


def _lines(text: str) -> list[str]:
    return [line.removesuffix("\r") for line in text.removeprefix("\ufeff").removesuffix("\n").split("\n")]
