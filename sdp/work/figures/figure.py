"""A picture or a page that can go with a handoff."""

from collections.abc import Callable
from typing import NamedTuple


class Figure(NamedTuple):
    label: str
    file: str  # of the work, which holds or names it
    words: str  # by which that file does
    load: Callable[[], bytes] = bytes
    pages: range = range(1)  # of a PDF, from 0
    stamp: str = ""  # the digest of its document; a picture in a file of its own has none
    missing: str = ""  # why it cannot go
