"""A PDF: the text of its pages, and every string and attached file among its objects."""

import io
import logging
import re
from contextlib import suppress
from typing import Any

from pypdf import PdfReader
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    IndirectObject,
    StreamObject,
    TextStringObject,
)

from sdp.checks.formats.document import Document
from sdp.checks.formats.markup import unescaped
from sdp.checks.formats.places import inside, part_of, remarked
from sdp.messages import Message, term
from sdp.model.errors import InputError

MAX_PAGES = 5000
MAX_VERSIONS = 20

_PLACES = {
    "/AcroForm": "form field",
    "/Outlines": "bookmark",
    "/Metadata": "metadata",
    "/StructTreeRoot": "alt text or tag",
    "/OCProperties": "layer name",
}
# Drawing instructions, fonts, signatures' bytes and the name of the program.
_SKIPPED = {"/Font", "/ColorSpace", "/DR", "/DA", "/DS", "/Producer", "/OutputIntents", "/Cert", "/CheckSum"}
_XMP_NOISE = re.compile(r"(?s)xmlns:\w+=(\"[^\"]*\"|'[^']*')|<(pdf:Producer|xmpGImg:image)>[^<]*|<\?[^<>]*>")
_OCR = Message("scan.ocr")


def read_pdf(document: Document, data: bytes) -> None:
    """Reads a PDF, and each earlier version in it: editors save changes by adding to the file's end."""
    _read_version(document, data)
    ends = [found.end() for found in re.finditer(rb"startxref\s+0*[1-9]\d*\s+%%EOF", data)][:-1]
    if len(ends) > MAX_VERSIONS:
        document.fail("", Message("scan.many_versions", most=MAX_VERSIONS), Message("scan.export_afresh"))
        return
    known = {passage.text for passage in document.passages}
    for end in reversed(ends):
        earlier = Document(document.embed, document.room, document.depth)
        with suppress(Exception):  # the mark may have been the end of an attached file
            _read_version(earlier, data[:end])
        document.unpack(document.room - earlier.room)
        for passage in earlier.passages:
            if passage.text not in known:
                known.add(passage.text)
                place = inside(term("earlier version"), passage.place)
                document.passages.append(passage._replace(place=place, role="hidden"))


def _read_version(document: Document, data: bytes) -> None:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its remarks on odd fonts would go to stderr
    reader: Any = PdfReader(io.BytesIO(data))
    # With only an owner's password it opens for everyone, so it is read.
    if reader.is_encrypted and not _opens(reader):
        raise InputError.of("scan.encrypted_pdf")
    if not 0 < len(reader.pages) <= MAX_PAGES:
        cause = Message("scan.many_pages", most=MAX_PAGES) if reader.pages else Message("scan.no_pages")
        raise InputError(cause, Message("scan.export_in_parts"))
    objects = _Objects(document)
    for number, page in enumerate(reader.pages, 1):
        place = Message("place.page", number=number)
        _read_page(document, page, place)
        for note in _resolved(page.get("/Annots")) or ():
            if isinstance(found := note.get_object(), DictionaryObject):
                kind = {"/Widget": "form field", "/Link": "link"}.get(found.get("/Subtype", ""), "annotation")
                objects.walk(note, part_of(place, kind), page)
        objects.walk(ArrayObject(value for key, value in page.items() if key != "/Parent"), place, page)
    objects.walk(reader.trailer.get("/Info"), term("metadata"))
    for key, value in reader.root_object.items():
        objects.walk(DictionaryObject({key: value}), term(_PLACES.get(key, "document")))


def _opens(reader: Any) -> bool:
    try:
        return bool(reader.decrypt(""))
    except Exception:  # a cipher that pypdf cannot use here
        return False


def _resolved(value: Any) -> Any:
    return value.get_object() if isinstance(value, IndirectObject) else value


