"""The library's messages as the page shows them."""

import re

import pytest
from playwright.sync_api import expect

from tests.messages.test_tables import COMMAND
from tests.support import ANSWERS, BLOCK, DESIGN, REBUT, RESOLVED, REVIEW
from tests.web.person import confirm, paste, press


def shown(page):
    text = page.locator("body").text_content()
    assert not COMMAND.search(text)
    return text


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_no_handoff_on_the_page_sends_a_person_to_the_terminal(desk, web, page, lang):
    desk.project.set({"lang": lang})
    page.goto(f"{web.address}#/cache")
    expect(page.locator(".preview")).to_contain_text("📋")
    shown(page)
    desk.refused(BLOCK + "VERDICT: revise")
    expect(page.locator(".preview")).to_contain_text({"en": "**same** chat", "zh": "**同一个**对话"}[lang])
    shown(page)


def test_the_chinese_page_words_problems_notices_and_warnings(here, desk, web, page):
    page.goto(f"{web.address}#/cache")
    press(page, "中文")
    expect(page.locator(".preview")).to_be_visible()
    paste(page, desk.wrap(ANSWERS + BLOCK))
    expect(page.locator(".reply")).to_contain_text("回复缺少 VERDICT 这一行")
    paste(page, "")

    desk.reply(ANSWERS + BLOCK + BLOCK.replace("A reader", "A writer") + "VERDICT: revise")
    (desk.dir / "dialogue" / "notes.md").write_text("Some notes.", encoding="utf-8")
    (here / "cache.md").write_text(DESIGN + "\nMore.\n", encoding="utf-8")
    page.reload()
    warnings = page.locator(".notice.warn")
    expect(warnings).to_contain_text("你改过 cache.md")
    expect(warnings).to_contain_text("notes.md 既没有回复的文件名")
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", warnings.text_content())
    shown(page)


def test_a_refusal_brings_the_buttons_that_get_past_it(here, desk, web, page):
    desk.reply(REVIEW, REBUT, RESOLVED)
    gate = desk.project.gate()
    desk.project.approve(gate["id"], shown=gate["shown"])
    (here / "cache.md").write_text(DESIGN.replace("ten", "five"), encoding="utf-8")
    page.goto(f"{web.address}#/cache")
    press(page, "Copy to my files…")
    press(page.get_by_role("dialog"), "Yes, copy it")
    refusal = page.get_by_role("alert")
    expect(refusal).to_contain_text("you changed it too")
    shown(page)
    refusal.get_by_role("button", name=re.compile("^Merge")).click()
    confirm(page, "Yes, copy it")
    text = (here / "cache.md").read_text("utf-8")
    assert "five minutes" in text
    assert "commit, then delete the key" in text
