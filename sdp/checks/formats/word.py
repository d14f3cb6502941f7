"""A Word part's paragraphs, with tracked changes read both ways."""

import re
from typing import Any

from sdp.checks.formats.document import PAD, Document, Role
from sdp.checks.formats.markup import unescaped
from sdp.checks.formats.parts import PartReader, is_raised, local
from sdp.checks.formats.places import part_of
from sdp.messages import Message

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
_MARKS = dict.fromkeys(("footnoteReference", "endnoteReference", "drawing", "pict", "object"), "\u200b")
_TRACKED = {"del": "deleted", "moveFrom": "deleted", "ins": "inserted", "moveTo": "inserted"}
# Each reading's remark, and what it leaves out. The first is what the page shows.
_READINGS: tuple[tuple[str, set[str]], ...] = (
    ("", {"deleted", "hidden"}),
    ("hidden text", {"deleted"}),
    ("deleted text", {"inserted"}),
    ("tracked change", set()),
)

Piece = tuple[str, frozenset[str]]


class WordReader(PartReader):
    def __init__(self, document: Document, role: Role, styles: Any = None) -> None:
        super().__init__(document, role)
        self.paragraphs = self.tables = self.rows = 0
        self.heading_styles = set() if styles is None else _heading_styles(styles)
        own = () if styles is None else styles.iterfind("{*}style")
        self.raised_styles = {_attribute(s, "styleId") for s in own if is_raised(s.find("{*}rPr"))}

    def place(self, element: Any, name: str, place: str) -> str:
        if name in ("footnote", "endnote"):
            return Message("place.numbered", word=name, number=_attribute(element, "id"))
        if name == "tbl" and not place:
            self.tables, self.rows = self.tables + 1, 0
            return Message("place.table", number=self.tables)
        if name == "tr" and re.fullmatch(r"table \d+", place):
            self.rows += 1
            return Message("place.part", whole=place, part=Message("place.row", number=self.rows))
        if name == "p" and not place:
            self.paragraphs += 1
            return Message("place.paragraph", number=self.paragraphs)
        return part_of(place, "text box") if name == "txbxContent" else place

    def read(self, element: Any, name: str, place: str) -> bool:
        if name == "style":
            return _attribute(element, "customStyle") not in ("1", "true")
        if name != "p" or "wordprocessingml" not in element.tag:
            return False
        pieces: list[Piece] = []
        fields: list[str] = []
        self.collect(element, place, frozenset(), pieces, fields)
        (_, text), *others = [
            (remark, "".join(PAD * len(text) if states & left_out else text for text, states in pieces))
            for remark, left_out in _READINGS[: None if any(states for _, states in pieces) else 1]
        ]
        self.document.add(place, text, self.role, others)
        if fields:
            self.document.add(part_of(place, "field"), unescaped("".join(fields)), spelling="name")
        if self.role == "body" and self.is_heading(element, text):
            self.document.headings.append(text)
        return True

    def collect(
        self, parent: Any, place: str, states: frozenset[str], pieces: list[Piece], fields: list[str]
    ) -> None:
        for element in parent:
            name = local(element.tag)
            if name in ("t", "delText"):
                pieces.append((element.text or "", states))
            elif name in ("instrText", "delInstrText"):
                fields.append(element.text or "")
            elif name == "fldChar":
                fields.append(" ")
                self.walk(element, place)
            elif name in _SIGNS:
                pieces.append((_SIGNS[name], states))
            elif name in _MARKS or name in ("pPr", "rPr", "sdtPr", "rt"):
                pieces.append((_MARKS.get(name, ""), states))
                self.walk(element, place)
            else:
                self.own_text(element, name, place, joined=False)
                inner = states | {_TRACKED[name]} if name in _TRACKED else states
                if name == "r" and _is_on(element.find("{*}rPr/{*}vanish")):
                    inner |= {"hidden"}
                edge = [("\u200b", inner)] if name == "r" and self.is_raised(element) else []
                pieces += edge
                self.collect(element, place, inner, pieces, fields)
                pieces += edge

    def is_raised(self, run: Any) -> bool:
        style = run.find("{*}rPr/{*}rStyle")
        return is_raised(run.find("{*}rPr")) or _attribute(style, "val") in self.raised_styles

    def is_heading(self, paragraph: Any, text: str) -> bool:
        style = paragraph.find("{*}pPr/{*}pStyle")
        if style is not None and _attribute(style, "val") in self.heading_styles:
            return True
        if len(text) > 120:
            return False
        runs = [run for run in paragraph.iterfind("{*}r") if run.findtext("{*}t", "").strip()]
        bold = bool(runs) and all(_is_on(run.find("{*}rPr/{*}b")) for run in runs)
        return bold or paragraph.find("{*}pPr/{*}outlineLvl") is not None


def _heading_styles(styles: Any) -> set[str]:
    """The ids of the heading styles, found by built-in name and outline level: ids differ by language."""
    parents, found = {}, set()
    for style in styles.iterfind("{*}style"):
        key = _attribute(style, "styleId")
        parents[key] = _attribute(style.find("{*}basedOn"), "val")
        named = re.fullmatch(r"(?i)heading \d|title", _attribute(style.find("{*}name"), "val"))
        if named or style.find("{*}pPr/{*}outlineLvl") is not None:
            found.add(key)
    return found | {key for key, parent in parents.items() if parent in found}


def _attribute(element: Any, name: str) -> str:
    items = () if element is None else element.items()
    return next((value for key, value in items if local(key) == name), "")


def _is_on(switch: Any) -> bool:
    return switch is not None and _attribute(switch, "val") not in ("0", "false", "off")
