"""A docx that is open for changes, with the place of each of its runs in the reader's text."""

import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from lxml import etree

from sdp.work.documents.marks import BREAK
from sdp.work.documents.package import Package
from sdp.work.documents.reading import document_text
from sdp.work.documents.word_xml import W, new_run, set_text

AUTHOR = "sdp"

_STORIES = ("header", "footer", "footnotes", "endnotes")
_SIGNS = {W + name: 1 for name in ("tab", "sym", "noBreakHyphen", "softHyphen")}
_SIGNS |= {W + "br": len(BREAK), W + "cr": len(BREAK)}
_USUAL_SPACE = re.compile(rb'(?<==")http://schemas\.openxmlformats\.org/(?!package)(\w+)/2006/(\w+)')
_CONTENT = etree.XPath(
    "boolean(.//*[local-name()='t'][normalize-space()] | .//w:sym | .//w:drawing | .//w:pict | .//w:object"
    " | .//w:footnoteReference | self::*[parent::w:tc][count(../w:p)=1])",
    namespaces={"w": W[1:-1]},
)


@dataclass
class Piece:
    """A stretch of the text, and the element of a run that holds it. A paragraph's start has no length."""

    start: int
    end: int
    element: Any

    @property
    def is_text(self) -> bool:
        return self.end > self.start

    @property
    def paragraph(self) -> Any:
        return self.element if self.element.tag == W + "p" else next(self.element.iterancestors(W + "p"))


