"""Adding, removing, splitting and joining paragraphs, as tracked changes."""

import re
from copy import deepcopy
from typing import Any

from lxml import etree

from sdp.work.compare.splices import Splice
from sdp.work.documents.package import local, remove
from sdp.work.documents.word_xml import W, prepend
from sdp.work.tracked.document import Document, Piece
from sdp.work.tracked.edits import MARK, label, label_shape
from sdp.work.tracked.runs import REVISIONS, delete, new_runs, usual_run
from sdp.work.tracked.safety import Unsafe, deletable, why_protected


def _paragraph_like(document: Document, model: Any) -> Any:
    """An empty paragraph that is inserted, with the model's style."""
    paragraph = etree.Element(W + "p")
    paragraph.extend(map(deepcopy, model.findall(W + "pPr")))
    remove(paragraph.iter(*REVISIONS, W + "sectPr"))
    _track_end(document, paragraph, "ins")
    return paragraph


def _track_end(document: Document, paragraph: Any, name: str) -> None:
    """Marks the paragraph's end as inserted or deleted."""
    if (properties := paragraph.find(W + "pPr")) is None:
        paragraph.insert(0, properties := etree.Element(W + "pPr"))
    # A style that the file lacks means nothing, and makes LibreOffice track the next paragraph's end instead.
    remove(one for one in properties.findall(W + "pStyle") if one.get(W + "val") not in document.styles)
    if (end := properties.find(W + "rPr")) is None:
        last = [at for at, one in enumerate(properties) if local(one) in ("sectPr", "pPrChange")]
        properties.insert(min(last, default=len(properties)), end := etree.Element(W + "rPr"))
    end.insert(len(end.findall(W + "ins")), document.revision(name))


def split_paragraph(document: Document, last: Any) -> None:
    """Moves `last`, and all before it, into a new paragraph."""
    paragraph = last.getparent()
    if paragraph.tag != W + "p" or paragraph.getparent() is not document.body:
        raise Unsafe("layout")
    first = _paragraph_like(document, paragraph)
    first.extend([one for one in paragraph[: paragraph.index(last) + 1] if one.tag != W + "pPr"])
    paragraph.addprevious(first)


def start_next_paragraph(document: Document, last: Any) -> Any:
    paragraph, insertion = last.getparent().getnext(), document.revision("ins")
    prepend(paragraph, insertion)
    return insertion


def join_paragraphs(document: Document, offset: int) -> None:
    """Deletes the end of the paragraph at the offset, and the empty ones that follow it."""
    at = document.index(offset)
    if not 0 < at < len(document.pieces):
        raise Unsafe("layout")
    paragraph, second = (piece.paragraph for piece in document.pieces[at - 1 : at + 1])
    if _style(paragraph) != _style(second):  # programs differ on whose style the joined one has
        raise Unsafe("layout")
    while paragraph is not second:
        if not _can_lose_end(document, paragraph):
            raise Unsafe("layout")
        _track_end(document, paragraph, "del")
        paragraph = _following(paragraph)


def _style(paragraph: Any) -> list[tuple[str, dict[str, str]]]:
    settings = (one for top in paragraph.iterfind(f"{W}pPr/*") if top.tag != W + "rPr" for one in top.iter())
    return [(one.tag, dict(one.attrib)) for one in settings]


def _following(paragraph: Any) -> Any:
    return next(paragraph.itersiblings(W + "p", W + "tbl", W + "sdt"), None)


def _can_lose_end(document: Document, paragraph: Any) -> bool:
    following = _following(paragraph)
    if following is None or following.tag != W + "p" or why_protected(document, paragraph):
        return False
    # Where somebody's change of either style is still open, LibreOffice gives the next one this one's style.
    if any(one.find(f"{W}pPr/{W}pPrChange") is not None for one in (paragraph, following)):
        return False
    return all(paragraph.find(f"{W}pPr/{path}") is None for path in (W + "sectPr", f"{W}rPr/{W}del"))


