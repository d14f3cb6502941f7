"""What a reader adds to a document's own words."""

import re
from collections import Counter

BREAK = "<br>"  # inside a paragraph or a cell, each of which is one line
MERGED_LEFT = "[merged with the cell to the left]"
MERGED_ABOVE = "[merged with the cell above]"
DELETED_TEXT = "text that tracked changes delete; all changes read as accepted"  # said to be not shown

_NOT_SHOWN = re.compile(r"\[not shown: ([^\]\n]{1,200})\]")


def not_shown(what: str) -> str:
    """`what` is a name from `messages/zh/terms.json`, and perhaps a detail in round brackets."""
    return f"[not shown: {what}]"


def count_not_shown(text: str) -> Counter[str]:
    """What a document's text says that it leaves out, and how often."""
    return Counter(_NOT_SHOWN.findall(text))


def in_mark(text: str) -> str:
    """The text on one line and without square brackets, so that it can stand inside a mark."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())


def row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def scripted(text: str, sign: str) -> str:
    """Raised (`^`) or lowered (`_`) text, so that it does not fuse with the number before it."""
    return f"{sign}{{{text}}}" if text.strip() else text
