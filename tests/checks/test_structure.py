import pytest

from sdp.checks.structure import check_structure
from tests.checks.samples import deck, pdf, picture, report, saved, workbook


def problems(files, promised=(), sections=()):
    data = {name: item.encode() if isinstance(item, str) else item for name, item in files.items()}
    return [(p["code"], p["file"], p["place"]) for p in check_structure(data, promised, sections)["problems"]]


@pytest.mark.parametrize(
    "text",
    [
        "TODO: figures",
        "Owner: **TBD**",
        "Owner: ＴＢＤ",
        "收入TBD元",
        "Lorem\nipsum dolor",
        "[Insert chart here]",
        "Dear [Client Name]:",
        "Dear {{ client_name }},",
        "It costs $XXX.",
        "Up XX% by then",
        "市场规模：待补充",
        "【待定】",
        "Click to add title",
        "<!-- TODO -->",
    ],
)
def test_a_placeholder_is_named_with_its_place(text):
    assert problems({"a.md": f"# Title\n\n{text}\n"}) == [("placeholder", "a.md", "line 3")]


@pytest.mark.parametrize(
    "text",
    [
        "Todo el mundo has a to-do list, and a TODO list.",
        "Super Bowl XXX, size XXXL, the XXth century",
        "Call 555-XXX- about card    1234.",
        "- [x] done [1] [sic] [additional notes]",
        "[Insert mode](vim.md) and [the list](TODO.md)",
        "Write `{{ name }}`:\n```\n# TODO\n```",
        "数据仍有待补充，日期待定。",
    ],
)
def test_ordinary_text_is_no_placeholder(text):
    assert problems({"a.md": text}) == []


def test_an_untouched_box_counts_on_a_slide_but_not_on_a_layout():
    file = deck("Summary", "")
    file.slides[0].notes_slide.notes_text_frame.text = "TODO rehearse"
    assert problems({"a.pptx": saved(file)}) == [
        ("placeholder", "a.pptx", "slide 2"),
        ("placeholder", "a.pptx", "slide 1 notes"),
    ]


def test_a_placeholder_split_across_runs_is_found():
    file = report()
    file.add_paragraph("Due TB").add_run("D").bold = True
    assert problems({"a.docx": saved(file)}) == [("placeholder", "a.docx", "paragraph 2")]


@pytest.mark.parametrize(
    ("name", "make", "title"),
    [
        ("a.md", lambda: "## 2.1 Risks & *Limits*: a list\nOutlook", "risks and limits"),
        ("a.md", lambda: "一、执行摘要\n===\n```\n# Outlook\n```", "执行摘要"),
        ("a.html", lambda: "<h2>Key <b>risks</b></h2><p>Outlook</p>", "Key risks"),
        ("a.docx", lambda: saved(report()), "1. Summary"),
        ("a.pptx", lambda: saved(deck("Summary", "The outlook is good")), "Summary"),
        ("a.xlsx", lambda: saved(workbook()), "Costs"),
        ("a.pdf", lambda: saved(pdf("3 Summary", "The outlook is good")), "Summary"),
    ],
)
def test_a_section_is_a_heading_and_not_a_mention(name, make, title):
    assert problems({name: make()}, sections=[title]) == []
    assert problems({name: make()}, sections=["Outlook"]) == [("missing_section", None, None)]


def test_a_hidden_slide_is_no_section():
    file = deck("Summary", "Risks")
    file.slides[1]._element.set("show", "0")
    assert problems({"a.pptx": saved(file)}, sections=["Risks"]) == [("missing_section", None, None)]


def test_promised_files_must_exist_open_and_hold_something():
    files = {
        "out/Report.docx": b"PK\x03\x04",
        "my-deck.md": " \n",
        "logo.png": picture().getvalue(),
        "b.png": b"",
    }
    assert problems(files, ["report.docx", "deck.md", "logo.png"]) == [
        ("missing_file", "deck.md", None),
        ("unreadable", "out/Report.docx", None),
        ("empty", "my-deck.md", None),
        ("empty", "b.png", None),
    ]


def test_no_files_at_all_is_a_problem():
    assert problems({}) == [("empty", None, None)]


@pytest.mark.parametrize(
    ("promised", "ok"),
    [("Summary, Costs", True), ("Costs、Summary", True), ("Summary, Risks", False), (",", False)],
)
def test_a_promise_that_lists_headings_is_kept_only_if_each_is_there(promised, ok):
    files = {"report.md": b"## Summary\n\nShort.\n\n## Costs\n\nLow.\n"}
    assert check_structure(files, (), [promised])["ok"] is ok
