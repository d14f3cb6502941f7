"""A person's answers on the page: one for several findings, and each in turn."""

from playwright.sync_api import expect

from tests.support import ANSWERS, BLOCK, Desk
from tests.web.person import confirm, press

SUGGESTIONS = "SUGGEST-1: Name the metric\nSUGGEST-2: Draw a diagram\nSUGGEST-3: Add a date\n"
FOUR = ANSWERS + BLOCK + SUGGESTIONS + "VERDICT: revise"


def answers(desk):
    points = desk.project.report()["points"]
    return {one["id"]: one["state"] for one in points if one["kind"] in ("blocking", "suggestion")}


def test_the_author_gives_several_findings_one_answer(here, web, page):
    desk = Desk.start(author="me").reply(FOUR)
    page.goto(f"{web.address}#/cache")
    form = page.locator("form.answer", has=page.locator('[data-point="SUGGEST-1"]'))
    form.get_by_role("radio", name="rejected").check()
    form.get_by_label("Why").fill("The runbook has that.")
    form.get_by_text("the same answer").click()
    expect(form.get_by_role("checkbox")).to_have_count(2)
    form.get_by_role("checkbox", name="SUGGEST-3").check()
    press(form, "Answer SUGGEST-1")

    expect(page.locator("form.answer")).to_have_count(2)
    expect(page.get_by_text("the same answer").last).to_be_hidden()
    assert [id for id, state in answers(desk).items() if state == "rejected"] == ["SUGGEST-1", "SUGGEST-3"]


def test_one_goes_through_the_findings_and_leaves_the_rest_to_the_model(desk, web, page):
    desk.reply(FOUR)
    page.goto(f"{web.address}#/cache")
    press(page, "Answer some findings yourself…")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("BLOCK-1")
    press(dialog, "Skip")
    expect(page.get_by_role("heading", name="Finding 2 of 4")).to_be_visible()
    dialog.get_by_role("radio", name="rejected").check()
    dialog.get_by_label("Why").fill("The runbook has that.")
    confirm(page, "Send, and go on")
    expect(dialog.locator(".thread")).to_contain_text("SUGGEST-2")
    confirm(page, "Stop")
    assert desk.point("SUGGEST-1")["state"] == "rejected"
    assert desk.handoff["must_answer"] == ["BLOCK-1", "SUGGEST-2", "SUGGEST-3"]
