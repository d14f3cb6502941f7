"""Putting back the line ends that selecting a page removes, and taking out those that a terminal adds."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sdp.reply.clean.scan import Item, Line
from sdp.reply.parse.grammar import Grammar, label
from sdp.text.prose import ascii_marks

_QUOTED = re.compile(r'"[^"]*"|`[^`]*`')
_POINTS_ON = re.compile(
    r"(?:\b(?:see|also|cf\.|in|by|under|as|of|to|for|with|and|or|on|from|than|like|per|at|about|says?)"
    r"|[见和与及同(,])\s?$",
    re.IGNORECASE,
)
_SEE = re.compile(r"(?:\bsee(?: also)?|\bcf\.|[参详]见)$", re.IGNORECASE)
_SENTENCE_END = tuple('.!?:;"。！？：”)|')
_LIST_ITEM = re.compile(r"[-*+•>#|]|\d{1,3}[.)、]")
_NARROWEST = 30  # no terminal wraps a shorter line
_LONGEST_QUOTE = 40  # lines


def points_on(previous: str, *, surely: bool = False) -> bool:
    """Whether a text ends with a word after which an id is a mention."""
    return bool((_SEE if surely else _POINTS_ON).search(ascii_marks(previous[-12:])))


def split_joined_lines(items: Sequence[Item], grammar: Grammar, *, joined: bool) -> list[Item]:
    """Splits lines before each id that opens no line of its own, and before the fields among them."""
    lines = [item for item in items if isinstance(item, Line) and not item.fenced]
    openings = [opening for line in lines if (opening := grammar.opening(line.text))]
    opened = {str(id) for opening in openings for id in opening.ids}
    cuts: dict[Line, list[int]] = {}
    # An id after "see" is taken last: only if it is new, and stands nowhere else.
    for eager in (False, True):
        for line in lines:
            for at, id in _joined_ids(line.text, grammar):
                mention = points_on(line.text[max(0, at - 12) : at].rstrip())
                if id not in opened and _may_open(id, grammar, mention=mention, eager=eager):
                    opened.add(id)
                    cuts.setdefault(line, []).append(at)
    split: list[Item] = []
    for item in items:
        if not isinstance(item, Line) or item.fenced:
            split.append(item)
            continue
        places = cuts.get(item, [])
        if places or joined or label(item.text, grammar.fields):
            places = places + _joined_fields(item.text, grammar)
        ends = [0, *sorted(places), len(item.text)]
        split += [item._replace(text=item.text[a:b]) for a, b in pairwise(ends)]
    return split


def _may_open(id: str, grammar: Grammar, *, mention: bool, eager: bool) -> bool:
    if id in grammar.known:
        return id in grammar.asked and not mention
    return id.rpartition("-")[0] in grammar.raises and (eager or not mention)


def masked(text: str) -> str:
    """Blots out what stands in quotes or code spans, and turns punctuation into ASCII."""
    return _QUOTED.sub(lambda found: '"' * len(found[0]), ascii_marks(text))


def _joined_ids(text: str, grammar: Grammar) -> Iterator[tuple[int, str]]:
    if "-" in text and not text.lstrip().startswith((">", '"', "'", "~")):
        for found in grammar.joined_id.finditer(masked(text)):
            if found.start():
                yield found.start(), found[1]


def _joined_fields(text: str, grammar: Grammar) -> list[int]:
    first = re.search(r"\w", text)
    if not first or text.lstrip().startswith(">"):
        return []
    places = [found.start() for found in grammar.joined_field.finditer(masked(text), first.start() + 1)]
    return [
        at
        for at in places
        if not re.search(r"(?i)\b(?:says?|final|overall|my) $", text[max(0, at - 10) : at])
    ]


def shield_quotations(items: Sequence[Item], grammar: Grammar) -> list[Item]:
    """Marks the lines of a quotation that runs over several, so that none opens a point."""
    shielded = list(items)
    for at, item in enumerate(items):
        if not isinstance(item, Line) or item.fenced or ascii_marks(item.text).count('"') % 2 == 0:
            continue
        if not label(item.text, grammar.parts):
            continue
        run: list[Line] = []
        for line in items[at + 1 : at + _LONGEST_QUOTE]:
            if not isinstance(line, Line) or label(line.text, grammar.parts):
                break
            run.append(line)
            if '"' in (text := ascii_marks(line.text)):
                if text.count('"') == 1 and text.rstrip(" .").endswith('"'):
                    shielded[at + 1 : at + 1 + len(run)] = [
                        line._replace(text=line.text.strip(), fenced=bool(line.text)) for line in run
                    ]
                break
    return shielded


def is_wrap(previous: str, line: str, width: int) -> bool:
    """Whether `line` goes on with the sentence before it. `width` is that of a wrapped file, else 0."""
    if not previous or not line or _LIST_ITEM.match(line):
        return False
    if width and len(previous) + 1 + len(line.split()[0]) > width:
        return True
    return len(previous) >= _NARROWEST and line[0].islower() and not previous.endswith(_SENTENCE_END)


def wrap_width(items: Sequence[Item]) -> int:
    """Finds the width at which a terminal broke the lines, or 0."""
    texts = [item.text.strip() for item in items if isinstance(item, Line) and not item.fenced]
    texts = [text for text in texts if text]
    width = max(map(len, texts), default=0)
    broken = (
        is_wrap(one, other, 0) and len(one) + 1 + len(other.split()[0]) > width
        for one, other in pairwise(texts)
    )
    return width if _NARROWEST <= width <= 200 and any(broken) else 0
