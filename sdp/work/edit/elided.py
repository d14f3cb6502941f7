"""Lines such as "... rest unchanged ...", which a model writes in place of text."""

import re

_WRAPPING = " \t#/*_<>!-–—%;()[]{}（）【】.…。⋯`~"
_ELLIPSIS = re.compile(r"\.\.\.|…|⋯")
_ASIDE = re.compile(r"[\s#/*_>%;-]*(?:[(\[（【<].*[)\]）】>])[\s*_/.。]*")
_NOTE = re.compile(r"(?:\[|\.\.\. ?[(（]?|… ?[(（]?)([^\[\]()（）]+)")  # within a line
_COMMENT = re.compile(r"\s*(?:#(?!#)|//|/\*|--|%|;|\{/\*)")

_TEXT = (
    r"(?:file|doc|document|code|text|content|section|chapter"
    r"|function|method|class|implementation|import|test|line)(?:e?s)?"
)
_SAME = (
    r"(?:unchanged|unmodified|untouched|omitted|elided"
    r"|(?:the )?same(?: as (?:before|above|(?:the )?original))?"
    r"|as (?:before|is|it was|they were|in the original)|no changes?)"
)
_VERB = r"(?:(?:is|are|remains?|stays?|left|kept) ){0,2}"
# Says so in full, whatever stands around it.
_PLAIN = re.compile(
    rf"(?:(?:keep|leave) )?(?:all )?(?:the )?(?:(?:rest|remainder)(?: of (?:the |this )?{_TEXT})?"
    rf"|everything else|(?:remaining|other|existing|previous) {_TEXT}) {_VERB}{_SAME}(?: for brevity)?"
    r"|(?:omitted|truncated|snipped) for brevity"
    r"|(?:文[档件]的?)?(?:其[余餘他它]|剩[余餘]|以[下上]|[后後][续續面文]|原有)的?(?:内容|內容|部分|代[码碼]|章[节節]|段落)?"
    r"[均都]?(?:保持|[维維]持)?(?:不[变變]|原[样樣]|省略|[从從]?略|未[改修][动動改]|同[上前]|与原文[相一][同致])"
    r"|此[处處]省略.{0,20}",
    re.IGNORECASE,
)
# Enough in brackets or beside an ellipsis.
_HINT = re.compile(
    rf"(?:^|\b(?:{_TEXT}|rest|remainder|\d+),? {_VERB}){_SAME}"
    r"(?:$| for brevity| from| here| below| above)"
    rf"|^(?:unchanged|existing|previous|original|remaining|other) (?:\w+ )?{_TEXT}"
    r"(?: (?:goes |go )?here| continues?)?$"
    rf"|^(?:the )?(?:rest|remainder) of (?:the |this |your )?(?:\w+ )?{_TEXT}"
    r"(?: (?:goes )?here| continues| follows)?$"
    r"|(?:内容|內容|部分|代[码碼]|[章节節段]|其[余餘他])[均都]?(?:保持)?(?:不[变變]|省略|略)$"
    r"|^(?:保持)?(?:不[变變]|省略|略|同上|同前|原[有来]的?(?:内容|代码)|现有代码|其[余他](?:内容|代码))$",
    re.IGNORECASE,
)


def elision(new: str, replaced: str, original: str) -> str:
    """The line of `new` that stands in for left-out text, or "". A line of the `original` never does."""
    shrunk = len(new) < 0.7 * len(replaced)
    for line in dict.fromkeys(map(str.strip, new.split("\n"))):
        if 0 < len(line) <= 160 and _is_placeholder(line, shrunk) and not _has_line(original, line):
            return line
    return ""


def _has_line(text: str, line: str) -> bool:
    return line in text and line in map(str.strip, text.split("\n"))


def _is_placeholder(line: str, shrunk: bool) -> bool:
    words = " ".join(line.strip(_WRAPPING).split())
    dotted = bool(_ELLIPSIS.search(line))
    if not words:
        # Bare dots are also Python, YAML and plain style; they are suspect only where much went missing.
        return dotted and shrunk
    if _PLAIN.fullmatch(words):
        return True
    if any(_PLAIN.match(note.strip(_WRAPPING)) for note in _NOTE.findall(line)):
        return True
    aside = dotted or _ASIDE.fullmatch(line) or (shrunk and _COMMENT.match(line))
    return bool(aside and _HINT.search(words))
