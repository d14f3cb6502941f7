"""A PDF's text, page by page. PDFium gives the letters and their places."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import c_double
from io import BytesIO
from typing import Any

import pypdfium2
from pypdfium2 import raw

from sdp.model.errors import InputError
from sdp.model.work import MAX_WORK_BYTES
from sdp.work.documents import marks
from sdp.work.documents.columns import Piece, in_reading_order

MAX_PAGES = 2000
PDFIUM = threading.RLock()  # the library is not safe in two threads at once

_NO_LETTER = re.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffd]")
_EMBEDDED = dict.fromkeys(
    ("/Movie", "/Sound", "/Screen", "/RichMedia", "/3D"), "a video, a sound or a 3D model"
)
_EMBEDDED["/FileAttachment"] = "an attached file"
_WIDE_GAP = 0.8  # of a line's height: more than a space, so another cell or column


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    with PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError.of("work.encrypted_pdf") from None
            raise
        with closing(document):
            if len(document) > MAX_PAGES:
                raise InputError.of("work.long_pdf", most=MAX_PAGES)
            yield document


def text(data: bytes) -> str:
    """The pages' text, or "" if none has any."""
    pages, size = [], 0
    with opened(data) as document:
        for number, page in enumerate(document, 1):
            words = "\n".join(_lines(in_reading_order(_pieces(page.get_textpage()))))
            if words:
                unread = "\n" + marks.not_shown("signs whose font does not say which they are")
                pages.append(f"[page {number}]\n{words}" + unread * bool(_NO_LETTER.search(words)))
            elif raw.FPDFPage_CountObjects(page):
                pages.append(f"[page {number}]\n{marks.not_shown('the words of a page that is a picture')}")
            else:
                pages.append(f"[page {number}: blank]")
            page.close()
            if (size := size + len(words)) > MAX_WORK_BYTES:
                break  # the caller refuses it
        notes = [*_notes(data), *[marks.not_shown("an attached file")] * document.count_attachments()]
        if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
            notes.append(marks.not_shown("a dynamic form, which only Acrobat can draw"))
    return "\n\n".join([*pages, *notes]) if size else ""


def _notes(data: bytes) -> list[str]:
    """Comments, and what was typed into form fields: neither is part of a page's text."""
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    found = []
    try:
        for number, page in enumerate(PdfReader(BytesIO(data)).pages, 1):
            for note in (one.get_object() for one in page.annotations or ()):
                if what := _EMBEDDED.get(note.get("/Subtype")):
                    found.append(f"[on page {number}]: {marks.not_shown(what)}")
                field = note.get("/Subtype") == "/Widget"
                words = note.get_inherited("/V") if field else note.get("/Contents")
                words = ", ".join(map(str, words)) if isinstance(words, list) else words
                if isinstance(words, str) and words.strip() and note.get("/Subtype") != "/Link":
                    what = (
                        f"form field {marks.in_mark(str(note.get_inherited('/T', '')))}"
                        if field
                        else "comment"
                    )
                    found.append(f"[{what} on page {number}]: {' '.join(words.split())}")
    except Exception:  # pypdf raises all sorts, on files that PDFium can still read
        found.append(marks.not_shown("comments and form fields, if it has any"))
    return found


def _pieces(letters: Any) -> list[Piece]:
    """The page's text in the order of drawing, cut at each line's end and at each wide gap."""
    pieces: list[Piece] = []
    box, x, y, space, handle = raw.FS_RECTF(), c_double(), c_double(), "", letters.raw
    for index in range(letters.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        letter = "-" if code in (2, 0xFFFE) else chr(code) if 0 < code < 0x110000 else "\ufffd"
        if letter.isspace():
            space += letter
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        size, last = _size(handle, index), pieces[-1] if pieces else None
        upright = abs((raw.FPDFText_GetCharAngle(handle, index) + 0.3) % 6.2832) < 0.6
        if last is None or (not _continues(last, box, y.value, size) if upright else "\n" in space):
            pieces.append(last := Piece(box.left, box.right, y.value, size))
        elif upright and space != " ":  # PDFium ends a line at a raised letter, and misses narrow spaces
            space = " " * (box.left - last.right > 0.15 * size)
        last.add(letter, space=bool(space), baseline=y.value if upright else last.baseline, size=size)
        last.left, last.right, space = min(last.left, box.left), max(last.right, box.right), ""
    return pieces


def _size(handle: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(handle, index, matrix)
    return float(abs(raw.FPDFText_GetFontSize(handle, index)) * (matrix.c**2 + matrix.d**2) ** 0.5)


def _continues(piece: Piece, box: Any, baseline: float, size: float) -> bool:
    height = max(size, piece.size)
    gap = max(box.left - piece.right, piece.left - box.right)
    return bool(abs(baseline - piece.baseline) < 0.6 * height and gap < _WIDE_GAP * height)


def _lines(pieces: list[Piece]) -> Iterator[str]:
    line: list[Piece] = []
    for piece in pieces:
        if line and abs(piece.baseline - line[-1].baseline) > 0.4 * piece.size:
            yield "\t".join(one.text for one in line)
            line = []
        line.append(piece)
    if line:
        yield "\t".join(one.text for one in line)
