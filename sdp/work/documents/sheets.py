"""An Excel file: each sheet's rows with their values, units and formulas, its comments and its drawings."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from sdp.work.documents import marks
from sdp.work.documents.drawings import Drawings, has_bare_shapes, paragraph_texts
from sdp.work.documents.package import Package, R, drop_fallbacks

_NOT_SHOWN = {
    "oleObjects": "an embedded object",
    "controls": "buttons, check boxes or other controls",
    "sparklineGroups": "sparklines",
    "conditionalFormatting": "conditional formatting",
    "picture": "a background picture",
    "c[@vm]": "pictures or other rich values in cells",
}
_PRINT_CODE = re.compile(r'&(?:"[^"]*"|K[\w+-]{6}|\d+|[A-Z])')
_LITERAL = re.compile(r'"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|([$€£¥₹₩])')


def text(package: Package, drawings: Drawings) -> str:
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):  # about what it would drop on saving
        values, formulas = (
            load_workbook(io.BytesIO(package.data), read_only=True, data_only=stored, rich_text=True)
            for stored in (True, False)
        )
        sheets = []
        for name, state, part in _sheets(package):
            lines = [f"[sheet {marks.in_mark(name)}]"]
            if state != "visible":
                lines.append(marks.not_shown("a hidden sheet"))
            else:
                root = package.xml(part)
                if values[name] in values.worksheets:
                    lines += _rows(values[name], formulas[name], root)
                lines += [*_comments(package, part), *_drawn(package, part, drawings), *_beside_cells(root)]
            sheets.append("\n".join(lines))
    return "\n\n".join(sheets)


def find_pictures(package: Package, drawings: Drawings) -> None:
    for _, state, part in _sheets(package):
        if state == "visible":
            _drawn(package, part, drawings)


def _sheets(package: Package) -> Iterator[tuple[str, str, str]]:
    for sheet in package.xml(package.main).iterfind("{*}sheets/{*}sheet"):
        yield (
            sheet.get("name"),
            sheet.get("state", "visible"),
            package.target(package.main, sheet.get(R + "id")),
        )


def _rows(values: Any, formulas: Any, root: Any) -> Iterator[str]:
    """Each row's cells that hold something, under their addresses, which formulas and findings name."""
    merged = {one.get("ref").partition(":")[0]: one.get("ref") for one in root.iter("{*}mergeCell")}
    hidden = {one.get("r") for one in root.iter("{*}row") if one.get("hidden") in ("1", "true")}
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs write a wrong size
    for stored, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        pairs = [
            (cell, source) for cell, source in zip(stored, written, strict=True) if source.value is not None
        ]
        cells = [
            f"{merged.get(source.coordinate, source.coordinate)}: {_cell(cell, source)}"
            for cell, source in pairs
        ]
        if cells:
            yield marks.row(cells) + (" [hidden row]" if str(pairs[0][1].row) in hidden else "")


def _cell(cell: Any, source: Any) -> str:
    shown = "" if cell.value is None else _value(cell.value, cell.number_format or "")
    if source.font and source.font.strike:
        shown = f"~~{shown}~~"
    if source.data_type == "f":
        shown = f"{shown or '[not calculated]'} [{getattr(source.value, 'text', source.value)}]"
    return shown.replace("\n", marks.BREAK)


def _value(value: Any, form: str) -> str:
    """A value, unrounded, with the per cent sign, currency or unit that its format adds."""
    if isinstance(value, list):
        return "".join(map(_styled, value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    form = form.partition(";")[0]
    unit = "".join("".join(found) for found in _LITERAL.findall(form)).strip(" ()-")
    bare = _LITERAL.sub("", form).strip()
    value /= 1000 ** (len(bare) - len(bare.rstrip(",")))  # a comma at the end counts in thousands
    return (f"{value * 100:.15g}%" if "%" in bare else f"{value:.15g}") + (unit and f" {unit}")


def _styled(piece: Any) -> str:
    font = getattr(piece, "font", None)
    sign = font and {"superscript": "^", "subscript": "_"}.get(font.vertAlign)
    words = marks.scripted(str(piece), sign) if sign else str(piece)
    return f"~~{words}~~" if font and font.strike else words


def _comments(package: Package, part: str) -> Iterator[str]:
    for comment in package.first(part, "comments").iter("{*}comment"):
        words = "".join(piece.text or "" for piece in comment.iter("{*}t"))
        yield f"[comment on {comment.get('ref')}]: {' '.join(words.split())}"


def _beside_cells(root: Any) -> Iterator[str]:
    for margin in root.iterfind("{*}headerFooter/*"):
        if words := marks.in_mark(_PRINT_CODE.sub(" ", margin.text or "")):
            yield f"[{'header' if margin.tag.endswith('Header') else 'footer'}]: {words}"
    for path, what in _NOT_SHOWN.items():
        if root.find(f".//{{*}}{path}") is not None:
            yield marks.not_shown(what)


def _drawn(package: Package, part: str, drawings: Drawings) -> list[str]:
    lines = []
    for drawing in package.linked(part, "drawing"):
        drop_fallbacks(root := package.xml(drawing))
        for anchor in root:
            lines += drawings.describe(anchor, drawing)
            lines += [f"[text box] {line}" for line in paragraph_texts(anchor)]
        if has_bare_shapes(root):
            lines.append(marks.not_shown("a drawn shape"))
    return lines
