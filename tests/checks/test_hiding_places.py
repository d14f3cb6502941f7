"""Each function hides `Falcon` in one place of an otherwise clean file."""

import io

import pytest
import xlsxwriter
from docx.opc.packuri import PackURI as WordURI
from docx.opc.part import Part as WordPart
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.packaging.custom import StringProperty
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pypdf import PdfWriter
from pypdf.annotations import Link, Text
from pypdf.generic import ArrayObject, NameObject, TextStringObject

from tests.checks.samples import (
    deck,
    pdf,
    pdf_names,
    pdf_stream,
    picture,
    places,
    report,
    saved,
    scanned,
    unzipped,
    workbook,
    zipped,
)

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
A = 'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"'
BOX = (0, 0, 900_000, 900_000)
SPLIT = "<w:r><w:t>Fal</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>con</w:t></w:r>"
CASES = []


def hides(kind, *expected):
    def register(hide):
        CASES.append(pytest.param(kind, hide, list(expected), id=f"{kind}-{hide.__name__}"))

    return register


def attach(slide, kind, name, data):
    slide.part.relate_to(Part(PackURI(name), "application/xml", slide.part.package, data), OFFICE + kind)


def add_chart(slide, series):
    data = CategoryChartData()
    data.categories = ["North"]
    data.add_series(series, [1])
    return slide.shapes.add_chart(XL_CHART_TYPE.PIE, *BOX, data).chart


@hides("pptx", "slide 1")
def runs_in_nested_groups(file):
    box = file.slides[0].shapes.add_group_shape().shapes.add_group_shape().shapes.add_textbox(*BOX)
    for piece in ("Fa", "lc", "on"):
        box.text_frame.paragraphs[0].add_run().text = piece


@hides("pptx", "slide 1 notes")
def speaker_notes(file):
    file.slides[0].notes_slide.notes_text_frame.text = "As we did for Falcon"


@hides("pptx", "slide 1 comment")
def slide_comment(file):
    xml = b'<cmLst xmlns="http://schemas.openxmlformats.org/presentationml/2006/main"><cm><text>Falcon?'
    attach(file.slides[0], "comments", "/ppt/comments/comment1.xml", xml + b"</text></cm></cmLst>")


@hides("pptx", "slide 1 SmartArt")
def smart_art(file):
    xml = f"""<dataModel xmlns="http://schemas.openxmlformats.org/drawingml/2006/diagram" {A}><ptLst><pt>
        <t><a:p><a:r><a:t>Fal</a:t></a:r><a:r><a:t>con</a:t></a:r></a:p></t></pt></ptLst></dataModel>"""
    attach(file.slides[0], "diagramData", "/ppt/diagrams/data1.xml", xml.encode())


@hides("pptx", "slide 1 table")
def slide_table(file):
    file.slides[0].shapes.add_table(1, 1, *BOX).table.cell(0, 0).text = "Falcon"


@hides("pptx", "slide 1 chart", "slide 1 chart embedded file > Sheet1!B1")
def chart_series(file):
    add_chart(file.slides[0], "Falcon")


@hides("pptx", "slide 1 chart embedded file > Costs!F9")
def workbook_behind_a_chart(file):
    book = workbook()
    book.active["F9"] = "Falcon"
    add_chart(file.slides[0], "Sales").part.chart_workbook.update_from_xlsx_blob(saved(book))


@hides("pptx", "slide 1 alt text")
def alt_text(file):
    file.slides[0].shapes.add_picture(picture(), 0, 0)._element[0][0].set("descr", "falcon")


@hides("pptx", "slide 1 name")
def shape_name(file):
    file.slides[0].shapes.title.name = "FalconLogo"


@hides("pptx", "slide 1 link")
def link_target(file):
    file.slides[0].shapes.title.click_action.hyperlink.address = "https://example.com/Project%20Falcon/a"


@hides("pptx", "slide 1 (hidden)")
def hidden_slide_that_was_moved_to_the_front(file):
    slide = file.slides.add_slide(file.slide_layouts[5])
    slide.shapes.title.text = "Falcon"
    slide._element.set("show", "0")
    file.slides._sldIdLst.insert(0, file.slides._sldIdLst[1])


@hides("pptx", "master 1")
def master(file):
    file.slide_master.placeholders[3].text = "Prepared for Falcon"


@hides("pptx", "layout 9")
def unused_layout(file):
    file.slide_layouts[8].placeholders[0].text = "Falcon"


@hides("pptx", "file properties (lastModifiedBy)")
def core_property(file):
    file.core_properties.last_modified_by = "Falcon team"


