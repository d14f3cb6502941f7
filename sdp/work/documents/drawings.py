"""What Office files draw: pictures, charts, diagrams and embedded objects, each as a mark in the text."""

import posixpath
from typing import Any

from lxml import etree

from sdp.work.documents.marks import in_mark, not_shown
from sdp.work.documents.package import Package, R, local

_BITMAPS = (".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".tmp")
_SHAPES = ("wsp", "sp", "cxnSp", "shape", "line", "polyline", "curve", "arc", "rect", "roundrect", "oval")
_LINKED = etree.XPath(f"descendant-or-self::*/@*[namespace-uri() = '{R[1:-1]}']")
_FILLINGS = ("blip", "imagedata", "textpath", "ph")


class Drawings:
    """Describes the drawings of one file, and numbers its pictures."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self.pictures: dict[str, int] = {}  # part to number

    def describe(self, drawing: Any, part: str) -> list[str]:
        """A mark for each thing in a drawing of `part`. Its plain shapes get none."""
        if (embedded := next(drawing.iter("{*}OLEObject", "{*}oleObj"), None)) is not None:
            program = embedded.get("ProgID") or embedded.get("progId") or "unknown"
            kind = "an equation of the old kind" if program.startswith("Equation") else "an embedded object"
            return [not_shown(f"{kind} ({in_mark(program)[:60]})")]
        described = (
            one.get("descr") or one.get("alt") for one in drawing.iter("{*}docPr", "{*}cNvPr", "{*}shape")
        )
        alt, marks = in_mark(next(filter(None, described), "")), []
        for element in drawing.iter():
            name = local(element)
            # Office keeps a bitmap beside an SVG, and other programs may not.
            if name in ("blip", "imagedata") and (ids := _LINKED(element)):
                id = element.get(R + "embed") or element.get(R + "id") or ids[0]
                marks.append(self.picture(self._package.target(part, id), alt))
            elif name == "chart" and (chart := self._package.target(part, element.get(R + "id"))):
                marks += [not_shown("a chart's drawing"), _chart_data(self._package.xml(chart))]
            elif name == "relIds" and (diagram := self._package.target(part, element.get(R + "dm"))):
                words = "; ".join(paragraph_texts(self._package.xml(diagram)))
                marks += [not_shown("a diagram's drawing"), f"[its words: {in_mark(words)}]"]
            elif name == "textpath" and element.get("string"):
                marks.append(f"[watermark or word art: {in_mark(element.get('string'))}]")
            elif name in ("videoFile", "audioFile", "contentPart"):
                marks.append(not_shown("handwriting" if name == "contentPart" else "a video or a sound"))
        return marks

    def picture(self, part: str, alt: str) -> str:
        suffix = posixpath.splitext(part)[1].lower()
        if suffix in _BITMAPS or suffix == ".svg":
            number = self.pictures.setdefault(part, len(self.pictures) + 1)
            return f"[picture {number}: {alt}]" if alt else f"[picture {number}]"
        what = f"a picture ({in_mark(suffix[1:9]).upper()})" if part else "a linked picture"
        return not_shown(what) + (f" [its description: {alt}]" if alt else "")


def has_bare_shapes(drawing: Any) -> bool:
    """Whether it has a line, an arrow or a shape that holds neither words nor a picture."""
    # The `rect` inside a shape's own geometry is no shape.
    shapes = (one for one in drawing.iter() if local(one) in _SHAPES and local(one.getparent()) != "custGeom")
    return any(
        not paragraph_texts(one) and all(local(part) not in _FILLINGS for part in one.iter())
        for one in shapes
    )


def paragraph_texts(root: Any) -> list[str]:
    texts = ("".join(run.text or "" for run in one.iter("{*}t")) for one in root.iter("{*}p"))
    return [text for text in texts if text.strip()]


def _chart_data(chart: Any) -> str:
    """A chart's titles, and the values that it was last drawn from."""
    said = [text for title in chart.iter("{*}title") for text in paragraph_texts(title)]
    for series in chart.iter("{*}ser"):
        name = " ".join(_points(series, "tx").values())
        labels = _points(series, "cat") or _points(series, "xVal")
        values = _points(series, "val") or _points(series, "yVal")
        pairs = ", ".join(
            f"{labels[at]} = {value}" if at in labels else value for at, value in values.items()
        )
        said.append(f"{local(series.getparent())} {name}: {pairs}")
    return f"[its data: {in_mark('; '.join(said)) or 'not stored in the file'}]"


def _points(series: Any, name: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for value in series.iterfind(f"{{*}}{name}//{{*}}v"):
        found.setdefault(value.getparent().get("idx", ""), value.text or "")
    return found
