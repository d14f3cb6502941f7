"""Markdown or plain prose as a flat list of paragraphs, without its code and comments."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from sdp.text.fences import listing_lines

_FENCE = re.compile(r"\s*+(?:[-*+>] +)?(`{3,}+(?=[^`]*$)|~{3,})(.*)")  # also in an item or a quotation
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
_ITEM = re.compile(r"(?:[-*+•]\s+|\d{1,3}(?:[.)]\s+|、)|[(（]\d{1,3}[)）])(?:\[[ xX]\] )?")
_RULE = re.compile(r"([-=*_~])(?: ?\1){2,}")


@dataclass
class Paragraph:
    """A heading, a list item with what is nested in it, a table's row, or plain lines. A rule is empty."""

    lines: list[str] = field(default_factory=list)
    level: int = 0  # of a heading
    item: bool = False
    row: bool = False
    indent: int = 0

    @property
    def text(self) -> str:
        # Chinese lines are joined with no space.
        text = re.sub(r"(?<=[\u3000-\u9fff，：；])\n(?=[\u3000-\u9fff])", "", "\n".join(self.lines))
        return text.replace("\n", " ")


def paragraphs(text: str, opens: Callable[[str], object], alone: Callable[[str], object]) -> list[Paragraph]:
    """Splits text into paragraphs. A line that `opens` always starts one; one that is `alone` ends it."""
    found = [Paragraph(level=1)]
    gap = True
    for line in _prose_lines(text):
        words, last = line.strip(), found[-1]
        indent = len(line) - len(line.lstrip())
        item = _ITEM.match(words)
        rest = words[item.end() :] if item else words
        if _RULE.fullmatch(words):
            if words[0] in "=-" and not gap and not last.item and not last.level:
                last.level = 1 if words[0] == "=" else 2
            else:
                found.append(Paragraph(level=1))
        elif heading := _HEADING.match(line):
            found.append(Paragraph([heading[2].rstrip("# ")], level=len(heading[1])))
        elif words.startswith("|"):
            _add_row(found, words)
        elif (
            words and last.item and indent > last.indent + 1 and not opens(rest) and not alone(last.lines[-1])
        ):
            last.lines.append(words)
        elif not words or (indent >= 4 and gap and not item):  # or indented code
            gap = True
            continue
        elif item or opens(rest) or gap or last.level or alone(last.lines[-1]):
            found.append(Paragraph([rest], item=bool(item), indent=indent))
        else:
            last.lines.append(words)
        gap = False
    return found


def _prose_lines(text: str) -> Iterator[str]:
    lines = re.sub(r"(?ms)^ {0,3}<!--.*?(?:-->|\Z)", "", text).split("\n")
    for line, is_code in listing_lines(lines, _FENCE):
        yield "" if is_code else re.sub(r"^(?: {0,3}> ?)++", "", line).expandtabs(4)


def _add_row(found: list[Paragraph], row: str) -> None:
    if row.strip("|-: "):
        cells = [cell.strip() for cell in row.strip("|").split("|")]
        text = " – ".join(cell for cell in cells if cell and not cell.isdigit())
        found.append(Paragraph([text], item=True, row=True))
    elif found[-1].row:
        found.pop()  # that was the header