def write(file, xml):
    spaces = f'{nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml"'
    file.paragraphs[0]._p.addnext(parse_xml(f"<w:p {spaces}>{xml}</w:p>"))


@hides("docx", "paragraph 2")
def tracked_insertion(file):
    write(file, "<w:r><w:t>Fal</w:t></w:r><w:ins><w:r><w:t>con</w:t></w:r></w:ins>")


@hides("docx", "paragraph 2 (deleted text)")
def name_replaced_under_tracking(file):
    write(
        file,
        "<w:del><w:r><w:delText>Falcon</w:delText></w:r></w:del><w:ins><w:r><w:t>Kite</w:t></w:r></w:ins>",
    )


@hides("docx", "paragraph 2")
def split_by_a_deletion(file):
    write(
        file,
        "<w:r><w:t>Fal</w:t></w:r><w:del><w:r><w:delText>k</w:delText></w:r></w:del><w:r><w:t>con</w:t></w:r>",
    )


@hides("docx", "paragraph 2 (hidden text)")
def hidden_text(file):
    file.add_paragraph("See ").add_run("Falcon").font.hidden = True


@hides("docx", "paragraph 2 text box")
def text_box(file):
    box = f"<v:shape><v:textbox><w:txbxContent><w:p>{SPLIT}</w:p></w:txbxContent></v:textbox></v:shape>"
    write(file, f"<w:r><w:t>See</w:t><w:pict>{box}</w:pict></w:r>")


@hides("docx", "paragraph 2 watermark")
def watermark(file):
    write(file, '<w:r><w:pict><v:shape><v:textpath string="falcon"/></v:shape></w:pict></w:r>')


@hides("docx", "paragraph 2 field")
def field_code(file):
    write(
        file,
        "<w:r><w:instrText>HYPERLINK //fal</w:instrText></w:r><w:r><w:instrText>con/</w:instrText></w:r>",
    )


@hides("docx", "table 1 row 2")
def nested_table(file):
    file.add_table(2, 1).cell(1, 0).add_table(1, 1).cell(0, 0).text = "Falcon"


@hides("docx", "header", "footer")
def header_and_footer(file):
    file.sections[0].first_page_header.paragraphs[0].text = "Falcon"
    file.sections[0].footer.paragraphs[0].text = "Falcon"


@hides("docx", "comment author", "comment")
def comment(file):
    file.add_comment(file.paragraphs[0].runs, "From the Falcon deck", author="Falcon PMO")


@hides("docx", "footnote 2", "endnote 2")
def notes(file):
    for kind in ("footnote", "endnote"):
        xml = f'<w:{kind}s {nsdecls("w")}><w:{kind} w:id="2"><w:p>{SPLIT}</w:p></w:{kind}></w:{kind}s>'
        part = WordPart(WordURI(f"/word/{kind}s.xml"), "application/xml", xml.encode(), file.part.package)
        file.part.relate_to(part, f"{OFFICE}{kind}s")


@hides("docx", "word/styles.xml")
def style_of_a_clients_template(file):
    file.styles.add_style("Falcon Body", 1)


@hides("xlsx", "Costs!B2")
def rich_cell(file):
    file.active["B2"] = CellRichText("Fal", TextBlock(InlineFont(b=True), "con"))


@hides("xlsx", "Costs!A3 (hidden row)", "Old!A1 (hidden sheet)")
def hidden_row_and_sheet(file):
    file.active["A3"] = file.create_sheet("Old")["A1"] = "Falcon"
    file.active.row_dimensions[3].hidden = True
    file["Old"].sheet_state = "veryHidden"


@hides("xlsx", "Costs!C1 formula")
def formula(file):
    file.active["C1"] = "='[Falcon model.xlsx]Rates'!A1"


@hides("xlsx", "sheet name", "defined name")
def sheet_and_defined_names(file):
    file.create_sheet("Falcon")
    file.defined_names["FalconRate"] = DefinedName("FalconRate", attr_text="Costs!$A$1")


@hides("xlsx", "Costs!A1 comment")
def cell_comment(file):
    file.active["A1"].comment = Comment("as Falcon", "me")


@hides("xlsx", "Costs header")
def print_header(file):
    file.active.oddHeader.left.text = "Falcon"
    file.active.oddHeader.left.color = "AABBCC"


@hides("xlsx", "Costs")
def drop_down_list(file):
    file.active.add_data_validation(DataValidation("list", formula1='"Kite,Falcon"', sqref="A1"))


