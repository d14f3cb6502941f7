"""Reads zip archives. Each part of a docx, pptx or xlsx file gets the name that its user knows."""

import posixpath
import re
from typing import Any

from sdp.checks.formats.document import Document, Role, Unsupported
from sdp.checks.formats.markup import unescaped
from sdp.checks.formats.package import Package
from sdp.checks.formats.parts import PartReader, local
from sdp.checks.formats.places import inside, part_of, remarked, whole_of
from sdp.checks.formats.sheets import SharedStrings, SheetReader
from sdp.checks.formats.slides import SlideReader
from sdp.checks.formats.word import WordReader
from sdp.messages import Message, term
from sdp.model.errors import InputError

# By the kind of link that leads to a part. The first kind follows the place of what refers to it.
_WITHIN: dict[str, tuple[str, Role]] = {
    "notesSlide": ("notes", "aside"),
    "comments": ("comment", "aside"),
    "threadedComment": ("comment", "aside"),
    "header": ("header", "aside"),
    "footer": ("footer", "aside"),
    "footnotes": ("footnote", "aside"),
    "endnotes": ("endnote", "aside"),
    "chart": ("chart", "body"),
    "chartEx": ("chart", "body"),
    "chartUserShapes": ("drawing", "body"),
    "drawing": ("drawing", "body"),
    "diagramData": ("SmartArt", "body"),
    "diagramDrawing": ("SmartArt", "body"),
    "package": ("embedded file", "hidden"),
    "oleObject": ("embedded object", "hidden"),
    "aFChunk": ("inserted file", "hidden"),
    "table": ("table", "hidden"),
    "tags": ("tags", "hidden"),
    "image": ("picture", "hidden"),
}
_ALONE = {
    "core-properties": "file properties",
    "extended-properties": "file properties",
    "custom-properties": "custom properties",
    "notesMaster": "notes master",
    "handoutMaster": "handout master",
    "commentAuthors": "comment authors",
    "vbaProject": "macros",
}
_NUMBERED = {
    "slideMaster": "master",
    "slideLayout": "layout",
    "theme": "theme",
    "pivotCacheDefinition": "pivot cache",
    "pivotCacheRecords": "pivot cache",
    "externalLink": "linked workbook",
}
_MEDIA = re.compile(
    r"\.(png|jpe?g|jfif|gif|bmp|tiff?|wdp|webp|emf|wmf|emz|wmz|mp[34]|m4[av]|mov|wav|wm[av]|avi)$"
)
# Fonts; and Office's own lists of parts, fonts and built-in looks, whose words are not the user's.
_NO_TEXT = re.compile(
    r"\.(rels|odttf|fntdata|ttf)$|^\[content_types\]|(fonttable|tablestyles)\.xml$|diagrams/(layout|colors|quickstyle)"
)
_WIDE_TEXT = re.compile(rb"(?:[ -~]\0){3,}")
_R_ID = re.compile(r"\{.*relationships\}id")


def read_zip(document: Document, data: bytes, *, office: bool) -> None:
    """Reads an Office file part by part, and any other archive file by file."""
    package = Package(document, data)
    if office or "[Content_Types].xml" in package.members:
        _read_office(document, package)
    elif any(re.fullmatch(r"mimetype|Index/.*\.iwa", name) for name in package.members):
        raise Unsupported.of("scan.unknown_package")
    else:
        for name in package.members:
            document.add(inside(name, term("file name")), name, "body", spelling="name")
            document.embed(document, name, name, package.read(name))


def _read_office(document: Document, package: Package) -> None:
    main = next((link.target for link in package.links("") if link.kind == "officeDocument"), "")
    root = package.xml(main) if main.endswith(".xml") else None
    if main and (root is None or local(root.tag) not in ("document", "presentation", "workbook")):
        raise Unsupported.of("scan.unknown_office")
    if root is None:
        raise InputError.of("scan.only_zip")
    _Office(document, package).read(main, root)
    if document.pictures and not document.has_body:
        document.fail("", Message("scan.only_pictures"), Message("scan.scan_source"))


