"""A file of the work as a quotation in a Markdown page, to be read and not to act."""

import re
from collections.abc import Callable

from sdp.text.endings import PLAIN_MARKDOWN, PROSE
from sdp.text.markdown import blocks, escaped, fenced, prose_line, quoted_lines
from sdp.text.safe import no_log_commands, printable

_HEADING = re.compile(r"#{1,6} +(\S.*)")
_ROW = re.compile(r"\|(.+)\| *")
_RULE = re.compile(r" *:?-+:? *")


def readable(text: str, name: str) -> str:
    """Markdown and a document keep their paragraphs, lists and tables. A source stays as it is."""
    if name.lower().endswith(PLAIN_MARKDOWN):
        lines = list(blocks(text, _Writer(escaped, _markdown_line)))
    elif name.lower().endswith(PROSE):
        return quoted_lines(fenced(no_log_commands(text)))
    else:
        lines = [*map(_Writer(_literal, _literal_line), printable(text).split("\n"))]
    return quoted_lines("\n".join(line for line in lines if line != _Writer.DROPPED))


class _Writer:
    """Writes line after line. A heading becomes bold, so that none takes an anchor of the page's."""

    DROPPED = "\0"  # in no text that `printable` has seen

    def __init__(self, words: Callable[[str], str], line: Callable[[str], str]) -> None:
        self.words, self.line = words, line
        self.width = 0  # of the table that is open

    def __call__(self, line: str) -> str:
        was, self.width = self.width, 0
        if heading := _HEADING.fullmatch(line):
            return f"\n**{self.words(heading[1].strip().removeprefix('**').removesuffix('**'))}**\n"
        if not (row := _ROW.fullmatch(line)):
            return ("\n" if was else "") + self.line(line)
        cells = re.split(r"(?<!\\)\|", row[1])
        if was and all(map(_RULE.fullmatch, cells)):
            self.width = was
            return self.DROPPED
        self.width = max(was, len(cells))
        shown = "".join(self.words(cell.replace("\\|", "|").replace("<br>", " ")) + "|" for cell in cells)
        # A table drops the cells that its head lacks, so a wider row begins another.
        return f"|{shown}" if self.width == was else f"\n|{shown}\n|{'---|' * self.width}"


def _markdown_line(line: str) -> str:
    return "\n***\n" if line.strip() in ("---", "***") else prose_line(line).removesuffix("  ")


def _literal(text: str) -> str:
    """Text in which a star or a backtick is no markup, as in `p < 0.01**`."""
    return "\\`".join(
        re.sub(r"[*_~]", r"\\\g<0>", escaped(part).replace("\\~", "~")) for part in text.split("`")
    )


def _literal_line(line: str) -> str:
    """Markdown would number a list anew, and make code of what is indented."""
    shown = re.sub(r"^(\d+)([.)])|^()([>+:])", r"\1\3\\\2\4", _literal(line.strip()))
    return f"{shown}  "
