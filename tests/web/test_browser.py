"""A person at the page, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

import sdp
from tests.discussion.table import Debate, claim
from tests.puppet import fill
from tests.support import ANSWERS, BLOCK, DESIGN, GENERATE, REBUT, RESOLVED, REVIEW, Desk
from tests.web.client import eventually, on_page
from tests.web.person import confirm, copied, hand_in, paste, press


def test_a_review_goes_from_its_start_to_approval(here, web, page):
    page.goto(web.address)
    page.get_by_label("A file or folder").fill("cache.md")
    page.get_by_label("Chat tab of the reviewer").fill("Gemini")
    press(page, "Start")
    expect(page.get_by_role("heading", name="cache", exact=True)).to_be_visible()
    desk = Desk(sdp.Project())

    hand_in(page, desk, GENERATE)
    expect(page.locator(".destination")).to_contain_text("Gemini")
    assert copied(page) == on_page(desk.text)
    hand_in(page, desk, REVIEW)
    hand_in(page, desk, REBUT)
    desk.drop(RESOLVED)  # saved as a file, which the watch loop takes in

    thread = page.locator('.thread[data-point="BLOCK-1"]')
    expect(thread.locator(".who")).to_contain_text(["raised", "answered", "checked"])
    press(thread, "cache.md:7")
    expect(page.locator("mark.current")).to_have_text("delete the key, then commit")
    page.get_by_role("radio", name="Changes").check()
    expect(page.locator(".numbered.added")).to_contain_text("commit, then delete the key")

    press(page, "Approve…")
    assert desk.status["state"] == "gate"
    confirm(page, "Yes, approve")
    assert [(d["action"], d["how"]) for d in desk.project.report()["decisions"]] == [("approve", "web")]
    assert (here / "cache.md").read_text("utf-8") == DESIGN
    press(page, "Copy to my files…")
    confirm(page, "Yes, copy it")
    assert "commit, then delete the key" in (here / "cache.md").read_text("utf-8")


def test_a_refused_reply_goes_through_its_repair(desk, web, page):
    page.goto(f"{web.address}#/cache")
    paste(page, desk.text)
    expect(page.get_by_text("This is not a reply")).to_be_visible()
    expect(page.get_by_role("button", name="Hand in")).to_be_disabled()

    paste(page, desk.wrap(f"RISK-1: Real.\nFOCUS-1: It matters.\n{BLOCK}VERDICT: revise"))
    page.reload()  # which must not lose the reply
    expect(page.locator(".ticks li")).to_have_class(["answered", "missing", "answered"])
    press(page, "Keep it, and get the repair note")
    assert copied(page, "Copy the note") == on_page(Path(desk.handoff["repair_path"]).read_text("utf-8"))
    expect(page.locator(".destination")).to_contain_text("the same chat")

    paste(page, desk.wrap("QUESTION-1: Yes, for now."))
    expect(page.locator(".ticks li")).to_have_class(["answered"] * 3)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".destination")).to_contain_text("the author's model")
    assert (desk.point("RISK-1")["state"], desk.point("BLOCK-1")["state"]) == ("answered", "open")

    press(page, "Lite")
    confirm(page, "Switch")
    assert desk.status["mode"] == "lite"


def test_a_yes_to_a_gate_that_changed_is_refused_and_markup_stays_text(desk, web, page):
    markup = '<img src=x.png onerror="alert(1)"> ![chart](x.png) [here](javascript:alert(1))'
    desk.reply(f"{ANSWERS}BLOCK-1: {markup}\nWhy: {markup}\nVERDICT: reject")
    page.goto(f"{web.address}#/cache")
    expect(page.locator(".thread.blocks .title")).to_have_text(markup)
    expect(page.locator(".thread.blocks .prose")).to_contain_text('<img src=x.png onerror="alert(1)">')
    expect(page.locator("main img, .thread a")).to_have_count(0)

    def waive():
        press(page, "Waive and approve…")
        page.get_by_role("checkbox", name="BLOCK-1").check()
        page.get_by_label("Why?").fill("We accept this.")

    waive()
    desk.project.undo()
    desk.reply(f"{ANSWERS}BLOCK-1: All prices are lost\nVERDICT: reject")
    expect(page.locator(".thread.blocks .title")).to_have_text("All prices are lost")
    press(page, "Yes, approve")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was decided")
    assert desk.status["state"] == "gate"

    confirm(page, "Cancel")
    expect(page.locator(".bar")).to_contain_text("This gate changed")
    waive()
    confirm(page, "Yes, approve")
    assert desk.point("BLOCK-1")["state"] == "waived"


def test_a_debate_goes_through_an_interruption_to_more_rounds(web, page):
    debate = Debate.start("cache.md", max_rounds=2)
    debate.round(evidence=claim("Entries expire soon", "evidence", "practical", "doc:cache.md"))
    page.goto(f"{web.address}#/db")
    first = page.locator('.turn[data-member="evidence"]').first
    expect(first.locator(".chip")).to_contain_text(["white hat", "evidence", "practical"])
    press(first, "doc:cache.md")
    expect(page.get_by_role("dialog")).to_contain_text("Entries live for ten minutes.")
    confirm(page, "Close")

    page.get_by_label("Your message as the boss").fill("What does it cost?")
    press(page, "Interrupt")
    expect(page.locator(".turn.mine")).to_contain_text("not answered yet")
    assert "What does it cost?" in copied(page)
    speaker = debate.handoff["members"][0]
    expect(page.locator(f'.room .speaks[data-member="{speaker}"]')).to_be_visible()
    expect(page.locator('.room [data-member="objection"]')).to_have_attribute("data-hat", "black")

    debate.speak(**{speaker: "BOSS-1: About forty a month."})
    expect(page.locator(".turn.mine + .turn")).to_contain_text("About forty a month.")
    expect(page.locator(".turn.mine")).not_to_contain_text("not answered yet")
    for tab, words in (
        ("Minutes", "The minutes of round 1."),
        ("Team", "green hat"),
        ("Documents", "cache.md"),
    ):
        page.get_by_role("link", name=tab).click()
        expect(page.locator("main")).to_contain_text(words)

    debate.to_the_end()
    expect(page.locator(".verdict")).to_contain_text("Cache them, for ten minutes.")
    press(page, "More rounds…")
    confirm(page, "Yes, go on")
    expect(page.locator(".standing")).to_contain_text("Round 3 of 7")


def test_interrupt_asks_first_while_a_reply_is_in_the_box(web, page):
    debate = Debate.start(mode="same-model")
    handoff = debate.handoff
    sections = "".join(f"SDP-MEMBER: {name}\n{claim(name)}\nPOSITION: Yes.\n" for name in handoff["members"])
    page.goto(f"{web.address}#/db")
    paste(page, f"SDP-REPLY: {handoff['id']}\n{sections}SDP-END\n")
    page.get_by_label("Your message as the boss").fill("What does it cost?")
    press(page, "Interrupt")
    confirm(page, "Cancel")
    press(page, "Hand in")
    expect(page.locator('.turn[data-member="evidence"]')).to_be_visible()

    paste(page, "Half a reply")
    press(page, "Interrupt")
    confirm(page, "Interrupt anyway")
    expect(page.locator(".turn.mine")).to_contain_text("What does it cost?")


def test_research_gates_take_a_pick_chart_the_scores_and_send_back_in_chinese(web, page):
    def to_the_gate(project):
        while project.status()["state"] == "waiting":
            assert project.submit(fill(project.next()["text"]))["ok"]
        return project

    ideas = to_the_gate(sdp.init("sums", brief="Rounding error in long sums"))
    panel = to_the_gate(sdp.review("cache.md", panel=True))
    page.goto(f"{web.address}#/sums")
    press(page, "Pick and approve…")
    page.get_by_role("checkbox", name="IDEA-2").check()
    confirm(page, "Yes, approve")
    assert ideas.report()["decisions"][0]["picks"] == ["IDEA-2"]

    page.goto(f"{web.address}#/cache")
    press(page, "中文")
    scores = panel.gate()["tables"][0]
    overall = next(row for row in scores["rows"] if row[0] == "overall")
    marks = page.locator(".chart .total", has_text="总评").locator("path title")
    expect(marks).to_have_count(6)
    expect(marks.first).to_have_text(f"{scores['head'][1]}: {overall[1]}")
    press(page, "退回…")
    page.get_by_label("需要改什么？").fill("补上基线。")
    confirm(page, "确认退回")
    assert "补上基线。" in panel.next()["text"]


def test_each_gate_opens_on_the_file_that_it_is_about(web, page):
    project = sdp.play_demo("delivery")
    page.goto(f"{web.address}#/demo")
    expect(page.locator(".pane")).to_contain_text(next(iter(project.work()["files"])))

    while (gate := project.gate())["id"] != "delivery":
        project.approve(gate["id"], shown=gate["shown"])
        eventually(lambda: project.status(peek=True)["state"] == "gate")  # the page's loop plays on
    expect(page.get_by_role("heading", name="Gate: delivery")).to_be_visible()
    expect(page.get_by_role("combobox", name="File")).to_have_value(gate["tables"][0]["rows"][0][0])


def test_a_panel_on_a_venues_form_shows_its_own_steps_and_scales(web, page):
    project = sdp.review("cache.md", panel=True, settings={"rubric": "conference-paper"})
    while project.status()["state"] == "waiting":
        assert project.submit(fill(project.next()["text"]))["ok"]
    page.goto(f"{web.address}#/cache")
    expect(page.locator(".chart g", has_text="soundness")).to_contain_text("/4")
    expect(page.locator("ol.line .gate")).to_have_count(1)
