"""What in a docx must stay as it is, and why."""

import re
from typing import Any, Literal

from sdp.work.documents.marks import BREAK
from sdp.work.documents.package import local
from sdp.work.documents.word_xml import W
from sdp.work.tracked.document import Document, Piece
from sdp.work.tracked.edits import COMMENT_SIGN, MARK

Reason = Literal["equation", "field", "table", "object", "text_box", "link", "layout", "check"]

_FORMAT_SIGNS = re.compile(rf"[\^_]\{{|\}}|~~|\n|{COMMENT_SIGN.pattern}")
# Word fills these content controls by itself, or lets nobody type into them.
_BOUND = {"dataBinding", "lock", "showingPlcHdr", "citation", "bibliography", "docPartObj", "date"}
_BOUND |= {"dropDownList", "checkbox"}
_BOUND |= {"text", "comboBox"}  # in these LibreOffice runs old and new words together


class Unsafe(Exception):
    """The change cannot be made as tracked changes."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def deletable(document: Document, start: int, end: int) -> list[Piece]:
    """The pieces of a passage that holds only plain text."""
    pieces, at = document.within(start, end) if start < end else [], start
    for piece in [*pieces, Piece(end, end, None)]:
        if _FORMAT_SIGNS.sub("", document.text[at : piece.start]):
            raise Unsafe(reason_at(document, at, piece.start))
        at = piece.end
    for piece in pieces:
        if reason := why_protected(document, piece.element.getparent()):
            raise Unsafe(reason)
    return pieces


def reason_at(document: Document, start: int, end: int) -> Reason:
    """What the reader's text stands for where no run holds it."""
    at = document.index(start)
    before = document.pieces[at - 1].end if at else 0
    after = next((piece.start for piece in document.pieces[at:] if piece.start >= end), None)
    text = document.text[before:start].rpartition("\n")[2] + document.text[start:after].partition("\n")[0]
    if "$" in text:
        return "equation"
    if re.search(MARK, text):
        return "object"
    return "table" if "|" in text or BREAK in text else "layout"


def why_protected(document: Document, element: Any) -> Reason | None:
    """Why this run or paragraph must stay as it is, if it must."""
    for above in element.iterancestors():
        if local(above) == "txbxContent":
            return "text_box"
        if local(above) == "fldSimple" or _BOUND.intersection(map(local, above.iterfind(f"{W}sdtPr/*"))):
            return "field"
        if local(above) in ("moveTo", "ruby", "Choice"):
            return "layout"
        # Its address would stay as it is, under words that name another.
        if local(above) == "hyperlink" and re.search(r"://|www\.|@", "".join(above.itertext())):
            return "link"
    return "field" if element in document.in_fields else None