class Document:
    """An open docx and its text. It has `pieces` only if it is given `places` from `find_places`."""

    def __init__(
        self, data: bytes, text: str, places: Sequence[tuple[int, int] | None] = (), date: str = ""
    ) -> None:
        self.text, self.date, self.package = text, date, Package(data)
        main = self.package.main
        names = [main, *(part for kind in _STORIES for part in self.package.linked(main, kind))]
        self.parts = {name: self.package.xml(name) for name in names}
        self.body = self.parts[main].find(W + "body")
        self._untouched = {name: etree.tostring(root) for name, root in self.parts.items()}
        found = zip(self.elements(), places, strict=False)
        self.pieces = sorted((Piece(*place, one) for one, place in found if place), key=_span)
        taken = {one.get(W + "id") for root in self.parts.values() for one in root.iter(W + "*")}
        self._free_ids = (id for id in map(str, count(1)) if id not in taken)
        self.own_ids: set[str] = set()

    def elements(self) -> Iterator[Any]:
        """Each paragraph that shows, and each text and sign in it, in the same order every time."""
        for root in self.parts.values():
            for paragraph in filter(_CONTENT, list(root.iter(W + "p"))):
                yield paragraph
                for one in list(paragraph.iter(W + "t", *_SIGNS)):
                    is_own = one.getparent().tag == W + "r" and next(one.iterancestors(W + "p")) is paragraph
                    if is_own and text_length(one):
                        yield one

    @cached_property
    def styles(self) -> set[str]:
        return {one.get(W + "styleId") for one in self.package.first(self.package.main, "styles")}

    @cached_property
    def in_fields(self) -> set[Any]:
        """The runs that belong to a field, and the paragraphs at whose end one is still open."""
        found = set()
        for root in self.parts.values():
            depth = 0
            for _, one in etree.iterwalk(root, tag=(W + "r", W + "p")):
                steps = [mark.get(W + "fldCharType") for mark in one.findall(W + "fldChar")]
                if depth or steps:
                    found.add(one)
                depth = max(0, depth + steps.count("begin") - steps.count("end"))
        return found

    def within(self, start: int, end: int) -> list[Piece]:
        """The pieces between two offsets, each cut to fit and in a run of its own."""
        self.cut(start)
        self.cut(end)
        found = self.pieces[self.index(start) : self.index(end)]
        for piece in found:
            if piece.is_text:
                self.run_of(piece)
        return [piece for piece in found if piece.is_text]

    def index(self, offset: int) -> int:
        """The index of the first piece that starts at the offset, or after it."""
        return bisect_left(self.pieces, offset, key=lambda piece: piece.start)

    def cut(self, offset: int) -> None:
        at = self.index(offset)
        if at and (piece := self.pieces[at - 1]).end > offset and piece.element.tag not in _SIGNS:
            left, right = piece.element, etree.Element(piece.element.tag)
            set_text(right, left.text[offset - piece.start :])
            set_text(left, left.text[: offset - piece.start])
            left.addnext(right)
            self.pieces[at - 1 : at] = [Piece(piece.start, offset, left), Piece(offset, piece.end, right)]

    def run_of(self, piece: Piece) -> Any:
        """The piece's run, from which all else has been split off."""
        element, length = piece.element, piece.end - piece.start
        if element.tag == W + "t" and len(element.text) > length:  # spaces at a paragraph's end
            element.addnext(new_run(element.text[length:])[0])
            set_text(element, element.text[:length])
        if element.getnext() is not None:
            self.split(element.getnext())
        if element.getprevious() is not None and element.getprevious().tag != W + "rPr":
            self.split(element)
        return element.getparent()

    def split(self, child: Any) -> None:
        """Moves a child, and those after it, into a twin of their run or insertion."""
        parent = child.getparent()
        twin = etree.Element(parent.tag, parent.attrib)
        twin.extend(map(deepcopy, parent.findall(W + "rPr")))
        for one in twin.iter():
            if one.get(W + "id"):
                one.set(W + "id", next(self._free_ids))
        twin.extend([child, *child.itersiblings()])
        parent.addnext(twin)
        if "in_fields" in self.__dict__ and parent in self.in_fields:
            self.in_fields.add(twin)

    def revision(self, name: str) -> Any:
        """A new `w:ins` or `w:del`."""
        self.own_ids.add(id := next(self._free_ids))
        return etree.Element(W + name, {W + "id": id, **self.signature()})

    def signature(self) -> dict[str, str]:
        return {W + "author": AUTHOR, **({W + "date": self.date} if self.date else {})}

    def open_part(self, name: str) -> Any:
        if name not in self.parts:
            self.parts[name] = self.package.xml(name)
        return self.parts[name]

    def read(self) -> str:
        """The text as it is now, with all tracked changes accepted."""
        return document_text(self.packed(zipfile.ZIP_STORED), "the changed copy.docx")

    def packed(self, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
        """The bytes of the docx. Each part that was not changed keeps its own."""
        changed = {
            name.lower(): name
            for name, root in self.parts.items()
            if etree.tostring(root) != self._untouched.get(name)
        }

        is_strict = W[1:-1].encode() not in self.package.read(self.package.main)

        def written(name: str) -> bytes:
            root = self.parts[changed.pop(name.replace("\\", "/").lower())]
            data: bytes = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            return (
                _as_strict(data, self.package.read(name) if name in self.package else b"")
                if is_strict
                else data
            )

        out = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self.package.data)) as old, zipfile.ZipFile(out, "w") as new:
            for name in dict.fromkeys(old.namelist()):
                data = written(name) if name.replace("\\", "/").lower() in changed else old.read(name)
                new.writestr(zipfile.ZipInfo(name), data, compression)
            for name in list(changed.values()):
                new.writestr(zipfile.ZipInfo(name), written(name), compression)
        return out.getvalue()


def _as_strict(data: bytes, before: bytes) -> bytes:
    """Gives a part of a Strict Open XML file its namespaces back, which reading had replaced."""
    strict = rb"http://purl.oclc.org/ooxml/\1/\2"
    return _USUAL_SPACE.sub(lambda found: found[0] if found[0] in before else found.expand(strict), data)


def _span(piece: Piece) -> tuple[int, int]:
    return piece.start, piece.end


def text_length(element: Any) -> int:
    """How many characters the reader gives for the element. A page or column break counts as none."""
    if element.tag == W + "t":
        return len(element.text or "")
    return 0 if element.get(W + "type") in ("page", "column") else _SIGNS.get(element.tag, 0)