def remove_paragraph(document: Document, edit: Splice) -> list[Any]:
    line = document.text[edit.start : edit.end]
    own = document.pieces[document.index(edit.start) : document.index(edit.end)]
    if not own or own[0].is_text or next(own[0].element.iterancestors(W + "tc"), None) is not None:
        raise Unsafe("table" if line.startswith("| ") else "object")
    paragraph = own[0].element
    if paragraph.find(f".//{W}footnoteRef") is not None or paragraph.find(f".//{W}endnoteRef") is not None:
        raise Unsafe("object")
    runs = [piece.element.getparent() for piece in deletable(document, own[0].start, edit.end)]
    rest = [run for run in paragraph.iter(W + "r") if run.getparent().tag != W + "del" and run not in runs]
    kept = {local(one) for run in rest for one in run} - {"rPr", "t", "tab", "lastRenderedPageBreak"}
    # Before a table, or last of all, it cannot lose its own end. The one above does as well if it is alike.
    above = [one for one in paragraph.xpath("preceding-sibling::*[1]") if one.tag == W + "p"]
    ends = [paragraph, *(one for one in above if _style(one) == _style(paragraph))]
    ends = [one for one in ends if _can_lose_end(document, one)]
    # A page break, an anchor or a section's end still needs it, and a header cannot be without one.
    is_needed = kept or paragraph.find(f"{W}pPr/{W}sectPr") is not None or len(paragraph.getparent()) == 1
    if not ends and not is_needed:
        raise Unsafe("layout")  # an empty line would stay, and a heading's number with it
    if ends and not kept:
        _track_end(document, ends[0], "del")
        runs = [run for run in paragraph.iter(W + "r") if run.getparent().tag != W + "del"]
    return delete(document, runs)


def add_paragraphs(document: Document, edit: Splice) -> list[Any]:
    """Adds paragraphs after the one that ends at the edit, or before the body's first."""
    before, after = (
        [piece for piece in pieces if document.body in piece.element.iterancestors()]
        for pieces in (
            document.pieces[: document.index(edit.start)],
            document.pieces[document.index(edit.start) :],
        )
    )
    if not before and not after:
        raise Unsafe("layout")
    beside = (before[-1:] or after)[0].paragraph
    beside = [beside, *beside.iterancestors(W + "p", W + "tbl")][-1]
    if reason := why_protected(document, beside):
        raise Unsafe(reason)
    starts = (piece for piece in (*before, *after) if not piece.is_text)
    near = [piece for piece in starts if piece.element.getparent() is beside.getparent()]
    passed = sum(piece.start <= edit.start for piece in near)
    near = [near[at] for at in sorted(range(len(near)), key=lambda at: abs(at - passed + 0.6))]
    paragraphs, insertions = [], []
    for line in filter(None, edit.text.split("\n")):
        model, own_label = _model_for(document, line, near)
        paragraphs.append(paragraph := _paragraph_like(document, model))
        paragraph.append(insertion := document.revision("ins"))
        insertion.extend(new_runs(line.removeprefix(own_label), usual_run(document, model)))
        insertions.append(insertion)
    parent = beside.getparent()
    at = parent.index(beside) + bool(before)
    parent[at:at] = paragraphs
    # As after Enter, the new end is the one above. Else LibreOffice may restyle what follows when it rejects.
    is_after = before and beside.tag == W + "p" and not beside.findall(f"{W}pPr/{W}rPr/*[@{W}author]")
    if is_after and _style(beside) == _style(paragraphs[-1]):
        paragraphs[-1][:1] = map(deepcopy, beside.findall(W + "pPr"))
        _track_end(document, beside, "ins")
    return insertions


def _model_for(document: Document, line: str, near: list[Piece]) -> tuple[Any, str]:
    """The nearest paragraph of the new line's kind, and the part of the line that Word will supply."""
    if line.startswith("| "):
        raise Unsafe("table")
    text, plain = document.text, []
    for rank, piece in enumerate(near):
        theirs = text[text.rfind("\n", 0, piece.start) + 1 : piece.start]
        rest = text[piece.start : text.find("\n", piece.start)]
        if not theirs:
            if rank < 2 and label(line) and re.match(label_shape(label(line)), rest):
                return piece.element, ""  # a list that was typed by hand
            if piece.element not in document.in_fields and not re.match(MARK, rest):
                plain.append((piece.element, len(rest)))
        elif found := re.match(label_shape(theirs), line):
            is_near = rank < 4 or not line.lstrip()[0].isalnum()  # else a year might pass for a number
            if is_near and (len(found[0]) >= len(label(line)) or "#" in theirs):
                return piece.element, found[0]
    if not plain or re.match(r"#+ | *- ", line):
        raise Unsafe("layout")
    # Much shorter paragraphs are likely to be captions, or headings in bold.
    long_enough = (one for one, length in plain[:6] if 2 * length >= min(len(line), 200))
    return next(long_enough, plain[0][0]), ""
