"""Finds faults that prose under no id calls grave."""

import re
from collections.abc import Iterator, Sequence

from sdp.model.kinds import BLOCK
from sdp.model.reply import Raised
from sdp.reply.clean.scan import Line
from sdp.text.prose import unbold

_SENTENCE = re.compile(r"(?<=[.!?]) +(?=[^a-z])|(?<=[。！？])")
_GRAVE = re.compile(
    r"\b(?:critical|fatal|serious|severe|blocking) (?:\w+ )?(?:bug|flaw|fault|defect|issue|problem|error"
    r"|vulnerability)\b|\bis a (?:blocker|show-?stopper)\b|(?:严重|致命|阻塞性?)的?(?:问题"
    r"|缺陷|错误|漏洞| ?bug)",
    re.IGNORECASE,
)
_MUST = re.compile(
    r"\b(?:must|has to|needs to) be (?:fixed|addressed|resolved) (?:before|first)\b"
    r"|必须(?:在.{1,8}前|先)?(?:修复|解决)",
    re.IGNORECASE,
)
_DENIED = re.compile(
    r"(?:\b(?:no|not an?|none|nothing|neither|without|any)(?: [\w-]+){0,3} "
    r"|(?:没有|[无未](?!法)|不[是存])\w{0,6})$",
    re.IGNORECASE,
)
_RECALLED = re.compile(r"\b(?:the|this|that|both|all)(?: \w+)? $", re.IGNORECASE)
_OVER = re.compile(
    r"\b(?:is|are|was|were|been|now) (?:fixed|resolved|addressed|gone)\b|已经?(?:修复|解决|消除)"
    r"|(?:修复|解决|消除)了|(?:BLOCK|SUGGEST)-\d",
    re.IGNORECASE,
)
_FURTHER = re.compile(
    r"\b(?:one more|one last|another|also|additionally|p\.?s|forgot|by the way)\b|另外|还有|此外|补充",
    re.IGNORECASE,
)


def grave_sentences(lines: Sequence[Line], *, blocked: bool) -> Iterator[Raised]:
    """Finds faults that plain prose calls grave. If `blocked`, only those that it adds as new."""
    for line in lines:
        text = unbold(line.text).strip()
        if line.fenced or text.startswith((">", "#")) or (blocked and not _FURTHER.search(text)):
            continue
        for sentence in _SENTENCE.split(text[:2000]):
            must, grave = _MUST.search(sentence), _GRAVE.search(sentence)
            if grave and _RECALLED.search(sentence[: grave.start()]):  # "This closes the serious flaw."
                grave = None
            starts = [found.start() for found in (must, grave) if found]
            if not starts or _DENIED.search(sentence[: min(starts)]):
                continue
            if not _OVER.search(sentence) and not sentence.endswith(("?", "？")):
                rest = text if text != sentence else ""
                yield Raised("", BLOCK.kind if must else "", sentence, rest, reply_line=line.number)
                break
