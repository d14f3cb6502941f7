"""A worksheet's cells, formulas, headers and footers."""

import re
from typing import Any

from sdp.checks.formats.document import Document
from sdp.checks.formats.parts import PartReader, local, plain, rich_text
from sdp.checks.formats.places import part_of, remarked
from sdp.messages import Message

# In `&LAcme`, the L says "on the left". The others set a font, a size, a colour or a page number.
_CODES = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|.)')


class SharedStrings:
    def __init__(self, root: Any) -> None:
        self._texts = [] if root is None else [rich_text(entry) for entry in root.iterfind("{*}si")]
        self._used: set[int] = set()

    def take(self, index: int) -> str:
        self._used.add(index)
        return self._texts[index]

    def unused(self) -> list[str]:
        return [text for index, text in enumerate(self._texts) if index not in self._used]


class SheetReader(PartReader):
    def __init__(self, document: Document, strings: SharedStrings, sheet: str, *, hidden: bool) -> None:
        super().__init__(document, "body")
        self.strings = strings
        self.sheet = sheet
        self.hidden = hidden

    def read(self, element: Any, name: str, place: str) -> bool:
        if name == "row":
            self.row(element)
        elif name.endswith(("Header", "Footer")) and element.text:
            text = _CODES.sub(_code, element.text)
            self.document.add(part_of(place, name[-6:].lower()), plain(text), "aside")
        else:
            return False
        return True

    def row(self, row: Any) -> None:
        of_row = "hidden row" if row.get("hidden") in ("1", "true") else ""
        remark = "hidden sheet" if self.hidden else of_row
        for cell in row:
            place = f"{self.sheet}!{cell.get('r')}"
            if not cell.get("r"):
                place = Message("place.cell_in_row", sheet=self.sheet, number=row.get("r", "?"))
            for child in cell:
                name, text = local(child.tag), child.text or ""
                if name == "f":
                    self.document.add(remarked(part_of(place, "formula"), remark), text, spelling="name")
                elif name == "v" and text:
                    text = self.strings.take(int(text)) if cell.get("t") == "s" else plain(text)
                    self.document.add(remarked(place, remark), text, "body")
                else:
                    self.walk(child, remarked(place, remark))


def _code(found: re.Match[str]) -> str:
    code = found[0][1:]
    return "&" if code == "&" else "\n\n" if code in "LCR" else " " if code in "PNDTFAZG" else ""
