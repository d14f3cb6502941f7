"""Sorts the text after `SDP-END`: drops offers and footers, and finds faults that are called grave."""

import re
from collections.abc import Iterator, Sequence

from sdp.model.kinds import BLOCK
from sdp.model.reply import Raised
from sdp.reply.clean.scan import Line
from sdp.text.prose import ascii_marks, key, unbold

_SENTENCE = re.compile(r"(?<=[.!?]) +(?=[^a-z])|(?<=[。！？])")
_OFFER = re.compile(
    r"\W*(?:(?:would you|do you (?:want|need)|want me|shall i|should i|(?:just "
    r"|please )?let me know|feel free"
    r"|(?:i )?hope (?:this|that|it)|(?:i'm |i am |i'd be )?(?:happy|glad) to|i can (?:also|now"
    r"|help)|good luck"
    r"|if you(?:'d| would)? (?:like|want|need|wish|prefer|have)|if (?:helpful|useful|needed)"
    r"|is there anything"
    r"|anything else|thanks|thank you|(?:save|copy|paste) (?:this|it|the (?:reply|block|above)))\b"
    r"|如果?[你您]?还?(?:有?需要|愿意|想|希望|有其他|有任何)|如[需有]|[你您]?(?:是否)?需要我"
    r"|要不要|希望|请随时|我[也还]?可以|谢谢)",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"can make mistakes|may be inaccurate|double-check (?:it|responses)|check important info|AI[- ]generated"
    r"|AI ?生成|仅供参考|可能会犯错|^\W*(?:tokens? used|total (?:cost|duration)"
    r"|(?:prompt )?eval \w+|load duration)\b"
    r"|^\s*>>> |^\S*[@:~]\S*(?: \S+)? ?[$%#](?: |$)|^PS \S+>",
    re.IGNORECASE,
)
_ITEM = re.compile(r"\s*(?:[-*+•]|\d{1,2}[.)]) ")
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


def without_chatter(lines: Sequence[Line]) -> list[Line]:
    kept = []
    offering = False  # an offer has opened a list
    listing = any(line.fenced and key(line.text) for line in lines)  # and not just a wrapper's end
    for line in lines:
        text = unbold(line.text).strip()
        if line.fenced:
            kept += [line] if listing else []
        elif not text or _GRAVE.search(text) or _MUST.search(text):
            kept.append(line)
        elif all(_OFFER.match(ascii_marks(one)) for one in _SENTENCE.split(text) if key(one)):
            offering = text.endswith((":", "："))
        elif not (offering and _ITEM.match(text)) and not _is_footer(text):
            kept.append(line)
            offering = False
    return kept


def _is_footer(text: str) -> bool:
    """Whether the line is a disclaimer, a shell's prompt, or the name of a button."""
    if len(text) < 200 and _FOOTER.search(text):
        return True
    short = len(text.split()) <= 2 and len(key(text)) <= (20 if text.isascii() else 4)
    return short and not _ITEM.match(text) and not re.search(r"^#|[:：]", text)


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
            if not _OVER.search(sentence) and not _OFFER.match(sentence):
                rest = text if text != sentence else ""
                yield Raised("", BLOCK.kind if must else "", sentence, rest, reply_line=line.number)
                break
