"""The small pieces of Word's XML that reading and changing a document share."""

import re
from typing import Any

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
ON = ("1", "true", "on")
DRAWINGS = (W + "drawing", W + "pict", W + "object")
NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def value(parent: Any, path: str) -> str | None:
    """The `w:val` at a path such as `pPr/pStyle`, if there is one."""
    found = None if parent is None else parent.find("/".join(W + name for name in path.split("/")))
    return None if found is None else str(found.get(W + "val", "1"))


def new_run(text: str = "") -> Any:
    run = etree.Element(W + "r")
    if text:
        set_text(etree.SubElement(run, W + "t"), text)
    return run


def set_text(element: Any, text: str) -> None:
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def prepend(paragraph: Any, *content: Any) -> None:
    """Puts content at a paragraph's start, after its properties."""
    at = int(paragraph.find(W + "pPr") is not None)
    paragraph[at:at] = content
