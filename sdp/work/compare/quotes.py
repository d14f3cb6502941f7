"""Finding a finding's quote in the work."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from sdp.model.work import Work
from sdp.work.compare.align import shared_lines, split_lines

_ELLIPSIS = re.compile(r"[\[(]?(?:\.{3,}|\. \. \.|[…⋯]+)[\])]?")
# What opens a line as a heading, quotation, list item or comment. Elsewhere these signs mean something.
_OPENING = re.compile(
    r"^(?:[^\S\n]*+(?:>|(?:#++|[-+*•%]|//++|--|\d{1,3}[.)]|\[[ xX]\])(?=[^\S\n])))++", re.MULTILINE
)
_LINK = re.compile(r"!?\[([^\[\]\n]{1,300})\]\([^()\s]{1,500}\)")
_TAG = re.compile(r"</?(?:b|i|u|em|strong|code|br|sub|sup|kbd) ?/?>")
_ENTITY = re.compile(r"&(?:[a-z]{2,6}|#x?[0-9a-f]{2,5});")
_DECORATION = re.compile(r"[^\S\n]+|[*_`~|\\\"'‘’‚“”„«»‹›「」『』\u00ad\u200b-\u200d\u2060\ufe0f\ufeff]+")
_DASH = re.compile(r"[-‐-―−]{2,}|[‐-―−]")
_HYPHEN = re.compile(r"-(?=[^\W\d]|$)", re.MULTILINE)  # a word may be broken at the end of a line
_MOST_PLACES = 100


class Place(NamedTuple):
    file: str
    line: int
    removed: bool = False  # only the base commit has it, and the line is the old file's


class QuoteIndex:
    """Looks up quotes in the work. Each file is prepared once, when it is first searched."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._texts: dict[tuple[str, bool, bool], _SearchText] = {}
        self._kept: dict[str, set[int]] = {}

    def find(self, quote: str) -> Place | None:
        """The quote's first place; in a diff, the first on a changed line if there is one."""
        places = islice(self._places(quote, removed=False), _MOST_PLACES if self._work.base else 1)
        return min(places, key=self._is_unchanged, default=None) or next(
            self._places(quote, removed=True), None
        )

    def holds(self, quote: str) -> bool:
        """Whether the quote is in the present files."""
        return any(self._places(quote, removed=False))

    def _places(self, quote: str, *, removed: bool) -> Iterator[Place]:
        files = self._work.base if removed else self._work.files
        for pieces, openings in _readings(
            quote, removed, in_diff=bool(self._work.diff_base or self._work.base)
        ):
            found = False
            for name, text in files.items():
                key = (name, removed, openings)
                if key not in self._texts:
                    self._texts[key] = _SearchText(text, openings)
                for line in self._texts[key].lines_with(pieces):
                    found = True
                    yield Place(name, line, removed)
            if found:
                return

    def _is_unchanged(self, place: Place) -> bool:
        name = place.file
        if name in self._work.base and name not in self._kept:
            pairs = shared_lines(split_lines(self._work.base[name]), split_lines(self._work.files[name]))
            self._kept[name] = {j + 1 for _, j in pairs}
        return place.line in self._kept.get(name, ())


class _SearchText:
    def __init__(self, text: str, openings: bool) -> None:
        lines = _normalized(text, openings).split("\n")
        self._text = "".join(lines)
        self._starts = [0, *accumulate(map(len, lines))]

    def lines_with(self, pieces: tuple[str, ...]) -> Iterator[int]:
        """Each line from which the pieces follow one another."""
        at = 0
        while True:
            for piece in pieces:
                if (at := self._text.find(piece, at)) < 0:
                    return
                at += len(piece)
            start = at
            for piece in reversed(pieces):  # back again, to the nearest start
                start = self._text.rfind(piece, 0, start)
            yield bisect_right(self._starts, start)


def _normalized(text: str, openings: bool) -> str:
    """The text without what a quote may differ in. Its lines stay lines."""
    text = _ENTITY.sub(lambda found: html.unescape(found[0]).replace("\n", " "), text)
    text = unicodedata.normalize("NFKC", text).casefold().replace("。", ".").replace("、", ",")
    if not openings:
        text = _OPENING.sub("", text)
    text = _DECORATION.sub("", _TAG.sub("", _LINK.sub(r"\1", text)))
    return _HYPHEN.sub("", _DASH.sub("-", text))


def _readings(quote: str, removed: bool, in_diff: bool) -> Iterator[tuple[tuple[str, ...], bool]]:
    """The pieces to look for, and whether line openings count, from the most literal reading on."""
    texts = [quote]
    if in_diff or re.search(r"(?m)^[+-]", quote):
        # A quote from a hunk may hold lines of both sides.
        other = "+" if removed else "-"
        lines = [line for line in quote.split("\n") if not line.lstrip().startswith("@@")]
        texts.append(
            "\n".join(re.sub(r"^[\s\"“`]*[+-]", "", line) for line in lines if not line.startswith(other))
        )
        texts.append(re.sub(r"(^|\s)[+-]", r"\1", quote) if quote.lstrip().startswith(("+", "-")) else quote)
    if "\\n" in quote:
        texts.append(quote.replace("\\n", "\n"))
    seen = set()
    for text in texts:
        for parts in ([text], _ELLIPSIS.split(text)):
            for openings in (False, True):
                bare = (_normalized(part, openings).replace("\n", "").strip(".,;:") for part in parts)
                reading = (tuple(filter(None, bare)), openings)
                if reading[0] and reading not in seen:
                    seen.add(reading)
                    yield reading
