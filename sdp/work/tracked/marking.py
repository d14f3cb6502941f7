"""Making one change in a document, as Word's insertions and deletions."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Literal

from lxml import etree

from sdp.work.documents.marks import BREAK
from sdp.work.documents.numbering import W
from sdp.work.documents.package import local, remove
from sdp.work.tracked.document import Document, Piece, new_run
from sdp.work.tracked.edits import COMMENT_SIGN, MARK, MATH, STYLED, Change, Edit, label, label_shape

Reason = Literal["equation", "field", "table", "object", "text_box", "link", "layout", "check"]

_FORMAT_SIGNS = re.compile(rf"[\^_]\{{|\}}|~~|\n|{COMMENT_SIGN.pattern}")
_REVISIONS = tuple(W + name for name in ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange"))
_HOLDERS = (W + "hyperlink", W + "sdt")  # text that is put next to these should not land inside
# Word fills these content controls by itself, or lets nobody type into them.
_BOUND = {"dataBinding", "lock", "showingPlcHdr", "citation", "bibliography", "docPartObj", "date"}
_BOUND |= {"dropDownList", "checkbox"}
# What the schema puts before `w:strike`, and after `w:vertAlign`, among a run's properties.
_BEFORE_STRIKE = ("rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps")
_AFTER_ALIGN = ("rtl", "cs", "em", "lang", "eastAsianLayout", "specVanish", "oMath")


class Unsafe(Exception):
    """The change cannot be made as tracked changes."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def mark(document: Document, change: Change) -> list[Any]:
    """Makes the change, and gives its `w:ins` and `w:del` in order. After Unsafe, drop the document."""
    first = change.edits[0]
    if change.kind == "row":
        raise Unsafe("table")
    if change.kind == "added":
        return _add_paragraphs(document, first)
    if change.kind == "removed":
        return _remove_paragraph(document, first)
    if change.kind == "label" and not document.within(change.start, change.end):
        return []  # Word counts by itself, and the check shows whether it comes to this number
    return [revision for edit in change.edits for revision in _replace(document, edit)]


def _replace(document: Document, edit: Edit) -> list[Any]:
    pieces = _deletable(document, edit.start, edit.end)
    runs = [piece.element.getparent() for piece in pieces]
    revisions = _delete(document, runs)
    for found in re.finditer(r"\n+", document.text[edit.start : edit.end]):
        _join(document, edit.start + found.start())
    if not COMMENT_SIGN.sub("", edit.text):
        return revisions
    insertion = document.revision("ins")
    if runs:
        free = [piece for piece in pieces if not _is_held(piece.element)] or pieces
        model = max(free, key=lambda piece: piece.end - piece.start).element.getparent()
        _put(document, insertion, free[-1].element.getparent().getparent(), after=True)
    else:
        model = _put_between(document, insertion, edit.start)
    for at, text in enumerate(re.split(r"\n+", edit.text)):
        if at:
            _split_paragraph(document, insertion)
            insertion = _start_next_paragraph(document, insertion)
        insertion.extend(_runs(text, model))
        revisions.append(insertion)
    empty = [one for one in revisions if not len(one)]
    remove(empty)
    return [one for one in revisions if len(one)]


def _deletable(document: Document, start: int, end: int) -> list[Piece]:
    """The pieces of a passage that holds only plain text."""
    pieces, at = document.within(start, end) if start < end else [], start
    for piece in [*pieces, Piece(end, end, None)]:
        if _FORMAT_SIGNS.sub("", document.text[at : piece.start]):
            raise Unsafe(_reason_at(document, at, piece.start))
        at = piece.end
    for piece in pieces:
        if reason := _guard(document, piece.element.getparent()):
            raise Unsafe(reason)
    return pieces


def _reason_at(document: Document, start: int, end: int) -> Reason:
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


def _guard(document: Document, element: Any) -> Reason | None:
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


def _is_held(element: Any) -> bool:
    """Whether it stands in a link or a content control inside its paragraph."""
    return local(next(element.iterancestors(W + "p", *_HOLDERS))) != "p"


