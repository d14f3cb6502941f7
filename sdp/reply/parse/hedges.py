"""Finds words that take back the status or value before them. Texts here have ASCII punctuation."""

import re
from collections.abc import Iterator

# These say that nothing is left to do, so a "but" contradicts them. "Accepted, but renamed" is plain.
_ALL_WELL = ("resolved", "fixed", "pass")
_SENTENCE_END = re.compile(r"[.!?](?![A-Za-z0-9])|\n")
_BUT = re.compile(
    r"\W*(?:(?:but|however|yet|(?P<mild>(?:al)?though)|that said|even so|nevertheless|nonetheless"
    r"|except|apart from|aside from|other than)\b|但|不过|然而|可是|只是)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"(?:BLOCK|SUGGEST)-\d|\b(?:different(?:ly)?|another way|instead|not (?:in )?the way|not as|rather than"
    r"|suggest\w*|optional|nits?|cosmetic|non-?blocking)\b|建议|方式|做法|非阻塞",
    re.IGNORECASE,
)
_LINGERS = re.compile(
    r"\b(?:still|remains?|not yet|only|part(?:ial)?ly)\b|仍|依然|尚未|还是|部分", re.IGNORECASE
)
_DONE = r"(?:resolved|fixed|addressed)"
_LEFT_OPEN = re.compile(
    rf"\b(?:(?:remains?|is|are|still) un{_DONE}|(?:is|are) (?:still not|not yet|not fully) {_DONE}"
    rf"|only part(?:ial)?ly {_DONE}|(?:but|however),? (?:[\w'`-]+ ){{1,6}}(?:(?:is|are) still|remains?|still)"
    r" (?:racy|broken|wrong|open|missing|unsafe|fails?|races|loses|breaks))\b"
    r"|(?:仍然?|依然|尚|还)(?:未|没有?)(?:完全)?(?:解决|修复)(?!的)|[只仅](?:是?部分(?:解决"
    r"|修复)|(?:解决|修复)了一?部分)",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"\b(?:that|which|if|when|while|until|no|nothing|none|neither|any)\b|如果|若|没有|不再", re.IGNORECASE
)

_LEANS = (
    r"\b(?:lean(?:s|ing)?|towards?|verging on|bordering on|borderline|maybe|perhaps|possibly"
    r"|probably|arguably"
    r"|otherwise|else|or|close to)|偏向?|倾向于?|接近|可能|或者?|否则|则|为|是|到|至"
)
_OFFERED = re.compile(rf"(?:{_LEANS}|[,;(]|\bbut|though|风险[很较偏]?)[\s*_`\"']*$", re.IGNORECASE)
_NOUN = re.compile(r"\b(?:the|an?|this|that|its|their|our|your|no|not|than) $|不是?$|[非未]$", re.IGNORECASE)
_RATES = re.compile(r"[- ](?:[a-z]+ )?(?:risk|priority|side|end)\b|等?(?:风险|优先级)", re.IGNORECASE)
_STANDS = re.compile(
    r"[*_`\"']*(?: ?(?:$|[^\w\s-])| -| (?:if|for|when|where|unless|once|after|on|in|as|with"
    r"|without|because|given"
    r"|since|only|otherwise|overall|until|and|or|but|is|would|should|at)\b| [A-Z]+-\d)",
    re.IGNORECASE,
)
_SECOND_NUMBER = re.compile(
    rf"(?:(?:{_LEANS}) ?|; ?|[(,] ?(?=\d+ (?:if|for)\b))(\d{{1,3}})(?= ?(?:$|[()/;]|[.,](?!\d)"
    r"|if\b|for\b|分))",
    re.IGNORECASE,
)


def takes_back(word: str, rest: str) -> bool:
    """Whether `rest`, which starts right after the word, says that some of the fault is left."""
    if word not in (*_ALL_WELL, "withdrawn"):
        return False
    if word in _ALL_WELL and (but := _BUT.match(rest)):
        sentence = _SENTENCE_END.split(rest[but.end() :], maxsplit=1)[0]
        apart = _SENTENCE_END.search(but[0])
        # "Resolved. Although the sentence remains, the fault is gone."
        concedes = apart and but["mild"] and "," in sentence
        # "Pass. However, I ran no code." Only `resolved` closes a finding with no further check.
        aside = _ASIDE.search(sentence) or (apart and word != "resolved")
        if not concedes and (_LINGERS.search(sentence) or not aside):
            return True
    own = re.sub(r'"[^"\n]*"', "", rest)
    return any(
        not _SUPPOSED.search(re.split(r"[.,;:\n]", own[: found.start()])[-1])
        for found in _LEFT_OPEN.finditer(own)
    )


def as_values(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """Finds a field's words where they are values ("leaning high"), not prose ("a high-level plan")."""
    for found in pattern.finditer(text):
        before, word = text[: found.start()], found[0]
        if len(word) == 1 and word.islower():
            continue
        if _RATES.match(text, found.end()):
            named = not re.search(r"\b(?:no|not|not a) $|[不非无]是?$|没有$", before, re.IGNORECASE)
        elif _NOUN.search(before):
            named = False
        elif word.isascii():
            offered = len(word) > 1 and _OFFERED.search(before) and text[found.end() :][:1] != "-"
            named = bool(offered or _STANDS.match(text, found.end()))
        else:  # Chinese has no spaces: 高 is in 提高 too
            starts = _OFFERED.search(before) or not re.search(r"[\u3040-\u9fff]$", before.rstrip("较很需要"))
            named = bool(starts and re.match(r"等?(?![\u3040-\u9fff])", text[found.end() :]))
        if named:
            yield found


def second_numbers(text: str) -> list[int]:
    """Finds the other scores in "6, leaning 5" or "7 (IDEA-1); 4 (IDEA-2)"."""
    return [int(number) for number in _SECOND_NUMBER.findall(text)]


def first_sentence(text: str) -> str:
    return _SENTENCE_END.split(text, maxsplit=1)[0]
