"""Cleans a line of what chat pages, terminals and editors add, and compares wordings."""

import html
import re
from unicodedata import normalize

_ANSI = re.compile(
    r"\x1b(?:\[[0-?]{0,40}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][A-Z0-9]|[78=>])"
)
_UNSEEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]"
)
_SPACES = re.compile(r"[\xa0\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_ENTITY = re.compile(r'\ue200entity\ue202\["[^"\ue200]*", ?"([^"\ue200]*)"[^\ue200\ue201]*\ue201')
_CITATION = re.compile(
    r" ?(?::{0,2}contentReference\[oaicite:\d+\](?:\{index=\d+\})?|\ue200[^\ue200\ue201]*\ue201"
    r"|【[^【】†]{0,40}†[^【】]{0,200}】|\[cite: ?[\d, -]{1,200}\])|\[cite_(?:start|end)\]"
)
_CODE = re.compile(r"(`[^`]+`)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|\\$")
_CHARACTER = re.compile(r"&(?:#x[0-9a-fA-F]{1,5}|#\d{1,6}|nbsp|amp|lt|gt|quot);")
_BLANK = re.compile(r"&(?:#x20|#32|#xA0|nbsp);")
_BOLD = re.compile(r"(?<![A-Za-z0-9*/])\*\*(?![\s*/])((?:[^*]|\*(?!\*)){1,400}?)(?<![\s/])\*\*")
_ID_DASH = re.compile(r"(?<=[A-Z]{3})[‒–—−](?=\d)|(?<=[Nn]on)[‒–—−](?=[Bb]lock)")
_ACCENT = re.compile("[\u0300-\u036f]")
_CJK = re.compile(r"[\u3040-\u9fff]")
_WORDS = re.compile(r"[\u3040-\u9fff]+|[^\W_\u3040-\u9fff]+")
_FILLER = re.compile(r"the|an?|is|are|be|of|to|in|on|for|and|or|it|its|that|this|with|no|not|can|has")

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_NARROW |= dict(zip(map(ord, "‘’“”„"), map(ord, '\'\'"""'), strict=True))
_FOLD = _NARROW | dict(zip(map(ord, "。、【】「」‐‑‒−﹣"), map(ord, '.,[]""-----'), strict=True))

# An editor that escapes Markdown does so everywhere. Elsewhere a backslash is the writer's own.
ESCAPED = re.compile(
    r"[A-Za-z]{3}\\-(?:\d|REPLY|END)|\\\*\\\*|^ {0,8}(?:\\[#\[*-]|\d{1,3}\\\. )", re.MULTILINE
)


def strip_terminal(text: str) -> str:
    return _ANSI.sub("", text) if "\x1b" in text else text


def visible(line: str) -> str:
    """Removes all that is invisible or that a terminal would obey."""
    return _SPACES.sub(" ", _UNSEEN.sub("", strip_terminal(line)))


def whole_characters(text: str) -> str:
    """Joins pairs of surrogates and replaces lone ones, so that the text can be written."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def clean_line(line: str, *, escaped: bool = True) -> str:
    """Removes citations, escapes and look-alikes from a line. Its Markdown and its indent stay."""
    line = visible(line)
    if "&" in line:
        line = _outside_code(_CHARACTER if escaped else _BLANK, line)
    if escaped and "\\" in line:
        line = _outside_code(_ESCAPE, line)
    if "cite" in line or not line.isascii():
        line = without_citations(line)
    if not line.isascii():
        line = _ID_DASH.sub("-", line.replace("\u2010", "-").replace("\u2011", "-"))
        if not _CJK.search(line):  # in Chinese, these are the right characters
            line = line.translate(_NARROW)
    return line.rstrip()


def without_citations(text: str) -> str:
    return _CITATION.sub("", _ENTITY.sub(r"\1", text))


def _outside_code(pattern: re.Pattern[str], line: str) -> str:
    def plain(found: re.Match[str]) -> str:
        return visible(html.unescape(found[0])) if found[0][0] == "&" else found[1] or ""

    pieces = [line] if "\\`" in line else _CODE.split(line)
    pieces[::2] = [pattern.sub(plain, piece) for piece in pieces[::2]]
    return "".join(pieces)


def unbold(line: str) -> str:
    if "**" not in line:
        return line
    code = {at for span in _CODE.finditer(line) for at in range(*span.span())} if "`" in line else set()
    return _BOLD.sub(lambda found: found[0] if found.start() in code else found[1], line)


def ascii_marks(text: str) -> str:
    """Turns wide and curly punctuation into ASCII, for matching. Every character keeps its place."""
    return text if text.isascii() else text.translate(_FOLD)


def without_accents(text: str) -> str:
    """Removes case, accents, the stroke of đ and full-width forms."""
    if text.isascii():
        return text.lower()
    plain = _ACCENT.sub("", normalize("NFKD", text.casefold()))
    return normalize("NFC", plain).replace("đ", "d").replace("ð", "d")


def key(text: str) -> str:
    """Keeps only letters and digits, so that two texts that differ only in form are equal."""
    return "".join(_WORDS.findall(ascii_marks(text).lower()))


def terms(text: str) -> set[str]:
    """Gives the stems of the words that carry meaning; in Chinese, each pair of characters."""
    found: set[str] = set()
    for word in _WORDS.findall(ascii_marks(text).lower()):
        if _CJK.match(word):
            found.update(word[at : at + 2] for at in range(max(1, len(word) - 1)))
        elif not _FILLER.fullmatch(word):
            found.add(word.removesuffix("s")[:6])
    return found


def overlap(one: set[str], other: set[str]) -> float:
    """Gives the share of the shorter wording that the longer one holds."""
    return len(one & other) / max(1, min(len(one), len(other)))


def excerpt(text: str, size: int = 80) -> str:
    words = " ".join(visible(text[: 5 * size].replace("\n", " ")).split())
    return words if len(words) <= size else words[: size - 1] + "…"
