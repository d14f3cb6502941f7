import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from sdp.checks.scan import scan_files
from sdp.checks.terms import term
from sdp.model.errors import InputError
from tests.checks.samples import deck, places, report, saved, scanned, workbook


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("Falcon", "FALCON's"),
        ("Falcon", "Ｆａｌｃｏｎ"),
        ("Ｆａｌｃｏｎ", "falcon"),
        ("Falcon", "关于Falcon项目"),
        ("Falcon", "Falcon™"),
        ("Falcon", "Falcon¹"),
        ("Falcon", "Falconᵃ"),
        ("Falcon", "Falcon<sup>a</sup>"),
        ("Falcon", "Do not open FalconDeck.pptx as a template."),
        ("Falcon", "See `oldFalconDeck_v2.final.PDF`."),
        ("Falcon", "[see](https://example.com/FalconDeck)"),
        ("Falcon", r"It is in C:\Clients\FalconDecks"),
        ("Falcon", "old_falcon_2024"),
        ("Falcon", "Fal\xadcon"),
        ("Falcon", "Fal\u200bcon"),
        ("Falcon", "Fal-\ncon"),
        ("Falcon", "**Fal**con"),
        ("Falcon", "Fal`con`"),
        ("Falcon", "[Fal](a.md)con"),
        ("Falcon", "Fal<b>con</b>"),
        ("Falcon", "Fal<!-- -->con"),
        ("Falcon", "F&#97;lcon"),
        ("Falcon", "[see](https://example.com/the%20falcon)"),
        ("Falcon", "<!-- Falcon -->"),
        ("Falcon", "`Falcon`"),
        ("Project Falcon", "> _Project_\n> **Falcon**"),
        ("Project Falcon", "project\xa0\xa0falcon"),
        ("Project Falcon", "project‑falcon"),
        ("Project Falcon", "ProjectFalcon"),
        ("Acme, Inc.", "Acme Inc"),
        ("Nestlé", "NESTLE"),
        ("Nestle", "Nestle\u0301"),
        ("O'Hara", "O’Hara"),
        ("Straße", "STRASSE"),
        ("R&D Labs", "R &amp; D labs"),
        ("C++", "in C++."),
        ("猎鹰", "这是猎鹰计划"),
        ("猎鹰", "猎\n鹰"),
        ("猎鹰", "**猎**鹰"),
        ("ガス", "ｶﾞｽ"),
        ("삼성", "삼성은"),
    ],
)
def test_a_term_is_found_once_however_it_is_written(word, text):
    assert places("a.md", f"# Title\n\n{text}\n", word) == ["line 3"]


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("Falcon", "Falconry and gyrfalcons"),
        ("Falcon", "Falcon\xadry"),
        ("Donald", "McDonald"),
        ("Donald", "McDonald sent plan.pdf to McDonald. Then he left."),
        ("Falcon", "Falconry.pptx"),
        ("Notable", "not able"),
        ("X1", "X12"),
        ("C++", "plan C"),
        (".NET", "Costs rose. Net income fell."),
        ("Red Hat", "It was red. Hat sales rose."),
        ("Сбер", "сбережения"),
        ("カ", "ガ"),
        ("ABC", "![](data:image/png;base64," + "AAAA/ABC+" * 9 + ")"),
    ],
)
def test_part_of_another_word_is_no_hit(word, text):
    assert places("a.md", text, word) == []


def test_html_is_read_with_its_comments_attributes_scripts_and_entities():
    page = """<!DOCTYPE html><title>Falcon</title>
    <!-- was
      Falcon -->
    <img src="a.png"
      alt="F&#x61;lcon"><p>Fal<span
      class="x">con</span></p>
    <script>let client = "\\u0046alcon"</script>
    <td>Big</td><td>&#70;alcon</td><b>Falcon</b><i>Report</i><b>Falcon</b>ry
    <a href="falcon"""
    assert sorted(places("a.html", page)) == [
        "line 1",
        "line 3 comment",
        "line 5",
        "line 5 alt attribute",
        "line 7 script",
        "line 8",
        "line 8",
        "line 8",
        "line 9",
    ]


