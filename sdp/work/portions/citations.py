"""The places in the work that a finding cites, or that edits touched."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from sdp.model.points import Point
from sdp.model.work import Work
from sdp.work.compare.align import same_ends, shared_lines, split_lines
from sdp.work.compare.diff import file_changes
from sdp.work.compare.mentions import every_mention
from sdp.work.compare.quotes import QuoteIndex
from sdp.work.lookup import outline
from sdp.work.portions.long_lines import LONG_LINE
from sdp.work.portions.pages import Page, Pages, Piece
from sdp.work.portions.searching import WordSearch
from sdp.work.portions.sections import is_prose

_PHRASE = re.compile(r'"([^"\n]{12,300})"|“([^”\n]{6,300})”|「([^」\n]{4,300})」|`([^`\n]{12,300})`')
_NAME = re.compile(r"`(?:[\w$]+\.)*([\w$]{3,})(?:\(\))?`|\b(\w{3,})\(|\b(\w*(?:[a-z][A-Z]|\w_)\w+)", re.ASCII)
_NUMBERED = re.compile(r"(?i)(?:\b(?:section|chapter|clause|article)s? |§ ?|第 ?)(\d+(?:\.\d+)*)")
_FEW = 3  # a name or a phrase with more places than this points to none of them
_SHORT_FILE = 5000  # its name brings all of it
_MOST_MENTIONS = 12  # of each sort, in one text


class Citations:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages

    def quoted(self, point: Point, then: Work) -> list[Piece]:
        """Where the finding's quote stands now. `then` is the version in which it was raised."""
        name, more = point.file, point.quote.count("\n")
        if not point.line or "quote_outside" in point.flags:
            return []
        if "quote_removed" in point.flags:
            patch = self._pages.shown.get(name)
            piece = patch.lines(point.line, point.line + more, removed=True) if patch else None
            return [piece] if piece else []
        if name not in self._pages.work.files:
            return self._places_of(point.quote)
        line = _moved(point.line, then.files.get(name, ""), self._pages.work.files[name])
        found = self._lines(name, line, line + more)
        if found and found[0].size > LONG_LINE * (more + 1):
            found = self._in_long_line(found[0], point.quote)
        return found + (self._places_of(point.quote) if "quote_ambiguous" in point.flags else [])

    def edited(self, edits: Work) -> list[Piece]:
        """The lines that changed from `edits.base` to its files, which are the present ones."""
        found = []
        for name, changes in file_changes(edits).items():
            for change in changes:
                for page, start, stop in self._lines(name, change.new.start + 1, change.new.stop):
                    if stop - start > LONG_LINE * len(change.new) > 0 and not page.is_patch:
                        old = "".join(
                            split_lines(edits.base.get(name, ""))[change.old.start : change.old.stop]
                        )
                        before, after = same_ends(old, page.text[start:stop])
                        start, stop = start + before, stop - after
                    found.append(Piece(page, start, stop))
        return found

    def mentioned(self, text: str, beside: str = "") -> list[Piece]:
        """The files, lines, phrases, definitions and numbered sections that the text names.

        `beside` is the file of its quote, whose bare name says no more than the quote.
        """
        found = []
        for names, spans in every_mention(text, self._pages.shown)[:_MOST_MENTIONS]:
            for name in names if len(names) <= _FEW else ():
                found += [piece for span in spans for piece in self._lines(name, span[0], span[-1])]
                if not spans and name != beside:
                    whole = self._pages.shown[name].whole
                    found += [whole] if whole.size <= _SHORT_FILE else WordSearch([whole]).nearest(text)
        for pattern, look_up in (
            (_PHRASE, self._phrase),
            (_NAME, self._defined),
            (_NUMBERED, self._numbered),
        ):
            said = dict.fromkeys(match[match.lastindex or 0] for match in pattern.finditer(text))
            for words in islice(said, _MOST_MENTIONS):
                places = list(islice(look_up(words), _FEW + 1))
                found += places if len(places) <= _FEW else []
        return list(dict.fromkeys(found))

    def alike(self, text: str) -> list[Piece]:
        """The best guesses for a text that cites nothing."""
        return self._search.nearest(text, 2)

    @cached_property
    def _search(self) -> WordSearch:
        return WordSearch([page.whole for page in self._pages.shown.values()])

    def _lines(self, name: str, first: int, last: int) -> list[Piece]:
        """The lines in the patch if it has any of them, else in the file."""
        pages = (self._pages.shown.get(name), self._pages.file(name))
        pieces = (page.lines(first, max(first, last)) for page in pages if page)
        return list(islice(filter(None, pieces), 1))

    def _in_long_line(self, line: Piece, quote: str) -> list[Piece]:
        at = line.text.find(quote)
        start = line.start + at
        return WordSearch([line]).nearest(quote) if at < 0 else [Piece(line.page, start, start + len(quote))]

    def _places_of(self, quote: str) -> list[Piece]:
        places = [place for place in self._quotes.best_places(quote) if not place.removed][:_FEW]
        return [piece for place in places for piece in self._lines(place.file, place.line, place.line)]

    @cached_property
    def _quotes(self) -> QuoteIndex:
        return QuoteIndex(self._pages.work)

    def _holding(self, words: str) -> Iterator[Page]:
        names = (name for name, text in self._pages.work.files.items() if words in text)
        return filter(None, map(self._pages.file, names))

    def _phrase(self, words: str) -> Iterator[Piece]:
        pattern = re.compile(r"\s+".join(map(re.escape, words.strip(" .,;").split())) or "(?!)")
        for page in self._holding(max(words.strip(" .,;").split(), key=len, default="")):
            yield from (Piece(page, *match.span()) for match in pattern.finditer(page.text))

    def _defined(self, name: str) -> Iterator[Piece]:
        for page in self._holding(name):
            for span in () if is_prose(page.name) else outline.definitions(page.text.split("\n"), name):
                yield from filter(None, [page.lines(span.start + 1, span.start + 1)])

    def _numbered(self, number: str) -> Iterator[Piece]:
        opens = re.compile(rf"(?i)[#= ]*(?:section |chapter |article |第 ?)?{re.escape(number)}(?!\.?\d)")
        for page in self._holding(number):
            headings = page.openings if is_prose(page.name) else ()
            yield from (Piece(page, one.at, one.at + 1) for one in headings if opens.match(one.title))


def _moved(line: int, before: str, after: str) -> int:
    """The line's number in a later text. For one that was changed, where the change begins."""
    if before == after:
        return line
    above = [pair for pair in shared_lines(split_lines(before), split_lines(after)) if pair[0] < line]
    return above[-1][1] + 1 + (above[-1][0] + 1 < line) if above else 1
