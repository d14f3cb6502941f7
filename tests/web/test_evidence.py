"""The page shows tests and proofs, and runs neither."""

from playwright.sync_api import expect

from tests.proof import shop
from tests.web.person import confirm, press


def test_the_page_waits_for_the_tests_and_then_shows_them_and_the_proof(here, web, page):
    (here / "prices.py").write_text(shop.PRICES, encoding="utf-8")
    (here / "checks.py").write_text(shop.CHECKS.replace("halves", "<b>halves</b>"), encoding="utf-8")
    desk = shop.start().reply(shop.review_with())
    page.goto(web.address + "#/prices")
    desk.drop(shop.BAD_FIX)  # which the page's own loop takes in
    expect(page.locator(".tests")).to_contain_text("The page runs no code")
    assert "tested" not in desk.events()

    desk.project.test()
    expect(page.locator(".tests .output")).to_have_text("<b>halves</b> are lost")
    shop.prove(desk.reply("BLOCK-2: disputed. Whole prices are meant."))
    desk.reply(shop.RESOLVED)
    expect(page.locator('.thread[data-point="BLOCK-1"] summary')).to_contain_text("reproduced, gone in v2")
    expect(page.locator(".tests")).to_contain_text("broken by v2")


def test_the_tests_are_skipped_for_one_version(here, web, page):
    (here / "prices.py").write_text(shop.PRICES, encoding="utf-8")
    desk = shop.fixed(shop.GOOD_FIX)
    page.goto(web.address + "#/prices")
    press(page, "Go on without the tests…")
    confirm(page, "Yes, go on")
    expect(page.locator(".tests")).to_contain_text("skipped for v2")
    assert desk.handoff["kind"] == "check"
