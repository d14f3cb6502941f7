"""LaTeX and Word text roughly as it reads in print, so that a quote without its markup is found."""

import re
import unicodedata

_SIGNS = {
    "pm": "±",
    "times": "×",
    "cdot": "·",
    "approx": "≈",
    "sim": "~",
    "infty": "∞",
    "ldots": "…",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
    "to": "→",
    "rightarrow": "→",
    "in": "∈",
    "cup": "∪",
    "cap": "∩",
    "dots": "…",
    "lambda": "λ",
}
_UNQUOTED = re.compile(r"\\(?:cite[a-z]*|label)\*?(?:\[[^\]\n]{0,80}\]){0,2}\{[^{}\n]{0,400}\}")
_STYLE = re.compile(r"\\(?:text[a-z]{0,6}|math[a-z]{2,3}|emph|underline|mbox|url)(?=\{)|\\[,;!]")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_GROUPING = re.compile(r"[${}]")
# A note's sign, or a citation's number: in brackets, or raised after a word or a stop. Not the 2 of m^{2}.
_REFERENCE = re.compile(
    r"\[(?:(?:(?:foot|end)note|comment) )?\d[\d, –-]{0,40}\]"
    r"|(?:(?<=[^\W\d]{3})|(?<=[.,;:]))\^\{\d[\d, –-]{0,40}\}"
)


def typeset(source: str) -> str:
    """The text without styles, citations and braces, and with signs for their names. Lines stay lines."""
    text = _STYLE.sub("", _UNQUOTED.sub("", source))
    return _GROUPING.sub("", _COMMAND.sub(_sign, text))


def as_read_aloud(text: str) -> str:
    """A docx's text without its references, and with raised and lowered text on the line."""
    return re.sub(r"[\^{}]", "", _REFERENCE.sub("", text))


def _sign(command: re.Match[str]) -> str:
    try:
        return _SIGNS.get(command[1].lower()) or unicodedata.lookup(f"GREEK SMALL LETTER {command[1]}")
    except KeyError:
        return command[0]
