"""Where words and numbers begin and end, in any script."""

import re
import unicodedata

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no space between words.
_UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
TOKEN = re.compile(f"[^\\W{_UNSPACED}]+|\\S")  # a word, or one mark or character of an unspaced script
_JOINERS = "\u200c\u200d\xad"
_POINT = "[-/:.,'’．\u066b\u066c\xa0\u2009\u202f]"
_LETTER = f"[^\\W\\d_{_UNSPACED}]"
# Each matches at a place inside one number or word, although a mark stands beside it.
_WITHIN = re.compile(
    rf"(?<=\d)(?={_POINT}\d)|(?<=\d{_POINT})(?=\d)"  # 30.5, 1,300, 10:30 and 2024-03
    r"|(?<=\d)(?= \d{3}\b)|(?<=\d )(?=\d{3}\b)"  # 1 000
    r"|(?<=[<>=!])(?==)"  # >= is one sign
    rf"|(?<={_LETTER})(?=-{_LETTER})|(?<={_LETTER}-)(?={_LETTER})"  # non-blocking
    r"|(?<=[-−.])(?<![\w)\].-].)(?=\d)|(?<=\d[eE][-+])(?=\d)|(?<=\d[eE])(?=[-+]\d)"  # -30, .30 and 1e-30
    rf"|(?<=[^\W{_UNSPACED}])(?=['’][^\W{_UNSPACED}])"  # can't
)


def is_boundary(text: str, at: int) -> bool:
    """Whether a cut at this index leaves every word and number of the text whole."""
    if not 0 < at < len(text):
        return True
    before, after = text[at - 1], text[at]
    if _WITHIN.match(text, at) or (before.isnumeric() and after.isnumeric()):  # 三十 is not in 三十五
        return False
    if _is_attached(after):
        return before.isspace()
    if text[max(0, at - 2) : at] in ("\\n", "\\t"):  # an escape, as in a notebook's strings
        return True
    return not (_in_word(before) and _in_word(after))


def _is_attached(char: str) -> bool:
    """Whether the character is part of the one before it, as an accent or a vowel sign is."""
    return char in _JOINERS or unicodedata.category(char)[0] == "M"


def _in_word(char: str) -> bool:
    return (char.isalnum() or char == "_" or _is_attached(char)) and not _IS_UNSPACED.match(char)
