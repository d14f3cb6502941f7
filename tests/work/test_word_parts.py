"""The parts of a docx beside its body: notes, footers, pictures, text boxes, a signature, a page count."""

import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml

from tests.tracked.word import NAME, accepted, comments, p, run, save, start
from tests.work.test_document_text import read, word

pytestmark = pytest.mark.usefixtures("home")

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
VML = 'xmlns="urn:schemas-microsoft-com:vml"'


def attach(owner, name, kind, link, data=b""):
    return owner.relate_to(Part(PackURI(name), kind, data, owner.package), link)


def add_notes(document, kind, texts):
    notes = "".join(f'<w:{kind} w:id="{id}">{p(text)}</w:{kind}>' for id, text in texts.items())
    attach(
        document.part,
        f"/word/{kind}s.xml",
        f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}s+xml",
        f"{OFFICE}/{kind}s",
        f"<w:{kind}s {nsdecls('w')}>{notes}</w:{kind}s>".encode(),
    )


def noted(text, kind, id):
    return f'{run(text)}<w:r><w:{kind}Reference w:id="{id}"/></w:r>'


def test_notes_reach_the_reviewer_numbered_in_the_order_of_their_marks():
    document = word(noted("Fee", "footnote", 7), noted("Term", "endnote", 2), noted("Rent", "footnote", 2))
    add_notes(document, "footnote", {2: "Per month.", 5: "Cited nowhere.", 7: "Before tax."})
    add_notes(document, "endnote", {2: "See the lease."})
    document.save(NAME)
    shown = [
        "Fee[footnote 1]",
        "Term[endnote i]",
        "Rent[footnote 2]",
        "[footnote 1]: Before tax.",
        "[footnote 2]: Per month.",
        "[endnote i]: See the lease.",
    ]
    handoff = start().text
    assert "\n\n".join(shown) in handoff
    assert "Cited nowhere" not in handoff


def test_a_footer_reaches_the_reviewer_after_the_body():
    document = word(run("The fee is 55."))
    document.sections[0].footer.paragraphs[0].text = "Valid to 2030"
    document.save(NAME)
    assert "The fee is 55.\n\n[footer]: Valid to 2030\n" in start().text


def test_an_emf_picture_is_named_with_its_description(home):
    document = word()
    id = attach(document.part, "/word/media/image1.emf", "image/x-emf", f"{OFFICE}/image")
    shape = f'<shape {VML} alt="Sales by month"><imagedata r:id="{id}"/></shape>'
    document.add_paragraph().add_run().element.append(
        parse_xml(f"<w:pict {nsdecls('w', 'r')}>{shape}</w:pict>")
    )
    assert read(home, document) == "[not shown: a picture (EMF)] [its description: Sales by month]\n"


def test_line_numbers_are_named(home):
    document = word(run("See line 4."))
    document.element.body.sectPr.append(parse_xml(f'<w:lnNumType {nsdecls("w")} w:countBy="1"/>'))
    assert read(home, document) == "See line 4.\n\n[not shown: line numbers in the margin]\n"


def test_an_edit_in_a_text_box_becomes_a_comment():
    box = f"<rect {VML}><textbox><w:txbxContent>{p('Open on Monday.')}</w:txbxContent></textbox></rect>"
    original = save(p("Our hours.", f"<w:r><w:pict>{box}</w:pict></w:r>"))
    desk = start().find("Monday").fix(("Monday", "Friday"))
    (alarm,) = (one for one in desk.project.gate()["alarms"] if "becomes a comment" in one)
    assert "a text box" in alarm
    ((text, anchor),) = comments(result := desk.finish())
    assert "Now: [text box] Open on Monday.\nApproved: [text box] Open on Friday." in text
    assert anchor == "Open on Monday."
    assert accepted(result) == accepted(original)


@pytest.mark.parametrize("signed", [False, True])
def test_a_signed_docx_is_read_only(signed):
    document = word(run("Entries live for ten minutes."))
    if signed:
        kind = "application/vnd.openxmlformats-package.digital-signature-origin"
        origin = Part(PackURI("/_xmlsignatures/origin.sigs"), kind, b"", document.part.package)
        document.part.package.relate_to(origin, f"{PACKAGE}/digital-signature/origin")
    document.save(NAME)
    desk = start().find("ten minutes")
    assert ("become Word's tracked changes" in desk.text) != signed
    assert (f"You cannot edit {NAME}" in desk.text) == signed


@pytest.mark.parametrize(("pages", "warned"), [(12, False), (13, True)])
def test_the_page_limit_is_compared_with_the_count_that_word_saved(home, pages, warned):
    document = word(run("Sums drift."))
    facts = document.part.package.part_related_by(f"{OFFICE}/extended-properties")
    facts._blob = facts.blob.replace(b"<Pages>1<", f"<Pages>{pages}<".encode())
    document.save(NAME)
    home.write({"form.yaml": "page_limit: 12\ncriteria: [clarity]\n"})
    warnings = start(rubric="form.yaml").status["warnings"]
    over = f"{NAME} has {pages} pages in all, and the limit is 12."
    assert [one for one in warnings if "pages" in one] == [over] * warned
