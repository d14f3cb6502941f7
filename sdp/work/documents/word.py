"""A Word document, made into one plain body for pandoc.

pandoc reads runs, symbols, equations and tables well. It drops headers, clause numbers and most drawings, and
moves titles and captions. So those are first written into the body as words, and paragraph styles go.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lxml import etree

from sdp.work.documents import pandoc
from sdp.work.documents.drawings import Drawings, has_bare_shapes
from sdp.work.documents.marks import BREAK, DELETED_TEXT, in_mark, not_shown
from sdp.work.documents.numbering import Numbering, spelled
from sdp.work.documents.package import Package, R, drop_fallbacks, local, remove
from sdp.work.documents.word_runs import accept_changes, drop_hidden, flatten_fields, keep_spacing, put_mark
from sdp.work.documents.word_xml import DRAWINGS, ON, W, new_run, prepend, value

_WRAPPERS = (
    "sdt",
    "sdtContent",
    "smartTag",
    "customXml",
    "hyperlink",
    "fldSimple",
    "ins",
    "moveTo",
    "dir",
    "bdo",
)
_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_EQUATION = re.compile(r"\ufdd4(\d+)\ufdd5([^\ufdd6]*)\ufdd6")
_LINKS = """<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship
 Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
 Target="word/document.xml"/></Relationships>"""


def text(package: Package, drawings: Drawings) -> str:
    body = _Body(package, drawings)
    equations = _number_equations(body.root)
    keep_spacing(body.root)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", _LINKS)
        archive.writestr("word/document.xml", etree.tostring(body.root, encoding="utf-8"))
        archive.writestr("word/styles.xml", etree.tostring(body.styles, encoding="utf-8"))
    converted = pandoc.docx_text(packed.getvalue())
    shown = _EQUATION.sub(lambda found: _whole_equation(found[2], equations[int(found[1])]), converted)
    return "\n\n".join([shown, *_dropped(body.root, converted)])


def find_pictures(package: Package, drawings: Drawings) -> None:
    _Body(package, drawings)


class _Body:
    """A document as one body, `root`: its headers first, and its notes and comments last."""

    def __init__(self, package: Package, drawings: Drawings) -> None:
        self._package, self._drawings, main = package, drawings, package.main
        self.styles = package.first(main, "styles")
        self._numbering = Numbering(self.styles, package.first(main, "numbering"))
        self._settings = package.first(main, "settings")
        self._left_out: dict[str, None] = {}
        self._labels: dict[str, dict[str, str]] = {"footnote": {}, "endnote": {}, "comment": {}}
        self.root = package.xml(main)
        body = self.root.find(W + "body")
        self._sections = list(body.iter(W + "sectPr"))
        if any(value(section, "lnNumType") for section in self._sections):
            self._left_out["line numbers in the margin"] = None
        self._flatten(body, main)
        body[:0] = list(self._margins("header"))
        body.extend([*self._notes("footnote"), *self._notes("endnote"), *self._notes("comment")])
        body.extend(list(self._margins("footer")))
        body.extend([_paragraph(not_shown(what)) for what in self._left_out])

    def _flatten(self, root: Any, part: str) -> None:
        drop_fallbacks(root)
        if accept_changes(root):
            self._left_out[DELETED_TEXT] = None
        if drop_hidden(root):
            self._left_out["hidden text"] = None
        flatten_fields(root)
        remove(
            root.iter(W + "sdtPr", W + "sdtEndPr", W + "bookmarkStart", W + "bookmarkEnd", W + "tblCaption")
        )
        etree.strip_tags(root, *(W + name for name in _WRAPPERS))
        self._mark_drawings(root, part)
        self._mark_references(root)
        for link in list(root.iter(W + "subDoc")):
            put_mark(link, not_shown("a subdocument in a file of its own"))
        for chunk in list(root.iter(W + "altChunk")):
            chunk.getparent().replace(
                chunk, _paragraph(not_shown("an inserted file that Word has not merged"))
            )
        for paragraph in root.iter(W + "p"):
            label = self._numbering.label(paragraph)
            remove(paragraph.findall(W + "pPr"))
            if label and (label.strip("#- ") or _has_words(paragraph)):
                paragraph.insert(0, new_run(label))

    def _mark_drawings(self, root: Any, part: str) -> None:
        """Puts a mark in each drawing's place, and the words of its text boxes after its paragraph."""
        while drawings := [one for one in root.iter(*DRAWINGS) if not list(one.iterancestors(*DRAWINGS))]:
            last: dict[Any, Any] = {}
            for drawing in drawings:
                paragraph = next(drawing.iterancestors(W + "p"), drawing)
                is_bare = has_bare_shapes(drawing)
                boxes = [box for box in drawing.iter(W + "txbxContent") if _has_words(box)]
                for box in boxes:
                    if drawing in box.iterancestors() and not list(box.iterancestors(W + "txbxContent")):
                        for block in _labelled(box, "[text box] "):
                            last.get(paragraph, paragraph).addnext(block)
                            last[paragraph] = block
                marks = self._drawings.describe(drawing, part)
                is_rule = any(key.endswith("}hr") for one in drawing for key in one.attrib)
                if not is_rule and (is_bare or not (marks or boxes)):
                    marks.append(not_shown("a drawn shape"))
                put_mark(drawing, " ".join(marks))

    def _mark_references(self, root: Any) -> None:
        for kind, labels in self._labels.items():
            for reference in list(root.iter(f"{W}{kind}Reference")):
                label = f"{kind} {self._note_number(kind, len(labels))}"
                put_mark(reference, f"[{labels.setdefault(reference.get(W + 'id'), label)}]")
        remove(root.iter(W + "commentRangeStart", W + "commentRangeEnd"))

    def _note_number(self, kind: str, before: int) -> str:
        def setting(name: str) -> str | None:
            found = (value(one, f"{kind}Pr/{name}") for one in (*self._sections[:1], self._settings))
            return next(filter(None, found), None)

        style = setting("numFmt") or ("lowerRoman" if kind == "endnote" else "decimal")
        return spelled(before + int(setting("numStart") or 1), style)

    def _notes(self, kind: str) -> Iterator[Any]:
        for part in self._package.linked(self._package.main, f"{kind}s"):
            notes = {note.get(W + "id"): note for note in self._package.xml(part)}
            for id, label in list(self._labels[kind].items()):
                if (note := notes.get(id)) is not None:
                    self._flatten(note, part)
                    author = in_mark(note.get(W + "author", ""))
                    yield from _labelled(note, f"[{label}{author and f', by {author}'}]: ")

    def _margins(self, kind: str) -> Iterator[Any]:
        """The headers or the footers that are in use, each text once."""
        has_even, seen = value(self._settings, "evenAndOddHeaders") in ON, set()
        has_first = any(value(section, "titlePg") in ON for section in self._sections)
        for reference in (one for section in self._sections for one in section.iter(f"{W}{kind}Reference")):
            part = self._package.target(self._package.main, reference.get(R + "id"))
            if part and {"even": has_even, "first": has_first}.get(reference.get(W + "type"), True):
                self._flatten(root := self._package.xml(part), part)
                if _has_words(root) and (words := "".join(root.itertext())) not in seen:
                    seen.add(words)
                    yield from _labelled(root, f"[{kind}]: ")


