"""What a reader sees of a Word, PowerPoint, Excel or PDF file keeps its meaning, or is named."""

import io
import zipfile

import openpyxl
import pptx
import pytest
from docx import Document
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from openpyxl.formatting.rule import DataBarRule
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE
from pypdf import PdfWriter

from sdp.model.errors import InputError
from sdp.work.compare.quotes import QuoteIndex
from tests.support import Desk, cli
from tests.work.test_office import pdf

OLD_EQUATION = (
    '<w:object><o:OLEObject xmlns:o="urn:schemas-microsoft-com:office:office"'
    ' ProgID="Equation.3"/></w:object>'
)
EMOJI = (
    '<AlternateContent xmlns="http://schemas.openxmlformats.org/markup-compatibility/2006"><Choice>'
    '<symEx char="2705"/></Choice><Fallback><w:t>✅</w:t></Fallback></AlternateContent>'
)
BOX_AND_ARROW = (
    '<w:pict><group xmlns="urn:schemas-microsoft-com:vml"><line/>'
    "<rect><w:txbxContent><w:p><w:r><w:t>Start</w:t></w:r></w:p></w:txbxContent></rect></group></w:pict>"
)


def run(text, style=""):
    return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(shown)}{end}"


def word(*paragraphs):
    document = Document()
    for inner in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w', 'm')}>{inner}</w:p>"))
    return document


def read(home, file, name="a.docx"):
    file.save(name)
    return home.gather(name).files[name]


def test_words_runs_keep_their_meaning(home):
    half = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    cases = {
        run("10") + run("6", '<w:vertAlign w:val="superscript"/>'): "10^{6}",
        run("10") + run("-3", '<w:position w:val="8"/>'): "10^{-3}",
        run("CO") + run("2", '<w:vertAlign w:val="subscript"/>'): "CO_{2}",
        run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"): "5 μg",
        run("40", "<w:strike/>") + run("50") + run("60", "<w:dstrike/>"): "~~40~~50~~60~~",
        f"<m:oMath>{half}</m:oMath>": "$\\frac{1}{2}$",
        run("1") + "<w:r><w:tab/></w:r>" + run("2  *3* "): "1\t2  *3*",
        run("Table ")
        + field("SEQ Table", "4")
        + run(" on ")
        + field("PAGE", "9"): "Table 4 on [page number]",
        f"<w:r>{OLD_EQUATION}</w:r>": "[not shown: an equation of the old kind (Equation.3)]",
        run("1") + "<w:r><w:cr/></w:r>" + run("2"): "1<br>2",
        f"<m:oMathPara>{f'<m:oMath>{half}</m:oMath>' * 2}</m:oMathPara>": "$\\frac{1}{2}$<br>$\\frac{1}{2}$",
        f"<m:oMath>{half}<m:new><m:r><m:t>7</m:t></m:r></m:new></m:oMath>": (
            "$\\frac{1}{2}$ [not shown: part of an equation] [its words: 1 2 7]"
        ),
        run("Figure ") + field("SEQ Figure", "") + field('XE "index"', ""): (
            "Figure [not shown: a field with no stored value (SEQ)]"
        ),
        field("DATE", "May 2020"): (
            "May 2020[not shown: today's date or time, which this field takes when the file is opened]"
        ),
        f"<w:r>{EMOJI}</w:r>": "✅",
        f"<w:r>{BOX_AND_ARROW}</w:r>": "[not shown: a drawn shape]\n\n[text box] Start",
        run("Price") + run(" at cost", "<w:vanish/>"): "Price\n\n[not shown: hidden text]",
    }
    assert read(home, word(*cases)) == "\n\n".join(cases.values()) + "\n"


def test_clauses_have_the_numbers_that_word_gives_them(home):
    levels = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
    rules = "".join(
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for at, (form, text) in enumerate(levels)
    )
    clause = '<w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="90"/></w:numPr></w:pPr>' + run("x")
    document = word(*map(clause.format, (0, 1, 2, 2, 1, 0, 1)))
    numbering = document.part.numbering_part.element
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{rules}</w:abstractNum>')
    )
    numbering.append(parse_xml(f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))
    assert read(home, document).split()[::2] == ["1.", "1.1", "(a)", "(b)", "1.2", "2.", "2.1"]


def test_merged_cells_headers_and_comments_stand_in_their_places(home):
    document = Document()
    document.sections[0].header.paragraphs[0].text = "Draft 3"
    document.add_comment(document.add_paragraph("The fee is 55.").runs, text="A guess", author="Ann")
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "Site"
    table.cell(0, 1).merge(table.cell(0, 2)).text = "Cost"
    table.cell(1, 1).text, table.cell(1, 2).text = "7", "8"
    assert read(home, document).split("\n\n") == [
        "[header]: Draft 3",
        "The fee is 55.[comment 1]",
        "| Site | Cost | [merged with the cell to the left] |\n| [merged with the cell above] | 7 | 8 |",
        "[comment 1, by Ann]: A guess\n",
    ]


def test_what_cannot_be_shown_is_named_at_the_start_in_the_handoff_and_in_the_report(home):
    word(run("So"), *[f"<w:r>{OLD_EQUATION}</w:r>"] * 2).save("a.docx")
    named = "an equation of the old kind (Equation.3) ×2"
    assert f"Left out parts of a.docx: {named}" in cli("review", "a.docx", "--dir", "p").stderr
    desk = Desk.start("a.docx")
    assert f"{named}). What could not be shown is no fault" in desk.text
    assert "an equation of the old kind" in desk.project.report()["markdown"]


