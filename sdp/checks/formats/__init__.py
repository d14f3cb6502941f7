"""Reads a deliverable's file, hidden places included. What cannot be read is recorded, never skipped."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from sdp.checks.formats.document import MAX_FILE_BYTES, Document, Unsupported, too_large
from sdp.checks.formats.markup import read_text
from sdp.checks.formats.office import read_zip
from sdp.checks.formats.places import inside
from sdp.messages import Message
from sdp.model.errors import InputError, missing_extra
from sdp.work.documents.reading import COMPOUND_FILE, ENCRYPTED

MAX_DEPTH = 4  # of files inside files

_OFFICE = re.compile(r"\.(doc|dot|ppt|pot|pps|xls|xlt)[xm]")
_SAVE_AGAIN = Message("scan.save_unlocked")


def read_document(files: Mapping[str, bytes], name: str) -> Document:
    """Reads all the text of one file. Any failure, even to get its bytes, is recorded in the result."""
    document = Document(_embed)
    try:
        _read(document, name, files[name])
    except InputError as error:
        document.opens = "unknown" if isinstance(error, Unsupported) else "no"
        document.fail("", error.why, error.advice)
    # Office keeps some things twice, such as a text box for old and for new readers.
    document.passages = list(dict.fromkeys(document.passages))
    return document


def _embed(outer: Document, place: str, name: str, data: bytes) -> None:
    inner = Document(_embed, outer.room, outer.depth + 1)
    try:
        if inner.depth > MAX_DEPTH:
            raise InputError.of("scan.nested", most=MAX_DEPTH)
        _read(inner, name, data)
    except InputError as error:
        inner.fail("", error.why, error.advice)
    outer.passages += [
        passage._replace(place=inside(place, passage.place), role="hidden") for passage in inner.passages
    ]
    for cause, next_step in inner.failures:
        outer.fail(place, cause, next_step)
    outer.pictures += inner.pictures
    outer.unpack(outer.room - inner.room)


def _read(document: Document, name: str, data: bytes) -> None:
    suffix = PurePosixPath(name).suffix.lower()
    if len(data) > MAX_FILE_BYTES:
        raise too_large()
    try:
        if data.startswith(b"PK\x03\x04"):
            read_zip(document, data, office=bool(_OFFICE.fullmatch(suffix)))
        elif data.lstrip()[:5] == b"%PDF-" or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
            from sdp.checks.formats.pdf import read_pdf

            read_pdf(document, data)
        elif data.startswith(COMPOUND_FILE):
            if _OFFICE.fullmatch(suffix) or ENCRYPTED in data:
                raise InputError(Message("scan.encrypted_or_old"), _SAVE_AGAIN)
            fix = Message("scan.save_as_new")
            raise Unsupported(Message("scan.old_office"), fix)
        elif suffix in (".pdf", ".zip") or _OFFICE.fullmatch(suffix):
            raise InputError(
                Message("scan.other_kind", suffix=suffix[1:]) if data else Message("scan.empty"),
                Message("scan.save_again"),
            )
        else:
            read_text(document, suffix, data)
    except ImportError:
        raise missing_extra("office", Message("scan.reading")) from None
    except InputError:
        raise
    except Exception as error:  # these parsers raise all sorts on a damaged file
        raise InputError(Message("scan.damaged"), _SAVE_AGAIN) from error
