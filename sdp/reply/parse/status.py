"""Reads status words and the values of fields. A word counts only as the whole first clause."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sdp.model.kinds import VERDICT, Field, Word
from sdp.reply.parse.hedges import as_values, first_sentence, second_numbers, takes_back
from sdp.reply.parse.plain_yes import Yes, how_plain
from sdp.text.prose import ascii_marks, clean_line, key, unbold

_LEAD = r"[^\w~?¬]{0,20}+_{0,2}"
LABEL = re.compile(
    rf"{_LEAD}(?:status|response|answer|resolution|result|verdict|decision"
    rf"|状态|回应|回复|结论|结果)[*_]{{0,2}} ?:",
    re.IGNORECASE,
)
_START = re.compile(r"[^\w~¬]{0,20}+_{0,2}")
_CLOSE = r"[^\w\s.,;:!?(/|=—–-]{0,6}+_{0,2}"
_CLAUSE_END = re.compile(
    rf" ?{_CLOSE} *+(?:$|\n|[,;:!(—–]|\.(?!\.)|-+\s|--|(?<= )-|(?<= )(?=(?:The|This|It|I|We) ))|[\])] "
)
_DEGREE = (
    r"partial(?:ly)?|partly|mostly|largely|in part|somewhat|almost|probably|maybe|perhaps|possibly"
    r"|tentative(?:ly)?|conditional(?:ly)?|provisional(?:ly)?|not really|not yet|sort of|i think"
    r"|部分|基本|大概|可能"
)
_ONLY_DEGREE = re.compile(
    rf"\W*(?:(?:but|however|(?:al)?though),? |但是?|不过)?(?:only |仅|只是?)?(?:{_DEGREE}|no|not|false|否)"
    r"(?: so| fixed| resolved|修复|解决)? ?(?:[^\w\s-]|$|\n)",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    rf"\W*(?:(?:{_DEGREE}|but only|but not|only if|only after"
    r"|if|unless|provided|assuming|pending|once|subject to"
    r"|conditional on|on condition|except)\b|前提|如果|除非|但仅|但只|但需)",
    re.IGNORECASE,
)
_AND = r" ?(?:and|&|\+|并且?|且|和) ?"
_ALSO = re.compile(_AND, re.IGNORECASE)
_ASSENT = re.compile(
    r"(?:(?:i )?agreed?|accepted|acknowledged|confirmed|verified|yes|valid|(?:good|fair) (?:catch|point)"
    rf"|同意|已?接受|已?采纳|已?确认|是的)[*_]{{0,2}}(?:[.,;:!]| ?[—–]| -|(?={_AND}))(?:{_AND})?[\s*_]*",
    re.IGNORECASE,
)
_OR = re.compile(r"\W*(?:(?:or|and|to|but(?: i| i have)?)\b|或者?|但是?|不过)?\W*", re.IGNORECASE)
_WITH_POINT = (
    r"(?: with| as)? (?:(?:my|our)(?: own)? |(?:\w+ )?\w+'s )?(?:finding )?"
    r"(?:(?:,? and |, | ?& ?)?[*`\[]{0,2}[a-z]{2,20}-\d{1,6}[*`\]]{0,2}){1,10}"
)
_CHOICE = re.compile(r"\W{0,4}$| ?[,/|).?]| (?:or|anyway)\b|或", re.IGNORECASE)
_NUMBER = re.compile(
    r"[\s*_`\[(<]{0,6}(-?\d{1,3}(?:,\d{3}){1,2}(?!\d)|-?\d{1,9})[*_`\])>]{0,3}"
    r"(?: ?(?:/|out of|of) ?(\d{1,9}))?"
)
_NOT_WHOLE = re.compile(
    r"\d|[.,]\d|[+?%kK/]|\W{0,3}(?:[-–—~]|to\b|or\b|maybe\b|到|至|或) ?(?:\d|so\b|more\b)"
)
_LONGEST_SCALE = 100  # a wider field is a count, which may be broken down
_QUOTED = re.compile(r'```.*?(?:```|$)|"[^"\n]*"|`[^`\n]*`', re.DOTALL)
_CLAUSE_START = re.compile(r"(?:^|[.:;!\n\](—–]| -)[^\w,]*$")
_STANDS_ALONE = re.compile(r"[*_ ]*(?:$|[.,;!)\n(—–]|- )")


class Status(NamedTuple):
    word: Word | None
    rest: str
    plain: bool = True  # false if the word settles something, and does not quite stand alone


@cache
def _pattern(words: tuple[Word, ...]) -> tuple[re.Pattern[str], dict[str, Word]]:
    spellings = {spelling: word for word in words for spelling in (word.word, *word.also)}
    longest_first = sorted(spellings, key=len, reverse=True)
    choices = ("[-_ ]".join(map(re.escape, re.split("[- ]", spelling))) for spelling in longest_first)
    pattern = re.compile(rf"(?<![a-z])(?:{'|'.join(choices) or '(?!)'})(?![a-z0-9])", re.IGNORECASE)
    return pattern, {key(spelling): word for spelling, word in spellings.items()}


def read_status(text: str, words: Sequence[Word], *, strict: bool = False) -> Word | None:
    """Reads the status word that opens `text`. None if there is none, or it is hedged, or if `strict` and
    it does not stand alone."""
    lines = "\n".join(unbold(clean_line(line)) for line in text.strip()[:2000].split("\n"))
    status = split_status(lines, words)
    return status.word if status.plain or not strict else None


def split_status(text: str, words: Sequence[Word]) -> Status:
    """Splits a clean text into its opening status word, if it has one, and the rest."""
    pattern, by_key = _pattern(tuple(words))
    folded = ascii_marks(text[:2000])
    label = LABEL.match(folded)
    start = _START.match(folded, label.end() if label else 0)
    if not start:
        return Status(None, text)
    found = pattern.match(folded, start.end())
    if not found and (assent := _ASSENT.match(folded, start.end())):  # "Agreed. Fixed."
        found = pattern.match(folded, assent.end())
    word = by_key.get(key(found[0])) if found else None
    if not found or not word or (found.start() > start.end() and (word.needs_reason or word.refused_as)):
        return Status(None, text)
    also = _ALSO.match(folded, found.end())
    if also and (again := pattern.match(folded, also.end())) and by_key.get(key(again[0])) == word:
        found = again  # "Accepted and fixed", where both spell one word
    named = re.compile(_WITH_POINT, re.IGNORECASE).match(folded, found.end()) if word.names_point else None
    end = _CLAUSE_END.match(folded, (named or found).end())
    if not end or (word.settles and takes_back(word.word, folded[found.end() :])):
        return Status(None, text)
    rest = folded[end.end() :]
    link = _OR.match(rest)
    other = pattern.match(rest, link.end()) if link else None
    if other and by_key.get(key(other[0])) != word and _CHOICE.match(rest, other.end()):
        return Status(None, text)
    # A word that needs a reason is the unfriendly one, and its reason may well start with "if".
    conditional = not end[0].rstrip(" ").endswith((".", "\n", "!")) and _CONDITION.match(rest)
    if not word.needs_reason and (conditional or _ONLY_DEGREE.match(rest)):
        return Status(None, text)
    yes = how_plain(folded[: found.start()], end[0], rest, claims=word.claims) if word.settles else Yes.PLAIN
    if word.settles and gives_another(word, rest, words):
        yes = Yes.NO
    if yes == Yes.NO and not word.needs_reason:  # "rejected: too slow" is a word and its reason
        return Status(None, text)
    return Status(word, text[found.end() if named else end.end() :].strip(), yes == Yes.PLAIN)


def gives_another(word: Word, text: str, words: Sequence[Word]) -> bool:
    """Whether another of the words is a clause of its own in the text: "Correction: unresolved"."""
    pattern, by_key = _pattern(tuple(words))
    own = _QUOTED.sub("x", text)
    return any(
        by_key.get(key(found[0])) != word
        and _STANDS_ALONE.match(own, found.end())
        and _CLAUSE_START.search(own[max(0, found.start() - 12) : found.start()])
        for found in pattern.finditer(own)
    )


def mentions(text: str, words: Sequence[Word]) -> bool:
    """Whether the first clause has one of the words in it, hedged or not."""
    clause = re.split(r"[.,;\n]", ascii_marks(text[:200]), maxsplit=1)[0]
    return bool(_pattern(tuple(words))[0].search(clause))


def read_value(text: str, field: Field) -> tuple[str | None, str]:
    """Reads a field's canonical value, or None if it has no plain one, and gives the rest."""
    if field.words:
        word, rest, _ = split_status(text, field.words)
        if not word or (text != word.word and _names_another(word, text, field)):
            return None, text
        return word.word, rest
    if not field.bounds:
        return text, ""
    folded = ascii_marks(text[:200])
    found = _NUMBER.match(folded)
    if not found or _NOT_WHOLE.match(folded, found.end()):
        return None, text
    number, (low, high) = int(found[1].replace(",", "")), field.bounds
    if not low <= number <= high or (found[2] and int(found[2]) != high):
        return None, text
    others = second_numbers(folded[found.end() :].partition("\n")[0]) if high <= _LONGEST_SCALE else []
    if any(other != number and low <= other <= high for other in others):
        return None, text
    rest = text[found.end() :].strip()
    return str(number), "" if key(rest) in key(dict(field.meanings).get(number, "")) else rest


def _names_another(word: Word, text: str, field: Field) -> bool:
    pattern, by_key = _pattern(field.words)
    line = ascii_marks(text[:2000]).strip().partition("\n")[0]
    if field == VERDICT and word.word != "pass":  # "Revise. It can pass once that is fixed."
        line = first_sentence(line)
    return any(by_key.get(key(found[0])) != word for found in as_values(pattern, line))
