"""Context: files that a reviewer is to read, and not to review."""

import os
from collections.abc import Collection, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.codec import clone
from sdp.model.errors import InputError
from sdp.model.work import Work
from sdp.work import names
from sdp.work.read.collect import Collector

GIVEN_AS_CONTEXT = Message("left_out.context")


class Context(NamedTuple):
    texts: Work
    paths: list[str]  # from the work's root: what never counts as the author's change


def read_context(
    paths: Sequence[Path], root: Path, work: Work, *, skip: Sequence[Path], encoding: str = ""
) -> Context:
    """Reads files and folders. Where a folder holds some of the work too, those files stay the work's."""
    texts, apart = Work(), []
    in_work = {source.path for source in work.sources.values()}
    for path in (names.locate(Path.cwd(), given) for given in paths):
        collector = Collector(root, skip, texts, encoding=encoding)
        collector.named(path)
        found, place = collector.found, names.from_root(root, path)
        places = {name: source.path for name, source in found.sources.items()}
        shared = os.path.isdir(path) and _holds_work(place, places.values(), work)
        own = [name for name in found.files if not (shared and places[name] in in_work)]
        texts.files |= {name: found.files[name] for name in own}
        texts.sources |= {name: found.sources[name] for name in own}
        texts.left_out |= found.left_out
        apart += [] if shared else [place]
    return Context(texts, apart)


def without_context(work: Work, context: Context) -> Work:
    """The work less the files that were given as context. Raises InputError if nothing is left."""
    rest = clone(work)
    for name, source in work.sources.items():
        if is_context(source.path, context.paths):
            for texts in (rest.files, rest.base, rest.sources):
                texts.pop(name, None)
            rest.left_out[name] = GIVEN_AS_CONTEXT
    if not rest.files and not rest.base:
        raise InputError.of("work.all_context")
    return rest


def is_context(place: str, paths: Sequence[str]) -> bool:
    return any(PurePosixPath(place).is_relative_to(path) for path in paths)


def _holds_work(folder: str, inside: Collection[str], work: Work) -> bool:
    """Whether some of the folder is meant for review. One that is all new to git only holds notes."""
    if work.diff_base:
        return any(place in work.base or place not in work.files for place in inside)
    return any(is_context(named, [folder]) for named in work.paths)
