"""The report and a gate's lead, in a real browser."""

import pytest
from playwright.sync_api import expect

import sdp
from tests.report.reading import play
from tests.support import ANSWERS, BLOCK, PASS, THREE, Desk
from tests.work.conftest import Folder, repo  # noqa: F401


@pytest.fixture
def home(here):
    return Folder(here)


@pytest.fixture
def research(here):
    return play("research", here / "workspace")


def test_the_verdict_is_in_sight_and_a_thread_opens_for_a_link_and_on_paper(here, research, page):
    (here / "report.html").write_text(sdp.report_html(research[0]), encoding="utf-8")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto((here / "report.html").as_uri())
    for part in (page.locator(".verdict"), *page.locator(".card-of").all()):
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".card-of h2")).to_have_text(["Waived", "What nobody checked, and other warnings"])

    expect(page.locator("#BLOCK-5")).to_be_hidden()
    page.get_by_role("link", name="BLOCK-5").first.click()
    expect(page.locator("#BLOCK-5")).to_be_in_viewport()

    folded = page.locator("details.point:has(#BLOCK-1)")
    on_screen = folded.bounding_box()["height"]
    page.emulate_media(media="print")
    assert folded.bounding_box()["height"] > 3 * on_screen


def test_a_gate_leads_to_what_blocks_and_so_does_the_report_on_the_page(desk, web, page):
    desk.reply(f"{ANSWERS}{BLOCK}VERDICT: reject")
    page.goto(f"{web.address}#/cache")
    lead = page.locator(".lead")
    expect(lead).to_contain_text("Is version 1 good enough?")
    lead.get_by_role("button", name="BLOCK-1").click()
    expect(page.locator('.thread[data-point="BLOCK-1"] > summary')).to_be_focused()

    page.goto(f"{web.address}#/cache/report")
    page.locator(".card-of.bad").get_by_role("link", name="BLOCK-1").click()
    expect(page.locator("#BLOCK-1")).to_be_in_viewport()
    assert page.url.endswith("#/cache/report")


def test_the_gate_of_a_pull_request_says_that_the_review_made_no_edits(repo, web, page):  # noqa: F811
    repo.commit({"a.py": "a = 1\n"})
    repo.git("switch", "-c", "fix")
    repo.commit({"a.py": "a = 2\n"})
    desk = Desk(sdp.review(diff="main", **THREE)).reply(PASS)
    page.goto(f"{web.address}#/{desk.dir.name}")
    expect(page.locator(".lead")).to_contain_text("The review made no edits.Commits under review: ")
    expect(page.locator(".lead")).not_to_contain_text("What changed")
