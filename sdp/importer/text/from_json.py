"""A review in JSON, set out as the headings and labelled lines that the reader knows."""

import json
import re
from bisect import bisect
from itertools import accumulate
from typing import Any

from sdp.importer.text.labels import label
from sdp.importer.text.lines import Form, Line, split_lines, within_limit
from sdp.model.errors import InputError
from sdp.text.prose import clean_line, whole_characters

_OPENS = re.compile(r"\s{0,4}(?:\{\s*+(?:\"|$)|\[\s*+(?:\{|$))")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"', re.S)
# Models leave quote marks unescaped, so only one that JSON's punctuation follows ends a string.
_LOOSE_STRING = re.compile(r'"((?:[^"\\]|\\.|"(?!\s*+(?:[:}\]]|,\s*+["{\[])))*+)("?)', re.S)
_CUE = re.compile(
    r'"\w{0,20}(?:findings|issues|severity|priority|verdict|concerns|weaknesses|comments|问题)"', re.I
)
_LISTS = re.compile(r"(?:findings|issues|concerns|problems|weaknesses|comments|blockers|问题)$")
_TITLES = ("title", "标题", "summary", "issue", "finding", "problem", "问题", "message", "description")
_TEXTS = ("描述", "comment", "body", "text", "detail", "details")
_DEEPEST, _MOST_TRIES, _PREAMBLE = 6, 20, 5


class _Object(list[tuple[str, Any]]):
    """Keys and values in their order, so that a repeated key loses nothing."""


_DECODER = json.JSONDecoder(object_pairs_hook=_Object, strict=False)


def with_json_as_lines(text: str, lines: list[Line]) -> list[Line] | None:
    """Gives `lines` with each JSON review written out as Markdown, or None if there is none."""
    if not _CUE.search(text):
        return None
    raws = split_lines(text)
    text, starts = "\n".join(raws), [0, *accumulate(len(raw) + 1 for raw in raws)]
    written: list[Line] = []
    taken: set[int] = set()
    tries = 0
    for index in range(len(raws)):
        if index + 1 in taken or tries == _MOST_TRIES or not _OPENS.match(raws[index]):
            continue
        try:
            value, source = _parse(text, starts[index] + len(raws[index]) - len(raws[index].lstrip()))
        except (ValueError, RecursionError):
            tries += 1
            if written or sum(bool(raw.strip()) for raw in raws[:index]) <= _PREAMBLE:
                raise InputError.of("start.import_bad_json", number=index + 1) from None
            continue
        if _CUE.search(source):
            _Writer(source, index + 1, written).item("", value, 1)
            taken.update(range(index + 1, index + 2 + source.count("\n")))
        else:
            tries += 1
    kept = [line for line in lines if line.number not in taken]
    return sorted(kept + written, key=lambda line: line.number) if written else None


def _parse(text: str, start: int) -> tuple[Any, str]:
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError:
        text, start = _LOOSE_STRING.sub(_escaped, text[start:]), 0
        value, end = _DECODER.raw_decode(text)
    return value, text[start:end]


def _escaped(string: re.Match[str]) -> str:
    return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or '\\"', string[1]) + string[2]


def _words(key: str) -> str:
    return " ".join(_printable(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key)).lower().split())


def _printable(text: str) -> str:
    return "\n".join(clean_line(row, escaped=False) for row in whole_characters(text).split("\n"))


class _Writer:
    def __init__(self, source: str, first: int, lines: list[Line]) -> None:
        self.lines, self.number = lines, first
        # The parser keeps no positions, but its strings come in the order of the source.
        breaks = [found.start() for found in re.finditer("\n", source)]
        self._numbers = (first + bisect(breaks, found.start()) for found in _STRING.finditer(source))

    def value(self, name: str, value: Any, level: int, inside: bool = False) -> None:
        """Writes a JSON value out as lines. With `inside`, it is part of a finding and opens no other."""
        if not isinstance(value, list):
            of_the_whole = not inside and level <= 2 and label(name)[0] == "SEVERITY"
            self._scalar(name, value, Form.OPAQUE if of_the_whole else Form.TEXT)
        elif level > 4 * _DEEPEST:
            raise InputError.of("start.import_deep_json")
        elif isinstance(value, _Object):
            self._heading(name, level, inside)
            for key, part in value:
                self._advance()
                self.value(_words(key), part, level + 1, inside)
            self._close(inside)
        else:
            self._heading(name, level, inside)
            for item in value:
                self.item(name, item, level + 1, inside)
            self._close(inside)

    def item(self, name: str, item: Any, level: int, inside: bool = False) -> None:
        if not isinstance(item, list):
            self._scalar("", item, Form.TEXT if inside else Form.ITEM)
        elif not inside and isinstance(item, _Object) and (title := _title(name, item)) is not None:
            self._finding(item, title, level)
        else:
            self.value("", item, level, inside)

    def _finding(self, fields: _Object, title: int, level: int) -> None:
        at, words = len(self.lines), " ".join(_printable(fields[title][1]).split())
        for index, (key, part) in enumerate(fields):
            self._advance()
            if index == 0:
                self._add(Form.HEADING, f"Finding 1: {words}", min(level, _DEEPEST))
            if index == title:
                self._advance()
            else:
                self.value(_words(key), part, level, inside=True)
        self.lines[at].raw = words

    def _heading(self, name: str, level: int, inside: bool) -> None:
        if name and inside:
            self._add(Form.TEXT, f"{name}:")
        elif name:
            self._add(Form.HEADING, name, min(level, _DEEPEST - 1))

    def _close(self, inside: bool) -> None:
        """Ends a list of findings, so that what follows is about the whole review again."""
        if not inside and self.lines and self.lines[-1].raw:
            self.lines.append(Line(self.number, "", Form.HEADING, "Summary", 1))

    def _scalar(self, name: str, value: Any, form: Form = Form.TEXT) -> None:
        if isinstance(value, str):
            self._advance()
        words = ("yes" if value else "no") if isinstance(value, bool) else "" if value is None else str(value)
        first, *more = _printable(words).strip().split("\n")
        if first:
            self._add(form, f"{name}: {first}" if name else first)
        for row in more:
            self._add(Form.OPAQUE, row)

    def _advance(self) -> None:
        self.number = next(self._numbers, self.number)

    def _add(self, form: Form, text: str, depth: int = 0) -> None:
        within_limit(len(self.lines))
        self.lines.append(Line(self.number, text, form, "" if form is Form.OPAQUE else text, depth))


def _title(name: str, fields: _Object) -> int | None:
    """Finds the field that names the finding, if the object is one."""
    if any(isinstance(value, list) and _LISTS.search(_words(key)) for key, value in fields):
        return None
    texts = {_words(key): at for at, (key, value) in enumerate(fields) if isinstance(value, str) and value}
    graded = any(label(_words(key))[0] == "SEVERITY" for key, _ in fields)
    named = next((texts[key] for key in (*_TITLES, *_TEXTS) if key in texts), None)
    if graded or _LISTS.search(name):
        longest = max(texts.values(), key=lambda at: len(fields[at][1]), default=None)
        return longest if named is None else named
    return None
