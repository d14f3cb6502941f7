"""Other people's text, made safe to show: on a terminal, and in Markdown."""

import re
from unicodedata import east_asian_width

# Escape sequences lose their opening byte, so what is left of them is inert. Direction overrides go too.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ACTIVE = re.compile(r"(?<!`)`[^`|\n]{1,500}`(?!`)|[\\`<\[\]|]|&(?=#?\w{1,32};)|~(?=~)")
_OPENS_BLOCK = re.compile(r"^( *)(#|=(?==* *$)|-(?=-* *$))", re.MULTILINE)


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str, width: int = 0) -> str:
    line = " ".join(printable(text).split())
    if not width or columns(line[: width + 1]) <= width:
        return line
    line = line[: width - 1]
    while columns(line) >= width:
        line = line[:-1]
    return line.rstrip() + "…"


def columns(text: str) -> int:
    """The text's width on a terminal, where a Chinese character or an emoji takes two columns."""
    return len(text) + (0 if text.isascii() else sum(east_asian_width(char) in "WF" for char in text))


def markdown_text(text: str) -> str:
    """Escapes HTML, links, images, headings and fences. Emphasis and short code spans stay."""
    escaped = _ACTIVE.sub(lambda found: found[0] if len(found[0]) > 1 else "\\" + found[0], printable(text))
    return _OPENS_BLOCK.sub(r"\1\\\2", escaped)


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"