def _named(kind: str, part: str) -> str:
    number = re.sub(r"\D", "", posixpath.basename(part))
    if kind in _NUMBERED and number:
        return Message("place.numbered", word=_NUMBERED[kind], number=number)
    return term(name) if (name := _ALONE.get(kind) or _NUMBERED.get(kind)) else part


class _Office:
    def __init__(self, document: Document, package: Package) -> None:
        self.document = document
        self.package = package
        self.seen: set[str] = set()

    def read(self, main: str, root: Any) -> None:
        self.seen.add(main)
        targets = {link.id: link.target for link in self.package.links(main)}
        pages = [
            (entry, targets[next(value for key, value in entry.items() if _R_ID.fullmatch(key))])
            for entry in root.xpath("*[local-name()='sldIdLst' or local-name()='sheets']/*")
        ]
        self.seen.update(part for _, part in pages)  # a link from one slide to another must not name it
        kind = local(root.tag)
        if kind == "document":
            styles = self.linked(main, "styles")
            WordReader(self.document, "body", styles).walk(root, "")
        elif kind == "presentation":
            self.slides([part for _, part in pages])
            PartReader(self.document, "hidden").walk(root, term("presentation"))
            self.document.headings += root.xpath("//*[local-name()='section']/@name")
        else:
            self.sheets(main, pages)
            PartReader(self.document, "hidden").walk(root, term("workbook"))
        self.follow(main, "")
        self.follow("", "")
        for part in self.package.members:
            self.part(part, part, "hidden")

    def linked(self, part: str, kind: str) -> Any:
        found = [link.target for link in self.package.links(part) if link.kind == kind]
        return self.package.xml(found[0]) if found else None

    def slides(self, parts: list[str]) -> None:
        for number, part in enumerate(parts, 1):
            root = self.package.xml(part)
            hidden = root.get("show") in ("0", "false")
            place = remarked(Message("place.slide", number=number), "hidden" * hidden)
            SlideReader(self.document, "body").slide(root, place, hidden=hidden)
            self.follow(part, place)

    def sheets(self, main: str, pages: list[tuple[Any, str]]) -> None:
        strings = SharedStrings(self.linked(main, "sharedStrings"))
        self.seen.update(link.target for link in self.package.links(main) if link.kind == "sharedStrings")
        for entry, part in pages:
            name, hidden = entry.get("name", ""), entry.get("state", "visible") != "visible"
            SheetReader(self.document, strings, name, hidden=hidden).walk(self.package.xml(part), name)
            self.follow(part, name)
            if not hidden:
                self.document.headings.append(name)
        for text in strings.unused():
            self.document.add(term("text that no cell shows"), text)

    def follow(self, part: str, place: str) -> None:
        for link in self.package.links(part):
            if link.external:
                self.document.add(part_of(place, "link"), unescaped(link.target), spelling="name")
            elif link.target in self.seen or link.target not in self.package.members:
                continue
            elif link.kind in _WITHIN:
                label, role = _WITHIN[link.kind]
                shown = role if not place.startswith(("layout", "master")) else "hidden"
                self.part(link.target, part_of(whole_of(place, "drawing"), label), shown)
            else:
                self.part(link.target, _named(link.kind, link.target), "hidden")

    def part(self, part: str, place: str, role: Role) -> None:
        if part in self.seen:
            return
        self.seen.add(part)
        name = part.lower()
        if "media/" in name or "embeddings/" in name:
            self.document.add(
                part_of(place, "name"),
                re.sub(r"^Microsoft_\w+", "", posixpath.basename(part)),
                spelling="name",
            )
        if _NO_TEXT.search(name):
            return
        if name.endswith(".xml"):
            reader = WordReader if name.startswith("word/") else PartReader
            reader(self.document, role).walk(self.package.xml(part), place)
        elif name.endswith(".vml"):  # Excel writes these as loosely as HTML
            self.document.embed(self.document, place, "drawing.xml", self.package.read(part))
        elif _MEDIA.search(name) or "printersettings" in name:
            self.document.pictures += "media/" in name
            if name.endswith((".emf", ".bin")):  # a pasted chart's labels; a printer's name
                for text in _WIDE_TEXT.findall(self.package.read(part)):
                    self.document.add(place, text.decode("utf-16-le"))
        else:
            self.document.embed(self.document, place, part, self.package.read(part))
        self.follow(part, place)
