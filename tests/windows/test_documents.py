"""Word files and papers on Windows Python. pandoc.exe is the one that its wheel brings."""

from tests.support import ANSWERS, edit
from tests.tracked import word
from tests.windows.test_evidence import hand_in
from tests.windows.test_under_wine import THREE


def test_a_docx_is_reviewed_and_gets_its_edit_as_a_tracked_change(wine, here):
    name = "价格 report.docx"
    original = word.save(word.p("Entries live for ten minutes."), word.p("缓存 café"), name=name)
    wine.sdp("review", name, "--mode", "lite", *THREE)
    assert "缓存 café" in wine.sdp("next")
    hand_in(wine, here, f"{ANSWERS}BLOCK-1: Too short\nQuote: ten minutes\nVERDICT: revise")
    hand_in(wine, here, "BLOCK-1: fixed. Made longer.\n" + edit("ten minutes", "an hour", name))
    assert wine.on_terminal("approve", "final", after="[y/N]", keys="y\r") == 0
    wine.sdp("apply")

    result = (here / name).read_bytes()
    assert word.accepted(result) == ["Entries live for an hour.", "缓存 café"]
    assert word.settled(result, "del") == word.settled(original, "del")
    assert word.comments(result)[0][0].startswith("BLOCK-1 (fixed): Too short")


def test_a_papers_import_is_followed_into_a_folder_named_with_no_slash(wine, here):
    (here / "main.tex").write_text("\\documentclass{article}\\subimport{parts}{body}\n", encoding="utf-8")
    (here / "parts").mkdir()
    (here / "parts/body.tex").write_text("Prices go stale.\n", encoding="utf-8")
    wine.sdp("review", "main.tex", *THREE)
    assert "Prices go stale." in wine.sdp("next")
