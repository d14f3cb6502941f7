"""Several reviewers on the page, in a real browser."""

from playwright.sync_api import expect

from tests.reviewers.table import FIXED, LIFETIME, STALE, STALE_TOO, Table, checked, review
from tests.web.client import on_page
from tests.web.person import copied, paste, press


def test_each_seat_gets_its_paste_and_the_gate_shows_who_raised_what(here, web, page):
    table = Table.seat("ann", "bob", "cy")
    page.goto(f"{web.address}#/cache")
    page.get_by_role("radio", name="2 · bob").check()
    assert copied(page) == on_page(table.text_of("bob"))
    paste(page, table.wrap(review(STALE_TOO), table.of("bob")))
    press(page, "Hand in")
    expect(page.locator(".reviewers .chip")).to_have_text(["ann · awaited", "bob · answered", "cy · awaited"])

    table.say(ann=review(STALE, suggest=[LIFETIME])).project.skip("cy")
    table.say(author=f"SUGGEST-1: rejected. There are no flash sales.\n{FIXED}", ann=checked(b1="resolved"))

    thread = page.locator('.thread[data-point="BLOCK-1"]')
    expect(thread).to_contain_text("raised by 2 of 2")
    expect(thread.locator(".who")).to_contain_text(["ann", "bob", "author", "ann"])
    expect(thread).to_contain_text("A reader that misses between the two")
    expect(page.get_by_role("row", name="cy v1 absent")).to_be_visible()
