"""Replacing stretches of a text."""

from collections.abc import Iterable
from typing import NamedTuple


class Splice(NamedTuple):
    start: int  # in the old text
    end: int
    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with the splices made. They come in its order."""
    pieces, at = [], 0
    for splice in splices:
        pieces += [text[at : splice.start], splice.text]
        at = splice.end
    return "".join([*pieces, text[at:]])
