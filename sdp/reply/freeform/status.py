"""What a later round says of an earlier finding: settled, or still open."""

import re

_DONE = r"fixed|resolved|addressed|closed"
_CHINESE_DONE = r"已(?:修复|解决|关闭)"
_OPEN = re.compile(
    rf"\b(?:not|never|partial\w*|partly|mostly|be|should|half|incorrectly)[ -](?:\w+ ){{0,2}}(?:{_DONE})\b"
    rf"|\b(?:un(?:{_DONE})|still|remains?|reopened|regressed|partial(?:ly)?|(?:{_DONE}),? but)\b"
    r"|未(?:完全|彻底)?(?:修|改|解决|关闭)|部分(?:已|修复|解决)|仍|❌",
    re.I,
)
_HEDGE = re.compile(r"\b(?:but|except|however)\b|但", re.I)
_CELL = re.compile(rf"\W{{0,3}}(?:[✅✔✓]|(?:{_DONE}|done)(?![a-z])|{_CHINESE_DONE})", re.I)
# Set apart from the title, since "Fixed timeout" and "is closed twice" are no statuses.
_MARK = re.compile(
    rf"(?:[—–(（\[【✅]|\s-\s)\s?(?:{_DONE}|{_CHINESE_DONE})\s?(?:$|[^\w\s-]|in (?:v?\d|[0-9a-f]{{7}}))", re.I
)


def still_open(text: str) -> bool:
    return bool(_OPEN.search(text[:2000]))


def cell_settles(cell: str) -> bool:
    return bool(_CELL.match(cell)) and not _doubted(cell)


def line_settles(text: str) -> bool:
    return bool(_MARK.search(text[:300])) and not _doubted(text)


def _doubted(text: str) -> bool:
    return still_open(text) or bool(_HEDGE.search(text[:2000]))
