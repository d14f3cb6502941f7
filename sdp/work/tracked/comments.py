"""Word's comments: their text, and their anchors in the body."""

import posixpath
from collections.abc import Iterable
from itertools import chain, count, islice
from typing import Any

from lxml import etree

from sdp.work.documents.package import R
from sdp.work.documents.word_xml import NOT_XML, W, new_run, prepend
from sdp.work.tracked.document import AUTHOR, Document

_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_IN_PLAIN_CONTROL = etree.XPath(
    "ancestor-or-self::w:p/ancestor::w:sdt/w:sdtPr"
    "[w:text or w:dataBinding or w:date or w:dropDownList or w:comboBox]",
    namespaces={"w": W[1:-1]},
)


class Comments:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._root: Any = None
        self._next_id = 0

    def on_passage(self, start: int, end: int, text: str) -> None:
        """Comments on a passage of the reader's text, or on its paragraph if no run holds the passage."""
        document = self._document
        elements = [piece.element for piece in document.within(start, end)]
        if not elements:
            at = document.index(end + 1)
            opening = (piece for piece in reversed(document.pieces[:at]) if not piece.is_text)
            elements = [piece.element for piece in islice(opening, 1)]
        self.on(elements or [document.body], text)

    def on(self, elements: list[Any], text: str) -> None:
        """Comments on all from the first of these elements to the last."""
        first, last = self._anchor(elements[0], 0), self._anchor(elements[-1], -1)
        start, end, reference = self._marks(text)
        first.addprevious(start)
        last.addnext(end)
        end.addnext(reference)
        if not _stays(last.getparent()):
            # With the sign inside it, LibreOffice would give a paragraph's style to the next when it goes.
            following = _neighbour(last.getparent().itersiblings(W + "p", W + "tbl", W + "sdt"))
            previous = _neighbour(filter(_has_words, first.getparent().itersiblings(W + "p", preceding=True)))
            if following is not None and not _has_break(following):
                prepend(following, end, reference)
            elif previous is not None:
                previous.extend([start, end, reference])

    def _marks(self, text: str) -> tuple[Any, Any, Any]:
        """Adds a comment, and gives the start and end of its range and its sign."""
        id, reference = {W + "id": self._add(text)}, new_run()
        etree.SubElement(reference, W + "commentReference", id)
        return etree.Element(W + "commentRangeStart", id), etree.Element(W + "commentRangeEnd", id), reference

    def _anchor(self, element: Any, side: int) -> Any:
        """The child of a paragraph of the body that stands for the element, outside any field."""
        element = self._outside_lists(self._in_body(element))
        paragraphs = [*element.iterancestors(W + "p")][::-1]
        if not paragraphs:
            if (paragraph := next(element.iter(W + "p"), None)) is None:
                element.insert(0, paragraph := etree.Element(W + "p"))
            if all(child.tag == W + "pPr" for child in paragraph):
                paragraph.append(new_run())
            return [child for child in paragraph if child.tag != W + "pPr"][side]
        child = next(one for one in (element, *element.iterancestors()) if one.getparent() is paragraphs[0])
        in_fields = self._document.in_fields
        for other in child.itersiblings(preceding=not side) if child in in_fields else ():
            if other.tag == W + "r" and other not in in_fields:
                break
            child = other if other in in_fields else child
        return child

    def _outside_lists(self, element: Any) -> Any:
        """The element, or a paragraph nearby if it is in a table of contents, a bibliography or a form.

        A comment there would get lost, or take words with it.
        """
        body, in_fields = self._document.body, self._document.in_fields
        block = next((one for one in (element, *element.iterancestors()) if one.getparent() is body), body)

        def is_listed(block: Any) -> bool:
            own = block.iter(W + "p") if block.tag == W + "sdt" else [block]
            return any(one in in_fields or one.getnext() in in_fields for one in own)

        if block is body or not (is_listed(block) or _IN_PLAIN_CONTROL(element)):
            return element
        others = (*block.itersiblings(W + "p"), *block.itersiblings(W + "p", preceding=True))
        free = (one for one in others if _has_words(one) and not _has_break(one))
        return next((one for one in free if not is_listed(one)), element)

    def _in_body(self, element: Any) -> Any:
        """The element, or what stands for it in the body: a note's sign, or for a header the first paragraph.

        Not every program shows a comment outside the body.
        """
        body = self._document.body
        if body in element.iterancestors():
            return element
        for note in element.iterancestors(W + "footnote", W + "endnote"):
            for reference in body.iter(f"{note.tag}Reference"):
                if reference.get(W + "id") == note.get(W + "id"):
                    return reference
        return next(filter(_has_words, body.iterchildren(W + "p")), body)

    def _add(self, text: str) -> str:
        if self._root is None:
            self._root = self._open_part()
            # LibreOffice 7.4 mixes up the texts of footnotes if a comment has the id of one.
            kinds = (W + name for name in ("comment", "commentReference", "footnote", "endnote"))
            holders = [root.iter(kind) for kind in kinds for root in self._document.parts.values()]
            used = (one.get(W + "id", "") for one in chain(*holders))
            self._next_id = max((int(id) for id in used if id.isdecimal()), default=-1) + 1
        id, self._next_id = str(self._next_id), self._next_id + 1
        attributes = {W + "id": id, **self._document.signature(), W + "initials": AUTHOR}
        comment = etree.SubElement(self._root, W + "comment", attributes)
        for line in filter(str.strip, NOT_XML.sub(" ", text).split("\n")):
            etree.SubElement(comment, W + "p").append(new_run(line))
        return id

    def _open_part(self) -> Any:
        document, package = self._document, self._document.package
        for part in package.linked(package.main, "comments"):
            return document.open_part(part)
        folder, main = posixpath.split(package.main)
        names = (f"comments{number or ''}.xml" for number in count())
        name = next(name for name in names if posixpath.join(folder, name) not in package)
        part, listing = posixpath.join(folder, name), posixpath.join(folder, "_rels", f"{main}.rels")
        if listing not in package:
            space = "http://schemas.openxmlformats.org/package/2006/relationships"
            document.parts[listing] = etree.Element(f"{{{space}}}Relationships", nsmap={None: space})
        links, types = document.open_part(listing), document.open_part("[Content_Types].xml")
        for link in [one for one in links if one.get("Type", "").endswith("/comments")]:  # to a lost part
            links.remove(link)
        id = next(id for number in count(1) if (id := f"rId{number}") not in package.links(package.main))
        etree.SubElement(links, links.tag[:-1], Id=id, Type=f"{R[1:-1]}/comments", Target=name)
        if all(one.get("PartName") != f"/{part}" for one in types):
            etree.SubElement(
                types, types.tag.replace("Types", "Override"), PartName=f"/{part}", ContentType=_TYPE
            )
        document.parts[part] = etree.Element(W + "comments", nsmap={"w": W[1:-1]})
        return document.parts[part]


def _stays(paragraph: Any) -> bool:
    """Whether no tracked change, of anybody's, adds or removes the paragraph."""
    return all(paragraph.find(f"{W}pPr/{W}rPr/{W}{name}") is None for name in ("ins", "del"))


def _neighbour(blocks: Iterable[Any]) -> Any:
    """The first of these that stays, if it is a paragraph with words."""
    block = next(filter(_stays, blocks), None)
    return block if block is not None and block.tag == W + "p" and _has_words(block) else None


def _has_words(paragraph: Any) -> bool:
    return any((text.text or "").strip() for text in paragraph.iterfind(f"{W}r/{W}t"))


def _has_break(paragraph: Any) -> bool:
    """Whether it holds a page or column break. LibreOffice loses one that a comment's mark stands before."""
    return any(one.get(W + "type") in ("page", "column") for one in paragraph.iterfind(f"{W}r/{W}br"))
