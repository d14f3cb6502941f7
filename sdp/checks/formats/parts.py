"""The text of any XML part of an Office file. Only Office's own vocabulary is left out."""

import re
from functools import lru_cache
from typing import Any, ClassVar

from sdp.checks.formats.document import Document, Role
from sdp.checks.formats.markup import unescaped
from sdp.checks.formats.places import part_of, remarked, whole_of
from sdp.messages import Message, term

# Fonts, geometry, built-in styles and the name of the program.
_SKIPPED = re.compile(
    "latin|ea|cs|sym|buFont|rFonts|fontScheme|fonts|xfrm|custGeom|clrMap|latentStyles|pStyle|rStyle|tblStyle"
    "|tableStyleInfo|tableStyles|Application|HeadingPairs|schemaRefs|compat|lang"
)
_NOT_WORDS = re.compile("typeface|uri|Ignorable|Requires|lang|altLang|style|gfxdata|styleId|schemaLocation")
_LABELS = {
    "descr": "alt text",
    "alt": "alt text",
    "title": "alt text",
    "name": "name",
    "author": "author",
    "tooltip": "link",
    "instr": "field",
    "string": "watermark",
}
_FREE_TEXT = frozenset(_LABELS) | {
    "v",
    "display",
    "prompt",
    "error",
    "userId",
    "displayName",
    "caption",
    "initials",
}
_FREE_VALUE = {"tag", "alias", "docVar", "name", "tblCaption", "tblDescription", "default", "listEntry"}
# A number, an id, or one of a schema's camelCase words.
_TOKEN = re.compile(
    r"-?\d*|[a-z][A-Za-z0-9]*|[0-9A-F]{6,8}|\{[0-9A-Fa-f-]{36}\}|[A-Za-z0-9+/=\s]{300,}(?<==)"
)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


@lru_cache(maxsize=4096)
def local(tag: Any) -> str:
    """A tag's name without its namespace, so that strict and transitional files read alike."""
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def plain(text: str) -> str:
    """The text with Office's escapes for control characters, such as `_x000D_`, undone."""
    if "_x" not in text:
        return text
    return _ESCAPE.sub(lambda found: chr(code) if 31 < (code := int(found[1], 16)) < 0xD800 else " ", text)


def rich_text(element: Any) -> str:
    """The runs of a text body or a cell, joined."""
    pieces = []
    for node in element.iter("{*}t", "{*}br", "{*}p", "{*}rPh"):
        text = {"br": "\n", "p": "\n\n", "rPh": "\n\n"}.get(local(node.tag)) or node.text or ""
        raised = local(node.tag) == "t" and is_raised(node.getprevious())
        pieces.append(f"\u200b{text}\u200b" if raised else text)
    return plain("".join(pieces)).strip()


def is_raised(properties: Any) -> bool:
    """Whether a run's `rPr` sets it above or below the line. Such a run may be a word of its own."""
    if properties is None or local(properties.tag) != "rPr":
        return False
    shifts = [value for node in properties.iter("{*}vertAlign", "{*}position") for value in node.values()]
    return any(shift not in ("0", "0%", "baseline") for shift in (properties.get("baseline", "0"), *shifts))


class PartReader:
    # Elements whose `t` descendants are runs of one text.
    RICH: ClassVar = frozenset({"txBody", "rich", "text", "t", "si", "is", "p"})

    def __init__(self, document: Document, role: Role) -> None:
        self.document = document
        self.role = role

    def walk(self, element: Any, place: str, *, joined: bool = False) -> None:
        """Reads an element and all inside it. `joined` says that its runs have been read already."""
        name = local(element.tag)
        if _SKIPPED.fullmatch(name):
            return
        if not joined:
            place = self.place(element, name, place)
            if self.read(element, name, place):
                return
            if name in self.RICH and len(element):
                joined = True
                self.document.add(place, rich_text(element), self.role)
        self.own_text(element, name, place, joined=joined)
        for child in element:
            self.walk(child, place, joined=joined)

    def place(self, element: Any, name: str, place: str) -> str:
        if name in ("comment", "threadedComment") and element.get("ref"):
            return Message("place.cell_comment", sheet=whole_of(place, "comment"), cell=element.get("ref"))
        if name == "definedName":
            return term("defined name")
        if name == "sheet" and place == "workbook":
            return term("sheet name")
        if place == "file properties" and not len(element) and name:
            return remarked(place, "titles" if name == "lpstr" else name)
        return part_of(place, "table") if name == "tbl" else place

    def read(self, element: Any, name: str, place: str) -> bool:
        """Reads an element that is special to one format. True if nothing in it is left to read."""
        return False

    def own_text(self, element: Any, name: str, place: str, *, joined: bool) -> None:
        if element.text and not (joined and name == "t"):
            shown = name in ("t", "v", "text")
            self.document.add(place, plain(element.text), self.role if shown else "hidden")
        if element.tail:
            self.document.add(place, element.tail)
        for key, value in element.items() if name else ():
            key = local(key)
            if key in _FREE_TEXT or (key == "val" and name in _FREE_VALUE) or _has_words(key, value):
                label = _LABELS.get(key, "")
                where = place if place.endswith(label) else part_of(place, label)
                self.document.add(where or term("document"), unescaped(plain(value)), spelling="name")


@lru_cache(maxsize=4096)
def _has_words(key: str, value: str) -> bool:
    return not _NOT_WORDS.fullmatch(key) and not _TOKEN.fullmatch(value) and "//schemas." not in value
