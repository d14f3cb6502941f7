"""A PowerPoint file: each slide's text, tables, drawings, notes and comments."""

from collections.abc import Iterator
from typing import Any

from sdp.work.documents import marks
from sdp.work.documents.drawings import Drawings, has_bare_shapes
from sdp.work.documents.numbering import spelled
from sdp.work.documents.package import Package, R, drop_fallbacks, local

_FORMATS = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
}
_ON = ("1", "true")


def text(package: Package, drawings: Drawings) -> str:
    slides, templates = [], set[str]()
    for number, entry in enumerate(package.xml(package.main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        part = package.target(package.main, entry.get(R + "id"))
        drop_fallbacks(slide := package.xml(part))
        hidden = ", hidden in the show" if slide.get("show") in ("0", "false") else ""
        lines = [f"[slide {number}{hidden}]", *_shapes(slide, part, drawings), *_asides(package, part)]
        for layout in package.linked(part, "slideLayout"):
            for template in (
                one for one in (layout, *package.linked(layout, "slideMaster")) if one not in templates
            ):
                templates.add(template)
                lines += _template(package.xml(template))
        slides.append("\n".join(lines))
    return "\n\n".join(slides)


def _template(root: Any) -> Iterator[str]:
    """What a layout or a master puts on each of its slides."""
    drop_fallbacks(root)
    for shape in root.iter("{*}sp", "{*}graphicFrame"):
        if shape.find(".//{*}ph") is None:
            yield from (f"[on each slide of this layout]: {line}" for line in _paragraphs(shape))
    if root.find(".//{*}blip") is not None:
        yield marks.not_shown("pictures of the slides' template")


def _shapes(slide: Any, part: str, drawings: Drawings) -> Iterator[str]:
    shapes = list(slide.iter("{*}bg", "{*}sp", "{*}pic", "{*}graphicFrame", "{*}contentPart"))
    for shape in sorted(shapes, key=lambda shape: not _role(shape).lower().endswith("title")):
        if local(shape.getparent()) == "oleObj":
            continue
        yield from (drawn := drawings.describe(shape, part))
        if local(shape) == "graphicFrame":
            rows = [marks.row([*map(_cell, row.iterfind("{*}tc"))]) for row in shape.iter("{*}tr")]
            yield from rows if rows or drawn else [marks.not_shown("an object of an unknown kind")]
        else:
            lead = "# " if _role(shape) in ("title", "ctrTitle") else ""
            yield from (lead + line for line in _paragraphs(shape))
    if has_bare_shapes(slide):
        yield marks.not_shown("lines, arrows and shapes with no words")


def _role(shape: Any) -> str:
    return next((str(one.get("type", "")) for one in shape.iter("{*}ph")), "")


def _cell(cell: Any) -> str:
    if cell.get("vMerge") in _ON:
        return marks.MERGED_ABOVE
    return marks.MERGED_LEFT if cell.get("hMerge") in _ON else marks.BREAK.join(_paragraphs(cell))


def _asides(package: Package, part: str) -> Iterator[str]:
    for shape in package.first(part, "notesSlide").iter("{*}sp"):
        if _role(shape) == "body":
            yield from (f"[speaker's note]: {line}" for line in _paragraphs(shape))
    for comments in map(package.xml, package.linked(part, "comments")):
        said = [*(one.text or "" for one in comments.iter("{*}text")), *_paragraphs(comments)]
        yield from (f"[comment]: {' '.join(words.split())}" for words in said)


def _paragraphs(holder: Any) -> Iterator[str]:
    counts: dict[int, int] = {}
    for paragraph in holder.iter("{*}p"):
        if not (words := "".join(map(_run, paragraph))).strip():
            continue
        depth = min(8, next((int(one.get("lvl", 0)) for one in paragraph.iterfind("{*}pPr")), 0))
        rule = paragraph.find("{*}pPr/{*}buAutoNum")
        counts = {at: count for at, count in counts.items() if at < depth + (rule is not None)}
        if rule is not None:
            counts[depth] = counts.get(depth, int(rule.get("startAt", 1)) - 1) + 1
            words = f"{spelled(counts[depth], _FORMATS.get(rule.get('type', '')[:7], ''))}. {words}"
        yield "  " * depth + words


def _run(run: Any) -> str:
    if local(run) == "br":
        return marks.BREAK
    if local(run) == "m":
        return marks.not_shown("an equation on a slide")
    words = str(run.findtext("{*}t") or "")
    style: Any = next((one.attrib for one in run.iterfind("{*}rPr")), {})
    if shift := float(style.get("baseline", "0").rstrip("%")):
        words = marks.scripted(words, "^" if shift > 0 else "_")
    return f"~~{words}~~" if style.get("strike", "noStrike") != "noStrike" and words.strip() else words
