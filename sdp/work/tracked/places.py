"""Finds where each run of a docx stands in the text that the reader gives.

The reader itself says so: it reads a copy in which each run opens with its number.
"""

import re
from itertools import count
from typing import Any

from sdp.work.compare.align import shared_lines
from sdp.work.documents.word_xml import W, new_run, prepend
from sdp.work.tracked.document import Document, text_length
from sdp.work.tracked.edits import gaps, lines

_NUMBER = re.compile("\ufdd2(\\d+)\ufdd3")


def find_places(data: bytes, text: str) -> list[tuple[int, int] | None]:
    """Where in `text` each of the document's elements stands, or None if that is not sure."""
    copy = Document(data, text)
    elements = [(one, text_length(one), one.text if one.tag == W + "t" else None) for one in copy.elements()]
    for number, (element, _, _) in enumerate(elements):
        _put_number(element, f"\ufdd2{number}\ufdd3")
    plain, starts = _without_numbers(copy.read())
    offsets, places = _aligned(plain, text), list[tuple[int, int] | None]()
    for number, (_, length, own) in enumerate(elements):
        start = offsets.get(starts.get(number, -1))
        if start is not None and own is not None and not text.startswith(own, start):
            length = len(own.rstrip())  # the reader drops the spaces at a paragraph's end
            start = start if length and text.startswith(own.rstrip(), start) else None
        is_cut_off = start is not None and "\n" in text[start : start + length]
        places.append(None if start is None or is_cut_off else (start, start + length))
    return places


def _put_number(element: Any, number: str) -> None:
    if element.tag == W + "p":
        prepend(element, new_run(number))
    elif element.tag == W + "t":
        element.text = number + element.text
    else:
        element.addprevious(new_run(number)[0])


def _without_numbers(numbered: str) -> tuple[str, dict[int, int]]:
    """The text, and the offset at which each number first stood."""
    starts, taken = dict[int, int](), 0
    for found in _NUMBER.finditer(numbered):
        starts.setdefault(int(found[1]), found.start() - taken)
        taken += len(found[0])
    return _NUMBER.sub("", numbered), starts


def _aligned(plain: str, text: str) -> dict[int, int]:
    """Maps offsets of `plain` to those of `text`. The numbers can make them differ a little, as in spaces."""
    ours, theirs = lines(plain), lines(text)
    bodies = [line.text for line in ours], [line.text for line in theirs]
    offsets: dict[int, int] = {}
    for i, j in shared_lines(*bodies):
        offsets.update(zip(range(ours[i].start, ours[i].end + 1), count(theirs[j].start)))
    for gone, come in gaps(*bodies):
        if (old := ours[gone]) and (new := theirs[come]):
            pairs = shared_lines(plain[old[0].start : old[-1].end], text[new[0].start : new[-1].end])
            offsets.update((old[0].start + i, new[0].start + j) for i, j in pairs)
    return offsets
