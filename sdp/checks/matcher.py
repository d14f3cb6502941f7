"""Finds terms in passages. All of a file's passages are searched as one text, which keeps it quick."""

import re
import time
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, islice
from typing import Any, NamedTuple

from sdp.checks.folding import UNSPACED, Folded, Unwrapped, View, fold
from sdp.checks.formats.document import PlacedText
from sdp.checks.terms import compile_pattern
from sdp.model.flow_data import Term

MAX_HITS = 1000  # of one term in one file
PATTERN_SECONDS = 2.0  # for one pattern on one file, and as much again for each million characters

_BETWEEN = "\n\n\0\n\n"
_GAP = r"[\s\-_.,+]"
_GAPS = re.compile(_GAP + "+")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_CONTINUES = re.compile("[\u3099\u309a\u1160-\u11ff]")  # the rest of a kana or a Hangul syllable
_REST_OF_FILE_NAME = re.compile(r"\S{0,100}?\.[a-z][a-z0-9]{1,4}(?![a-z0-9])")
_START_OF_PATH = re.compile(r"(?:://|\bwww\.|\w\\|:\\|(?<!\S)[~.]{0,2}/)\S*\Z")


class Match(NamedTuple):
    passage: int
    start: int
    end: int
    reading: int
    term: int


class Matcher:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        self.too_slow: list[Term] = []  # these are not tried again
        self._patterns = {n: compile_pattern(term["text"]) for n, term in enumerate(terms) if term["pattern"]}
        self._names = {n: fold(term["text"]) for n, term in enumerate(terms) if not term["pattern"]}
        self._squeezed = {n: _GAPS.sub("", name) for n, name in self._names.items()}

    def find(self, passages: Sequence[PlacedText]) -> list[Match]:
        """The matches, in the passages' order. One that several readings of a passage show is given once."""
        text = _Text(passages)
        found: list[Match] = []
        for number, term in enumerate(self.terms):
            spans: list[tuple[int, int]] = []
            if not term["pattern"]:
                if self._squeezed[number] in text.squeezed:
                    spans += islice(text.name_spans(self._names[number]), 4 * MAX_HITS)
            elif term not in self.too_slow:
                try:
                    spans += text.pattern_spans(*self._patterns[number])
                except (TimeoutError, MemoryError):
                    self.too_slow.append(term)
            found += islice(_distinct([text.match(*span, number) for span in spans]), MAX_HITS)
        return sorted(found)


def _distinct(matches: list[Match]) -> Iterator[Match]:
    last = None
    for match in sorted(matches, key=lambda match: (match.passage, match.start, match.reading)):
        if not last or match.passage != last.passage or match.start >= last.end:
            yield (last := match)


class _Text:
    def __init__(self, passages: Sequence[PlacedText]) -> None:
        self.passages = passages
        texts = [text for passage in passages for text in passage.readings]
        self.owners = [(n, k) for n, passage in enumerate(passages) for k in range(1 + len(passage.others))]
        self.starts = [0, *accumulate(len(text) + len(_BETWEEN) for text in texts)]
        self.source = _BETWEEN.join(texts)
        self.folded = Folded(self.source)
        self.squeezed = _GAPS.sub("", self.folded.text)
        self.any_loose = any(passage.spelling == "loose" for passage in passages)

    @cached_property
    def unwrapped(self) -> Unwrapped:
        return Unwrapped(self.folded)

    def match(self, start: int, end: int, term: int) -> Match:
        index = bisect_right(self.starts, start) - 1
        passage, reading = self.owners[index]
        return Match(passage, start - self.starts[index], end - self.starts[index], reading, term)

    def name_spans(self, name: str) -> Iterator[tuple[int, int]]:
        text, position = self.folded.text, 0
        exact, wanted = _name_pattern(name, False), _name_pattern(name, self.any_loose)
        while found := wanted.search(text, position):
            position = found.start() + 1
            start, end = self.folded.span(*found.span())
            spelling = self.passages[self.match(start, end, 0).passage].spelling
            if (
                (spelling == "loose" or exact.fullmatch(found[0]))
                and self._word_breaks(found.start(), start, spelling)
                and self._word_breaks(found.end(), end, spelling)
            ):
                yield start, end

    def _word_breaks(self, at: int, in_source: int, spelling: str) -> bool:
        pair = self.folded.text[max(at - 1, 0) : at + 1]
        if len(pair) < 2:
            return True
        if _CONTINUES.match(pair[1]):
            return False
        if _UNSPACED.search(pair) or not (pair.isalpha() or pair.isdigit()):
            return True
        written = self.source[in_source - 1 : in_source + 2]
        camel = written[1:2].isupper() and (written[:1].islower() or written[2:].islower())
        if "\u200b" in written[:2] or any(map(_is_raised, written[:2])):
            return True
        return camel and (spelling == "name" or self._in_file_name(at))

    def _in_file_name(self, at: int) -> bool:
        text = self.folded.text
        return bool(_REST_OF_FILE_NAME.match(text, at) or _START_OF_PATH.search(text, max(at - 200, 0), at))

    def pattern_spans(self, as_written: Any, for_folded: Any) -> Iterator[tuple[int, int]]:
        deadline = time.monotonic() + PATTERN_SECONDS * (1 + len(self.source) / 1e6)
        for pattern, view in ((as_written, View(self.source)), (for_folded, self.unwrapped)):
            for start, end in islice(_searched(pattern, view.text, deadline), 4 * MAX_HITS):
                yield view.span(start, end)


def _is_raised(char: str) -> bool:
    """Whether a character is a superscript or subscript, and so no part of the word beside it."""
    return unicodedata.decomposition(char).startswith(("<super>", "<sub>"))


def _searched(pattern: Any, text: str, deadline: float) -> Iterator[tuple[int, int]]:
    def search(start: int, end: int) -> Any:
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return pattern.search(text, start, end, timeout=left)

    position = 0
    while position < len(text) and (found := search(position, len(text))):
        if (border := text.find("\0", *found.span())) >= 0:  # it ran on into the next passage
            found, position = search(found.start(), border), border + 1
        if found:
            position = max(found.end(), found.start() + 1)
            if found[0].strip():
                yield found.span()


@lru_cache(maxsize=1024)
def _name_pattern(name: str, loose: bool) -> re.Pattern[str]:
    """The pattern that finds a name. `loose` allows stray spaces inside words, as a PDF's text has."""
    parts, last = [], ""
    for piece in re.findall(f"{_GAP}+|.", name.lstrip(" -_,").rstrip(" -_.,")):
        if last and _GAPS.fullmatch(piece):
            # A full stop joins `acme.corp`, and parts `… Acme. Corp …` unless the term has it too.
            marks = re.escape(piece.strip())
            parts.append(re.escape(piece) if "+" in piece else rf"(?:[\s\-_{marks}]*+|[.+])")
            last = ""
            continue
        if last not in ("", ".") and (
            loose or not (last + piece).isalnum() or _UNSPACED.search(last + piece)
        ):
            parts.append(r"(?:-\n)?\s*+")
        elif last:
            parts.append(r"(?:- *+\n\s*+)?")  # hyphenated at the end of a line
        parts.append(re.escape(last := piece))
    return re.compile("".join(parts))
