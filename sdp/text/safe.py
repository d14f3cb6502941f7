"""Other people's text, made safe to show on a terminal and in a log."""

import re
from unicodedata import east_asian_width

# Escape sequences lose their opening byte, so what is left of them is inert. Direction overrides go too.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOG_COMMAND = re.compile(r"##(?=(?:vso)?\[)|^[^\S\n]*+:(?=:[\w-]+(?: .*)?::)", re.MULTILINE)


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


def no_log_commands(text: str) -> str:
    """Puts a space into what a CI runner would obey in its log: `##[error]`, or a line `::error::`."""
    return _LOG_COMMAND.sub(r"\g<0> ", text)