def _delete(document: Document, runs: list[Any]) -> list[Any]:
    deletions: list[Any] = []
    for run in runs:
        if not deletions or run.getprevious() is not deletions[-1]:
            deletions.append(document.revision("del"))
            run.addprevious(deletions[-1])
        deletions[-1].append(run)
        for text in run.findall(W + "t"):
            text.tag = W + "delText"
    return deletions


def _put(document: Document, insertion: Any, beside: Any, *, after: bool) -> None:
    """Puts an insertion next to an element. Somebody else's insertion around that is parted there."""
    if beside.getparent().tag == W + "del":
        beside = beside.getparent()
    if (theirs := beside.getparent()).tag == W + "ins":
        rest = beside.getnext() if after else beside
        if rest is not None and rest.getprevious() is not None:
            document.split(rest)
            after = True
        beside = theirs
    (beside.addnext if after else beside.addprevious)(insertion)


def _put_between(document: Document, insertion: Any, offset: int) -> Any:
    """Puts an insertion where nothing is deleted. Gives the run whose formatting it takes, if any."""
    document.cut(offset)
    text, at = document.text, document.index(offset)
    left, here = document.pieces[max(0, at - 1) : at], document.pieces[at : at + 2]
    beside = [
        (piece, True) for piece in left if COMMENT_SIGN.sub("", text[piece.end : offset]) in ("", "}", "~~")
    ]
    beside += [(piece, False) for piece in here if text[offset : piece.start] in ("", "^{", "_{", "~~")]
    runs = [(document.run_of(piece), after) for piece, after in beside if piece.is_text]
    free = [(run, after) for run, after in runs if not _guard(document, run)]
    outside = [(run, after) for run, after in free if not _is_held(run)]
    opening = [piece for piece in here if not piece.is_text and piece.start == offset]
    closing = left if text.startswith(("\n", " |"), offset) and not opening else []
    for piece in () if outside else opening or closing:
        paragraph = piece.paragraph
        if not _guard(document, paragraph) and "\n" not in text[piece.end : offset]:
            paragraph.insert(
                int(paragraph.find(W + "pPr") is not None) if opening else len(paragraph), insertion
            )
            return _usual_run(document, paragraph)
    for run, after in outside or free:
        _put(document, insertion, run, after=after)
        return run
    guard = _guard(document, runs[0][0]) if runs else None
    raise Unsafe(guard or _reason_at(document, offset, offset))


def _usual_run(document: Document, paragraph: Any) -> Any:
    """The run that holds most of a paragraph's own text. With none, the paragraph's mark has formatting."""
    runs = [run for run in paragraph.iterfind(W + "r") if run not in document.in_fields]
    runs = [run for run in (*runs, *paragraph.iterfind(f"{W}ins/{W}r")) if run.findtext(W + "t")]
    return max(runs, key=lambda run: len(run.findtext(W + "t")), default=paragraph.find(W + "pPr"))


def _runs(text: str, model: Any) -> Iterator[Any]:
    """Runs for new text, formatted as the model is, and raised, lowered or struck where the text says so."""
    text = COMMENT_SIGN.sub("", text)
    if re.search(MATH, text):
        raise Unsafe("equation")
    if re.search(rf"{MARK}|[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", text):
        raise Unsafe("object")
    for at, part in enumerate(re.split(f"({STYLED})", text)):
        sign, words = ("", part) if at % 2 == 0 else (part[0], part[2 : -2 if part[0] == "~" else -1])
        for word in filter(None, re.split(f"(\t|{BREAK})", words)):
            run = new_run("" if word in ("\t", BREAK) else word)
            if not len(run):
                etree.SubElement(run, W + ("tab" if word == "\t" else "br"))
            if len(properties := _properties(model, sign)):
                run.insert(0, properties)
            yield run


def _properties(model: Any, sign: str) -> Any:
    own = None if model is None else model.find(W + "rPr")
    properties = etree.Element(W + "rPr") if own is None else deepcopy(own)
    remove(
        properties.iter(*_REVISIONS, *(W + name for name in ("vertAlign", "position", "strike", "dstrike")))
    )
    if sign == "~":
        at = sum(local(one) in _BEFORE_STRIKE for one in properties)
        properties.insert(at, etree.Element(W + "strike"))
    elif sign:
        at = sum(local(one) not in _AFTER_ALIGN and one.tag.startswith(W) for one in properties)
        value = "superscript" if sign == "^" else "subscript"
        properties.insert(at, etree.Element(W + "vertAlign", {W + "val": value}))
    return properties


