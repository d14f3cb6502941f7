"""The last pass: it looks for each saved line in the result, and names those that it cannot find.

It trusts no step of the reader. Whatever a step drops, for whatever reason, is missing here.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from sdp.messages import Message, joined
from sdp.model.kinds import Field, Word
from sdp.model.reply import Block
from sdp.reply.clean.blocks import FENCE
from sdp.reply.clean.echo import Sent
from sdp.reply.clean.markers import marker
from sdp.reply.notices import Routine
from sdp.reply.parse.draft import Draft
from sdp.text.prose import ascii_marks, clean_line, excerpt, key

# Cleaning moves and removes marks, so a line is looked for phrase by phrase.
_BREAK = re.compile(r"[^\w ]|_|\s{2}| (?=[A-Z][A-Z-]+\d*:|[A-Z][a-z]+:)")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")
_MARKER = re.compile(r"SDP\W{1,2}(?:(?:WORK|EDIT)\W{1,2}END|END|WITH|EDIT|WORK|DELETE|REPLY|MEMBER)")
_MOST_SEARCHES = 2000  # of the whole result; past that, a phrase must match exactly
_MOST_QUOTED = 6
_LONGEST_QUOTE = 240
_MOST_RANGES = 40


class Result:
    """All the words that the drafts hold in a point, a field or a block."""

    def __init__(self, drafts: Sequence[Draft], sent: Sent, resent: Iterable[Block]) -> None:
        texts = [text for draft in drafts for text in _texts(draft)]
        texts += [sent.handoff, *(text for block in resent for text in (block.file, block.old, block.text))]
        self.texts, self.sent = texts, sent
        self.lines = {line.strip() for text in texts for line in text.split("\n")}
        self.searches = 0

    @cached_property
    def phrases(self) -> set[str]:
        return {phrase for line in self.lines for phrase in _phrases(line)}

    @cached_property
    def whole(self) -> str:
        return "".join(f" {_words(clean_line(' '.join(text.split())))} |" for text in self.texts)

    def holds(self, line: str) -> bool:
        head, _, rest = line.strip().partition(": ")
        if line.strip() in self.lines or (head in self.lines and rest in self.lines):
            return True
        line = self.sent.without_placeholders(line)
        if FENCE.match(line):
            return True
        if mark := marker(line):
            line = mark.rest
        return all(map(self._has, _phrases(_MARKER.sub("|", line))))

    def _has(self, phrase: str) -> bool:
        if phrase in self.phrases:
            return True
        self.searches += 1
        return self.searches <= _MOST_SEARCHES and f" {phrase} " in self.whole


def line_notices(tries: Sequence[Sequence[str]], drafts: Sequence[Draft], result: Result) -> list[str]:
    """Makes the notices for the lines of each try that are in no point, field or block."""
    remarks = {key(line) for draft in drafts for text in draft.loose for line in text.split("\n")} - {""}
    notices: list[str] = []
    for number, lines in enumerate(tries, 1):
        filled = [(at, text) for at, raw in enumerate(lines, 1) if _WORD.search(text := clean_line(raw))]
        kept = {at for at, text in filled if remarks and key(text) in remarks}
        lost = {at for at, text in filled if at not in kept and not result.holds(text)}
        which = number if len(tries) > 1 else 0
        if runs := _runs(filled, kept):
            notices.append(Routine("notice.lines_kept", **_facts(which, runs)))
        if runs := _runs(filled, lost):
            notices.append(Message("notice.lines_lost", **_facts(which, runs)))
    return notices


def _runs(lines: Sequence[tuple[int, str]], numbers: set[int]) -> list[list[tuple[int, str]]]:
    return [list(run) for named, run in groupby(lines, lambda line: line[0] in numbers) if named]


def _facts(number: int, runs: Sequence[Sequence[tuple[int, str]]]) -> dict[str, str]:
    spans = [(run[0][0], run[-1][0]) for run in runs]
    if len(spans) > _MOST_RANGES:
        spans[_MOST_RANGES - 1 :] = [(spans[_MOST_RANGES - 1][0], spans[-1][1])]
    ranges = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in spans)
    lines = [text for run in runs for _, text in run]
    shown = lines if len(lines) <= _MOST_QUOTED else [run[0][1] for run in runs[:_MOST_QUOTED]]
    quoted = ", ".join(f'"{excerpt(text, _LONGEST_QUOTE)}"' for text in shown)
    more = Message("common.more", count=len(lines) - len(shown)) if len(shown) < len(lines) else ""
    place = Message("notice.lines" if lines[1:] else "notice.line", ranges=ranges)
    place = Message("notice.of_try", where=place, number=number) if number else place
    return {"where": place, "quoted": joined([quoted, more], "")}


def _words(text: str) -> str:
    return " ".join(_WORD.findall(ascii_marks(text).lower()))


def _phrases(line: str) -> Iterator[str]:
    """Yields the stretches between marks, less the numbers that count ids and list items."""
    for piece in _BREAK.split(ascii_marks(clean_line(line))):
        phrase = _words(piece)
        if phrase := re.sub(r"^\d+(?: |$)| \d{1,3}$", "", phrase):
            yield phrase


def _texts(draft: Draft) -> Iterator[str]:
    kind = draft.expect.kind
    yield from (draft.expect.member, *draft.nones)
    for answer in draft.answers.values():
        yield from (answer.point, answer.text)
    for known in (*draft.expect.asked, *draft.expect.known):
        if known.id in draft.answers:  # an answer may repeat its point
            yield known.text
    for point in draft.raised:
        yield from (point.id, point.title, point.text, point.quote)
    for prefix in kind.raises:
        yield from (prefix.name, *prefix.also, *(name for part in prefix.parts for name in _spellings(part)))
    for field in kind.fields:
        if value := draft.fields.get(field.name):
            yield from (value, *_spellings(field))
            yield from (meaning for score, meaning in field.meanings if str(score) == value)
            yield from (name for word in field.words if word.word == value for name in _spellings(word))
    for block in draft.blocks:
        yield from (block.file, block.old, block.text)


def _spellings(one: Field | Word) -> tuple[str, ...]:
    return (one[0], *one.also)
