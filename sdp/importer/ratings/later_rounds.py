"""What a later round says of an earlier finding: settled, or still open."""

import re

_DONE = r"fixed|resolved|addressed|closed"
_SETTLED = (
    rf"(?:(?:fully|now|verified|confirmed|correctly)[ ,]{{1,2}})?(?:{_DONE}|adopted|withdrawn|retracted)"
)
_CHINESE_DONE = r"已经?(?:正确|完全|全部|彻底|确认)?(?:修复|修正|解决|关闭|处理|闭合|闭环|消除|落实|撤回)"
_OPEN = re.compile(
    rf"\b(?:not|never|partial\w*|partly|mostly|be|should|half|incorrectly)[ -](?:\w+ ){{0,2}}(?:{_DONE})\b"
    rf"|\b(?:un(?:{_DONE})|still|remains?|reopened|regressed|partial(?:ly)?|partly|(?:{_DONE}),? but)\b"
    r"|[:—–(|] ?(?:open|outstanding|deferred)(?! ?\w)"
    r"|未(?:完全|彻底)?(?:修|改|解决|关闭|处理|闭[合环])|部分(?:已|修复|解决|关闭|闭[合环])|仍|❌",
    re.I,
)
_HEDGE = re.compile(r"\b(?:but|except|however|only|if|once|unless)\b|但|待验证|[?？]", re.I)
_WORD = rf"(?:{_SETTLED}|{_CHINESE_DONE})"
_ENDS = r"\s?(?:$|[^\w\s-]|- |in (?:v?\d|[0-9a-f]{7}))"
# "Closed socket is reused" is no status, and a tick may mean that the fault is confirmed.
_VALUE = re.compile(rf"\W{{0,3}}(?:{_WORD}|done)(?:{_ENDS}|[ _]in[ _]|并验证)", re.I)
TICK_SECONDS = re.compile(r"\W{0,3}[✅✔✓](?!.*(?:confirm|valid|reproduc|成立|属实|确认|复现))", re.I)
# Set apart from the title, since "Fixed timeout" and "is closed twice" are no statuses.
_MARK = re.compile(rf"(?:[—–(（\[【✅]|\s-\s|^[A-OQ-Z]-?\d{{1,3}} )\s?{_WORD}{_ENDS}", re.I)
# "Breaker: closed." is a status only where statuses are expected.
_LOOSE_MARK = re.compile(rf"(?:^(?:[A-Z]{{1,4}}-?\d{{1,3}} )?|[:：→])\s?{_WORD}{_ENDS}", re.I)
_DENIED = re.compile(rf"❌|\b(?:not|un|partial\w*|partly) ?(?:{_DONE})|未修复|部分", re.I)
_LATER = re.compile(
    r"re-?(?:review|check|audit|verif)|follow-?up"
    r"|\b(?:round|pass|cycle|iteration|attempt|review|r)[ #-]{0,2}0?[2-9]"
    r"|\b(?:round|r) ?[1-9]\d\b|\b(?:second|third) (?:round|pass|review)"
    r"|复[审核查评验]|第 ?(?:[2-9二三四五六七八九十]|\d\d) ?[轮次]",
    re.I,
)
_FIXED = re.compile(rf"\b(?:{_SETTLED}|now|no longer|verified)\b|已|不再|误报|✅", re.I)
_STRUCK = re.compile(rf"~~[^~]{{8,300}}~~(\W*+(?:(?:{_SETTLED}|{_CHINESE_DONE}|verified ok).*)?)", re.I)
_NAME = (
    r"(?:(?:current|fix|resolution|re-?review) )?(?:status|disposition)|verdict|result"
    r"|(?:当前|修复|修订|处理|复[核审]|验证|本轮)?(?:状态|结[果论])|判定"
)
_FIELD = re.compile(rf"\W{{0,3}}(?:{_NAME})\s?[:：]\s?", re.I)
_PASSED = re.compile(rf"(?i:^(?:{_NAME})\s?[:：]\s?(?:pass(?:ed)?|通过)[.。]?$)|\((?:HOLDS|PASS)\)(?::|$)")
_COLUMN = re.compile(rf"(?:\w+ )?(?:{_NAME}|state|(?:{_DONE})\??)(?: .*)?", re.I)


def still_open(text: str) -> bool:
    return bool(_OPEN.search(text[:2000]))


def speaks_of_a_fix(text: str) -> bool:
    return bool(_FIXED.search(text[:2000])) and not still_open(text)


def is_later_round(title: str) -> bool:
    return bool(_LATER.search(title[:200]))


def struck_out(title: str) -> bool:
    """Whether the whole title is struck out. "~~High~~ Low: reads hang" only changes the grade."""
    found = _STRUCK.fullmatch(title[:400])
    return bool(found and not _doubted(found[1]))


def passed(text: str) -> bool:
    """Whether it reports a check that found nothing: "Result: pass", "Lock order (HOLDS)"."""
    return bool(_PASSED.search(text[:200])) and not _doubted(text)


def is_status(column: str) -> bool:
    return bool(_COLUMN.fullmatch(column))


def cell_settles(cell: str) -> bool:
    return bool(_VALUE.match(cell) or TICK_SECONDS.match(cell[:200])) and not _doubted(cell)


def line_settles(text: str, expected: bool = False) -> bool:
    """Whether a mark in the line closes the finding. A "still" in the title before it is no doubt."""
    mark = _MARK.search(text[:300]) or (_LOOSE_MARK.search(text[:300]) if expected else None)
    return bool(mark and not _doubted(text[mark.start() :]) and not _DENIED.search(text[: mark.end()]))


def settled(opening: str, details: list[str], expected: bool) -> bool:
    """Whether a status field or a mark closes the finding. `expected`: its section reports statuses."""
    values = [text[found.end() :] for text in details if (found := _FIELD.match(text))]
    if any(map(_doubted, values)):
        return False
    ticked = expected and TICK_SECONDS.match(opening[:200]) and not any(map(_doubted, [opening, *details]))
    return any(map(_VALUE.match, values)) or bool(ticked) or line_settles(opening, expected)


def _doubted(text: str) -> bool:
    return still_open(text) or bool(_HEDGE.search(text[:2000]))
