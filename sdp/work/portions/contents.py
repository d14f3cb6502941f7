"""An outline of the whole work within a given size: its files, and the sections of the larger ones."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import PurePosixPath

from sdp.text.safe import one_line
from sdp.work.portions.pages import Page, Pages, Piece

_TITLE_CHARS = 48
_ENTRY_CHARS = 44  # what a section takes, on average
_COUNT_CHARS = 10
_PARTLY_SHOWN = 4  # how much more room the sections of such a file get


def contents(pages: Pages, pieces: Sequence[Piece], chars: int) -> str:
    """The outline, by folders if the files are too many. `✓` marks those that the pieces show whole."""
    whole = {piece.page for piece in pieces if piece.is_whole}
    partly = {piece.page.name for piece in pieces}
    room = chars - sum(len(name) + 12 for name in pages.shown)
    if room < 0:
        return _folders(tuple(pages.shown), chars)
    weights = {
        page: len(page.text) * (_PARTLY_SHOWN if page.name in partly else 1)
        for page in pages.shown.values()
        if page not in whole
    }
    total, lines = sum(weights.values()) or 1, []
    for page in pages.shown.values():
        entries = _sections(page, room * weights.get(page, 0) // total)
        extent = "(diff)" if page.is_patch else f"1-{page.whole.lines[-1]}"
        lines += [f"{page.name} {'✓' if page in whole else extent}", *entries]
    return "\n".join(lines)


@lru_cache(maxsize=8)  # the shares of one large file have the same
def _sections(page: Page, chars: int) -> list[str]:
    """The highest and then the longest sections that there is room for, and a count of the others."""
    if chars < 2 * _ENTRY_CHARS:
        return []
    sections = page.titled
    chosen, chars = [], chars - _COUNT_CHARS
    for opening, piece in sections:
        line = _entry(piece, opening.title)
        if (chars := chars - len(line) - 1) < 0:
            break
        chosen.append((opening.at, line))
    others = len(sections) - len(chosen)
    return [line for _, line in sorted(chosen)] + ([f"  … +{others}"] if others else [])


def _entry(section: Piece, title: str) -> str:
    lines = section.lines
    return f"  {lines[0]}-{lines[-1]} {one_line(title, _TITLE_CHARS)}"


@lru_cache(maxsize=1)  # every share of a review has the same
def _folders(names: tuple[str, ...], chars: int) -> str:
    """A line for each folder, as deep as there is room for, with as many of its files as fit."""
    paths = [PurePosixPath(name) for name in names]
    for depth in range(max(len(path.parts) for path in paths) - 1, -1, -1):
        folders: dict[str, list[str]] = {}
        for path in paths:
            folder = "".join(f"{part}/" for part in path.parts[:-1][:depth])
            folders.setdefault(folder, []).append(str(path).removeprefix(folder))
        room = chars - sum(len(folder) + 16 for folder in folders)
        if room >= 0:
            break
    lines: list[str] = []
    for folder, files in sorted(folders.items(), key=lambda pair: len(pair[1])):
        share = room // (len(folders) - len(lines))
        fitting = [size for size in accumulate(len(name) + 2 for name in files) if size <= share]
        room -= max(fitting, default=0)
        more = [f"… +{len(files) - len(fitting)}"] if len(fitting) < len(files) else []
        lines.append(f"{folder or './'}: {', '.join([*files[: len(fitting)], *more])}")
    return "\n".join(sorted(lines))
