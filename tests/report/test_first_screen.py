"""What the top of a report says of reviews that did not simply pass."""

import re
from urllib.parse import unquote

import pytest

import sdp
from tests.discussion.table import Agenda, Debate, action, claim
from tests.puppet import fill
from tests.report.reading import Page, as_on_github, first_screen, section
from tests.reviewers.table import FIXED, STALE, STALE_TOO, Table, checked, review
from tests.support import ANSWERS, FIX, PASS, REBUT, RESOLVED, REVIEW, Desk, blocks


def test_a_clean_pass_says_that_nothing_blocks_and_nothing_was_waived(desk):
    assert "⏳ Not finished" in first_screen(desk.project)
    desk.reply(REVIEW, REBUT, RESOLVED).project.approve("final", who="Ada")
    first = first_screen(desk.project)
    assert "✅ **Verdict: pass**. Approved by Ada" in first
    assert "- Still blocking: **nothing**\n- Waived: **nothing**\n- Blocking findings: 1 resolved\n" in first
    assert "commit, then delete the key" in section(desk.project, "The final work")
    assert "### sdp review: approved\n" in desk.project.comment()


def test_a_fix_that_no_check_saw_is_named_and_the_verdict_is_not_green(here):
    project = Desk.start(mode="lite").reply(REVIEW, REBUT).project
    project.approve("final")
    assert "Only the author says that these are fixed: BLOCK-1." in first_screen(project)
    assert "✅" not in first_screen(project)


def test_many_blocking_findings_are_all_named_in_a_few_lines(desk):
    first = first_screen(desk.reply(ANSWERS + blocks(1, 30) + "\nVERDICT: reject").project)
    assert set(re.findall(r"BLOCK-(\d+)", first)) == {str(n) for n in range(1, 31)}
    assert len(first.splitlines()) < 30


def test_an_abandoned_review_says_so(desk):
    desk.reply(REVIEW).project.reject(abandon=True, who="Ada")
    assert re.search("⛔ .*Abandoned by Ada", first_screen(desk.project))


def test_a_joined_finding_leads_to_the_thread_that_holds_it(here):
    two = Table.seat("ann", "bob")
    two.say(ann=review(STALE), bob=review(STALE_TOO), author=FIXED)
    two.say(ann=checked(b1="resolved"))
    assert "| resolved | cache.md:7 | 2 of 2 (ann, bob) |" in section(two.project, "Findings")
    assert "- Reviewers: ann (revise, v1), bob (revise, v1)\n" in first_screen(two.project)
    assert "[BLOCK-2](#block-1-resolved)" in two.project.report()["markdown"]
    assert re.search('<a href="#BLOCK-1"[^>]*>BLOCK-2</a>', sdp.report_html(two.project))


def test_a_passage_called_none_is_on_the_first_screen_and_has_its_own_heading(here):
    (here / "old.md").write_text("I enjoyed this.\n\nA reader puts the old price back.\n", encoding="utf-8")
    desk = Desk(sdp.review("cache.md", import_review="old.md"))
    desk.reply("PASSAGE-1: none. Praise.\nPASSAGE-2: fixed. Commit first.\n" + FIX, RESOLVED)
    assert "are not findings: PASSAGE-1." in first_screen(desk.project)
    assert "calls no findings\n\n#### PASSAGE-1: none\n\n> I enjoyed this." in section(
        desk.project, "Threads"
    )


def test_a_venues_form_gives_a_chart_and_its_answers(here):
    project = sdp.review("cache.md", once=True, settings={"rubric": "conference-paper"})
    assert project.submit(fill(project.next()["text"], say={"SOUNDNESS": "3"}))["ok"]
    scores = section(project, "Scores")
    assert re.search(r"soundness +█{13}░{7} +3/4", scores)
    assert project.report()["remarks"][0]["text"].splitlines()[1] in scores
    assert "<title>reviewer: 3</title>" in sdp.report_html(project)


