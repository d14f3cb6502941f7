"""One reading of the user's files, for a new work or for one that exists."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

from sdp.messages import Message, joined
from sdp.model.codec import clone
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Source, Trim, Work, is_document
from sdp.system import repository_top
from sdp.text.endings import LATEX_MAIN
from sdp.work.git.listing import Attributes, attributes
from sdp.work.limits import TooLarge, byte_size
from sdp.work.names import escaped, from_root, is_outside
from sdp.work.read import folders, latex
from sdp.work.read.content import Content, codec_named, last_read, read_file, with_trim
from sdp.work.read.exclusions import Exclusions
from sdp.work.trimming.kinds import usual_trim

REPLACED = Message("left_out.replaced", name="")  # how that reason opens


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
        self._cited: dict[str, set[str]] = {}  # by a bibliography's place
        self._of_papers: set[Path] = set()  # papers, with their inputs and pictures

    @cached_property
    def exclusions(self) -> Exclusions:
        return Exclusions(self.root, self.known.excluded)

    def named(self, path: Path) -> None:
        """Reads a file or folder that the user named. Raises InputError if it gives nothing to review."""
        shown = self._label(path)
        if self.bounds.forbids(path):
            advice = Message("work.copy_it_out")
            raise InputError(Message("work.ours_or_gits"), advice, source=shown)
        if os.path.isdir(path):
            if not any(self.found.files[name].strip() for name in self.folder(path)):
                cause = Message("work.no_text_in_folder", left_out=left_out_note(self.found))
                raise InputError(cause, Message("work.name_text_files"), source=shown)
            return
        name = self.file(path)
        if not self.found.files[name].strip():
            raise InputError.of("work.empty_file", source=shown)
        self.follow(path, name)

    def file(self, path: Path, within: Path | None = None) -> str:
        """Reads a file, once, and returns its name in the work. Raises InputError."""
        place = from_root(self.root, path)
        if escaped(place) != place:
            raise InputError.of("work.odd_name", source=escaped(place))
        name = self._names.get(place) or self._new_name(path, place, within)
        if name not in self.found.files:
            last = last_read(self.known, name)
            content = read_file(path, place, encoding=self.encoding, last=last and last._replace(trim=None))
            self.keep(name, place, self.trimmed(name, place, content))
        return name

    def trimmed(self, name: str, place: str, whole: Content) -> Content:
        """The part of a file that the work is to hold. A known file is trimmed as it was before."""
        if place in self._cited:
            trim: Trim | None = Trim("uncited", sorted(self._cited[place]))
        elif was := self.known.sources.get(name):
            asked_for = self.known.tex_comments and was.trim and was.trim.kind == "comments"
            trim = None if asked_for else was.trim
        else:
            trim = usual_trim(place, whole.text, with_comments=self.known.tex_comments)
        return with_trim(whole, trim, place)

    def keep(self, name: str, place: str, content: Content) -> None:
        self.count_size(name, content.text)
        self._names[place] = name
        self.found.files[name] = content.text
        self.found.sources[name] = Source(
            place, content.digest, content.encoding, content.read_only, trim=content.trim
        )
        was = self.known.sources.get(name)
        if was and was.original and (was.path, was.digest) == (place, content.digest):
            self.found.sources[name] = clone(was)
        self.found.left_out.pop(place, None)

    def folder(self, folder: Path) -> list[str]:
        taken = []
        walked = list(folders.walk(folder, self.root, self.bounds))
        marks = _attributes(folder, [path for path, reason in walked if not reason])
        within = from_root(self.root, folder)
        # Papers come first, since they decide what becomes of their styles, pictures and bibliographies.
        for path, reason in sorted(walked, key=lambda pair: pair[0].suffix.lower() not in LATEX_MAIN):
            place = from_root(self.root, path)
            new = not reason and place not in self._names
            if new and path in self._of_papers:
                continue
            if new and latex.is_tex_support_file(path, self._of_papers):
                reason = Message("left_out.tex_file")
            if new and (excluded := self.exclusions.find(place, marks.get(str(path), {}), within=within)):
                self.found.left_out[escaped(excluded[0])] = excluded[1]
            elif name := self.take_or_leave_out(path, reason, within=folder):
                taken.append(name)
                if "\\documentclass" in self.found.files[name]:
                    self.follow(path, name)
        return [name for name in taken if name in self.found.files]

    def follow(self, main: Path, name: str) -> None:
        """Reads what a LaTeX file brings with it."""
        if main.suffix.lower() not in LATEX_MAIN:
            return
        paper = latex.Paper(
            main, lambda path: self.found.files[name] if path == main else self._input(path, main)
        )
        self.found.left_out |= {escaped(command): why for command, why in paper.not_followed.items()}
        self._of_papers.update([main, *(picture.path for picture in paper.pictures)])
        for path in paper.bibliographies:
            self.cite(path, paper.cited)
            self._input(path, main)
        for path in paper.mentioned:
            if path not in self._of_papers and from_root(self.root, path) not in self._names:
                self.found.left_out.setdefault(self._label(path), Message("left_out.unknown_command"))

    def cite(self, path: Path, keys: Collection[str]) -> None:
        """Adds these keys to what is read of a bibliography. One that the work holds whole stays whole."""
        place = from_root(self.root, path)
        name = self._names.get(place, "")
        was = self.known.sources.get(name)
        if path.suffix == ".bib" and (not was or was.trim):
            self._cited.setdefault(place, set(was.trim.cited if was and was.trim else ())).update(keys)
            if self.found.files.pop(name, None) is not None:
                self._total -= self._sizes.pop(name)
                self.file(path)

    def _input(self, path: Path, main: Path) -> str:
        """Reads a file that a paper names, and gives its text. Only one near the paper is read."""
        self._of_papers.add(path)
        reason = "" if self.bounds.is_near(path, main.parent) else folders.OUTSIDE
        if not reason and path.suffix in (".sty", ".cls") and from_root(self.root, path) not in self._names:
            with suppress(InputError):
                reason = latex.why_not_style(read_file(path, path.name, encoding=self.encoding).text)
        return self.found.files.get(self.take_or_leave_out(path, reason, within=main.parent), "")

    def take_or_leave_out(self, path: Path, reason: str, within: Path | None = None) -> str:
        """Takes a file that the user did not name, or notes why not and gives ""."""
        place = from_root(self.root, path)
        if self._names.get(place) in self.found.files:
            return self._names[place]
        settled = self.known.left_out.get(place, "")
        if settled.startswith(REPLACED) or is_document(place):  # which would be slow to parse at every look
            reason = reason or settled
        if not reason and place not in self._names and _is_large_workbook(path):
            reason = Message("left_out.large_workbook")
        if not reason:
            try:
                return self.file(path, within)
            except TooLarge:
                raise
            except InputError as error:
                reason = error.why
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
            raise TooLarge(name, Message("work.largest", largest=largest))


def _is_large_workbook(path: Path) -> bool:
    """Such a file is as a rule data, and its text is several times its size."""
    return path.suffix.lower() == ".xlsx" and os.path.isfile(path) and path.stat().st_size > 100_000


def _attributes(folder: Path, files: Sequence[Path]) -> dict[str, Attributes]:
    """git's attributes by path. A folder can be reviewed without git, and then has none."""
    if not repository_top(folder):
        return {}
    try:
        return attributes(folder, [*map(str, files)])
    except InputError:
        return {}


def left_out_note(work: Work) -> str:
    first = [Message("common.at", place=name, cause=why) for name, why in list(work.left_out.items())[:3]]
    more = Message("work.more_left_out", count=len(work.left_out) - 3) if len(work.left_out) > 3 else ""
    return Message("work.left_out", first=joined(first, "; "), more=more) if first else ""
