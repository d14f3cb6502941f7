"""Tables of points, as Markdown or as the tab-separated text that selecting a page gives."""

import re
from collections.abc import Sequence

from sdp.reply.clean.scan import Item, Line
from sdp.reply.parse.grammar import Grammar
from sdp.text.prose import key

CELL_END = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[-|: ]+")


def plain_tables(items: Sequence[Item], grammar: Grammar) -> list[Item]:
    """Rewrites table rows between bars, with no head. A column headed `Why` labels its cells so."""
    plain: list[Item] = []
    head: list[str] = []
    in_table = False
    for item in items:
        if not isinstance(item, Line) or item.fenced or not item.text:
            plain.append(item)
            continue
        cells = _cells(item.text)
        opening = grammar.opening(f"| {' | '.join(cells)} |") if len(cells) > 1 else None
        if opening and opening.row:
            head = head if in_table else _take_head(plain, len(cells))
            parts = [grammar.parts.get(key(name)) for name in head]
            for at, part in enumerate(parts[: len(cells)]):
                cells[at] = f"{part.name}: {cells[at]}" if part else cells[at]
            item = item._replace(text=f"| {' | '.join(cells)} |")
        in_table = bool(opening and opening.row)
        plain.append(item)
    return plain


def _cells(text: str) -> list[str]:
    text = text.strip()
    cells = CELL_END.split(text.strip("|")) if "|" in text and "\t" not in text else text.split("\t")
    return [cell.strip() for cell in cells]


def _take_head(above: list[Item], columns: int) -> list[str]:
    """Removes the table's head from the end of `above`, and returns its cells."""
    for at in range(len(above) - 1, max(-1, len(above) - 6), -1):
        line = above[at]
        if not isinstance(line, Line) or line.fenced:
            break
        if line.text.strip() and not _RULE.fullmatch(line.text.strip()):
            cells = _cells(line.text)
            if len(cells) != columns or any(len(cell) > 30 or re.search(r"\d", cell) for cell in cells):
                break
            del above[at:]
            return cells
    return []
