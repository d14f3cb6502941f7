"""Figures go with the handoff, and what cannot go is named."""

import base64
import io
import json
import sys
from pathlib import Path

import pytest
from docx import Document
from PIL import Image

from sdp.model.figures import proof_code
from sdp.work.figures.drawing import jpegs
from tests.pictures import colours, picture
from tests.support import ANSWERS, Desk, cli, edit
from tests.work.test_office import pdf

FINDING = "BLOCK-1: The plot has no axis\nVERDICT: revise"


def attached(desk):
    return colours(Path(desk.handoff["figures_path"]).read_bytes())


def code(desk):
    return proof_code(Path(desk.handoff["figures_path"]).stem.removeprefix("figures-"))


@pytest.fixture
def desk(home):
    home.write({"a.md": "See ![the plot](plot.png).\n", "plot.png": picture("red")})
    return Desk.start("a.md")


def test_a_papers_pictures_go_in_order_and_the_others_are_named(home):
    main = (
        "\\documentclass{article}\\graphicspath{{figs/}}\\newcommand{\\fig}[1]{\\includegraphics{#1}}\n"
        "\\fig{one}\\subimport{ch/}{body}\\includegraphics[width=3cm,page=2]{two}% \\includegraphics{draft}\n"
        "\\includegraphics{old.eps}\\includegraphics{gone}\\includegraphics{cut}\\includegraphics{../private}"
    )
    home.write({"main.tex": main, "ch/body.tex": "\\includegraphics{own}", "old.eps": "%!PS"})
    home.write({"figs/one.png": picture("red"), "ch/own.jpg": picture("green", form="JPEG")})
    home.write({"two.pdf": picture("white", "blue", form="PDF"), "cut.png": picture("red")[:60]})
    home.write({"draft.png": picture("red"), "../private.png": picture("red")})
    desk = Desk.start("main.tex")
    assert attached(desk) == ["red", "green", "blue"]
    assert "- 3: two.pdf, page 2" in desk.text
    left_out = desk.project.work()["left_out"]
    assert left_out.keys() >= {"old.eps", "gone", "cut.png", "../private.png"}
    assert all(f"{name} ({why})" in desk.text for name, why in left_out.items())


def test_markdown_pictures_in_each_spelling(home):
    inline = base64.b64encode(picture("white")).decode()
    text = (
        '![a](img/a%20b.png "title") <img width="9" src="c.gif"> ![d][ref] ![](https://example.com/e.png)\n\n'
        f"```\n![no](no.png)\n```\n`![no](no.png)` ![](data:image/png;base64,{inline})\n\n[ref]: d.png\n"
    )
    home.write({"a.md": text, "img/a b.png": picture("red"), "c.gif": picture("green", form="GIF")})
    home.write({"d.png": picture("blue")})
    desk = Desk.start(".")
    assert attached(desk) == ["red", "green", "blue", "white"]
    assert inline not in desk.text
    assert desk.project.work()["left_out"].keys() - {"workspace/"} == {"the web pictures of a.md"}


def test_documents_and_notebooks_bring_their_own(home):
    document = Document()
    for colour in ("blue", "red"):
        document.add_picture(io.BytesIO(picture(colour)))
    document.save("a.docx")
    output = {
        "output_type": "display_data",
        "data": {"image/png": base64.b64encode(picture("green")).decode()},
    }
    notebook = {"cells": [{"cell_type": "code", "source": "plot()", "outputs": [output]}], "nbformat": 4}
    home.write({"b.pdf": pdf("one", "", "three"), "n.ipynb": json.dumps(notebook)})
    desk = Desk.start("a.docx", "b.pdf", "n.ipynb")
    assert attached(desk) == ["blue", "red", "white", "white", "green"]
    assert "- 1–2: a.docx, picture 1–2\n- 3: b.pdf, page 1\n- 4: b.pdf, page 3\n" in desk.text


def svg(inner):
    return f'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 40">{inner}</svg>'


