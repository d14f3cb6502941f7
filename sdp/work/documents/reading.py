"""A document's text and pictures, whatever its kind, or the reason why it cannot be read."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import TYPE_CHECKING

from sdp.messages import Message
from sdp.model.errors import InputError, missing_extra
from sdp.model.work import MAX_WORK_BYTES
from sdp.text.decode import with_lf
from sdp.text.prose import whole_characters
from sdp.work.limits import TooLarge

if TYPE_CHECKING:
    from sdp.work.documents.package import Package

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # Office's old container, which it still uses to encrypt
ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def is_pdf(data: bytes, name: str) -> bool:
    return not data.startswith(b"PK") and (b"%PDF-" in data[:1024] or name.lower().endswith(".pdf"))


def document_text(data: bytes, name: str) -> str:
    """The text that a reader sees. Raises InputError, with a cause short enough for a list."""
    with explaining_failures(data, name) as kind:
        if kind == "PDF":
            from sdp.work.documents import pdf

            text = pdf.text(data)
        else:
            from sdp.work.documents import drawings, package, sheets, slides, word

            parts = package.Package(data)
            reader = {"document": word.text, "presentation": slides.text, "workbook": sheets.text}
            text = reader[_kind_of(parts)](parts, drawings.Drawings(parts))
    if len(text) > MAX_WORK_BYTES:
        raise TooLarge(name)
    if not text.strip():
        raise InputError.of("work.no_text", kind=kind, source=name)
    text = whole_characters(with_lf(text))
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "\ufffd", text).strip("\n") + "\n"


def office_pictures(data: bytes, name: str) -> list[bytes]:
    """The pictures of an Office file, in the order of the numbers that its text gives them."""
    with explaining_failures(data, name):
        from sdp.work.documents import drawings, package, sheets, slides, word

        parts = package.Package(data)
        finder = {
            "document": word.find_pictures,
            "presentation": slides.text,
            "workbook": sheets.find_pictures,
        }
        finder[_kind_of(parts)](parts, found := drawings.Drawings(parts))
        return [parts.read(part) for part in found.pictures]


def _kind_of(parts: "Package") -> str:
    """What kind of Office file it is, whatever its name says."""
    return str(parts.xml(parts.main).tag).rpartition("}")[2]


@contextmanager
def explaining_failures(data: bytes, name: str) -> Iterator[str]:
    """Gives the document's kind, and turns whatever goes wrong in reading it into an InputError."""
    kind = "PDF" if is_pdf(data, name) else PurePath(name).suffix[1:].lower() or "document"
    if data.startswith(COMPOUND_FILE):
        if ENCRYPTED in data:
            raise InputError.of("work.encrypted", kind=kind, source=name)
        cause = Message("work.old_office", kind=kind)
        raise InputError(cause, Message("work.save_as", kind=kind), source=name)
    try:
        yield kind
    except ImportError:
        raise missing_extra("office", Message("work.reading", kind=kind), name) from None
    except InputError as error:
        raise InputError(error.why, error.advice, source=name) from None
    except Exception as error:  # these parsers raise all sorts on a damaged file
        advice = Message("work.save_or_export")
        raise InputError(Message("work.damaged", kind=kind), advice, source=name) from error
