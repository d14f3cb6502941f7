"""The page's controls, in a real browser."""

import io
import re
import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

import sdp
from tests.delivery.scenes import PLAN, THREE, Job, deck
from tests.reviewers.table import STALE, STALE_TOO, Table, review
from tests.support import (
    DESIGN,
    DISPUTE,
    GENERATE,
    PASS,
    REBUT,
    REJECT_SUGGESTION,
    RESOLVED,
    REVIEW,
    UNRESOLVED,
    Desk,
)
from tests.support import THREE as THREE_POINTS
from tests.tracked import word
from tests.web.person import choose, confirm, copied, downloaded, from_menu, hand_in, paste, press


def test_a_diff_starts_with_its_purpose_context_exclusions_and_reviewers(here, web, page):
    def git(*args):
        subprocess.run(["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *args], check=True)

    git("init", "-qb", "main")
    git("add", ".")
    git("commit", "-qm", "Begin")
    git("checkout", "-qb", "topic")
    (here / "cache.md").write_text(DESIGN + "Or five.\n", encoding="utf-8")
    (here / "noise.txt").write_text("Static.\n", encoding="utf-8")

    page.goto(web.address)
    page.get_by_role("radio", name="A git diff").check()
    page.get_by_label("Compare with").fill("main")
    page.get_by_label("What is it for?").fill("Shorten the lifetime.")
    page.get_by_label("Kind of review").select_option("once")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Several reviewers").fill("ann\nbob")
    page.get_by_label("Files to leave out").fill("*.txt")
    choose(page.locator(".picker", has_text="Context"), ("style.md", "Times are in seconds.\n"))
    press(page, "Start")

    handoff = copied(page)
    assert all(part in handoff for part in ("+Or five.", "Shorten the lifetime.", "Times are in seconds."))
    assert "Static." not in handoff
    expect(page.locator(".begun")).to_contain_text("Left out: noise.txt")
    expect(page.locator(".reviewers .chip")).to_have_text(["ann · awaited", "bob · awaited"])


def test_a_panel_starts_with_a_rubric_and_past_the_secrets_check(here, web, page):
    page.goto(web.address)
    choose(page, ("paper.md", "# Sums\n\nkey = AKIA" + "Q3EGA7XKZB4TLW2M\n"))
    page.get_by_label("Kind of review").select_option("panel")
    page.get_by_label("Rubric").select_option("conference-paper")
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("paper.md")
    page.get_by_text("More options", exact=True).click()
    page.get_by_label("Send the work even if").check()
    press(page, "Start")
    expect(page.locator(".handoff")).to_be_visible()
    assert sdp.Project().status()["stage"] == "panel"
    assert web.get("/paper").data["offers"]["rubric"]


def test_a_secret_that_is_held_back_goes_only_after_a_yes_that_names_it(here, web, page):
    project = sdp.review("cache.md")
    (here / "cache.md").write_text(f"{DESIGN}key = AKIA" + "Q3EGA7XKZB4TLW2M\n", encoding="utf-8")
    project.add("cache.md")
    page.goto(f"{web.address}#/cache")
    press(page, "Send it anyway…")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("cache.md:.*no later handoff"))
    assert project.status()["handoffs"][0]["held"]
    confirm(page, "Yes, send it")
    assert "Q3EGA7XKZB4TLW2M" in copied(page)
    press(page, "Name the tab")
    page.get_by_label("Chat tab of the author").fill("Kimi")
    confirm(page, "Save")
    expect(page.locator(".destination")).to_contain_text("Kimi")


def test_reviewers_are_asked_left_out_and_parted(web, page):
    table = Table.seat("ann", "bob")
    page.goto(f"{web.address}#/cache")
    press(page.locator(".reviewers"), "Ask one more reviewer…")
    page.get_by_label("Its name").fill("cy")
    confirm(page, "Write its handoff")
    table.say(ann=review(STALE), bob=review(STALE_TOO))
    expect(page.locator(".destination")).to_contain_text("cy")
    press(page, "Go on without this reviewer…")
    confirm(page, "Yes, go on")
    expect(page.locator(".reviewers")).to_contain_text("cy · absent")

    page.get_by_role("link", name="Points and work").click()
    press(page, "This is another fault…")
    confirm(page, "Yes, part them")
    expect(page.locator(".thread.blocks")).to_have_count(2)


def test_a_dropped_repeat_is_told_of_and_brought_back(here, web, page):
    said = "BLOCK-{}: The cost leaves out the tax\nQuote: cost = price * count\nVERDICT: revise"
    work = here / "cost.py"
    work.write_text("cost = price * count\n", encoding="utf-8")
    desk = Desk(sdp.review(work, once=True)).reply(said.format(1))
    desk.project.approve("final", waive=["BLOCK-1"], note="No tax here.")
    work.write_text("cost = price * count\nmore = 1\n", encoding="utf-8")
    Desk(sdp.review(work, again=True)).reply(said.format(2))
    page.goto(f"{web.address}#/cost")
    expect(page.get_by_text("bring it back from its thread").first).to_be_visible()
    press(page, "This is another fault…")
    confirm(page, "Yes, part them")
    expect(page.locator(".thread.blocks")).to_have_count(1)


def test_a_gate_takes_an_undo_and_a_check_alone_and_the_work_merges_with_ones_own(here, desk, web, page):
    desk.project.set({"mode": "lite"})
    desk.reply(REVIEW, REBUT).project.set({"mode": "full"})
    page.goto(f"{web.address}#/cache")
    press(page, "Have the edits checked…")
    confirm(page, "Yes, check them")
    hand_in(page, desk, RESOLVED)
    expect(page.locator(".bar")).to_be_visible()
    press(page, "Undo")
    confirm(page, "Undo")
    expect(page.locator(".handoff")).to_be_visible()
    expect(page.get_by_text("is taken in")).to_be_hidden()

    desk.reply(RESOLVED).project.approve("final")
    (here / "cache.md").write_text(DESIGN.replace("ten", "five"), encoding="utf-8")
    press(page, "Copy to my files…")
    press(page, "Yes, copy it")
    expect(page.get_by_role("alert")).to_contain_text("you changed it too")
    page.get_by_role("radio", name="Merge").check()
    confirm(page, "Yes, copy it")
    expect(page.get_by_role("dialog")).to_contain_text(str(here / "cache.md"))
    merged = (here / "cache.md").read_text("utf-8")
    assert "five minutes" in merged
    assert "commit, then delete" in merged


def test_a_chosen_docx_is_downloaded_with_tracked_changes_and_called_a_copy(here, web, page):
    word.save(word.p("On a price change we delete the key, then commit."), name="plan.docx")
    original = (here / "plan.docx").read_bytes()
    (here / "plan.docx").unlink()
    page.goto(web.address)
    choose(page, ("plan.docx", original))
    press(page, "Start")
    expect(page.locator(".handoff")).to_be_visible()
    desk = Desk(sdp.Project())
    desk.reply("RISK-1: Stale.\nQUESTION-1: One region?\nFOCUS-1: The order.", REVIEW)
    desk.reply(REBUT.replace("cache.md", "plan.docx"), RESOLVED).project.approve("final")

    expect(page.get_by_text("Your original of a file that you chose or pasted is unchanged")).to_be_visible()
    expect(page.get_by_role("button", name="Copy to my files…")).to_have_count(0)
    tracked = downloaded(page, page.get_by_role("link", name="Download plan.docx"))
    assert "commit, then delete the key" in str(word.accepted(tracked))
    commented = downloaded(page, page.get_by_role("link", name="With the findings as comments"))
    assert "SUGGEST-1" in str(word.comments(commented))


def test_typed_text_outlives_the_server_and_a_dialog(desk, serve, browser):
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        first = serve()
        page.goto(f"{first.address}#/cache")
        from_menu(page, "Add a constraint…")
        page.get_by_label("📌 Constraint").fill("Keep the API.")
        page.keyboard.press("Escape")
        with page.expect_response(lambda answer: "Half a reply" in (answer.request.post_data or "")):
            paste(page, "Half a reply")

        page.goto(f"{serve().address}#/cache")
        expect(page.locator(".reply textarea")).to_have_value("Half a reply")
        from_menu(page, "Add a constraint…")
        expect(page.get_by_label("📌 Constraint")).to_have_value("Keep the API.")


@pytest.mark.parametrize("change", ["mode", "document"])
def test_a_pasted_reply_is_asked_about_and_stays_good(desk, web, page, change):
    page.goto(f"{web.address}#/cache")
    paste(page, desk.wrap(PASS))
    for mode in ("Same-Model", "Full") if change == "mode" else ("",):
        if mode:
            press(page, mode)
        else:
            from_menu(page, "Bring files…")
            choose(page.get_by_role("dialog"), ("more.md", "More.\n"))
        press(page, "Switch" if mode else "Add")
        confirm(page, "Go on anyway")
        expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Hand in")
    expect(page.locator(".bar")).to_be_visible()


def test_undo_during_a_repair_takes_back_the_try_alone(desk, web, page):
    desk.reply(REVIEW)
    handoff = desk.text
    desk.refused("SUGGEST-1: accepted.")
    page.goto(f"{web.address}#/cache")
    press(page, "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("Only the last refused try")
    confirm(page, "Undo")
    assert copied(page) == web.get("/cache").data["pastes"][desk.handoff["id"]][0]
    assert desk.text == handoff


def test_the_menu_changes_settings_shows_the_log_and_abandons_between_gates(desk, web, page):
    page.goto(web.address)
    page.get_by_role("link", name="cache").click()
    from_menu(page, "Settings…")
    page.get_by_label("rebuttals before disputes").fill("3")
    confirm(page, "Save")
    assert desk.project.settings()["rebuttals"] == 3
    from_menu(page, "Check the project")
    expect(page.get_by_role("dialog")).to_contain_text("All is well.")
    confirm(page, "Close")
    from_menu(page, "Show the log")
    expect(page.get_by_role("dialog")).to_contain_text('changes={"rebuttals":3}')
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)

    page.go_forward()
    from_menu(page, "Abandon…")
    confirm(page, "Yes, abandon it")
    assert [(d["action"], d["how"]) for d in desk.project.report()["decisions"]] == [("abandon", "web")]


def test_a_recording_says_where_it_ends(web, page):
    page.goto(web.address)
    page.get_by_role("radio", name="Debate").check()
    page.get_by_role("radio", name="Lite").check()
    press(page, "Play a recorded example")
    expect(page.get_by_role("alert")).to_contain_text("no recording in Lite mode")

    page.get_by_role("radio", name="Research").check()
    press(page, "Play a recorded example")
    press(page, "Pick and approve…")
    expect(page.get_by_role("dialog")).to_contain_text("The recording goes on with IDEA-2")
    page.get_by_role("checkbox", name="IDEA-1 For positive terms, ascending order cuts the RMS error").check()
    confirm(page, "Yes, approve")
    expect(page.get_by_text("The recording has no reply to this")).to_be_visible()
    assert sdp.Project().status()["handoffs"][0]["kind"] == "novelty"


def test_a_same_model_review_with_few_findings_goes_on_after_one_repair(here, web, page):
    desk = Desk.start(mode="same-model")
    page.goto(f"{web.address}#/cache")
    paste(page, desk.wrap(REVIEW))
    press(page, "Keep it, and get the repair note")
    expect(page.locator(".handoff.repair")).to_be_visible()
    hand_in(page, desk, "VERDICT: revise")
    assert desk.handoff["kind"] == "rebut"


def test_a_tabs_name_is_no_link_to_a_point(web, page):
    Job.begin(settings={"executor_model": "GPT-5"}).reply(PLAN)
    page.goto(f"{web.address}#/van")
    expect(page.locator("td", has_text="GPT-5").first).to_be_attached()
    expect(page.locator("td button", has_text="GPT-5")).to_have_count(0)


def test_a_deck_that_comes_after_its_reply_costs_no_paste(web, page):
    job = Job.begin().to_execution("deck.pptx")
    assert not job.say(THREE)["ok"]
    page.goto(f"{web.address}#/van")
    press(page, "Bring deck.pptx…")
    choose(page.get_by_role("dialog"), ("deck.pptx", deck()))
    confirm(page, "Bring it")
    assert job.at == "audit"


def test_a_damaged_project_is_restored(desk, web, page):
    state = desk.dir / "PROJECT_STATE.yaml"
    state.write_bytes(state.read_bytes()[:200])
    page.goto(f"{web.address}#/cache")
    page.get_by_role("button", name=re.compile("Check the project|Restore…")).first.click()
    press(page.get_by_role("dialog"), "Restore")
    confirm(page, "Close")
    expect(page.locator(".handoff")).to_be_visible()


def test_a_request_for_what_only_the_person_has_is_served_from_their_choice(desk, web, page):
    page.goto(f"{web.address}#/cache")
    paste(page, desk.wrap("NEED: load.md"))
    press(page, "Look that up")
    page.locator(".handoff").get_by_role("button", name="Give context…").first.click()
    choose(page.get_by_role("dialog"), ("load.md", "Nine writes a second.\n"))
    confirm(page, "Add")
    assert "Nine writes a second." in copied(page, "Copy the material")


def test_one_raises_remarks_and_puts_a_deadlock_to_a_new_seat(desk, web, page):
    desk.project.set({"rebuttals": 1})
    desk.reply(REVIEW, DISPUTE + REJECT_SUGGESTION, UNRESOLVED)
    page.goto(f"{web.address}#/cache")
    press(page.locator('.thread[data-point="BLOCK-1"]'), "Answer or remark…")
    page.get_by_label("Your words").fill("We have seen this once.")
    confirm(page, "Send")
    expect(page.locator('.thread[data-point="BLOCK-1"]')).to_contain_text("We have seen this once.")
    from_menu(page, "Raise a point…")
    page.get_by_role("radio", name="Question").check()
    page.get_by_label("What should the reviewer answer?").fill("And two regions?")
    confirm(page, "Add")
    assert desk.point("QUESTION-2")["text"] == "And two regions?"

    press(page.locator(".bar"), "Ask one more reviewer…")
    page.get_by_label("Its name").fill("cy")
    page.get_by_role("checkbox", name="BLOCK-1").check()
    confirm(page, "Write its handoff")
    assert (desk.handoff["seat"], desk.handoff["must_answer"]) == ("cy", ["BLOCK-1"])


def test_a_deliverable_is_scanned_for_a_new_term_and_mended_on_the_page(web, page):
    job = Job.begin().to_execution().write()
    page.goto(f"{web.address}#/van")
    from_menu(page, "Forbidden terms…")
    page.get_by_label("Names that must not").fill("20,000")
    page.get_by_role("checkbox", name="Project Falcon").check()
    confirm(page, "Save")
    assert [term["text"] for term in job.project.deliverable().terms] == ["20,000"]
    from_menu(page, "Scan and check")
    expect(page.get_by_role("dialog").locator(".bad")).to_contain_text("deck.md")
    confirm(page, "Close")

    page.get_by_role("link", name="Files").click()
    press(page.locator('[data-file="deck.md"]'), "Edit here…")
    page.locator(".editor").fill(page.locator(".editor").input_value().replace("20,000", "little"))
    confirm(page, "Save as a new version")
    assert job.project.deliverable().scan()["ok"]

    press(page, "Scan and check")
    page.get_by_text("Look for more, this once").click()
    page.get_by_label("Names that must not").fill("14 months")
    page.get_by_label("Sections that must").fill("Outlook")
    press(page, "Look again")
    expect(page.get_by_role("dialog").locator(".bad")).to_contain_text(["14 months", "Outlook"])
    confirm(page, "Close")
    draft = zipfile.ZipFile(io.BytesIO(downloaded(page, page.get_by_role("link", name="this draft"))))
    assert draft.namelist() == ["deck.md", "sdp-manifest.json"]


def test_a_panel_starts_with_any_setting_and_changes_its_rubric(web, page):
    page.goto(web.address)
    page.get_by_label("A file or folder").fill("cache.md")
    page.get_by_label("Kind of review").select_option("panel")
    page.get_by_text("More options", exact=True).click()
    page.get_by_text("Other settings").click()
    page.get_by_label("max_chars").fill("90000")
    press(page, "Start")
    from_menu(page, "Choose a rubric…")
    page.get_by_role("dialog").get_by_role("combobox").select_option("design-record")
    confirm(page, "Save")
    assert "design" in web.get("/cache").data["offers"]["rubric"].lower()
    assert sdp.Project().settings()["max_chars"] == 90_000


def test_the_work_is_written_over_ones_own_changes_and_as_utf8(here, web, page):
    (here / "cache.md").write_bytes((DESIGN + "\nCafé prices.\n").encode("cp1252"))
    desk = Desk(sdp.review("cache.md", **THREE_POINTS, encoding="cp1252"))
    desk.reply(REVIEW, REBUT.replace("commit, then", "commit → then"), RESOLVED).project.approve("final")
    (here / "cache.md").write_bytes(b"Mine.\n")
    page.goto(f"{web.address}#/cache")
    press(page, "Copy to my files…")
    press(page, "Yes, copy it")
    press(page.get_by_role("alert"), "Write over my changes…")
    press(page, "Yes, copy it")
    press(page.get_by_role("alert"), "Write as UTF-8…")
    assert (here / "cache.md").read_bytes() == b"Mine.\n"
    confirm(page, "Yes, copy it")
    assert re.search("(?s)commit → then.*Café", (here / "cache.md").read_text("utf-8"))


def test_a_chosen_file_is_reviewed_again_under_a_name_that_was_made_plain(web, page):
    page.goto(web.address)
    choose(page, ("cache, final.md", DESIGN))
    press(page, "Start")
    expect(page.locator(".handoff")).to_be_visible()
    desk = Desk(sdp.Project())
    desk.reply(GENERATE, PASS).project.approve("final")
    press(page, "Review again…")
    press(page, "Review the changes")
    expect(page.get_by_role("alert")).to_contain_text("Nothing has changed")

    choose(page.get_by_role("dialog"), ("cache, final.md", DESIGN + "Or five.\n"))
    expect(page.get_by_role("combobox")).to_have_value("cache- final.md")
    page.get_by_text("Weak spots that you know of").click()
    page.get_by_label("How could it fail?").fill("Five is too short.")
    confirm(page, "Review the changes")
    assert "+Or five." in desk.text
    assert "Five is too short." in str(desk.project.report()["points"])
