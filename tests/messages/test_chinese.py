"""In a Chinese project with Chinese work and replies, neither the page nor the report shows any English."""

import ast
import re

import pytest

import sdp
from sdp.flows.discussion_api import Discussion
from sdp.messages import table
from sdp.web.actions import ACTIONS
from sdp.web.form import Form
from tests.messages.chinese import WORK, Reader, english_in
from tests.messages.source import callee, calls, is_prose, modules, texts
from tests.support import edit

ZH = {"lang": "zh"}
THREE = {"risks": ["价格过期。"], "questions": ["一个区域够吗？"], "focus": ["写入顺序。"]}
FIX = edit("先删除键，再提交事务", "先提交事务，再删除键", "方案.md")
TERM = "猎鹰计划"
FINDING = "BLOCK-1: 读者会把过期的价格写回缓存\nQuote: 先删除键，再提交事务\n"


def start(flow, settings=None, **more):
    return Reader(sdp.init("缓存", flow=flow, brief="该缓存价格吗？", settings=ZH | (settings or {}), **more))


def review(here, *more, **options):
    (here / "方案.md").write_text(WORK, encoding="utf-8")
    return Reader(sdp.review("方案.md", *more, settings=ZH, **THREE, **options))


@pytest.mark.parametrize(
    "text", ["it is empty", "第 3 页 slide 2 notes", "<p>Not shown</p>", "X: Should this"]
)
def test_english_is_found(text):
    assert english_in({"alarms": [text]})


def test_a_review(here):
    reader = review(here)
    project = reader.project
    assert not reader.send(reader.filled(VERDICT=None))["ok"]
    reader.speak(FINDING + "另外，日志太多。\nSDP-END\n还有一个严重问题：没有回滚。\n", VERDICT="revise")
    reader.do(project.undo)
    reader.do(project.answer, "risk", "缓存击穿。")
    reader.do(project.undo)
    reader.send("NEED: 不存在.md")
    reader.speak(FINDING, VERDICT="revise")
    (reader.dir / "dialogue/笔记.md").write_text("随手记。", encoding="utf-8")
    assert "error" in reader.do(project.answer, "BLOCK-1", "不知道。")
    assert not reader.send(reader.filled() + FIX.replace("先删除键，再", "先删掉键，然后"))["ok"]
    reader.do(project.undo)
    reader.speak(FIX)
    (here / "方案.md").write_text(WORK.replace("先删除键", "先清空键"), encoding="utf-8")
    reader.look()
    assert "error" in reader.do(project.add)
    reader.do(project.add, replace=True)
    assert "去掉了这处修改" in project.report()["markdown"]
    assert reader.to_the_end(words=["disputed", "unresolved"], VERDICT="revise") == "done"
    reader.do(project.apply)
    (reader.dir / "work/v1/方案.md").write_text("改过。", encoding="utf-8")
    assert reader.do(project.doctor)
    assert reader.english() == []


def test_several_reviewers_and_a_repeated_review(here):
    reader = review(here, reviewers=["甲", "乙"])
    reader.speak(FINDING, VERDICT="revise")
    reader.do(reader.project.skip, "乙")
    reader.speak(words=["disputed"])
    reader.speak(words=["withdrawn"])
    assert reader.to_the_end() == "done"
    (here / "方案.md").write_text(WORK + "\n然后记日志。\n", encoding="utf-8")
    sdp.review("方案.md", again=True)
    reader.speak(FINDING.replace("BLOCK-1", "BLOCK-2"), VERDICT="revise")
    assert reader.to_the_end() == "done"
    assert "重复" in reader.project.report()["markdown"]
    assert reader.english() == []


def test_what_is_left_out_or_held_back(here):
    openpyxl = pytest.importorskip("openpyxl")
    book = openpyxl.Workbook()
    book.active.title, book.active["A1"] = "价格", "十元"
    book.create_sheet("底价").sheet_state = "hidden"
    book.save(here / "价格.xlsx")
    folder = here / "资料"
    folder.mkdir()
    (folder / "论文.tex").write_text("正文。 % 待改\n", encoding="utf-8")
    (folder / "插图.md").write_text("![图](没有.png)\n", encoding="utf-8")
    for number in range(12):
        (folder / f"{number}.bin").write_bytes(b"\0\1\2")
    reader = review(here, "价格.xlsx", "资料")
    assert "隐藏的工作表" in str(reader.seen)
    (here / "方案.md").write_text(WORK + "https://root:k9Xq2mVt7Lp@db.internal\n", encoding="utf-8")
    reader.do(reader.project.add)
    reader.look()
    assert "网址中的密码" in str(reader.seen)
    assert reader.english() == []


def test_research(here):
    reader = start("research")
    assert reader.to_the_end(**{"IDEA-2": None, "PAPERS-SCANNED": 3}) == "needs_input"
    (here / "结果.md").write_text("命中率九成。\n", encoding="utf-8")
    reader.do(reader.project.add, "结果.md")
    assert reader.to_the_end() == "done"
    assert reader.english() == []


def test_a_delivery_whose_scan_finds_terms_in_every_kind_of_file(here):
    pptx, docx = pytest.importorskip("pptx"), pytest.importorskip("docx")
    deck, paper = pptx.Presentation(), docx.Document()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = slide.notes_slide.notes_text_frame.text = deck.core_properties.author = TERM
    slide.placeholders[1].name = "正文"
    deck.save(here / "演示.pptx")
    paper.add_table(1, 1).cell(0, 0).text = paper.sections[0].header.paragraphs[0].text = TERM
    paper.add_paragraph().add_run(TERM).font.hidden = True
    paper.save(here / "说明.docx")
    (here / "页面.html").write_text(f'<!-- {TERM} -->\n<img alt="{TERM}">[待补充]\n', encoding="utf-8")
    inputs = ["演示.pptx", "说明.docx", "页面.html"]
    reader = start("delivery", terms=[TERM], inputs=inputs, from_stage="audit")
    assert reader.do(ACTIONS["scan"], reader.project, Form(b"{}"))["scan"]["hits"]
    assert "第 1 张幻灯片的备注" in reader.project.report()["markdown"]
    assert reader.english() == []


def test_a_delivery(here):
    reader = start("delivery", terms=[TERM])
    assert reader.to_the_end() == "done"
    reader.look("written", "deliverable")
    assert reader.english() == []


@pytest.mark.parametrize("flow", ["debate", "agenda"])
def test_a_discussion(here, flow):
    reader = start(flow, team=["安", "波", "岑"])
    reader.speak()
    reader.do(Discussion(reader.project).say, "请考虑成本。")
    reader.do(reader.project.undo)
    assert "error" in reader.do(ACTIONS["member"], reader.project, Form(b'{"traits": {"name": "\\u5b89"}}'))
    reader.do(Discussion(reader.project).skip)
    assert reader.to_the_end(SCORE=90) == "done"
    assert reader.english() == []


def test_each_fixed_name_that_the_source_gives_has_its_chinese():
    named = set()
    for name, tree in modules().items():
        naming = (call for call in calls(tree) if re.search(r"\b(term|part_of|not_shown)$", callee(call)))
        for word in (call.args[-1] for call in naming):
            named |= {text for _, text in texts(word) if " " in text or isinstance(word, ast.Constant)}
        if name.startswith(("work/documents/", "checks/secrets")):  # these have tables of names
            named |= {text for _, text in texts(tree) if is_prose(text) and text[0].isalpha()}
    assert len(named) > 50
    named.remove("not stored in the file")  # said of a chart's data, in the text alone
    assert {text.partition(" (")[0] for text in named} - table("terms", "zh").keys() - {"{}"} == set()
