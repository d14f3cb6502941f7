"""Deleting runs, and making new ones in the formatting of their neighbours."""

import re
from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from lxml import etree

from sdp.work.documents.marks import BREAK
from sdp.work.documents.package import local, remove
from sdp.work.documents.word_xml import NOT_XML, W, new_run
from sdp.work.tracked.document import Document
from sdp.work.tracked.edits import COMMENT_SIGN, MARK, MATH, STYLED
from sdp.work.tracked.safety import Unsafe

REVISIONS = tuple(W + name for name in ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange"))
# What the schema puts before `w:strike`, and after `w:vertAlign`, among a run's properties.
_BEFORE_STRIKE = ("rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps")
_AFTER_ALIGN = ("rtl", "cs", "em", "lang", "eastAsianLayout", "specVanish", "oMath")


def delete(document: Document, runs: list[Any]) -> list[Any]:
    deletions: list[Any] = []
    for run in runs:
        if not deletions or run.getprevious() is not deletions[-1]:
            deletions.append(document.revision("del"))
            run.addprevious(deletions[-1])
        deletions[-1].append(run)
        for text in run.findall(W + "t"):
            text.tag = W + "delText"
    return deletions


def usual_run(document: Document, paragraph: Any) -> Any:
    """A run in the formatting of most of a paragraph's text, or its `w:pPr` if it has no text."""
    runs = [run for run in paragraph.iterfind(W + "r") if run not in document.in_fields]
    runs = [run for run in (*runs, *paragraph.iterfind(f"{W}ins/{W}r")) if run.findtext(W + "t")]
    looks = {run: b"".join(map(etree.tostring, run.iterfind(f"{W}rPr/*"))) for run in runs}
    lengths = Counter[bytes]()
    for run in runs:
        lengths[looks[run]] += len(run.findtext(W + "t"))
    return max(runs, key=lambda run: lengths[looks[run]], default=paragraph.find(W + "pPr"))


def new_runs(text: str, model: Any) -> Iterator[Any]:
    """Runs for new text, formatted as the model is, and raised, lowered or struck where the text says so."""
    text = COMMENT_SIGN.sub("", text)
    if re.search(MATH, text):
        raise Unsafe("equation")
    if re.search(MARK, text) or NOT_XML.search(text):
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
        properties.iter(*REVISIONS, *(W + name for name in ("vertAlign", "position", "strike", "dstrike")))
    )
    if sign == "~":
        at = sum(local(one) in _BEFORE_STRIKE for one in properties)
        properties.insert(at, etree.Element(W + "strike"))
    elif sign:
        at = sum(local(one) not in _AFTER_ALIGN and one.tag.startswith(W) for one in properties)
        value = "superscript" if sign == "^" else "subscript"
        properties.insert(at, etree.Element(W + "vertAlign", {W + "val": value}))
    return properties