def _read_page(document: Document, page: Any, place: str) -> None:
    unmapped = []

    def visit(text: str, matrix: Any, text_matrix: Any, font: Any, size: Any) -> None:
        # Such a font numbers its glyphs and does not say which letters they are.
        if font and text.strip() and "/ToUnicode" not in font and font.get("/Encoding") == "/Identity-H":
            unmapped.append(text)

    if (contents := page.get_contents()) is not None:
        document.unpack(len(contents.get_data()))
    text = page.extract_text(visitor_text=visit).replace("\0", "")
    document.add(place, text, "body", spelling="loose")
    document.headings += text.split("\n")
    if unmapped:
        document.fail(place, Message("scan.odd_font"), _OCR)
    elif not any(char.isalnum() for char in text) and not _is_blank(contents, text):
        document.fail(place, Message("scan.no_text"), _OCR)


def _is_blank(contents: Any, text: str) -> bool:
    """Whether a page draws nothing that could be words. Word's blank page has a space, or a rule."""
    operations = [] if contents is None else contents.operations
    shown = (operands for operands, operator in operations if operator in (b"Tj", b"TJ", b"'", b'"'))
    strokes = sum(operator in (b"re", b"l") for _, operator in operations)
    pictures = any(
        operator in (b"Do", b"INLINE IMAGE", b"sh", b"scn", b"c", b"v", b"y") for _, operator in operations
    )
    # Text that was drawn and gave no character at all is in a font that could not be read.
    return not pictures and strokes <= 8 and not text.strip() and (bool(text) or not any(shown))


class _Objects:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.seen: set[tuple[int, int]] = set()

    def walk(self, start: Any, place: str, page: Any = None) -> None:
        pending = [("", start)]
        while pending:
            key, value = pending.pop()
            if isinstance(value, IndirectObject):
                if (value.idnum, value.generation) in self.seen:
                    continue
                self.seen.add((value.idnum, value.generation))
                value = value.get_object()
            if isinstance(value, TextStringObject | ByteStringObject):
                self.string(key, value, place)
            elif isinstance(value, ArrayObject):
                pending += [(key, item) for item in reversed(value)]
            elif isinstance(value, DictionaryObject) and value.get("/Type") not in ("/Page", "/Pages"):
                self.dictionary(key, value, place, page)
                skipped = _SKIPPED | {"/Contents"} if "/ByteRange" in value else _SKIPPED
                pending += [entry for entry in reversed(value.items()) if entry[0] not in skipped]

    def string(self, key: str, value: Any, place: str) -> None:
        text = value if isinstance(value, str) else bytes(value).decode("utf-8", "ignore")
        text = str(text).replace("\0", "").replace("\r", "\n")
        if place == "document" and key in ("/F", "/UF", "/Desc"):
            place = term("attachment name")
        elif place == "metadata" and key:
            place = remarked(place, key[1:])
        said = key in ("/Contents", "/V") and place.startswith("page")
        self.document.add(place, unescaped(text), "aside" if said else "hidden", spelling="name")
        if place == "bookmark" and key == "/Title":
            self.document.headings.append(text)

    def dictionary(self, key: str, value: Any, place: str, page: Any) -> None:
        if "/EF" in value:
            name = str(_resolved(value.get("/UF") or value.get("/F")) or "")
            for data in dict.fromkeys(_resolved(file).get_data() for file in value["/EF"].values()):
                self.document.unpack(len(data))
                self.document.embed(self.document, Message("place.attachment", name=name), name, data)
        if not isinstance(value, StreamObject):
            return
        kind = value.get("/Subtype")
        if kind == "/Image":
            self.document.pictures += key != "/SMask"
        elif kind == "/Form" and place.endswith("annotation"):  # a stamp has no other text
            self.document.add(place, page.extract_xform_text(value).replace("\0", ""), spelling="loose")
        elif key in ("/Metadata", "/XFA", "/JS", "/RC", "/RV", "/V"):
            data = value.get_data()
            self.document.unpack(len(data))
            codec = "utf-16" if data[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8"
            text = _XMP_NOISE.sub("", data.decode(codec, "replace").replace("\0", ""))
            self.document.add(place, unescaped(text), spelling="name")
