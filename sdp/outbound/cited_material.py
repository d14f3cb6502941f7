"""The served material that findings rest on, so that the next seat need not ask for it again."""

import re
from collections.abc import Iterator, Sequence

from sdp.model.material import Excerpt
from sdp.model.points import Point
from sdp.model.tasks import Ask
from sdp.model.work import Work
from sdp.workspace import reference
from sdp.workspace.transaction import Transaction

_AROUND = 15  # lines on each side
_FEW = 3  # a name on more lines than this points to none of them
_NAMED_CHARS = 8000
_CODE_NAME = re.compile(r"`(?:\w+\.)*(\w{3,})(?:\(\))?`|\b(\w{3,})\(|\b(\w*(?:[a-z][A-Z]|\w_)\w+)", re.ASCII)


def cited_material(txn: Transaction, ask: Ask, work: Work, shown: Sequence[str]) -> list[Excerpt]:
    """The lines around each quote from served material, and around the code there that a finding names."""
    quoted: list[Excerpt] = []
    named: list[tuple[Excerpt, int]] = []
    for point in (one for id in ask.must_answer for one in txn.state.point(id).wordings):
        raised_in = txn.state.handoff(point.handoff)
        materials = reference.served(txn, raised_in) if raised_in else []
        served = [one for material in materials for one in material.excerpts]
        if "quote_outside" in point.flags and point.line:
            holding = [one for one in served if _holds(one, point.file, point.line)]
            quoted += [_around(one, point.line) for one in holding[:1]]
        named += _named_lines(point, served, shown)
    found = [one for at, one in enumerate(quoted) if one not in quoted[:at]]
    room = min(_NAMED_CHARS, txn.state.settings["max_chars"] // 10)
    for excerpt, line in named:
        part = _around(excerpt, line)
        is_current = part.file not in work.files or f"{part.text}\n" in f"{work.files[part.file]}\n"
        if is_current and len(part.text) <= room and not any(_holds(one, part.file, line) for one in found):
            found.append(part)
            room -= len(part.text)
    return found


def _named_lines(
    point: Point, served: Sequence[Excerpt], shown: Sequence[str]
) -> Iterator[tuple[Excerpt, int]]:
    """The served lines that hold a name from the finding's text, less those that the handoff shows anyway."""
    names = (match[match.lastindex or 0] for match in _CODE_NAME.finditer(point.text if served else ""))
    for name in dict.fromkeys(names):
        whole_word = re.compile(rf"\b{name}\b")
        hits = [
            (one, number, text.strip())
            for one in served
            for number, text in enumerate(one.text.split("\n"), one.line)
            if whole_word.search(text)
        ]
        for one, number, text in hits if len(hits) <= _FEW else ():
            if not any(text in piece for piece in shown):
                yield one, number


def _holds(excerpt: Excerpt, file: str, line: int) -> bool:
    return excerpt.file == file and excerpt.line <= line <= excerpt.last_line


def _around(excerpt: Excerpt, line: int) -> Excerpt:
    first = max(excerpt.line, line - _AROUND)
    lines = excerpt.text.split("\n")[first - excerpt.line : line - excerpt.line + _AROUND + 1]
    return Excerpt(excerpt.file, first, "\n".join(lines), from_repository=True)
