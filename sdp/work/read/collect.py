"""One reading of the user's files, for a new work or for one that exists."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Source, Work
from sdp.work.git.listing import Attributes, attributes
from sdp.work.limits import TooLarge, byte_size
from sdp.work.names import escaped, from_root, is_outside
from sdp.work.read import folders, latex
from sdp.work.read.content import Content, codec_named, is_document, last_read, read_file
from sdp.work.read.exclusions import Exclusions

REPLACED = "replaced by "


class Collector:
    """Reads files into `found`. Those that `known` has already keep their names and encodings."""

    def __init__(
        self, root: Path, skip: Sequence[Path], known: Work | None = None, encoding: str = ""
    ) -> None:
        self.encoding = codec_named(encoding)
        self.root = root
        self.bounds = folders.Bounds(root, skip)
        self.found = Work()
        self.known = known or Work()
        self._names = {source.path: name for name, source in self.known.sources.items()}
        self._sizes: Counter[str] = Counter()
        self._total = 0

    @cached_property
    def exclusions(self) -> Exclusions:
        return Exclusions(self.root, self.known.excluded)

    def named(self, path: Path) -> None:
        """Reads a file or folder that the user named. Raises InputError if it gives nothing to review."""
        shown = self._label(path)
        if self.bounds.forbids(path):
            advice = "Copy it to a folder of your own, and name the copy."
            raise InputError("belongs to an sdp project or to git", advice, source=shown)
        if os.path.isdir(path):
            if not any(self.found.files[name].strip() for name in self.folder(path)):
                cause = "the folder holds no text to review" + left_out_note(self.found)
                raise InputError(
                    cause, "Name a folder with text files, or the files themselves.", source=shown
                )
            return
        name = self.file(path)
        if not self.found.files[name].strip():
            raise InputError("the file is empty", "Save it, then try again.", source=shown)
        self.follow(path, name)

    def file(self, path: Path, within: Path | None = None) -> str:
        """Reads a file, once, and returns its name in the work. Raises InputError."""
        place = from_root(self.root, path)
        if escaped(place) != place:
            raise InputError("its name is not plain text", "Rename it.", source=escaped(place))
        name = self._names.get(place) or self._new_name(path, place, within)
        if name not in self.found.files:
            content = read_file(path, place, encoding=self.encoding, last=last_read(self.known, name))
            self.keep(name, place, content)
        return name

    def keep(self, name: str, place: str, content: Content) -> None:
        self.count_size(name, content.text)
        self._names[place] = name
        self.found.files[name] = content.text
        self.found.sources[name] = Source(place, content.digest, content.encoding, content.read_only)
        self.found.left_out.pop(place, None)

    def folder(self, folder: Path) -> list[str]:
        taken = {}
        walked = list(folders.walk(folder, self.root, self.bounds))
        marks = _attributes(folder, [path for path, reason in walked if not reason])
        within = from_root(self.root, folder)
        for path, reason in walked:
            place = from_root(self.root, path)
            new = not reason and place not in self._names
            if new and (excluded := self.exclusions.find(place, marks.get(str(path), {}), within=within)):
                self.found.left_out[escaped(excluded[0])] = excluded[1]
            elif name := self.take_or_leave_out(path, reason, within=folder):
                taken[path] = name
        for path, name in taken.items():
            if "\\documentclass" in self.found.files[name]:
                self.follow(path, name)
        return list(taken.values())

    def follow(self, main: Path, name: str) -> None:
        """Reads a LaTeX file's inputs. The text chooses them, so only those that lie near are taken."""
        if main.suffix.lower() not in (".tex", ".ltx"):
            return
        queue, seen = [(main, name)], {main}
        for file, current in queue:
            for path in latex.brought_by(self.found.files[current], file, main):
                if path in seen:
                    continue
                seen.add(path)
                real = Path(os.path.realpath(path))
                near = real.is_relative_to(self.root) or real.is_relative_to(main.parent)
                reason = "" if near and not self.bounds.forbids(real) else "outside the work's folder"
                if brought := self.take_or_leave_out(path, reason, within=main.parent):
                    queue.append((path, brought))

    def take_or_leave_out(self, path: Path, reason: str, within: Path | None = None) -> str:
        """Takes a file that the user did not name, or notes why not and gives ""."""
        place = from_root(self.root, path)
        if self._names.get(place) in self.found.files:
            return self._names[place]
        settled = self.known.left_out.get(place, "")
        if settled.startswith(REPLACED) or is_document(place):  # which would be slow to parse at every look
            reason = reason or settled
        if not reason:
            try:
                return self.file(path, within)
            except TooLarge:
                raise
            except InputError as error:
                reason = error.cause
        self.found.left_out[self._label(path)] = reason
        return ""

    def _label(self, path: Path) -> str:
        is_folder = os.path.isdir(path) and not os.path.islink(path)
        return escaped(from_root(self.root, path)) + ("/" if is_folder else "")

    def _new_name(self, path: Path, place: str, within: Path | None) -> str:
        """An unused name for a file. It never leads out of the root, wherever the file lies."""
        outside = is_outside(place)
        if outside:
            inner = within and path.is_relative_to(within)
            place = path.relative_to(within.parent).as_posix() if within and inner else path.name
        taken = (self.found.sources, self.known.sources, self.known.files if outside else ())
        stem, suffix = os.path.splitext(place)
        names = (f"{stem}-{number}{suffix}" if number > 1 else place for number in count(1))
        return next(name for name in names if not any(name in names_in_use for names_in_use in taken))

    def count_size(self, name: str, text: str) -> None:
        """Adds a file to the total, and raises TooLarge past the limit. In a diff its larger side counts."""
        growth = max(0, byte_size(text) - self._sizes[name])
        self._sizes[name] += growth
        self._total += growth
        if self._total > MAX_WORK_BYTES:
            largest = ", ".join(f"{name} {size / 2**20:.1f} MB" for name, size in self._sizes.most_common(3))
            raise TooLarge(name, f" (largest so far: {largest})")


def _attributes(folder: Path, files: Sequence[Path]) -> dict[str, Attributes]:
    """git's attributes by path. A folder can be reviewed without git, and then has none."""
    if not any(os.path.lexists(above / ".git") for above in (folder, *folder.parents)):
        return {}
    try:
        return attributes(folder, [*map(str, files)])
    except InputError:
        return {}


def left_out_note(work: Work) -> str:
    first = [f"{name}: {reason}" for name, reason in list(work.left_out.items())[:3]]
    more = len(work.left_out) - len(first)
    return f" (left out: {'; '.join(first)}{f'; {more} more' if more else ''})" if first else ""