@hides("xlsx", "custom properties")
def custom_property(file):
    file.custom_doc_props.append(StringProperty("Client", "Falcon"))


@hides("pdf", "page 1")
def stray_space_in_a_word(file):
    file.pages[0].replace_contents(pdf_stream("the Fal con deal"))


@hides("pdf", "page 1 annotation")
def annotation(file):
    file.add_annotation(0, Text(rect=(0, 0, 9, 9), text="Ask Falcon"))


@hides("pdf", "page 1 annotation")
def stamp(file):
    look = pdf_stream("Falcon")
    look.update(pdf_names(Subtype="/Form", Resources=file.pages[0]["/Resources"]))
    file.add_annotation(0, pdf_names(Subtype="/Stamp", AP=pdf_names(N=file._add_object(look))))


@hides("pdf", "page 1 link")
def pdf_link(file):
    file.add_annotation(0, Link(rect=(0, 0, 9, 9), url="https://falcon.example"))


@hides("pdf", "form field")
def form_field(file):
    field = pdf_names(FT="/Tx", T=TextStringObject("client"), V=TextStringObject("Falcon"))
    file.root_object[NameObject("/AcroForm")] = pdf_names(Fields=ArrayObject([file._add_object(field)]))


@hides("pdf", "bookmark")
def bookmark(file):
    cases = file.add_outline_item(title="Cases", page_number=0)
    file.add_outline_item(title="Falcon", page_number=0, parent=cases)


@hides("pdf", "attachment old.pptx > slide 1")
def attachment(file):
    file.add_attachment("old.pptx", saved(deck("Falcon")))


@hides("pdf", "metadata (Title)", "metadata")
def metadata(file):
    file.add_metadata({"/Title": "Falcon 报告"})
    file.xmp_metadata = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><title>Falcon</title></x:xmpmeta>'


@pytest.mark.parametrize(("kind", "hide", "expected"), CASES)
def test_a_term_is_found_and_its_place_is_named(kind, hide, expected):
    file = {"pptx": deck, "docx": report, "xlsx": workbook, "pdf": pdf}[kind]()
    assert places(f"a.{kind}", saved(file)) == []
    hide(file)
    assert sorted(set(places(f"a.{kind}", saved(file)))) == sorted(expected)


def test_a_workbook_as_excel_lays_it_out_is_read_with_its_text_boxes_and_company():
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"company": "Falcon"})
        sheet = book.add_worksheet()
        sheet.write_rich_string("B2", "Fal", book.add_format({"bold": True}), "con")
        sheet.insert_textbox("D4", "Falcon")
    assert places("a.xlsx", out.getvalue()) == ["Sheet1!B2", "Sheet1 drawing", "file properties (Company)"]


def test_text_and_parts_that_nothing_refers_to_are_read():
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        book.add_worksheet().write("A1", "Kite")
    parts = unzipped(out.getvalue()) | {"xl/old.xml": "<a>Falcon</a>"}
    parts["xl/sharedStrings.xml"] = parts["xl/sharedStrings.xml"].replace(
        b"</sst>", b"<si><t>Falcon</t></si></sst>"
    )
    assert places("a.xlsx", zipped(parts)) == ["text that no cell shows", "xl/old.xml"]


def test_text_that_was_edited_out_of_a_pdf_is_found_in_its_earlier_version():
    edited = PdfWriter(io.BytesIO(saved(pdf("For Falcon"))), incremental=True)
    edited.pages[0].replace_contents(pdf_stream("For a client"))
    assert places("a.pdf", saved(edited)) == ["earlier version > page 1"]


def test_names_of_files_are_scanned_inside_an_archive_too():
    archive = zipped({"falcon_v2.txt": "Clean", "deck.pptx": saved(deck("Falcon"))})
    assert places("FalconPack.zip", archive) == [
        "falcon_v2.txt > file name",
        "deck.pptx > slide 1",
        "file name",
    ]


@pytest.mark.parametrize(("kind", "make"), [("pptx", deck), ("docx", report), ("xlsx", workbook)])
def test_offices_own_vocabulary_is_no_hit(kind, make):
    assert places(f"a.{kind}", saved(make()), "Microsoft", "Light", "Solid", "Minor", "Gothic", "Thai") == []


def test_pictures_are_counted_since_they_are_not_read():
    file = deck()
    file.slides[0].shapes.add_picture(picture(), 0, 0)
    result = scanned("a.pptx", saved(file))
    assert (result["ok"], result["pictures"]) == (True, {"a.pptx": 1})
