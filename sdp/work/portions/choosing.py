"""How much to show around the places that are cited, and what to show where none is."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache

from sdp.text.tokens import count_tokens
from sdp.work.portions.pages import Page, Pages, Piece
from sdp.work.portions.sections import is_prose

# The largest file that goes whole, and the largest section of any other. The first that fits is taken.
_SIZES = ((8000, 5000), (3000, 2500), (1200, 1200))
_MENTIONED = 2500  # the largest section for a place that is only mentioned
_MARGIN = 200  # at the least, on each side of a place
_HEAD = 1200  # of a source file, since a fix often needs its imports


def around(
    pages: Pages, cited: Sequence[Piece], mentioned: Sequence[Piece], chars: int, most_tokens: int
) -> list[Piece]:
    """The files or sections that hold the places. It aims at `chars`; only past the tokens is any dropped."""
    sections = cache(lambda page, size: page.whole.sections(size))
    for whole, size in _SIZES:
        found = []
        for at, place in enumerate([*cited, *mentioned]):
            page, is_cited = place.page, at < len(cited)
            if len(page.text) <= (whole if is_cited else min(size, _MENTIONED)):
                found.append(page.whole)
            else:
                found += _holding(place, sections(page, size if is_cited else min(size, _MENTIONED)))
                found += _head(page) if is_cited else []
        if sum(piece.size for piece in pages.joined(found)) <= min(chars, most_tokens):
            break
    return pages.joined(_within(list(dict.fromkeys(found)), most_tokens))


def openings(pages: Pages, chars: int) -> list[Piece]:
    """The start of each file or section, at even steps through the work."""
    wholes = [page.whole for page in pages.shown.values()]
    count = max(1, chars // _HEAD)
    size = max(_HEAD, sum(piece.size for piece in wholes) // count)
    units = [section for piece in wholes for section in piece.sections(size)]
    picked = {units[at * len(units) // count] for at in range(count)}
    return pages.joined(_start_of(unit, chars // len(picked)) for unit in picked)


def _holding(place: Piece, sections: Sequence[Piece]) -> list[Piece]:
    page, text = place.page, place.page.text
    ends = (place.start, max(place.start, place.stop - 1))
    first, last = (bisect_right(sections, at, key=lambda section: section.start) for at in ends)
    start = text.find("\n", max(0, place.start - _MARGIN), place.start) + 1 or place.start
    stop = text.rfind("\n", place.stop, place.stop + _MARGIN) + 1 or place.stop
    return [*sections[first - 1 : last], *([] if page.is_patch else [Piece(page, start, stop)])]


def _head(page: Page) -> list[Piece]:
    if page.is_patch or is_prose(page.name):
        return []
    end = page.openings[0].at if page.openings else len(page.text)
    return [_start_of(Piece(page, 0, end), _HEAD)] if end else []


def _start_of(piece: Piece, chars: int) -> Piece:
    if piece.size <= chars:
        return piece
    stop = piece.start + chars
    return piece._replace(stop=piece.page.text.rfind("\n", piece.start, stop) + 1 or stop)


def _within(pieces: Sequence[Piece], tokens: int) -> list[Piece]:
    kept = []
    for piece in pieces:
        if (size := count_tokens(piece.text)) <= tokens:
            kept.append(piece)
            tokens -= size
    return kept