def _has_words(element: Any) -> bool:
    shown = element.iter("{*}t", W + "sym", *DRAWINGS)
    return any(local(one) != "t" or (one.text or "").strip() for one in shown)


def _paragraph(words: str) -> Any:
    paragraph = etree.Element(W + "p")
    paragraph.append(new_run(words))
    return paragraph


def _labelled(holder: Any, label: str) -> list[Any]:
    """The paragraphs and tables in `holder`, each under the label."""
    blocks = []
    for block in filter(_has_words, list(holder)):
        if block.tag == W + "p":
            prepend(block, new_run(label))
        else:
            blocks.append(_paragraph(label))
        blocks.append(block)
    return blocks


def _number_equations(root: Any) -> list[str]:
    """Puts each equation between marks that hold its number, and gives each one's own signs."""
    equations = root.findall(f".//{W}p//{_M}oMath")
    for at, one in enumerate(equations):
        holder = one.getparent()
        if holder.tag in (W + "r", _M + "oMathPara"):  # there pandoc skips it, or runs two into one
            holder.addprevious(one)
            one.addnext(new_run(BREAK if holder.find(_M + "oMath") is not None else ""))
        one.addprevious(new_run(f"\ufdd4{at}\ufdd5"))
        one.addnext(new_run("\ufdd6"))
    remove(root.iterfind(f".//{W}p/{_M}oMathPara"))
    return [in_mark(" ".join(piece.text or "" for piece in one.iter("{*}t"))) for one in equations]


def _whole_equation(latex: str, own: str) -> str:
    """An equation's LaTeX, with a note if pandoc passed over some of it."""
    if Counter(re.findall("[0-9A-Za-z]", own)) <= Counter(latex):
        return latex
    return f"{latex} {not_shown('part of an equation')} [its words: {pandoc.with_spaces(own)}]"


def _dropped(root: Any, converted: str) -> Iterator[str]:
    """The words that pandoc passed over, by paragraph, so that none is lost in silence."""
    at, packed = 0, "".join(converted.split())
    for paragraph in root.iter(W + "p"):
        lost = []
        for piece in paragraph.iter(W + "t"):
            words = "".join(pandoc.with_spaces(piece.text or "").split())
            near = packed.find(words, at, at + len(words) + 5000)
            if (found := near if near >= 0 else packed.find(words)) >= 0:
                at = found + len(words)
            elif not any("Symbol" in font.values() for font in piece.getparent().iter(W + "rFonts")):
                lost.append(pandoc.with_spaces(piece.text))
        if any(char.isalnum() for char in "".join(lost)):
            yield f"[text that could not be put in its place]: {''.join(lost)}"
