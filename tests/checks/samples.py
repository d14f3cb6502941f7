"""Office files and PDFs for the tests, written by the libraries that agents write them with."""

import io
import zipfile

import docx
import openpyxl
import pptx
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject

from sdp.checks.scan import scan_files
from sdp.checks.terms import term


def saved(file):
    (getattr(file, "save", None) or file.write)(out := io.BytesIO())
    return out.getvalue()


def deck(*titles):
    file = pptx.Presentation()
    for title in titles or ("Summary",):
        file.slides.add_slide(file.slide_layouts[5]).shapes.title.text = title
    return file


def report():
    file = docx.Document()
    file.add_heading("Summary")
    return file


def workbook():
    file = openpyxl.Workbook()
    file.active.title = "Costs"
    file.active["A1"] = "Item"
    return file


def pdf_stream(text):
    stream = StreamObject()
    stream.set_data(f"BT /F 12 Tf 20 200 Td ({text}) Tj ET".encode())
    return stream


def pdf(*pages, unmapped=False):
    file = PdfWriter()
    font = pdf_names(Subtype="/Type1", BaseFont="/Helvetica")
    if unmapped:
        inner = ArrayObject([pdf_names(Subtype="/CIDFontType2", BaseFont="/Own")])
        font = pdf_names(Subtype="/Type0", BaseFont="/Own", Encoding="/Identity-H", DescendantFonts=inner)
    for text in pages or ("Summary",):
        page = file.add_blank_page(300, 300)
        page[NameObject("/Resources")] = pdf_names(Font=pdf_names(F=font))
        page.replace_contents(pdf_stream(text))
    return file


def pdf_names(**entries):
    return DictionaryObject(
        {NameObject(f"/{key}"): NameObject(v) if type(v) is str else v for key, v in entries.items()}
    )


def picture():
    Image.new("RGB", (4, 4)).save(out := io.BytesIO(), "PNG")
    return io.BytesIO(out.getvalue())


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def scanned(name, data, *terms):
    """`Falcon` is the term, unless others are given."""
    data = data.encode() if isinstance(data, str) else data
    return scan_files({name: data}, [term(t) if isinstance(t, str) else t for t in terms or ["Falcon"]])


def places(name, data, *terms):
    result = scanned(name, data, *terms)
    assert result["unreadable"] == []
    return [hit["place"] for hit in result["hits"]]
