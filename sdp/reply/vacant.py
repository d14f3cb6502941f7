"""Ways of saying that there is nothing: no finding, or no block."""

import re

from sdp.reply.prose import fold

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
    r")[)*_]{0,2}(?:$|\.(?![A-Za-z0-9_])|[;(]| ?[—–]| - | \()",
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


def is_none(text: str) -> bool:
    """ "No new faults found in the changes", but not "No retry on failure"."""
    return bool(_NONE.match(fold(text[:300])))


def is_no_edit(text: str) -> bool:
    return len(text) < 80 and bool(_NO_EDIT.fullmatch(text))


def is_block_blank(text: str) -> bool:
    return len(text) < 80 and bool(_BLANK.fullmatch(text))
