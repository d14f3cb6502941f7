"""What the page tells a person, in a real browser."""

import re

from playwright.sync_api import expect

import sdp
from tests.discussion.table import Debate
from tests.puppet import fill
from tests.research.conftest import Lab
from tests.support import REBUT, RESOLVED, REVIEW
from tests.web.person import choose, confirm, copied, press


def research():
    return Lab(sdp.init("sums", brief="Study sums."))


def test_a_gate_leads_with_the_changed_files(desk, web, page):
    desk.reply(REVIEW, REBUT, RESOLVED)
    page.goto(f"{web.address}#/cache")
    lead = page.locator(".lead")
    expect(lead.get_by_role("heading", name="What changed, from v1 to v2")).to_be_visible()
    expect(lead.get_by_role("listitem")).to_have_text(["Nothing.", "cache.md +1 −1"])


def test_a_gate_shows_its_summary_and_what_earlier_gates_settled(web, page):
    lab = research()
    lab.to_gate(say={"title": "Sort the terms first", "IDEA": "kept"})
    lab.project.approve("ideas", pick=["IDEA-2"], note="The cheapest to try.")
    lab.to_gate(say={"ASSESSMENT": "Nobody has measured this."})
    page.goto(f"{web.address}#/sums")
    expect(page.locator(".lead blockquote")).to_contain_text("Nobody has measured this.")
    expect(page.get_by_role("heading", name="Already settled")).to_be_visible()
    expect(page.locator(".settled dd")).to_contain_text(
        ["Study sums.", re.compile("IDEA-2.*Sort the terms first.*The cheapest to try")]
    )


def test_a_revised_idea_is_listed_and_picked_by_its_present_claim(web, page):
    lab = research()
    lab.play(say={"title": "Sorting always helps"})
    lab.play()
    claim = "Sorting helps positive terms."
    revised = f"IDEA-1: revised. {claim} Mixed signs cancel."
    assert lab.project.submit(re.sub("(?m)^IDEA-1: .*", revised, fill(lab.text, say={"IDEA": "kept"})))["ok"]
    page.goto(f"{web.address}#/sums")
    expect(page.locator(".exhibit td:last-child")).to_have_text([claim, *["Sorting always helps"] * 2])
    press(page, "Pick and approve…")
    expect(page.get_by_role("checkbox", name=f"IDEA-1 {claim}", exact=True)).to_be_visible()


def test_a_review_starts_from_reviews_that_one_has_already(web, page):
    page.goto(web.address)
    page.get_by_label("A file or folder").fill("cache.md")
    page.get_by_label("Kind of review").select_option(label="I have a review already")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("Choose the review that you have, or paste it.")

    chosen = "## Findings\n\n### 1. [Critical] Stale prices come back\nA read falls between the steps.\n"
    choose(page.locator(".picker", has_text="The review, or several"), ("old.md", chosen))
    page.get_by_label("Or paste the review").fill(
        "### 1. [Minor] The metric has no name\nNobody can alert.\n"
    )
    press(page, "Start")
    expect(page.locator(".ticks li")).to_contain_text(["Stale prices come back", "The metric has no name"])
    assert "A read falls between the steps." in copied(page)


def test_a_recording_warns_before_it_is_sent_back_and_then_stops(web, page):
    page.goto(web.address)
    page.get_by_role("radio", name="Research").check()
    page.get_by_role("radio", name="Lite").check()
    press(page, "Play a recorded example")
    press(page, "Send back…")
    expect(page.get_by_role("dialog")).to_contain_text("The recording ends here if you do this")
    page.get_by_label("What should change?").fill("Be bolder.")
    confirm(page, "Yes, send it back")
    expect(page.get_by_text("The recording has no reply to this")).to_be_visible()
    assert "Be bolder." in copied(page)

    # Going on by paste, with the recorded pick, leads to a handoff named like a recorded one.
    lab = Lab(sdp.Project())
    lab.to_gate(say={"IDEA": "kept"})
    lab.project.approve("ideas", pick=["IDEA-2"])
    lab.to_gate()
    lab.approve()
    lab.play()
    expect(page.locator('[data-handoff^="009-review"]')).to_be_visible()
    expect(page.get_by_text("The recording has no reply to this")).to_be_visible()


def test_a_failed_requests_message_goes_when_the_project_changes(desk, web, page):
    page.route("**/submit", lambda route: route.abort())
    page.goto(f"{web.address}#/cache")
    page.get_by_label("Paste the reply").fill(desk.wrap(REVIEW))
    press(page, "Hand in")
    message = page.locator(".reply .trouble").get_by_role("alert")
    expect(message).to_be_visible()
    desk.reply(REVIEW)
    expect(page.locator(f'[data-handoff="{desk.handoff["id"]}"]')).to_be_visible()
    expect(message).to_have_count(0)


def test_a_files_name_that_opens_a_message_is_not_capitalised(web, page):
    page.goto(web.address)
    for name in ("late.md", "late notes.md"):
        page.get_by_label("A file or folder").fill(name)
        press(page, "Start")
        expect(page.get_by_role("alert").locator(".said")).to_have_text(re.compile(f"^{name}"))


def test_more_rounds_says_that_it_is_a_cap(web, page):
    Debate.start(max_rounds=2).to_the_end()
    page.goto(f"{web.address}#/db")
    press(page, "More rounds…")
    expect(page.get_by_label("At most this many more rounds")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text("This is a cap")
    expect(page.get_by_role("dialog")).not_to_contain_text("recording")