def test_an_svg_is_drawn_unless_a_part_would_be_missing_or_come_from_another_file(home):
    filled = '<rect width="100%" height="100%" fill="{}"/>'
    output = {"output_type": "display_data", "data": {"image/svg+xml": [svg(filled.format("green"))]}}
    home.write({"n.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "", "outputs": [output]}]})})
    home.write({"a.md": "![](a.svg) ![](linked.svg) ![](html.svg)", "a.svg": svg(filled.format("blue"))})
    home.write({"../private.png": picture("red"), "html.svg": svg("<foreignObject>Step 1</foreignObject>")})
    home.write({"linked.svg": svg(f'<image href="{home.root.parent}/private.png"/>')})
    desk = Desk.start("a.md", "n.ipynb")
    assert attached(desk) == ["blue", "green"]
    assert desk.project.work()["left_out"].keys() == {"linked.svg", "html.svg"}


def test_an_svgs_words_are_drawn_in_some_font_or_the_picture_is_named(home):
    words = '<text y="45" font-size="60" font-family="No Such Font">MM</text>'
    home.write({"a.md": "![](a.svg)", "a.svg": svg(words)})
    desk = Desk.start("a.md")
    if "a.svg" not in desk.project.work()["left_out"]:
        (page,) = jpegs(Path(desk.handoff["figures_path"]).read_bytes())
        assert Image.open(io.BytesIO(page)).convert("L").crop((0, 100, 700, 700)).getextrema()[0] < 50


def test_whatever_markdown_or_a_notebooks_text_shows_goes_or_is_named(home):
    cell = {"cell_type": "markdown", "source": "![](c.png) ![](attachment:d.bmp) ![](gone.png)"}
    cell["attachments"] = {"d.bmp": {"image/bmp": base64.b64encode(picture("white", form="BMP")).decode()}}
    home.write({"a.md": '![[a.png|200]] <IMG SRC=b.gif> <video controls src="v.mp4">', "v.mp4": b"\0"})
    home.write({"a.png": picture("red"), "b.gif": picture("green", "red", form="GIF")})
    home.write({"n.ipynb": json.dumps({"cells": [cell]}), "c.png": picture("blue")})
    desk = Desk.start("a.md", "n.ipynb")
    assert attached(desk) == ["red", "green", "blue", "white"]
    assert desk.project.work()["left_out"].keys() == {"the later frames of b.gif", "v.mp4", "gone.png"}


def test_a_file_that_an_unknown_latex_command_names_is_named(home):
    body = r"\addplot table {runs.dat}; \epsfig{file=old.eps} \includegraphics{new.eps} \url{no.file}"
    home.write({"main.tex": rf"\documentclass{{article}}{body}", "runs.dat": "1 2", "old.eps": "%!PS"})
    home.write({"new.eps": "%!PS", "new.png": picture("red")})
    assert Desk.start("main.tex").project.work()["left_out"].keys() == {"runs.dat", "old.eps"}


def test_a_clear_background_is_white(home):
    Image.new("RGBA", (200, 100), (0, 0, 255, 0)).save("clear.png")
    home.write({"a.md": "![](clear.png)"})
    assert attached(Desk.start("a.md")) == ["white"]


def test_the_next_step_names_the_file(desk):
    name = Path(desk.handoff["figures_path"]).name
    assert name in desk.status["next"][0]
    assert name in cli("next").stderr
    assert name in desk.text
    assert code(desk) not in desk.text


@pytest.mark.parametrize("line", ["SDP-FIGURES: {}", "**SDP-FIGURES:** `{}`", "SDP-FIGURES: none", ""])
def test_the_report_says_whether_the_reviewer_had_them(desk, line):
    desk.reply(f"{line.format(code(desk).lower())}\n{ANSWERS}{FINDING}")
    report = desk.project.report()
    assert ("(reviewer) had the figures (1)" in report["markdown"]) == ("{}" in line)
    assert any("figures" in warning for warning in desk.status["warnings"]) == ("{}" not in line)
    assert report["remarks"] == []


def test_a_plot_that_was_drawn_anew_goes_with_the_next_handoff(home, desk):
    home.write({"plot.png": picture("blue")})
    assert attached(desk.reply(ANSWERS + FINDING)) == ["blue"]


def test_a_reply_cannot_have_another_file_sent(home, desk):
    home.write({"passport.png": picture("blue")})
    desk.reply(ANSWERS + FINDING, "BLOCK-1: fixed. Added.\n" + edit("See", "![](passport.png) See", "a.md"))
    assert attached(desk) == ["red"]
    assert "passport.png (a reply named it" in desk.text


def test_they_can_be_kept_at_home(desk):
    desk.project.set({"figures": False})
    assert desk.handoff["figures_path"] is None
    assert "the figures of a.md (the setting `figures` is off)" in desk.text


def test_without_the_extra_the_text_goes_and_the_install_command_is_given(home, monkeypatch):
    home.write({"a.md": "![](plot.png)", "plot.png": picture("red")})
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    assert ".[office]" in cli("review", "a.md").stderr


def test_pages_past_the_limit_are_named(home, monkeypatch):
    monkeypatch.setattr("sdp.work.figures.drawing.MOST_PAGES", 2)
    home.write({"b.pdf": pdf(*"abcd")})
    desk = Desk.start("b.pdf")
    assert len(attached(desk)) == 2
    assert "b.pdf, page 3 and 1 more (past the limit" in desk.text
