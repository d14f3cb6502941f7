"""Reading a change: the files that git says differ from the base commit, with their old text."""

import os
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.work import Source, Tracking, is_document
from sdp.work.git import commits, objects
from sdp.work.git.listing import LINK, NO_FILE, SUBMODULE, Attributes, Entry, Side, new_side
from sdp.work.limits import MAX_DOCUMENT_BYTES, TooLarge
from sdp.work.names import escaped
from sdp.work.read import folders
from sdp.work.read.collect import Collector
from sdp.work.read.content import Content, last_read, most_bytes, read_data, with_trim


def read_change(collector: Collector, base: str, tracking: Tracking | None, filters: Sequence[str]) -> None:
    """Reads the change into `collector.found`. Files that it knows are read even where they no longer differ.

    With no `tracking`, as in a project that was stored without one, renames and filters do not count.
    """
    with new_side(collector.root, tracking.head if tracking and tracking.from_commits else "") as side:
        _Reader(collector, side, filters).read(base, tracking)


class _Reader:
    def __init__(self, collector: Collector, side: Side, filters: Sequence[str]) -> None:
        self._collector, self._side, self._filters = collector, side, filters
        self._root, self._found = collector.root, collector.found
        self._filtered: list[str] = []
        self._known = {name for name, source in collector.known.sources.items() if source.path == name}

    def read(self, base: str, tracking: Tracking | None) -> None:
        side, found = self._side, self._found
        side.track([place for place in side.untracked() if self._is_wanted(place) and self._is_ours(place)])
        listed = side.differences(base, renames=tracking is not None)
        entries = [one for one in listed if self._is_wanted(one.place) or self._is_wanted(one.old_place)]
        marks = side.attributes([*(entry.place for entry in entries), *self._known])
        entries = [entry for entry in entries if self._is_reviewed(entry, marks.get(entry.place, {}))]
        old_places = {place: place for place in self._known - {entry.old_place for entry in entries}}
        old_places |= {entry.place: entry.old_place for entry in entries if entry.old_mode.startswith("100")}
        present = [entry.place for entry in entries if entry.mode != NO_FILE]
        wanted = [place for place in dict.fromkeys([*self._known, *present]) if place not in found.left_out]
        if side.commit:
            self._read_commit(side.commit, wanted)
        else:
            self._read_disk(present, wanted, tracking.head if tracking else "")
            self._clean(marks if tracking else {})
        self._read_old_texts(base, {p: old for p, old in old_places.items() if p not in found.left_out})
        found.diff_base = base
        if tracking:
            found.commits = commits.messages(self._root, base, tracking.head)
            renamed = {
                place: old for place, old in old_places.items() if place != old and place in found.base
            }
            uncommitted = self._is_uncommitted(tracking.head)
            found.git = replace(tracking, renamed=renamed, filtered=self._filtered, uncommitted=uncommitted)
            self._note_line_ends(base, tracking.head)

    def _note_line_ends(self, base: str, head: str) -> None:
        """Names the files whose line ends the branch changed since it was last read. No text shows that."""
        known = self._collector.known
        if not known.git or not known.git.head or known.git.head == head:
            return
        texts = sorted(name for name in self._known if not known.sources[name].read_only)
        changed = objects.with_other_line_ends(self._root, known.git.head, head, texts)
        by_base = objects.with_other_line_ends(self._root, known.diff_base, base, changed)
        for name in (name for name in changed if name not in by_base):
            self._found.left_out[Message("left_out.line_ends_of", name=name)] = Message("left_out.line_ends")

    def _is_wanted(self, place: str) -> bool:
        return place in self._known or self._filter_of(place) is not None

    def _filter_of(self, place: str) -> str | None:
        holding = (one for one in self._filters if one == "." or f"{place}/".startswith(f"{one}/"))
        return max(holding, key=len, default=None)

    def _is_ours(self, place: str) -> bool:
        """Whether it is outside sdp's folders and other repositories. If not, it is noted as left out."""
        if own := self._collector.bounds.own_folder_above(self._root / place):
            self._collector.take_or_leave_out(own, folders.OWN_FOLDER)
        elif place.endswith("/"):
            self._found.left_out[escaped(place)] = folders.OTHER_REPOSITORY
        return not own and not place.endswith("/")

    def _is_reviewed(self, entry: Entry, marks: Attributes) -> bool:
        place = entry.place
        if not self._is_ours(place + "/" * (SUBMODULE in (entry.mode, entry.old_mode))):
            return False
        left_out: tuple[str, str] | None = None
        if escaped(place) != place or escaped(entry.old_place) != entry.old_place:
            left_out = escaped(place), Message("work.odd_name")
        elif entry.mode == LINK or (entry.mode, entry.old_mode) == (NO_FILE, LINK):
            left_out = (
                place,
                ("" if self._side.commit else folders.file_reason(self._root / place))
                or Message("left_out.link"),
            )
        elif place not in self._filters and self._known.isdisjoint((place, entry.old_place)):
            left_out = self._collector.exclusions.find(place, marks, within=self._filter_of(place) or ".")
        if left_out:
            self._found.left_out[left_out[0]] = left_out[1]
            self._found.files.pop(place, None)  # a known file was read through the link that it now is
            self._found.sources.pop(place, None)
        elif {entry.mode, entry.old_mode} == {"100644", "100755"}:
            modes = Message("left_out.mode", old=entry.old_mode, new=entry.mode)
            self._found.left_out[Message("left_out.mode_of", name=place)] = modes
        return not left_out

    def _read_disk(self, changed: Sequence[str], wanted: Sequence[str], head: str) -> None:
        lacks_some = head and not all(os.path.lexists(self._root / place) for place in wanted)
        absent = self._side.not_checked_out() if lacks_some else set()
        for place in (place for place in changed if place not in absent):
            self._collector.take_or_leave_out(self._root / place, folders.file_reason(self._root / place))
        self._read_commit(head, [place for place in wanted if place in absent])

    def _read_commit(self, commit: str, places: Sequence[str]) -> None:
        blobs = objects.blobs_at(self._root, commit, places)
        for place in self._known.intersection(places) - blobs.keys():
            self._found.sources[place] = replace(self._collector.known.sources[place], digest="", text="")
        for place, data in self._contents(blobs).items():
            self._take(place, data)

    def _clean(self, marks: Mapping[str, Attributes]) -> None:
        """Puts the text that git would commit in place of that on the disk, where a filter may change it."""
        filtered = [
            place
            for place, own in marks.items()
            if own.keys() & {"filter", "ident"} and own.get("filter") != "lfs" and place in self._found.files
        ]
        for place, data in self._side.cleaned(filtered).items():
            on_disk = self._found.files.pop(place), self._found.sources.pop(place)
            self._take(place, data)
            if self._found.files.get(place) == on_disk[0]:
                self._found.sources[place] = on_disk[1]
            elif place in self._found.files:
                self._filtered.append(place)

    def _take(self, place: str, data: bytes) -> None:
        last, encoding = last_read(self._collector.known, place), self._collector.encoding
        last = last and last._replace(trim=None)
        try:
            content = read_data(data, place, encoding=encoding, last=last, document=is_document(place))
            content = self._collector.trimmed(place, place, content)
        except InputError as error:
            self._found.left_out[place] = error.why
        else:
            self._collector.keep(place, place, content)

    def _read_old_texts(self, base: str, old_places: Mapping[str, str]) -> None:
        blobs = objects.blobs_at(self._root, base, list(old_places.values()))
        wanted = {place: blobs[old] for place, old in old_places.items() if old in blobs}
        for place, data in self._contents(wanted).items():
            self._add_old_text(place, data, renamed=old_places[place] != place)

    def _add_old_text(self, name: str, data: bytes, *, renamed: bool) -> None:
        found, source = self._found, self._found.sources.get(name)
        try:
            # The old text is likely in the new one's encoding, but need not be.
            like = Content("", source.encoding if source else self._collector.encoding or "utf-8", "")
            old = read_data(data, name, last=like, document=is_document(name))
            old = with_trim(old, source.trim, name) if source else self._collector.trimmed(name, name, old)
        except InputError as error:
            if not source:
                found.left_out[name] = Message("left_out.deleted", cause=error.why)
            return
        if found.files.get(name) == old.text and not renamed and name not in self._known:
            del found.files[name], found.sources[name]
            if Message("left_out.mode_of", name=name) not in found.left_out:
                found.left_out[name] = Message("left_out.unchanged")
            return
        self._collector.count_size(name, old.text)
        found.base[name] = old.text
        found.sources.setdefault(name, Source(name, "", old.encoding, old.read_only, trim=old.trim))

    def _contents(self, blobs: Mapping[str, objects.Blob]) -> dict[str, bytes]:
        """Reads the blobs. Of those past the limit, which are as a rule no text, it only makes a note."""
        large = {place for place, blob in blobs.items() if blob.size > most_bytes(place)}
        self._found.left_out |= {
            p: Message("left_out.too_large") for p in large if p not in self._found.files
        }
        blobs = {place: blob for place, blob in blobs.items() if place not in large}
        if sum(blob.size for blob in blobs.values()) > MAX_DOCUMENT_BYTES:
            raise TooLarge(max(blobs, key=lambda place: blobs[place].size))
        return objects.contents(self._root, blobs)

    def _is_uncommitted(self, head: str) -> bool:
        if self._side.commit or not head:
            return not head
        edited = {entry.place for entry in self._side.differences(head, renames=False)}
        return not edited.isdisjoint(self._found.sources)
