"""Recognises the ways of saying that there is no finding, no other point, or no block."""

import re

from sdp.model.kinds import Prefix
from sdp.text.prose import ascii_marks

_WHICH = r"(?: (?:new|other|further|additional|more|remaining|blocking|serious|major|critical|real))*"
_FAULTS = r" (?:issue|finding|problem|blocker|suggestion|fault|defect|improvement|regression|concern|bug)s?"
_WORK = (
    r"(?:(?:the|this|these|those|your) )?(?:(?:new|latest|revised|updated|changed|current|author's) )?"
    r"(?:change|edit|diff|fix|fixe|revision|version|work|update|patch|document|text|code|review|round)s?"
)
_FOUND = r"(?:found|identified|noted|introduced|detected|seen|observed|raised)"
_NONE = re.compile(
    rf"[(*_]{{0,2}}(?:(?:(?:(?:i|we) (?:have |found |see |saw )+|there (?:is|are) "
    rf"|{_WORK} (?:introduce|add|raise|cause)[sd]? )?"
    rf"(?:none|n/?a|nothing{_WHICH}|not a finding|no{_WHICH}{_FAULTS})"
    rf"|(?:i|we) (?:did not|didn't|do not|don't) (?:find|see) any{_WHICH}{_FAULTS})"
    rf"(?: (?:(?:was|were|is|are|has been|have been) )?{_FOUND}| to (?:add|report|raise)| remains?| arose)?"
    rf"(?: (?:in|by|from|with|after) {_WORK}| here| this time| at this time)?"
    r"|(?:[本此这][次轮些])?(?:修改|改动|修订|复核)?[中后]?,?[暂并均]?(?:无|没有|未(?=[发引见]))(?:发现|引入|见)?"
    r"(?:(?:任何|其[他它]|新增?|的|阻[塞断]性?|明显|严重)*(?:问题|项|缺陷|建议|意见|发现))?"
    # A reason may follow, but not the rest of a sentence: "None (the default) crashes the parser".
    r")[)*_]{0,2}(?:$|\.(?![A-Za-z0-9_])|;|(?: ?[—–]++| - )(?!.*(?:[—–]| - ))| ?\((?![^()]*\) ?\w))",
    re.IGNORECASE,
)
_NO_EDIT = re.compile(
    r"\W*(?:(?:none|n/?a|nothing|no (?:edit|change|file)s?)(?: (?:is |are )?(?:needed|required|made))?"
    r"|(?:暂?无|没有|无需|不需要)(?:修改|改动)?)\W*",
    re.IGNORECASE,
)
# The blanks of a block in the skeleton. A repair note may show one that its handoff did not.
_BLANK = re.compile(
    r"\s*[`*]*<(?:file name|the whole text|old text|new text|文件名|全文|旧文本|新文本)>[`*]*\s*"
)


# The patterns for other points are compiled only once a title starts like one of them.
_DENIES = ("no", "n/a", "na", "nil", "i have no", "无", "暂无", "没有", "不")
_MORE = r"(?: (?:new|other|further|additional|more))*"
_NOTHING = (
    r"(?:i have )?(?:none|n/?a|nil|not applicable|not needed|nothing{more}|no{more} (?:{names})s?)"
    r"(?: (?:needed|required|identified|stated|to (?:add|ask|raise|propose|report)))?"
    r"(?: (?:here|yet|so far|for now|from me|at present|(?:at |for |in )?this (?:time|round|turn|stage)))?"
    r"|不适用|(?:暂?无|没有)(?:其[他它]|新增?|的)*(?:{names}|补充)?"
)
_CONTENT = (
    r"(?:i have )?no{more} (?:change|addition|objection|comment|concern|suggestion|question|issue)s?"
    r"(?: (?:is |are )?(?:needed|required|proposed))?(?: to the agenda)?"
    r"|(?:无需|不需要|暂?无|没有)(?:修改|改动|调整|异议|意见|建议|问题)"
)
# A reason may follow. "N/A (not available) breaks the parser" and "Nothing - not even X - helps" go on.
_REASON = (
    r"[)\]*_]{0,2}(?:$|[.!](?!\w)|[.!;,](?![ -~])|;|, (?:the|as|since|because|i|we|it)\b"
    r"|(?: ?[—–]+| - )(?!.*(?:[—–]| - ))| ?\([^()]*\)\.?$)"
)


def after_nothing(title: str, prefix: Prefix, *, content: bool) -> str | None:
    """Gives what follows "none" or "no new claims", or None. With `content`, "No change needed" counts."""
    text = ascii_marks(title[:300])
    if not text.lstrip("([*_").lower().startswith(_DENIES):
        return None
    names = "|".join(map(re.escape, (prefix.name, prefix.kind, *prefix.also)))
    names += "|limit" if prefix.kind == "constraint" else ""
    ways = (f"{_NOTHING}|{_CONTENT}" if content else _NOTHING).format(more=_MORE, names=names)
    found = re.match(rf"[(\[*_]{{0,2}}(?P<said>{ways}){_REASON}", text, re.IGNORECASE)
    return title[found.end("said") :] if found else None


def is_none(text: str) -> bool:
    """Whether the text says that nothing was found: "No new faults", but not "No retry on failure"."""
    return bool(_NONE.match(ascii_marks(text[:300])))


def after_none(text: str) -> str:
    """Gives what follows the words that say so, from the mark that ends them."""
    found = _NONE.match(ascii_marks(text[:300]))
    return text[found.end() - found[0].endswith(";") :] if found else text


def is_no_edit(text: str) -> bool:
    return len(text) < 80 and bool(_NO_EDIT.fullmatch(text))


def is_block_blank(text: str) -> bool:
    return len(text) < 80 and bool(_BLANK.fullmatch(text))
