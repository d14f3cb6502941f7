"""Cutting work that no chat can hold into shares, at files or else at sections."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from sdp.text.tokens import count_tokens
from sdp.work.portions.pages import Pages, Piece

_FRAME_TOKENS = 12  # the boundary lines of a file, beside its name
_FOLLOWED = 4000  # the size of the sections that are looked for in a later version


def cut(pieces: Sequence[Piece], most_tokens: int) -> list[list[Piece]]:
    """The fewest shares that keep the work's order, of about one size."""
    units = [unit for piece in pieces for unit in _units(piece, most_tokens)]
    sizes = [size for _, size in units]
    fewest = len(_firsts(sizes, most_tokens))
    limit = bisect_left(range(most_tokens), True, key=lambda limit: len(_firsts(sizes, limit)) <= fewest)
    firsts = _firsts(sizes, limit)
    return [
        [unit for unit, _ in units[first:stop]]
        for first, stop in zip(firsts, [*firsts[1:], len(units)], strict=False)
    ]


def still_there(pieces: Iterable[Piece], now: Pages) -> tuple[list[Piece], bool]:
    """Where the sections of the pieces stand unchanged in another version, and whether all of them do."""
    found, complete = [], True
    for piece in pieces:
        page = now.shown.get(piece.page.name)
        if page and page.text == piece.page.text:
            found.append(piece._replace(page=page))
            continue
        at = 0
        for section in piece.sections(_FOLLOWED):
            # Looking on from the nearest place that it can have keeps twin sections apart.
            at = max(at, section.start - max(0, len(piece.page.text) - len(page.text)) if page else 0)
            start = page.text.find(section.text, at) if page else -1
            if page and start >= 0:
                found.append(Piece(page, start, at := start + section.size))
            else:
                complete = False
    return found, complete


def _units(piece: Piece, most_tokens: int) -> list[tuple[Piece, int]]:
    """The piece with its tokens, or if no share can hold it, its sections with theirs."""
    frame, tokens = _FRAME_TOKENS + count_tokens(piece.page.name), count_tokens(piece.text)
    if frame + tokens <= most_tokens:
        return [(piece, frame + tokens)]
    size = min(most_tokens - frame, most_tokens * piece.size // tokens // 3)
    return [(one, frame + count_tokens(one.text)) for one in piece.sections(max(size, 100))]


def _firsts(sizes: Sequence[int], limit: int) -> list[int]:
    """The index of each share's first unit, when each is filled in turn."""
    firsts, room = [], 0
    for at, size in enumerate(sizes):
        if size > room:
            firsts.append(at)
            room = limit
        room -= size
    return firsts