def test_an_agenda_with_a_doubtful_action_is_not_green(here):
    agenda = Agenda.discussing().through("discuss")
    doubtful = action(owner="Ann and Bo", due="2020-03-01")
    agenda.refused(orchestrator=f"DECISION-1: Go\nFrom: POINT-1\n{doubtful}")
    assert agenda.send({"orchestrator": doubtful})["ok"]
    first = first_screen(agenda.to_the_end().project)
    assert "✅" not in first
    assert "- ACTION-1 Measure the hit rate (has more than one owner; its date was already past)" in first


def test_conclusions_that_were_sent_back_stand_apart(here):
    debate = Debate.start(max_rounds=2).round(objection=claim("It costs too much")).to_the_end()
    debate.project.reject("result", note="Look at the cost.")
    assert "**CONCLUSION-1**" in section(debate.project, "Superseded conclusions")
    assert "## Answer" not in first_screen(debate.project)


def test_a_long_document_is_named_and_not_shown(here):
    (here / "long.md").write_text("".join(f"Line {n} of the book.\n" for n in range(6000)), encoding="utf-8")
    project = sdp.review("cache.md", "long.md")
    work = section(project, "The work as it stands")
    assert "### cache.md" in work
    assert "Too long to show here: long.md." in work


def test_a_chinese_report_has_no_english_of_ours(here):
    (here / "缓存.md").write_text("先删除键，再提交。\n", encoding="utf-8")
    desk = Desk(sdp.review("缓存.md", once=True, settings={"lang": "zh"}))
    desk.reply("BLOCK-1: 顺序有误\nSUGGEST-1: 补充指标\nVERDICT: revise")
    desk.project.approve("final", waive=["BLOCK-1"], note="下次再改。", who="王")
    report = desk.project.report()["markdown"]
    for page in (Page(sdp.report_html(desk.project)), as_on_github(report)):
        assert set(re.findall(r"[A-Za-z]{3,}", page.text)) == {"BLOCK", "SUGGEST", "UTC"}
        assert {unquote(link[1:]) for link in page.links} <= set(page.ids)


SHAPES = [
    "<details><summary>The thread</summary>",
    "</details>",
    "<!-- contents -->",
    "## Contents",
    "#### BLOCK-1: resolved",
    "## ⛔ Still blocking",
    "[here](#threads)",
    "!BLOCK-1 and \\BLOCK-1 and `BLOCK-1`",
    "| a | <b>b</b> |\n|---|---|\n| `x|<i>` | [c](https://sdp.example) | more |",
    "```chart\n<svg>\n```",
    "`open\n<img onerror=x>`",
]


@pytest.mark.parametrize("text", SHAPES)
def test_no_text_of_a_model_or_of_the_work_passes_for_the_reports_own(here, text):
    def shape(words, name):
        (here / f"{name}.md").write_text(f"# Plan\n\n{words}\n\nThe end.\n", encoding="utf-8")
        desk = Desk(sdp.review(f"{name}.md", once=True, purpose=f"See {words}"))
        desk.reply(f"BLOCK-1: A {words.splitlines()[0]}\nWhy: {' '.join(words.split())} x\nVERDICT: revise")
        desk.project.approve("final", waive=["BLOCK-1"], note=words)
        return Page(sdp.report_html(desk.project)), as_on_github(desk.project.report()["markdown"])

    for page, plain in zip(shape(text, "odd"), shape("Plain words.", "plain"), strict=True):
        assert [tag for tag, _ in page.headings] == [tag for tag, _ in plain.headings]
        assert len(page.ids) == len(plain.ids)
        assert page.tags - plain.tags <= {"code", "pre", "br"}
        assert set(page.links) == set(plain.links)
        assert all(word in page.text for word in re.findall(r"[A-Za-z]{2,}", text.replace("chart", "")))
        assert "The end." in page.text


def test_a_documents_tables_lists_and_code_stay_readable(here):
    text = "# Plan\n\nOne\nsentence.\n\n| a | b |\n| 1 | 2 |\n\n- first\n\n```py\nx = a[0]\n\n\ny = 1\n```\n"
    (here / "plan.md").write_text(text, encoding="utf-8")
    html = sdp.report_html(Desk.start("plan.md").reply(PASS).project)
    for part in ("<strong>Plan</strong>", "<p>One\nsentence.</p>", "<th>b</th>", "<li>first</li>"):
        assert part in html
    assert "x = a[0]\n\n\ny = 1" in html
