"""Leaves in a Word document's runs what a reader sees: no deleted or hidden text, and no field codes."""

import re
from typing import Any

from lxml import etree

from sdp.work.documents.numbering import W, value
from sdp.work.documents.package import local, remove
from sdp.work.documents.pandoc import SPACE, TAB

_ON = ("1", "true", "on")
_PAGE = re.compile(r"\s*(PAGE|NUMPAGES|SECTIONPAGES)\b")


def new_run(words: str) -> Any:
    run = etree.Element(W + "r")
    etree.SubElement(run, W + "t").text = words
    return run


def accept_changes(root: Any) -> bool:
    """Accepts the tracked changes. True if that took text away."""
    deletes = any(one.text for one in root.iter(W + "delText"))
    remove(one for one in root.iter(W + "*") if local(one).endswith("PrChange"))
    remove(mark.getparent().getparent() for mark in root.iterfind(f".//{W}trPr/{W}del"))
    remove(table for table in root.iter(W + "tbl") if table.find(f".//{W}tr") is None)
    marks = [one for one in root.iter(W + "del", W + "moveFrom") if local(one.getparent()) == "rPr"]
    joined = [mark.getparent().getparent().getparent() for mark in marks]
    remove(root.iter(W + "del", W + "moveFrom"))
    for paragraph in (one for one in joined if one.tag == W + "p"):
        following = next(paragraph.itersiblings(W + "p", W + "tbl"), None)
        if following is not None and following.tag == W + "p":
            start = int(following.find(W + "pPr") is not None)
            following[start:start] = [child for child in paragraph if child.tag != W + "pPr"]
            remove([paragraph])
    return deletes


def drop_hidden(root: Any) -> bool:
    """Removes hidden text. True if there was any."""
    runs = [
        mark.getparent().getparent() for mark in root.iter(W + "vanish") if mark.get(W + "val", "1") in _ON
    ]
    hidden = [piece for run in runs for piece in run.findall(W + "t")]
    remove(hidden)
    return any((piece.text or "").strip() for piece in hidden)


def flatten_fields(root: Any) -> None:
    """Leaves of each field what Word last showed. A page number has no one value, and becomes a mark."""
    for field in root.iter(W + "fldSimple"):
        if page := _PAGE.match(field.get(W + "instr", "")):
            field[:] = [new_run(_page_mark(page))]
    hiding: list[bool] = []  # for each open field, whether its text is passed over here
    for element in list(root.iter(W + "fldChar", W + "instrText", W + "t")):
        step = element.get(W + "fldCharType")
        if step == "begin":
            hiding.append(True)
            element.getparent().addprevious(new_run(_form_value(element)))
        elif step == "end":
            del hiding[-1:]
        elif step == "separate" and hiding:
            hiding[-1] = _is_page_field(element)
        elif local(element) == "instrText" and (page := _PAGE.match(element.text or "")):
            element.getparent().addprevious(new_run(_page_mark(page)))
        if local(element) == "t" and any(hiding) and _ends_in_paragraph(element):
            element.text = ""
    remove(root.iter(W + "fldChar", W + "instrText"))


def _ends_in_paragraph(piece: Any) -> bool:
    """Whether a field mark follows in the paragraph. A field that is never closed would hide all the rest."""
    return any(run.find(f".//{W}fldChar") is not None for run in piece.getparent().itersiblings())


def _is_page_field(separator: Any) -> bool:
    for run in (separator.getparent(), *separator.getparent().itersiblings(preceding=True)):
        if _PAGE.match(run.findtext(W + "instrText") or ""):
            return True
        if any(one.get(W + "fldCharType") == "begin" for one in run.iter(W + "fldChar")):
            break
    return False


def _page_mark(field: re.Match[str]) -> str:
    return "[page number]" if field[1] == "PAGE" else "[number of pages]"


def _form_value(field: Any) -> str:
    if (box := field.find(f"{W}ffData/{W}checkBox")) is not None:
        return "☒" if (value(box, "checked") or value(box, "default")) in _ON else "☐"
    choices = [str(entry.get(W + "val", "")) for entry in field.iter(W + "listEntry")]
    chosen = int(value(field, "ffData/ddList/result") or 0)
    return "".join(choices[chosen : chosen + 1])


def keep_spacing(root: Any) -> None:
    """Hides tabs and spaces from pandoc, which would join them, and puts rare formatting in its terms."""
    for tab in root.iter(W + "tab", W + "ptab"):
        tab.tag, tab.text = W + "t", TAB
    for split in root.iter(W + "br"):
        if split.get(W + "type") in ("page", "column"):
            split.tag, split.text = W + "t", " "
    for piece in root.iter(W + "t"):
        piece.text = (piece.text or "").replace(" ", SPACE).replace("\t", TAB)
    for struck in root.iter(W + "dstrike"):
        if struck.get(W + "val", "1") in _ON:
            remove(struck.getparent().findall(W + "strike"))
            struck.tag = W + "strike"
    for shift in root.iter(W + "position"):
        half_points, run = shift.get(W + "val", ""), shift.getparent().getparent()
        is_short = 0 < len(run.findtext(W + "t") or "") < 5
        if is_short and re.fullmatch(r"-?([5-9]|\d\d)", half_points) and value(run, "rPr/vertAlign") is None:
            shift.tag = W + "vertAlign"
            shift.set(W + "val", "subscript" if half_points.startswith("-") else "superscript")