def _paragraph_like(document: Document, model: Any) -> Any:
    """An empty paragraph that is inserted, with the model's style."""
    paragraph = etree.Element(W + "p")
    paragraph.extend(map(deepcopy, model.findall(W + "pPr")))
    remove(paragraph.iter(*_REVISIONS, W + "sectPr"))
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


def _split_paragraph(document: Document, last: Any) -> None:
    """Moves `last`, and all before it, into a new paragraph."""
    paragraph = last.getparent()
    if paragraph.tag != W + "p" or paragraph.getparent() is not document.body:
        raise Unsafe("layout")
    first = _paragraph_like(document, paragraph)
    first.extend([one for one in paragraph[: paragraph.index(last) + 1] if one.tag != W + "pPr"])
    paragraph.addprevious(first)


def _start_next_paragraph(document: Document, last: Any) -> Any:
    paragraph, insertion = last.getparent().getnext(), document.revision("ins")
    paragraph.insert(int(paragraph.find(W + "pPr") is not None), insertion)
    return insertion


def _join(document: Document, offset: int) -> None:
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
    if following is None or following.tag != W + "p" or _guard(document, paragraph):
        return False
    return all(paragraph.find(f"{W}pPr/{path}") is None for path in (W + "sectPr", f"{W}rPr/{W}del"))


def _remove_paragraph(document: Document, edit: Edit) -> list[Any]:
    line = document.text[edit.start : edit.end]
    own = document.pieces[document.index(edit.start) : document.index(edit.end)]
    if not own or own[0].is_text or next(own[0].element.iterancestors(W + "tc"), None) is not None:
        raise Unsafe("table" if line.startswith("| ") else "object")
    paragraph = own[0].element
    if paragraph.find(f".//{W}footnoteRef") is not None or paragraph.find(f".//{W}endnoteRef") is not None:
        raise Unsafe("object")
    runs = [piece.element.getparent() for piece in _deletable(document, own[0].start, edit.end)]
    rest = [run for run in paragraph.iter(W + "r") if run.getparent().tag != W + "del" and run not in runs]
    kept = {local(one) for run in rest for one in run} - {"rPr", "t", "tab", "lastRenderedPageBreak"}
    if not kept and _can_lose_end(document, paragraph):  # else a page break or an anchor still needs it
        _track_end(document, paragraph, "del")
        runs = [run for run in paragraph.iter(W + "r") if run.getparent().tag != W + "del"]
    return _delete(document, runs)


def _add_paragraphs(document: Document, edit: Edit) -> list[Any]:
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
    if reason := _guard(document, beside):
        raise Unsafe(reason)
    starts = (piece for piece in (*before, *after) if not piece.is_text)
    near = [piece for piece in starts if piece.element.getparent() is beside.getparent()]
    passed = sum(piece.start <= edit.start for piece in near)
    near = [near[at] for at in sorted(range(len(near)), key=lambda at: abs(at - passed + 0.6))]
    spacer = _following(beside) if before else None
    is_spaced = spacer is not None and spacer.tag == W + "p" and all(one.tag == W + "pPr" for one in spacer)
    paragraphs, insertions = [], []
    for line in filter(None, edit.text.split("\n")):
        model, own_label = _model_for(document, line, near)
        paragraphs += [_paragraph_like(document, spacer)] if is_spaced and not own_label else []
        paragraphs.append(paragraph := _paragraph_like(document, model))
        paragraph.append(insertion := document.revision("ins"))
        insertion.extend(_runs(line.removeprefix(own_label), _usual_run(document, model)))
        insertions.append(insertion)
    parent = beside.getparent()
    at = parent.index(beside) + bool(before)
    parent[at:at] = paragraphs
    # Before a table, or at the end, the last paragraph cannot be taken back. The end of the one above can.
    is_last = before and beside.tag == W + "p" and not _can_lose_end(document, paragraphs[-1])
    if is_last and _style(beside) == _style(paragraphs[-1]) and beside.find(f"{W}pPr/{W}rPr/{W}ins") is None:
        remove(paragraphs[-1].iterfind(f"{W}pPr/{W}rPr/{W}ins"))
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
