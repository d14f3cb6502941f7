"""A docx that is open for changes, with the place of each of its runs in the text that the reader gives.

The reader itself says where the runs are: it reads a copy in which each one opens with its number.
"""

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

from sdp.work.compare.align import shared_lines
from sdp.work.documents.marks import BREAK
from sdp.work.documents.numbering import W
from sdp.work.documents.package import Package
from sdp.work.documents.reading import document_text
from sdp.work.documents.word_runs import new_run, set_text
from sdp.work.tracked.edits import gaps, lines

AUTHOR = "sdp"

_STORIES = ("header", "footer", "footnotes", "endnotes")
_SIGNS = {W + name: 1 for name in ("tab", "sym", "noBreakHyphen", "softHyphen")}
_SIGNS |= {W + "br": len(BREAK), W + "cr": len(BREAK)}
_USUAL_SPACE = re.compile(rb'(?<==")http://schemas\.openxmlformats\.org/(?!package)(\w+)/2006/(\w+)')
_NUMBER = re.compile("\ufdd2(\\d+)\ufdd3")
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
                    if is_own and _length(one):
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


def find_places(data: bytes, text: str) -> list[tuple[int, int] | None]:
    """Where in `text` each of the document's elements stands, or None if that is not sure."""
    copy = Document(data, text)
    elements = [(one, _length(one), one.text if one.tag == W + "t" else None) for one in copy.elements()]
    for number, (element, _, _) in enumerate(elements):
        _put_number(element, f"\ufdd2{number}\ufdd3")
    plain, starts = _without_numbers(copy.read())
    offsets, places = _aligned(plain, text), list[tuple[int, int] | None]()
    for number, (_, length, own) in enumerate(elements):
        start = offsets.get(starts.get(number, -1))
        if start is not None and own is not None and not text.startswith(own, start):
            length = len(own.rstrip())  # the reader drops the spaces at a paragraph's end
            start = start if length and text.startswith(own.rstrip(), start) else None
        is_cut_off = start is not None and "\n" in text[start : start + length]
        places.append(None if start is None or is_cut_off else (start, start + length))
    return places


def _as_strict(data: bytes, before: bytes) -> bytes:
    """Gives a part of a Strict Open XML file its namespaces back, which reading had replaced."""
    strict = rb"http://purl.oclc.org/ooxml/\1/\2"
    return _USUAL_SPACE.sub(lambda found: found[0] if found[0] in before else found.expand(strict), data)


def _span(piece: Piece) -> tuple[int, int]:
    return piece.start, piece.end


def _length(element: Any) -> int:
    """How many characters the reader gives for the element. A page or column break counts as none."""
    if element.tag == W + "t":
        return len(element.text or "")
    return 0 if element.get(W + "type") in ("page", "column") else _SIGNS.get(element.tag, 0)


def _put_number(element: Any, number: str) -> None:
    if element.tag == W + "p":
        element.insert(int(element.find(W + "pPr") is not None), new_run(number))
    elif element.tag == W + "t":
        element.text = number + element.text
    else:
        element.addprevious(new_run(number)[0])


def _without_numbers(numbered: str) -> tuple[str, dict[int, int]]:
    """The text, and the offset at which each number first stood."""
    starts, taken = dict[int, int](), 0
    for found in _NUMBER.finditer(numbered):
        starts.setdefault(int(found[1]), found.start() - taken)
        taken += len(found[0])
    return _NUMBER.sub("", numbered), starts


def _aligned(plain: str, text: str) -> dict[int, int]:
    """Maps offsets of `plain` to those of `text`. The numbers can make them differ a little, as in spaces."""
    ours, theirs = lines(plain), lines(text)
    bodies = [line.text for line in ours], [line.text for line in theirs]
    offsets: dict[int, int] = {}
    for i, j in shared_lines(*bodies):
        offsets.update(zip(range(ours[i].start, ours[i].end + 1), count(theirs[j].start)))
    for gone, come in gaps(*bodies):
        if (old := ours[gone]) and (new := theirs[come]):
            pairs = shared_lines(plain[old[0].start : old[-1].end], text[new[0].start : new[-1].end])
            offsets.update((old[0].start + i, new[0].start + j) for i, j in pairs)
    return offsets
