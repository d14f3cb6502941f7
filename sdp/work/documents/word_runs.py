"""Leaves in a Word document's runs what a reader sees: no deleted or hidden text, and no field codes."""

import re
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from lxml import etree

from sdp.work.documents.marks import not_shown
from sdp.work.documents.package import local, remove
from sdp.work.documents.pandoc import SPACE, TAB
from sdp.work.documents.word_xml import DRAWINGS, ON, W, new_run, prepend, value

_RESULTS = (W + "t", W + "sym", *DRAWINGS)
_PAGES = {"PAGE": "[page number]", "NUMPAGES": "[number of pages]", "SECTIONPAGES": "[number of pages]"}
# Fields that need not print anything. Any other with no stored result is worked out when the file is opened.
_UNPRINTED = re.compile(r"XE|T[AC]|RD|SET|ASK|IF|ADDIN|ADVANCE|PRIVATE|HYPERLINK|FORM\w+|")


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
            prepend(following, *(child for child in paragraph if child.tag != W + "pPr"))
            remove([paragraph])
    return deletes


def drop_hidden(root: Any) -> bool:
    """Removes hidden text. True if there was any."""
    runs = [
        mark.getparent().getparent() for mark in root.iter(W + "vanish") if mark.get(W + "val", "1") in ON
    ]
    hidden = [piece for run in runs for piece in run.findall(W + "t")]
    remove(hidden)
    return any((piece.text or "").strip() for piece in hidden)


@dataclass
class _Field:
    code: str = ""
    is_at_result: bool = False
    has_result: bool = False

    @property
    def name(self) -> str:
        return re.sub(r"(?s)\s*([A-Za-z]{0,20}).*", r"\1", self.code, count=1).upper()

    @property
    def hides(self) -> bool:
        return not self.is_at_result or self.name in _PAGES

    def mark(self) -> str:
        """What is said of it if it has no result, or no one result, as a page number has not."""
        if self.name in ("DATE", "TIME"):
            return not_shown("today's date or time, which this field takes when the file is opened")
        if self.name in _PAGES or self.has_result or _UNPRINTED.fullmatch(self.name):
            return _PAGES.get(self.name, "")
        return not_shown(f"a field with no stored value ({self.name})")


def flatten_fields(root: Any) -> None:
    """Leaves of each field what Word last showed, or else a mark."""
    _flatten_simple_fields(root)
    fields: list[_Field] = []  # those that are open
    for element in list(root.iter(W + "fldChar", W + "instrText", *_RESULTS)):
        step = element.get(W + "fldCharType")
        if step == "begin":
            fields.append(_Field())
            element.getparent().addprevious(new_run(_form_value(element)))
        elif not fields:
            continue
        elif step == "separate":
            fields[-1].is_at_result = True
        elif step == "end":
            if (mark := fields.pop().mark()) and not any(field.hides for field in fields):
                put_mark(element, mark)
        elif local(element) == "instrText":
            fields[-1].code += element.text or ""
        elif local(element) == "t" and any(field.hides for field in fields) and _ends_in_paragraph(element):
            element.text = ""
        elif local(element) != "t" or element.text:
            for field in fields:
                field.has_result = True
    remove(root.iter(W + "fldChar", W + "instrText"))


def _flatten_simple_fields(root: Any) -> None:
    for simple in list(root.iter(W + "fldSimple")):
        has_result = any(one.text or local(one) != "t" for one in simple.iter(*_RESULTS))
        if mark := (field := _Field(simple.get(W + "instr", ""), True, has_result)).mark():
            simple[:] = [*(() if field.hides else simple), new_run(mark)]


def put_mark(element: Any, mark: str) -> None:
    """Puts a mark in the place of something in a run, without that run's formatting."""
    run = element.getparent()
    if run.tag == W + "r":
        rest = etree.Element(W + "r")
        rest.extend([*(deepcopy(one) for one in run.findall(W + "rPr")), *element.itersiblings()])
        run.addnext(rest)
    (run if run.tag == W + "r" else element).addnext(new_run(mark))
    run.remove(element)


def _ends_in_paragraph(piece: Any) -> bool:
    """Whether a field mark follows in the paragraph. A field that is never closed would hide all the rest."""
    run = piece.getparent()
    return any(one.find(f".//{W}fldChar") is not None for one in (run, *run.itersiblings()))


def _form_value(field: Any) -> str:
    if (box := field.find(f"{W}ffData/{W}checkBox")) is not None:
        return "☒" if (value(box, "checked") or value(box, "default")) in ON else "☐"
    choices = [str(entry.get(W + "val", "")) for entry in field.iter(W + "listEntry")]
    chosen = int(value(field, "ffData/ddList/result") or 0)
    return "".join(choices[chosen : chosen + 1])


def keep_spacing(root: Any) -> None:
    """Hides tabs and spaces from pandoc, which would join them, and puts rare formatting in its terms."""
    for tab in root.iter(W + "tab", W + "ptab"):
        tab.tag, tab.text = W + "t", TAB
    for split in root.iter(W + "br", W + "cr"):
        split.tag = W + "br"
        if split.get(W + "type") in ("page", "column"):
            split.tag, split.text = W + "t", " "
    for piece in root.iter(W + "t"):
        piece.text = (piece.text or "").replace(" ", SPACE).replace("\t", TAB)
    for struck in root.iter(W + "dstrike"):
        if struck.get(W + "val", "1") in ON:
            remove(struck.getparent().findall(W + "strike"))
            struck.tag = W + "strike"
    for shift in root.iter(W + "position"):
        half_points, run = shift.get(W + "val", ""), shift.getparent().getparent()
        is_short = 0 < len(run.findtext(W + "t") or "") < 5
        if is_short and re.fullmatch(r"-?([5-9]|\d\d)", half_points) and value(run, "rPr/vertAlign") is None:
            shift.tag = W + "vertAlign"
            shift.set(W + "val", "subscript" if half_points.startswith("-") else "superscript")
