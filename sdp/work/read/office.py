"""The text of a PDF or a Word document."""

import io
import logging
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from sdp.model.errors import InputError, missing_extra
from sdp.model.work import MAX_WORK_BYTES
from sdp.work.limits import MAX_DOCUMENT_BYTES, TooLarge

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
# Tracked deletions, the old place of moved text, tab stops, and the second copy of each text box.
_UNSEEN = {
    _W + "del",
    _W + "moveFrom",
    _W + "pPr",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
_SIGNS = {_W + "tab": "\t", _W + "br": "\n", _W + "cr": "\n", _W + "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote")


def document_text(data: bytes, name: str) -> str:
    kind = "PDF" if b"%PDF-" in data[:1024] or name.lower().endswith(".pdf") else "docx"
    try:
        text = _pdf(data, name) if kind == "PDF" else _docx(data, name)
    except ImportError:
        raise missing_extra("office", f"reading a {kind}", name) from None
    except InputError:
        raise
    except Exception as error:  # these parsers raise all sorts on a damaged file
        cause = f"a damaged or locked {kind}"
        raise InputError(cause, "Save it again with no password, or export its text.", source=name) from error
    if not text.strip():
        raise InputError(f"a {kind} with no text", "If it is a scan, run OCR on it first.", source=name)
    text = re.sub(r"\r\n?", "\n", text)
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", "\ufffd", text).strip("\n") + "\n"


def open_pdf(data: bytes) -> Any:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its remarks on odd fonts would go to stderr
    return PdfReader(io.BytesIO(data))


def _pdf(data: bytes, name: str) -> str:
    pages, size = [], 0
    for page in open_pdf(data).pages:
        pages.append(page.extract_text().strip())
        size += len(pages[-1])
        if size > MAX_WORK_BYTES:
            raise TooLarge(name)
    if not size:
        return ""
    return "\n\n".join(
        f"[page {number}]\n{text}" if text else f"[page {number}: no text could be read]"
        for number, text in enumerate(pages, 1)
    )


def _docx(data: bytes, name: str) -> str:
    from docx import Document
    from docx.oxml.parser import parse_xml

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_DOCUMENT_BYTES:
            raise TooLarge(name)
        parts = [(kind, f"word/{kind}s.xml") for kind in _NOTES]
        notes = [(kind, parse_xml(archive.read(part))) for kind, part in parts if part in archive.namelist()]
    document = Document(io.BytesIO(data))
    styles = {style.style_id: style.name or "" for style in document.styles}
    blocks = list(_blocks(document.element.body, styles))
    for kind, part in notes:
        for note in part:
            if text := " ".join(_blocks(note, {})).strip():
                blocks.append(f"[{kind} {note.get(_W + 'id')}]: {text}")
    return "\n\n".join(blocks)


def _blocks(parent: Any, styles: dict[str, str]) -> Iterator[str]:
    """Paragraphs and tables as Markdown. python-docx's own `text` would miss tracked insertions."""
    for element in parent:
        if element.tag == _W + "p":
            if text := _text(element).strip():
                yield _marker(element, styles) + text
        elif element.tag == _W + "tbl":
            rows = [row for row in element.iter(_W + "tr") if next(row.iterancestors(_W + "tbl")) is element]
            yield "\n".join(f"| {' | '.join(_cells(row))} |" for row in rows)
        elif element.tag not in _UNSEEN:
            yield from _blocks(element, styles)


def _cells(parent: Any) -> Iterator[str]:
    for element in parent:
        if element.tag == _W + "tc":
            yield " ".join(_blocks(element, {})).replace("\n", " ")
        else:
            yield from _cells(element)


def _marker(paragraph: Any, styles: dict[str, str]) -> str:
    found = paragraph.find(f"{_W}pPr/{_W}pStyle")
    style = "" if found is None else styles.get(found.get(_W + "val"), "")
    if heading := re.fullmatch(r"(?i)heading ([1-6])|title", style):
        return "#" * int(heading[1] or 1) + " "
    listed = style.startswith("List") or paragraph.find(f"{_W}pPr/{_W}numPr") is not None
    return "- " if listed else ""


def _text(element: Any) -> str:
    if element.tag in (_W + "t", _M + "t"):
        return element.text or ""
    for kind in _NOTES:
        if element.tag == f"{_W}{kind}Reference":
            return f"[{kind} {element.get(_W + 'id')}]"
    inner = "".join(_text(child) for child in element if child.tag not in _UNSEEN)
    return f"\n{inner}\n" if element.tag == _W + "p" else _SIGNS.get(element.tag, inner)
