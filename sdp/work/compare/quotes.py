"""Finding a finding's quote in the work."""

import html
import re
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from sdp.model.work import LineChange, Work
from sdp.work.compare.diff import REVIEW_CONTEXT, file_changes
from sdp.work.compare.mentions import leading_place, named_places
from sdp.work.compare.typeset import as_read_aloud, typeset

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
_WORD = re.compile(r"\w+", re.ASCII)
_ENDS = ".,;:"
_MOST_PLACES = 1000  # in one file


class Place(NamedTuple):
    file: str
    line: int
    removed: bool = False  # only the base commit has it, and the line is the old file's


class _Match(NamedTuple):
    line: int
    last_line: int
    whole: bool  # it fills its lines


class _Rank(NamedTuple):
    """What speaks against a place, the gravest first."""

    inside_word: bool
    other_file: bool  # than the finding names
    other_line: bool
    not_shown: bool  # it is outside the hunks of a diff
    partial: bool
    removed: bool
    distance: int  # from the line that the finding names
    respelled: bool


class QuoteIndex:
    """Looks up quotes in the work. Each file is prepared once, when it is first searched."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._texts: dict[tuple[str, bool, bool], _SearchText] = {}

    def find(self, quote: str, finding: str = "") -> Place | None:
        return next(iter(self.best_places(quote, finding)), None)

    def best_places(self, quote: str, finding: str = "") -> list[Place]:
        """The places that fit the quote best, those on changed lines first. `finding` may name the place."""
        found = [*self._matches(quote, removed=False)]
        old = self._matches(quote, removed=True)
        found += [one for one in old if self._is_near_change(*one, 0)] if found else old
        if not found and (label := leading_place(quote)):
            return self.best_places(quote.removeprefix(label), f"{label}\n{finding}")
        for plain, index in () if found else self._printed:
            if places := index.best_places(plain(quote), finding):
                return places
        if len(found) < 2:
            return [place for place, _ in found]
        named = named_places(finding, {place.file for place, _ in found})
        ranks = [self._rank(place, match, quote, named) for place, match in found]
        least = min(ranks)
        best = [one for one, rank in zip(found, ranks, strict=True) if rank == least]
        best.sort(key=lambda one: not self._is_near_change(one[0], one[1], 0))
        return list(dict.fromkeys(place for place, _ in best))

    def holds(self, quote: str) -> bool:
        """Whether the quote is in the present files."""
        return any(self._matches(quote, removed=False))

    def _matches(self, quote: str, *, removed: bool) -> Iterator[tuple[Place, _Match]]:
        files = self._work.base if removed else self._work.files
        in_diff = bool(self._work.diff_base or self._work.base)
        for pieces, openings in _readings(quote, removed, in_diff) if files else ():
            found = False
            for name, text in files.items():
                key = (name, removed, openings)
                if key not in self._texts:
                    self._texts[key] = _SearchText(text, openings)
                for match in islice(self._texts[key].matches(pieces), _MOST_PLACES):
                    found = True
                    yield Place(name, match.line, removed), match
            if found:
                return

    def _rank(self, place: Place, match: _Match, quote: str, named: Mapping[str, list[range]]) -> _Rank:
        prepared = next(self._texts[key] for key in _keys(place) if key in self._texts)
        passage = "\n".join(prepared.lines[match.line - 1 : match.last_line])
        gaps = (
            max(span.start - match.last_line, match.line - span[-1], 0) for span in named.get(place.file, ())
        )
        distance = min(gaps, default=sys.maxsize)
        return _Rank(
            inside_word=not match.whole and _cuts_a_word(quote, passage),
            other_file=place.file not in named,
            other_line=distance > 0,
            not_shown=not self._is_near_change(place, match, REVIEW_CONTEXT),
            partial=not match.whole,
            removed=place.removed,
            distance=distance,
            respelled=quote.strip() not in passage,
        )

    def _is_near_change(self, place: Place, match: _Match, lines: int) -> bool:
        if place.file not in self._work.base:
            return True
        spans = (change.old if place.removed else change.new for change in self._changes.get(place.file, ()))
        return any(
            span.start - lines < match.last_line and match.line <= span.stop + lines
            for span in spans
            if span or lines
        )

    @cached_property
    def _printed(self) -> list[tuple[Callable[[str], str], "QuoteIndex"]]:
        """The LaTeX and Word files without their markup, which is how a model often quotes them."""
        found: list[tuple[Callable[[str], str], QuoteIndex]] = []
        for ending, plain in ((".tex", typeset), (".docx", as_read_aloud)):
            sources = {name: text for name, text in self._work.files.items() if name.lower().endswith(ending)}
            if (printed := {name: plain(text) for name, text in sources.items()}) != sources:
                found.append((plain, QuoteIndex(Work(printed))))
        return found

    @cached_property
    def _changes(self) -> dict[str, list[LineChange]]:
        return file_changes(self._work)


class _SearchText:
    def __init__(self, text: str, openings: bool) -> None:
        self._original = text
        lines = _normalized(text, openings).split("\n")
        self._text = "".join(lines)
        self._starts = [0, *accumulate(map(len, lines))]

    @cached_property
    def lines(self) -> list[str]:
        return self._original.split("\n")

    def matches(self, pieces: tuple[str, ...]) -> Iterator[_Match]:
        """Each passage in which the pieces follow one another."""
        at = 0
        while True:
            for piece in pieces:
                if (at := self._text.find(piece, at)) < 0:
                    return
                at += len(piece)
            start = at
            for piece in reversed(pieces):  # back again, to the nearest start
                start = self._text.rfind(piece, 0, start)
            first, last = bisect_right(self._starts, start), bisect_right(self._starts, at - 1)
            around = (self._starts[first - 1], start), (at, self._starts[last])
            whole = all(end - begin < 4 and not self._text[begin:end].strip(_ENDS) for begin, end in around)
            yield _Match(first, last, whole)


def _keys(place: Place) -> list[tuple[str, bool, bool]]:
    return [(place.file, place.removed, openings) for openings in (False, True)]


def _cuts_a_word(quote: str, passage: str) -> bool:
    """Whether the quote's first or last word is only a part of one in the passage."""
    words = _WORD.findall(quote.casefold())
    return not {*words[:1], *words[-1:]} <= set(_WORD.findall(passage.casefold()))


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
                bare = (_normalized(part, openings).replace("\n", "").strip(_ENDS) for part in parts)
                reading = (tuple(filter(None, bare)), openings)
                if reading[0] and reading not in seen:
                    seen.add(reading)
                    yield reading