@pytest.mark.parametrize("rest", ["Falcon", "<!-- Falcon", "<script>Falcon", "<a b='Falcon", "Falcon &am"])
def test_html_that_is_cut_short_is_read_to_its_end(rest):
    assert len(places("a.html", f"<p>Hi</p>{rest}")) == 1


def test_the_names_of_tags_and_attributes_are_no_hit():
    assert places("a.html", '<meta charset="utf-8"><a target="_top">Hi</a>', "Meta", "Target") == []


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_the_encoding_and_line_ends_change_nothing(name, codec):
    data = '<meta charset="gbk">\r\n我们在报告中提到了猎鹰计划。\r\n'.encode(codec)
    assert [(hit["place"], hit["context"]) for hit in scanned(name, data, "猎鹰")["hits"]] == [
        ("line 2", "我们在报告中提到了猎鹰计划。")
    ]


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.text("ßﬁ㍿é\u0301\u200b\xad한 *_x", max_size=12), max_size=6), st.booleans())
def test_whatever_comes_before_a_hit_its_line_and_context_are_right(lines, pattern):
    text = "".join(line + "\n" for line in lines) + "(Ｆalcon)"
    (hit,) = scanned("a.md", text, term("falcon", pattern=pattern))["hits"]
    assert (hit["place"], hit["context"]) == (f"line {len(lines) + 1}", "(Ｆalcon)")


def test_a_pattern_is_p1_and_is_found_across_a_wrap_and_beside_chinese():
    risky = term(r"\bguaranteed? returns\b", pattern=True)
    result = scanned("a.md", "We **Guarantee**\n  returns.\n\n我们guaranteed returns的\n", risky)
    assert [(hit["place"], hit["class"]) for hit in result["hits"]] == [("line 1", "P1"), ("line 4", "P1")]


def test_a_pattern_does_not_run_from_one_slide_into_the_next():
    data = saved(deck("We guarantee", "returns", "We guarantee good returns"))
    assert places("a.pptx", data, term("guarantee[^.]*returns", pattern=True)) == ["slide 3"]


def test_a_pattern_that_never_ends_fails_the_scan_and_other_terms_are_still_found(monkeypatch):
    monkeypatch.setattr("sdp.checks.matcher.PATTERN_SECONDS", 0.05)
    result = scanned("a.txt", "a" * 80 + "! Falcon", term("(a|aa)+$", pattern=True), "Falcon")
    assert [hit["term"] for hit in result["hits"]] == ["Falcon"]
    assert "'(a|aa)+$' ran past its time limit" in result["unreadable"][0]["cause"]


@pytest.mark.parametrize("pattern", ["(", "a|", "((a{999}){999}){999}"])
def test_an_unusable_pattern_is_refused(pattern):
    with pytest.raises(InputError, match="pattern"):
        term(pattern, pattern=True)


def test_terms_survive_being_stored_and_one_listed_twice_keeps_its_graver_class():
    terms = json.loads(json.dumps([term("falcon", "P1"), term("Falcon")]))
    assert [hit["class"] for hit in scan_files({"a.md": b"Falcon"}, terms)["hits"]] == ["P0"]


def test_a_scan_with_no_term_is_refused():
    with pytest.raises(InputError, match="no term"):
        scan_files({"a.md": b"Falcon"}, [])


@pytest.mark.parametrize("raised", [True, False])
def test_a_superscript_is_no_part_of_the_word_before_it(raised):
    text, slides, sheet = report(), deck("Falcon"), workbook()
    text.add_paragraph("Falcon").add_run("a").font.superscript = raised
    style = text.styles.add_style("Mark", text.styles["Strong"].type)
    style.font.superscript = raised
    text.add_paragraph("Falcon").add_run("a", style)
    run = slides.slides[0].shapes.title.text_frame.paragraphs[0].add_run()
    run.text = "a"
    run.font._element.set("baseline", "30000" if raised else "0")
    font = InlineFont(vertAlign="superscript" if raised else "baseline")
    sheet.active["A2"] = CellRichText("Falcon", TextBlock(font, "a"))
    files = {"a.docx": text, "a.pptx": slides, "a.xlsx": sheet}
    found = [len(places(name, saved(file))) for name, file in files.items()]
    assert found == ([2, 1, 1] if raised else [0, 0, 0])
