import io
import sys
from pathlib import Path

import pytest
from docx import Document
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from sdp.model.errors import InputError
from sdp.model.reply import Block
from sdp.work.edit.changes import user_changes
from sdp.work.edit.revising import revise
from sdp.work.read.adding import add_files
from sdp.work.write.writeback import plan_apply


def pdf(*pages, password=""):
    writer = PdfWriter()
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Helvetica")}
    )
    for text in pages:
        page, stream = writer.add_blank_page(300, 300), StreamObject()
        page[NameObject("/Resources")] = DictionaryObject(
            {NameObject("/Font"): DictionaryObject({NameObject("/F"): font})}
        )
        stream.set_data(f"BT /F 12 Tf 20 200 Td ({text}) Tj ET".encode())
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    writer.write(out := io.BytesIO())
    return out.getvalue()


def test_a_pdf_comes_by_page_and_an_empty_page_is_named(home):
    home.write({"paper.pdf": pdf("We cache prices.", "")})
    work = home.gather("paper.pdf")
    assert work.files == {"paper.pdf": "[page 1]\nWe cache prices.\n\n[page 2: blank]\n"}
    assert work.read_only == ["paper.pdf"]


def test_a_docx_reads_as_if_its_tracked_changes_were_accepted(home):
    document = Document()
    document.add_heading("Cache", 2)
    paragraph = document.add_paragraph("Keep for ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>a day</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>an hour</w:t></w:r></w:ins>"))
    row = document.add_table(1, 2).rows[0]
    row.cells[0].text, row.cells[1].text = "TTL", "3600"
    document.add_paragraph("One region", style="List Bullet")
    document.save("a.docx")
    assert (
        home.gather("a.docx").files["a.docx"]
        == "## Cache\n\nKeep for an hour\n\n| TTL | 3600 |\n\n- One region\n\n"
        "[not shown: text that tracked changes delete; all changes read as accepted]\n"
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf(""), "a PDF with no text"),
        ("cut.pdf", pdf("words")[:200], "a damaged PDF"),
        ("locked.pdf", pdf("words", password="open"), "an encrypted PDF"),
        ("a.docx", b"PK\x03\x04 cut", "a damaged docx"),
    ],
    ids=["scan", "cut", "locked", "docx"],
)
def test_an_unreadable_document_is_refused_or_left_out(home, name, data, cause):
    home.write({name: data, "a.md": "x"})
    with pytest.raises(InputError, match=cause):
        home.gather(name)
    assert cause in home.gather(".").left_out[name]


def test_without_the_extra_the_message_gives_the_install_command(home, monkeypatch):
    Document().save("a.docx")
    monkeypatch.setitem(sys.modules, "pypandoc", None)
    with pytest.raises(InputError, match=r"\.\[office\]"):
        home.gather("a.docx")


def test_a_document_changes_only_by_a_new_file(home):
    home.write({"paper.pdf": pdf("first")})
    work = home.gather("paper.pdf")
    assert revise(work, [Block("edit", "paper.pdf", "second", "first")]).problems[0].detail == "read_only"
    assert user_changes(work, home.root, applied={}).names == []
    home.write({"paper.pdf": pdf("second")})
    new = revise(work, [], user_changes(work, home.root, applied={})).work
    assert "second" in new.files["paper.pdf"]
    assert plan_apply(new, home.root, applied={}, force=True) == []


@pytest.mark.parametrize("named", ["paper.pdf", "."])
@pytest.mark.parametrize(("path", "name"), [("v2.pdf", "paper.pdf"), ("../dl/paper.pdf", "")])
def test_a_new_pdf_takes_the_old_ones_place_for_good(home, named, path, name):
    home.write({"paper.pdf": pdf("first")})
    work = home.gather(named)
    home.write({path: pdf("second")})
    new = add_files(work, home.root, [Path(path)], name=name)
    assert new.files == {"paper.pdf": "[page 1]\nsecond\n"}
    assert user_changes(new, home.root, applied={}).names == []
