"""A figure, and which work can have one."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sdp.model.work import LATEX_MAIN, MARKDOWN, Work

SHOWING_TAG = r"<(?:img|video|audio|source|embed|object|iframe)\s"


class Figure(NamedTuple):
    label: str
    file: str  # of the work, which holds or names it
    words: str  # by which that file does
    load: Callable[[], bytes] = bytes
    pages: range = range(1)  # of a PDF, from 0
    stamp: str = ""  # the digest of its document; a picture in a file of its own has none
    missing: str = ""  # why it cannot go


def may_have_figures(work: Work) -> bool:
    """Whether a file is a paper, a document or trimmed, or is Markdown that seems to name a picture."""
    return any(source.read_only or source.trim for source in work.sources.values()) or any(
        name.lower().endswith(LATEX_MAIN) or (name.lower().endswith(MARKDOWN) and has_image_marks(text))
        for name, text in work.files.items()
    )


def has_image_marks(markdown: str) -> bool:
    return "![" in markdown or bool(re.search(SHOWING_TAG, markdown, re.IGNORECASE))
