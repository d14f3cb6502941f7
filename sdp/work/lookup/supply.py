"""Finds the lines that answer each need, and shares a limited size among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, islice, takewhile

from msgspec.structs import replace

from sdp.model.material import Excerpt, Supply
from sdp.work.lookup import outline
from sdp.work.lookup.needs import Need, need_of_name
from sdp.work.lookup.sources import Sources

_AROUND_A_USE = 4  # lines on each side
_MOST_FILES = 200  # that are searched for one name
_HEADING_CHARS = 20  # what an excerpt's heading takes beside its names


def find(need: Need, sources: Sources) -> Supply:
    """All that answers one need, whatever its size."""
    if need.kind == "file":
        if files := sources.meant_by(need.path):
            return _file(need, files, sources)
        if not re.fullmatch(r"[\w$]+(?:::[\w$]+)*", need.path):
            return Supply(need.text, shortfall="not_offered")
        need = need_of_name("def", need.text, need.path)
    files = sources.holding(need.name) if need.name else []
    within = set(sources.meant_by(need.path)) if need.path else set()
    files = [name for name in files if name in within] or files
    found = _definitions(need, files[:_MOST_FILES], sources) if need.kind == "def" else []
    # A field, a parameter or a generated name has no definition of its own. Its uses show it.
    found = found or list(_uses(need, files[:_MOST_FILES], sources))
    if not found:
        return Supply(need.text, shortfall="not_found")
    rest = _listed(files[_MOST_FILES:])
    return Supply(need.text, found, "cut" if rest else "", rest)


def fit(supplies: Sequence[Supply], chars: int) -> list[Supply]:
    """Cuts the supplies to `chars` in all. What a small one leaves goes to the larger ones."""
    fitted = list(supplies)
    order = sorted(range(len(fitted)), key=lambda at: _size(fitted[at].excerpts))
    for done, at in enumerate(order):
        fitted[at] = _cut(fitted[at], chars // (len(order) - done))
        chars -= _size(fitted[at].excerpts)
    return fitted


def without_seen(supply: Supply, seen: Mapping[str, Sequence[range]]) -> Supply:
    """Leaves out the lines that were seen, unless that is all. The ends of a range may be parts of lines."""
    left = []
    for one in supply.excerpts:
        known = {number for lines in seen.get(one.file, ()) for number in lines[1:-1]}
        rows = [(at not in known, at, line) for at, line in enumerate(one.text.split("\n"), one.line)]
        for is_new, run in groupby(rows, lambda row: row[0]):
            _, numbers, lines = zip(*run, strict=True)
            inside = one.inside if numbers[0] == one.line else ""
            left += [replace(one, line=numbers[0], text="\n".join(lines), inside=inside)] * is_new
    return replace(supply, excerpts=left or supply.excerpts)


def _file(need: Need, files: list[str], sources: Sources) -> Supply:
    if len(files) > 1:
        return Supply(need.text, shortfall="several", rest=_listed(files, 60))
    lines = sources.lines(files[0])
    if lines is None:
        return Supply(need.text, shortfall="unreadable")
    if need.first > len(lines):
        return Supply(need.text, shortfall="past_end", rest=str(len(lines)))
    return Supply(need.text, [_excerpt(files[0], range(len(lines))[need.first - 1 : need.last], sources)])


def _definitions(need: Need, files: list[str], sources: Sources) -> list[Excerpt]:
    found = [
        _excerpt(name, span, sources)
        for name in files
        for span in islice(outline.definitions(sources.lines(name) or [], need.name), 50)
    ]
    owned = [one for one in found if need.owner and need.owner in f"{one.file} {one.inside} {one.text[:400]}"]
    return owned or found


def _uses(need: Need, files: list[str], sources: Sources) -> Iterator[Excerpt]:
    for name in files:
        lines, spans = sources.lines(name) or [], list[range]()
        for at in outline.uses(lines, need.name):
            start, stop = max(0, at - _AROUND_A_USE), min(len(lines), at + _AROUND_A_USE + 1)
            if spans and start <= spans[-1].stop:
                start = spans.pop().start
            spans.append(range(start, stop))
        yield from (_excerpt(name, span, sources) for span in spans[:200])


def _excerpt(name: str, span: range, sources: Sources) -> Excerpt:
    lines = sources.lines(name) or []
    opening = outline.enclosing(name, lines, span.start)
    inside = "" if opening is None else lines[opening].strip()[:100]
    text = "\n".join(lines[span.start : span.stop])
    return Excerpt(name, span.start + 1, text, inside, from_repository=name not in sources.at_hand)


def _cut(supply: Supply, chars: int) -> Supply:
    sizes = accumulate(_size([excerpt]) for excerpt in supply.excerpts)
    whole = len(list(takewhile(lambda size: size <= chars, sizes)))
    kept, left = supply.excerpts[:whole], supply.excerpts[whole:]
    if not left:
        return supply
    room = chars - _size(kept) - _size([replace(left[0], text="")])
    if head := left[0].text[: max(0, room)].rpartition("\n")[0]:
        kept.append(replace(left[0], text=head))
        left[0] = replace(left[0], line=kept[-1].last_line + 1, text=left[0].text[len(head) + 1 :])
    rest = _listed([f"{one.file}:{one.line}-{one.last_line}" for one in left])
    return replace(supply, excerpts=kept, shortfall="cut", rest=rest)


def _size(excerpts: Sequence[Excerpt]) -> int:
    return sum(len(one.file) + len(one.inside) + len(one.text) + _HEADING_CHARS for one in excerpts)


def _listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" (+{len(names) - most})" if len(names) > most else "")
