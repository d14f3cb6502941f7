import sys

import pytest

from tests.checks.samples import deck, pdf, picture, places, report, saved, scanned, unzipped, zipped

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


def encrypted(**passwords):
    file = pdf("Falcon")
    file.encrypt(**passwords)
    return saved(file)


def with_parts(parts):
    return zipped(unzipped(saved(report())) | parts)


def only_a_picture():
    file = deck("")
    file.slides[0].shapes.add_picture(picture(), 0, 0)
    return saved(file)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.txt": "Hi"})


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.docx", lambda: saved(report())[:5000], "damaged"),
        ("a.docx", lambda: b"", "empty"),
        ("a.docx", lambda: b"Just text", "not a docx"),
        ("a.docx", lambda: zipped({"a.txt": "Hi"}), "not an Office file"),
        ("a.docx", lambda: with_parts({"word/header1.xml": "<a>"}), "damaged"),
        ("a.docx", lambda: with_parts({"word/embeddings/x.bin": COMPOUND}), "OLE object"),
        ("a.docx", lambda: with_parts({"a.xml": '<!DOCTYPE a [<!ENTITY e "Falcon">]><a>&e;</a>'}), "DTD"),
        ("a.xlsx", lambda: COMPOUND, "encrypted"),
        ("a.ppt", lambda: COMPOUND, "old Office file"),
        ("a.pptx", only_a_picture, "pictures and no text"),
        ("a.pdf", lambda: encrypted(user_password="x"), "encrypted"),
        ("a.pdf", lambda: saved(pdf("One", "")), "page 2: no text"),
        ("a.pdf", lambda: saved(pdf("AB", unmapped=True)), "page 1: a font"),
        ("a.pdf", lambda: saved(pdf())[:200], "damaged"),
        ("a.png", lambda: picture().getvalue(), "kind of file"),
        ("a.txt", lambda: rb"{\rtf1 Fal\b con}", "kind of file"),
        ("a.odt", lambda: zipped({"mimetype": "application/vnd.oasis"}), "kind of file"),
        ("a.zip", lambda: zipped({"in/b.png": picture().getvalue()}), "in/b.png: sdp cannot read"),
        ("a.zip", lambda: nested(6), "nested past the limit"),
    ],
)
def test_a_file_that_cannot_be_read_in_full_fails_the_scan_by_name(name, make, cause):
    result = scanned(name, make())
    assert (result["ok"], result["hits"]) == (False, [])
    (failed,) = result["unreadable"]
    assert failed["name"] == name
    assert cause in failed["cause"]


def test_an_archive_that_unpacks_past_the_limit_is_refused_for_its_stated_size():
    data = bytearray(zipped({"a.txt": "Hi"}))
    size = data.index(b"PK\x01\x02") + 24
    data[size : size + 4] = (201 * 2**20).to_bytes(4, "little")
    assert scanned("a.zip", bytes(data))["unreadable"][0]["cause"] == "it unpacks past the limit of 200 MB"


def test_the_readable_pages_of_a_failed_file_are_still_scanned():
    assert [hit["place"] for hit in scanned("a.pdf", saved(pdf("", "Falcon")))["hits"]] == ["page 2"]


def test_a_blank_page_does_not_fail_a_scan():
    (file := pdf("One")).add_blank_page(300, 300)
    assert scanned("a.pdf", saved(file))["ok"]


def test_a_pdf_that_opens_with_no_password_is_read():
    assert places("a.pdf", encrypted(user_password="", owner_password="x")) == ["page 1"]


def test_without_the_office_extra_a_deck_fails_with_the_install_command(monkeypatch):
    data = saved(deck())
    monkeypatch.setitem(sys.modules, "lxml", None)
    assert '".[office]"' in scanned("a.pptx", data)["unreadable"][0]["next_step"]
