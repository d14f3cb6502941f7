"""Adding files to a work that exists, or putting them in the place of others."""

import os
from collections.abc import Sequence
from pathlib import Path

from sdp.messages import Message
from sdp.model.codec import clone
from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.system import real_path
from sdp.work import names
from sdp.work.limits import TooLarge, byte_size
from sdp.work.read import latex
from sdp.work.read.collect import Collector


def add_files(
    work: Work,
    root: Path,
    paths: Sequence[Path],
    *,
    name: str = "",
    skip: Sequence[Path] = (),
    encoding: str = "",
) -> Work:
    """The work with these files added or replaced. `name` is the file that a single path stands for."""
    root = real_path(root)
    located = [names.locate(Path.cwd(), path) for path in paths]
    if not located or (name and (len(located) > 1 or os.path.isdir(located[0]))):
        raise InputError(
            Message("work.one_file" if name else "work.nothing_to_add"), Message("work.name_the_file")
        )
    collector = Collector(root, skip, work, encoding)
    for path in located:
        collector.named(path)
    _follow_citations(collector)
    found, new = collector.found, clone(work)
    places = [names.from_root(root, path) for path in located]
    for own, source in found.sources.items():
        named = source.path in places
        target = _target_name(work, own, source.path, name) if named else own
        if target != own:
            if not _substitute(new, target, found, own):
                places.remove(source.path)
        # A folder's unchanged files would take back edits that are not applied yet.
        elif named or own not in work.sources or source.digest != work.sources[own].digest:
            new.files[own], new.sources[own] = found.files[own], source
    new.paths = list(dict.fromkeys(new.paths + places))
    held = {source.path for source in new.sources.values()}
    new.left_out = {key: reason for key, reason in (new.left_out | found.left_out).items() if key not in held}
    if sum(map(byte_size, new.files.values())) > MAX_WORK_BYTES:
        raise TooLarge(str(paths[-1]))
    return new


def _follow_citations(collector: Collector) -> None:
    """Reads a bibliography again if the added files cite more of it."""
    known, found = collector.known, collector.found
    texts = latex.by_path(known, collector.root) | latex.by_path(found, collector.root)
    trims = {names.on_disk(collector.root, one.path): one.trim for one in known.sources.values()}
    for paper in latex.papers(texts):
        for path in paper.bibliographies:
            if (trim := trims.get(path)) and not paper.cited.issubset(trim.cited):
                collector.cite(path, paper.cited)
                collector.take_or_leave_out(path, "")


def _target_name(work: Work, own: str, place: str, name: str) -> str:
    if not name:
        # A document that comes again from elsewhere under the same file name is its new version.
        twins = names.namesakes(place, (*work.read_only, *work.tracked))
        return twins[0] if own not in work.sources and names.is_outside(place) and len(twins) == 1 else own
    name = name.replace("\\", "/").removeprefix("./")
    meant = names.same_name(name, work.files) or names.near_names(name, work.files)
    if len(meant) == 1:
        return meant[0]
    listed = ", ".join((meant or list(work.files))[:10])
    raise InputError.of("work.no_such_name", name=name, listed=listed)


def _substitute(work: Work, name: str, found: Work, own: str) -> bool:
    """Puts a file's text under another name. True if that file is the name's source from now on."""
    work.files[name] = found.files[own]
    source, old = found.sources[own], work.sources.get(name)
    if not source.read_only and not (old and old.read_only):
        return False  # `apply` will bring the text to the file that it stands for
    if own in work.sources:
        del work.sources[own]
        work.files.pop(own, None)
    work.sources[name] = source
    if old:
        work.paths = [place for place in work.paths if place != old.path]
        work.left_out[old.path] = Message("left_out.replaced", name=Path(source.path).name)
    return True
