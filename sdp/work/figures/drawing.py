"""Draws figures as the pages of one PDF. Each is one JPEG, so nothing hidden in its source goes along."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial

import pypdfium2
import resvg_py
from lxml import etree
from PIL import Image, ImageDraw, ImageFont, ImageOps

from sdp.messages import Message, first_few
from sdp.work.documents import pdf
from sdp.work.figures.figure import Figure

# The providers scale larger pictures down, and refuse more than this in one request.
LONGEST_SIDE = 1568
MOST_PAGES = 100
MOST_BYTES = 14 * 2**20

_BAND = 44  # the height of the label above each picture
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")  # not EPS, for which Pillow would run Ghostscript
# resvg leaves out text whose font is not installed, so all is set in one that is.
_FONTS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans", "Noto Sans")
# It would read any file that an SVG links to, and it passes over HTML.
_NOT_SELF_CONTAINED = etree.XPath(
    "//*[local-name() = 'image' or local-name() = 'feImage']"
    "/@*[local-name() = 'href'][not(starts-with(., 'data:image/'))]"
    " | //*[local-name() = 'foreignObject'][normalize-space()]"
)


class _Undrawable(Exception):
    """A part of the picture would be missing."""


class _FirstFrameOnly(Exception):
    """The picture that was given has more frames."""


def draw(figures: Sequence[Figure], code: str) -> tuple[bytes, list[str], dict[str, str]]:
    """The PDF, what each of its pages shows, and the figures that it lacks with the reasons."""
    pages, labels, missing = list[bytes](), list[str](), dict[str, str]()
    for at, figure in enumerate(figures):
        try:
            for picture in _pictures(figure):
                if len(pages) == MOST_PAGES or sum(map(len, pages)) > MOST_BYTES:
                    rest = first_few([one.label for one in figures[at:]], 1)
                    missing[rest] = Message(
                        "left_out.many_figures", most=MOST_PAGES, megabytes=MOST_BYTES >> 20
                    )
                    return _as_pdf(pages), labels, missing
                pages.append(_labelled(picture, f"{len(pages) + 1}. {figure.label}", code))
                labels.append(figure.label)
            if figure.label not in labels:
                missing[figure.label] = Message("left_out.no_page")
        except _FirstFrameOnly:
            missing[Message("left_out.later_frames", name=figure.label)] = Message("left_out.first_frame")
        except _Undrawable:
            missing[figure.label] = Message("left_out.picture_format")
        except Exception:  # the decoders raise all sorts on a damaged file
            missing[figure.label] = Message("left_out.bad_picture")
    return _as_pdf(pages), labels, missing


def jpegs(data: bytes) -> list[bytes]:
    """The pages of a PDF that `draw` made."""
    with pdf.opened(data) as document:
        return [bytes(picture.get_data()) for page in document for picture in page.get_objects()]


def _pictures(figure: Figure) -> Iterator[Image.Image]:
    data, side = figure.load(), LONGEST_SIDE - _BAND
    if b"%PDF-" in data[:1024]:
        with pdf.opened(data) as document:
            document.init_forms()
            for page in (document[at] for at in figure.pages if at < len(document)):
                with closing(page), closing(page.render(min(4, side / max(page.get_size())))) as bitmap:
                    yield bitmap.to_pil().copy()
        return
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        data = _from_svg(data, side)
    with warnings.catch_warnings(action="ignore"):
        opened = Image.open(io.BytesIO(data), formats=_FORMATS)
        picture = ImageOps.exif_transpose(opened)
    if picture.mode.startswith("I"):  # of 16 bits, which would be clipped to white
        picture = picture.convert("I").point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((side, side))
    yield picture
    if opened.format != "MPO" and getattr(opened, "is_animated", False):  # a camera adds a preview
        raise _FirstFrameOnly


def _from_svg(data: bytes, side: int) -> bytes:
    root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal", huge_tree=True))
    if _NOT_SELF_CONTAINED(root):
        raise _Undrawable
    drawn = partial(
        resvg_py.svg_to_bytes, etree.tostring(root, encoding="unicode"), width=side, height=side, dpi=96
    )
    png = drawn(style_sheet=f"*{{font-family:{','.join(map(repr, _FONTS))}!important}}")
    has_words = any("".join(text.itertext()).strip() for text in root.iter("{*}text"))
    if has_words and png == drawn(skip_system_fonts=True):  # none of those fonts is here
        raise _Undrawable
    return png


def _labelled(picture: Image.Image, label: str, code: str) -> bytes:
    page = Image.new("RGB", (max(picture.width, 800), picture.height + _BAND), "white")
    page.paste(picture, (0, _BAND), picture if picture.mode == "RGBA" else None)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(22)
    pen.rectangle((0, 0, page.width, _BAND - 4), "#e4e4e4")
    label, room = label.encode("ascii", "replace").decode(), (page.width - 200) // 12
    label = label if len(label) <= room else f"{label[:8]}...{label[11 - room :]}"
    pen.text((10, _BAND / 2 - 2), label, "black", font, "lm")
    pen.text((page.width - 10, _BAND / 2 - 2), f"code {code}", "black", font, "rm")
    page.save(saved := io.BytesIO(), "JPEG", quality=85, subsampling=0)
    return saved.getvalue()


def _as_pdf(pages: Sequence[bytes]) -> bytes:
    with pdf.PDFIUM, closing(pypdfium2.PdfDocument.new()) as document:
        for jpeg in pages:
            picture = pypdfium2.PdfImage.new(document)
            picture.load_jpeg(io.BytesIO(jpeg), inline=True)
            width, height = (pixels / 2 for pixels in picture.get_px_size())
            picture.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
            page = document.new_page(width, height)
            page.insert_obj(picture)
            page.gen_content()
        document.save(saved := io.BytesIO())
    return saved.getvalue()