def test_a_deck_comes_by_slide_with_notes_and_a_charts_values(home):
    deck, data = pptx.Presentation(), CategoryChartData()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Sales", "Up 4%"
    data.categories = ["May", "June"]
    data.add_series("Units", (25, 26))
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, 0, 0, 9, 9, data)
    slide.notes_slide.notes_text_frame.text = "Skip May"
    assert read(home, deck, "a.pptx").split("\n")[:-1] == [
        "[slide 1]",
        "# Sales",
        "Up 4%",
        "[not shown: a chart's drawing]",
        "[its data: barChart Units: May = 25, June = 26]",
        "[speaker's note]: Skip May",
    ]


def test_a_workbook_comes_by_cell_with_units_and_formulas(home):
    book = openpyxl.Workbook()
    book.active.append([0.125, 1200, "=A1*B1"])
    book.active["A1"].number_format, book.active["B1"].number_format = "0.0%", '#,##0 "kg"'
    book.create_sheet("Margins").sheet_state = "hidden"
    assert read(home, book, "a.xlsx") == (
        "[sheet Sheet]\n| A1: 12.5% | B1: 1200 kg | C1: [not calculated] [=A1*B1] |\n\n"
        "[sheet Margins]\n[not shown: a hidden sheet]\n"
    )


def test_what_a_slide_or_a_sheet_has_beside_its_text_is_shown_or_named(home):
    deck, book = pptx.Presentation(), openpyxl.Workbook()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_shape(MSO_SHAPE.RIGHT_ARROW, 0, 0, 9, 9)
    (notice := shapes.add_textbox(0, 0, 9, 9)).text = "Valid to 2030"
    deck.slide_layouts[6].shapes.element.append(notice.element)
    shapes.add_table(1, 1, 0, 0, 9, 9).element.find(".//{*}graphicData").clear()
    assert read(home, deck, "a.pptx").split("\n")[1:-1] == [
        "[not shown: an object of an unknown kind]",
        "[not shown: lines, arrows and shapes with no words]",
        "[on each slide of this layout]: Valid to 2030",
    ]
    book.active.oddFooter.left.text = "In 1000 EUR"
    book.active.conditional_formatting.add(
        "A1", DataBarRule(start_type="min", end_type="max", color="FF0000")
    )
    assert read(home, book, "a.xlsx").endswith("[footer]: In 1000 EUR\n[not shown: conditional formatting]\n")


def test_a_document_past_a_limit_is_refused_unread(home):
    writer = PdfWriter(io.BytesIO(pdf("Text")))
    for _ in range(2000):
        writer.add_blank_page()
    writer.write("long.pdf")
    with open("big.docx", "wb") as file:
        file.truncate(101 * 2**20)
    for name, limit in (("long.pdf", "2,?000 pages"), ("big.docx", "100 MB")):
        with pytest.raises(InputError, match=limit):
            home.gather(name)


def test_a_pdfs_attachments_are_named(home):
    writer = PdfWriter(io.BytesIO(pdf("Text")))
    writer.add_attachment("data.csv", b"1,2")
    writer.write("a.pdf")
    assert home.gather("a.pdf").files["a.pdf"] == "[page 1]\nText\n\n[not shown: an attached file]\n"


def test_a_large_workbook_goes_only_if_it_is_named(home):
    book = openpyxl.Workbook()
    for row in range(2500):
        book.active.append([hash((row, column)) for column in range(4)])
    home.write({"a.md": "x"})
    assert "A2500" in read(home, book, "data.xlsx")
    assert "name it" in home.gather(".").left_out["data.xlsx"]


def page(*rows):
    """A PDF's page that is drawn row by row, in two columns."""
    cells = (
        f"1 0 0 1 {10 + 150 * x} {200 - 14 * y} Tm ({cell}) Tj"
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    )
    return pdf(f") Tj {' '.join(cells)} (")


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (
            [("It ran for all of", "went back to the maker"), ("nine days and then", "for a new seal.")],
            "It ran for all of\nnine days and then\nwent back to the maker\nfor a new seal.",
        ),
        ([("Pump", "12 kg"), ("Seal", "3 kg")], "Pump\t12 kg\nSeal\t3 kg"),
    ],
    ids=["prose", "table"],
)
def test_a_pdfs_columns_read_in_order_and_its_tables_by_row(home, rows, text):
    home.write({"a.pdf": page(*rows)})
    assert home.gather("a.pdf").files["a.pdf"] == f"[page 1]\n{text}\n"


def test_a_quote_is_found_across_a_word_that_a_pdf_breaks(home):
    home.write({"a.pdf": page(["We rank the rating sys-"], ["tems by their well-"], ["known errors."])})
    index = QuoteIndex(home.gather("a.pdf"))
    assert index.best_places("rating systems by their well-known errors", "")


def packed(part, data):
    Document().save(whole := io.BytesIO())
    with (
        zipfile.ZipFile(whole) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, data if name == part else old.read(name))
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "an encrypted docx"),
        (lambda: b"\xd0\xcf\x11\xe0 WordDocument", "the old format"),
        (lambda: packed("word/document.xml", b"<w:document"), "a damaged docx"),
        (lambda: packed("word/document.xml", b" " * 41 * 2**20), "too large once it is unpacked"),
    ],
    ids=["encrypted", "old", "damaged", "oversized"],
)
def test_an_unreadable_document_is_refused_with_its_cause_and_not_harmed(home, make, cause):
    home.write({"a.docx": (data := make())})
    with pytest.raises(InputError, match=cause):
        home.gather("a.docx")
    assert (home.root / "a.docx").read_bytes() == data
