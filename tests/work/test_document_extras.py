"""A document's comments, merged cells and pictures reach the reviewer, and what is cut is named."""

import io
from pathlib import Path

import openpyxl
import pptx
from openpyxl.comments import Comment
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pypdf import PdfWriter
from pypdf.annotations import Text

import sdp
from tests.pictures import colours, picture
from tests.support import Desk
from tests.work.test_document_text import read
from tests.work.test_figures import attached
from tests.work.test_notebooks import code, saved
from tests.work.test_office import pdf


def blank_slide(deck):
    return deck.slides.add_slide(deck.slide_layouts[6])


def test_each_panel_review_of_a_latex_paper_has_its_figures(home):
    main = r"\documentclass{article}\includegraphics{figs/one}\input{parts/method}"
    home.write({"main.tex": main, "parts/method.tex": r"We sort first. \includegraphics{figs/two}"})
    home.write({"figs/one.png": picture("red"), "figs/two.pdf": picture("blue", form="PDF")})
    project = sdp.review("main.tex", panel=True)
    handoffs = project.status()["handoffs"]
    assert [len(handoff["members"]) for handoff in handoffs] == [3, 3]
    for handoff in handoffs:
        figures, text = Path(handoff["figures_path"]), project.next(to=handoff["id"])["text"]
        assert colours(figures.read_bytes()) == ["red", "blue"]
        assert figures.name in text
        assert "We sort first." in text


def test_a_pdfs_comment_reaches_the_reviewer_with_its_page(home):
    writer = PdfWriter(io.BytesIO(pdf("Terms", "The fee is 55.")))
    writer.add_annotation(1, Text(rect=(20, 20, 40, 40), text="Only\na guess"))
    writer.write("a.pdf")
    assert "[comment on page 2]: Only a guess\n" in Desk.start("a.pdf").text


def test_a_slides_comment_reaches_the_reviewer_under_its_slide(home):
    deck = pptx.Presentation()
    first, _ = blank_slide(deck), blank_slide(deck)
    xml = (
        b'<cmLst xmlns="http://schemas.openxmlformats.org/presentationml/2006/main">'
        b'<cm authorId="0" idx="1"><pos x="0" y="0"/><text>Only\na guess</text></cm></cmLst>'
    )
    comments = Part(PackURI("/ppt/comments/comment1.xml"), CONTENT_TYPE.PML_COMMENTS, deck.part.package, xml)
    first.part.relate_to(comments, RELATIONSHIP_TYPE.COMMENTS)
    deck.save("a.pptx")
    assert "[slide 1]\n[comment]: Only a guess\n\n[slide 2]\n" in Desk.start("a.pptx").text


def test_a_cells_comment_reaches_the_reviewer_with_its_address(home):
    book = openpyxl.Workbook()
    book.active.append(["Fee", 55])
    book.active["B1"].comment = Comment("Only\na guess", "Ann")
    book.save("a.xlsx")
    assert "| A1: Fee | B1: 55 |\n[comment on B1]: Only a guess\n" in Desk.start("a.xlsx").text


def test_a_slides_merged_cells_say_which_cell_they_belong_to(home):
    deck = pptx.Presentation()
    cell = blank_slide(deck).shapes.add_table(2, 3, 0, 0, 9, 9).table.cell
    cell(0, 0).merge(cell(1, 0))
    cell(0, 1).merge(cell(0, 2))
    cell(0, 0).text, cell(0, 1).text, cell(1, 1).text, cell(1, 2).text = "Site", "Cost", "7", "8"
    assert read(home, deck, "a.pptx").splitlines() == [
        "[slide 1]",
        "| Site | Cost | [merged with the cell to the left] |",
        "| [merged with the cell above] | 7 | 8 |",
    ]


def test_a_sheets_merged_cells_stand_under_their_whole_range(home):
    book = openpyxl.Workbook()
    book.active.append(["Site", "Cost"])
    book.active.append([None, 7, 8])
    book.active.merge_cells("A1:A2")
    book.active.merge_cells("B1:C1")
    assert read(home, book, "a.xlsx") == "[sheet Sheet]\n| A1:A2: Site | B1:C1: Cost |\n| B2: 7 | C2: 8 |\n"


def test_a_pdfs_page_that_is_only_a_picture_is_named_and_goes_as_a_figure(home):
    writer = PdfWriter(io.BytesIO(pdf("Text")))
    writer.append(io.BytesIO(picture("red", form="PDF")))
    writer.write("a.pdf")
    desk = Desk.start("a.pdf")
    assert "[page 1]\nText\n\n[page 2]\n[not shown: the words of a page that is a picture]\n" in desk.text
    assert attached(desk) == ["white", "red"]


def test_a_long_output_keeps_whole_lines_at_both_ends_and_is_named_as_cut(home):
    lines = [f"step {number:04} done\n" for number in range(1000)]
    home.write(
        {"n.ipynb": saved([code("fit()", {"output_type": "stream", "name": "stdout", "text": lines})])}
    )
    work = Desk.start("n.ipynb").project.work()
    output = work["files"]["n.ipynb"].partition("[output of cell 1]\n")[2]
    head, tail = output.split("[not shown: the middle of a long output]\n")
    assert (head, tail) == ("".join(lines[:133]), "".join(lines[-133:]))  # what fits in 2,000 characters
    assert work["left_out"]["parts of n.ipynb"] == "the middle of a long output"


def test_a_decks_pictures_go_with_the_handoff_in_the_order_of_the_slides(home):
    deck = pptx.Presentation()
    first, second = blank_slide(deck), blank_slide(deck)
    second.shapes.add_picture(io.BytesIO(picture("red")), 0, 0)
    first.shapes.add_picture(io.BytesIO(picture("blue")), 0, 0)
    deck.save("a.pptx")
    desk = Desk.start("a.pptx")
    assert attached(desk) == ["blue", "red"]
    assert "- 1–2: a.pptx, picture 1–2\n" in desk.text
