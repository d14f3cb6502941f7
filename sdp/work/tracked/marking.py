"""Making one change in a document, as Word's insertions and deletions."""

import re
from typing import Any

from sdp.work.compare.splices import Splice
from sdp.work.documents.package import local, remove
from sdp.work.documents.word_xml import W, prepend
from sdp.work.tracked.document import Document
from sdp.work.tracked.edits import COMMENT_SIGN, Change
from sdp.work.tracked.paragraphs import (
    add_paragraphs,
    join_paragraphs,
    remove_paragraph,
    split_paragraph,
    start_next_paragraph,
)
from sdp.work.tracked.runs import delete, new_runs, usual_run
from sdp.work.tracked.safety import Unsafe, deletable, reason_at, why_protected

_HOLDERS = (W + "hyperlink", W + "sdt")  # text that is put next to these should not land inside


def mark(document: Document, change: Change) -> list[Any]:
    """Makes the change, and gives its `w:ins` and `w:del` in order. After Unsafe, drop the document."""
    first = change.edits[0]
    if change.kind == "row":
        raise Unsafe("table")
    if change.kind == "added":
        return add_paragraphs(document, first)
    if change.kind == "removed":
        return remove_paragraph(document, first)
    if change.kind == "label" and not document.within(change.start, change.end):
        return []  # Word counts by itself, and the check shows whether it comes to this number
    return [revision for edit in change.edits for revision in _replace(document, edit)]


def _replace(document: Document, edit: Splice) -> list[Any]:
    pieces = deletable(document, edit.start, edit.end)
    runs = [piece.element.getparent() for piece in pieces]
    revisions = delete(document, runs)
    for found in re.finditer(r"\n+", document.text[edit.start : edit.end]):
        join_paragraphs(document, edit.start + found.start())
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
            split_paragraph(document, insertion)
            insertion = start_next_paragraph(document, insertion)
        insertion.extend(new_runs(text, model))
        revisions.append(insertion)
    empty = [one for one in revisions if not len(one)]
    remove(empty)
    return [one for one in revisions if len(one)]


def _is_held(element: Any) -> bool:
    """Whether it stands in a link or a content control inside its paragraph."""
    return local(next(element.iterancestors(W + "p", *_HOLDERS))) != "p"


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
    free = [(run, after) for run, after in runs if not why_protected(document, run)]
    outside = [(run, after) for run, after in free if not _is_held(run)]
    opening = [piece for piece in here if not piece.is_text and piece.start == offset]
    closing = left if text.startswith(("\n", " |"), offset) and not opening else []
    for piece in () if outside else opening or closing:
        paragraph = piece.paragraph
        if not why_protected(document, paragraph) and "\n" not in text[piece.end : offset]:
            if opening:
                prepend(paragraph, insertion)
            else:
                paragraph.append(insertion)
            return usual_run(document, paragraph)
    for run, after in outside or free:
        _put(document, insertion, run, after=after)
        return run
    reason = why_protected(document, runs[0][0]) if runs else None
    raise Unsafe(reason or reason_at(document, offset, offset))
