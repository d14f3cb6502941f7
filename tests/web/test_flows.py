"""Each flow from its start to its result, on the page alone. Scripts stand in for the models."""

import io
import re
import zipfile

from playwright.sync_api import expect

from tests.delivery import scenes
from tests.discussion import scripted_model
from tests.puppet import fill
from tests.support import DESIGN, RESOLVED, REVIEW
from tests.web.person import Keyboard, chat, choose, clipboard, confirm, copied, downloaded, paste, press


def wrapped(handoff, body):
    return f"SDP-REPLY: {handoff.rpartition('SDP-REPLY: ')[2].split()[0]}\n{body}\nSDP-END\n"


def approve(page, gate):
    expect(page.locator(".line .gate.now")).to_contain_text(gate)
    press(page, "Approve…")
    confirm(page, "Yes, approve")


def test_a_review_of_ones_own_pasted_text_by_keyboard_alone(here, web, page):
    keys = Keyboard(page)

    def ask_the_reviewer(body):
        keys.press("Copy")
        expect(page.locator(".copied")).to_be_visible()
        keys.type("Paste the reply", wrapped(clipboard(page), body))
        expect(page.get_by_text("The reply is complete.")).to_be_visible()
        page.keyboard.press("Control+Enter")

    page.goto(web.address)
    keys.type("Or paste the text", DESIGN)
    keys.pick("A model", 1)
    keys.type("How could it fail?", "Stale prices.")
    keys.press("Start")
    expect(page.get_by_role("heading", name="price-cache", exact=True)).to_be_visible()
    keys.type("What are you unsure of?", "Is one region enough?")
    keys.type("Where should the reviewer look hardest?", "The write order.")
    keys.press("Hand them in")
    ask_the_reviewer(REVIEW)

    expect(page.locator(".yours .quote")).to_contain_text("delete the key, then commit")
    keys.press("Edit here…")
    keys.reach(page.locator(".editor"))
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(fixed := DESIGN.replace("delete the key, then commit", "commit, then delete"))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    keys.pick("fixed", 0)
    keys.press("Answer BLOCK-1")
    expect(page.locator(".yours .thread")).to_have_count(1)
    keys.pick("accepted", 1)
    keys.type("Why, or what you changed", "The runbook owns metric names.")
    keys.press("Answer SUGGEST-1")
    ask_the_reviewer(RESOLVED)

    keys.press("Approve…")
    keys.press("Yes, approve")
    with page.expect_download() as download:
        keys.press("Download price-cache.md", "link")
    assert download.value.path().read_text("utf-8") == fixed


def test_a_debate_with_a_team_of_ones_own_in_chinese_at_half_a_laptops_width(web, page):
    def fits():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def model(handoff):
        first = "nobody else's" * ("[CLAIM-" not in handoff)
        return re.sub("HAT: .*", "HAT: white", scripted_model.reply(handoff + first))

    page.set_viewport_size({"width": 640, "height": 800})
    page.goto(web.address)
    press(page, "中文")
    page.get_by_role("radio", name="辩论").check()
    page.get_by_label("要讨论的问题").fill("要不要缓存价格")
    choose(page, ("成本.md", "每月四十元。\n"))
    page.get_by_text("自定团队").click()
    page.get_by_label("名字 1").fill("会计")
    page.get_by_label("名字 2").fill("运维")
    page.get_by_role("radio", name="同模型").check()
    fits()
    press(page, "开始")

    page.get_by_role("link", name="团队").click()
    press(page, "添加成员…")
    page.get_by_label("名字").fill("律师")
    confirm(page, "保存")
    press(page.locator('.team [data-member="运维"]'), "停用")
    confirm(page, "停用")
    expect(page.locator(".team .off")).to_contain_text("运维")
    fits()
    page.get_by_role("link", name="讨论").click()
    expect(page.locator(".destination")).to_contain_text("会计、律师")
    fits()
    chat(page, model)

    fits()
    press(page, "批准…")
    confirm(page, "确认批准")
    expect(page.locator(".verdict")).to_contain_text("What the script says.")
    assert "律师" in downloaded(page, page.get_by_role("link", name="下载").first).decode()
    fits()


def test_an_agenda_ends_with_its_action_plan(web, page):
    page.goto(web.address)
    page.get_by_role("radio", name="Agenda").check()
    page.get_by_label("The question").fill("Plan the launch")
    page.get_by_text("A team of your own").click()
    page.get_by_label("Name 1").fill("Ann")
    page.get_by_label("Name 2").fill("Bo")
    page.get_by_role("radio", name="Same-Model").check()
    press(page, "Start")
    chat(page, scripted_model.reply)

    plan = downloaded(page, page.get_by_role("link", name="Download action-plan.md"))
    assert "| Ann | 2031-03-01 |" in plan.decode()


def test_research_waits_for_results_and_ends_with_the_paper(web, page):
    page.goto(web.address)
    page.get_by_role("radio", name="Research").check()
    page.get_by_label("The question").fill("Rounding error in long sums")
    page.get_by_role("radio", name="Lite").check()
    press(page, "Start")
    chat(page, fill)
    press(page, "Pick and approve…")
    page.get_by_role("checkbox", name="IDEA-2").check()
    confirm(page, "Yes, approve")
    for gate in ("novelty", "architecture", "experiment"):
        chat(page, fill)
        approve(page, gate)

    press(page, "Add")
    expect(page.get_by_role("alert")).to_contain_text("No file is chosen")
    choose(page, ("rise.csv", "n,error\n10,1\n"))
    choose(page, ("fall.csv", "n,error\n10,2\n"))
    press(page, "Add")
    assert re.search("(?s)(?=.*rise.csv)(?=.*fall.csv)", copied(page))
    for gate in ("draft", "verdict"):
        chat(page, fill)
        approve(page, gate)
    assert downloaded(page, page.get_by_role("link", name="Download paper.md")).startswith(b"# Text")


def test_a_delivery_takes_its_deck_and_ends_with_the_clients_files_alone(web, page):
    deck = scenes.deck()
    promise = "FILES: deck.pptx\nSECTIONS: Summary | Costs\nACCEPTANCE: The owner can decide.\n"
    bodies = {
        "kickoff": re.sub("TOPIC-[23].*\n", "", scenes.PLAN),
        "topic": scenes.THREE + scenes.work("research/topic-1.md", "A van costs 20,000."),
        "synthesis": scenes.THREE + scenes.work("research-synthesis.md", "A van costs 20,000."),
        "framework": scenes.THREE + scenes.work("outline.md", "Summary, then costs.") + promise,
        "execute": scenes.THREE,
        "audit": scenes.PASS,
        "lessons": scenes.LESSON,
    }

    def model(handoff):
        asked = set(re.findall(r"\[((?:RISK|QUESTION|FOCUS)-\d+)\]", handoff))
        answers = "".join(f"{id}: Looked at, and it holds.\n" for id in asked)
        return wrapped(handoff, answers + bodies[re.findall(r"SDP-REPLY: \d+-([a-z]+)", handoff)[-1]])

    page.goto(web.address)
    page.get_by_role("radio", name="Delivery").check()
    page.get_by_label("The question").fill("Should the bakery buy a van?")
    page.get_by_label("Names that must not reach").fill(scenes.TERM)
    choose(page, ("notes.md", f"As in {scenes.TERM}.\n"))
    press(page, "Start")
    for gate in ("init", "research", "framework"):
        chat(page, model)
        approve(page, gate)

    paste(page, model(copied(page)))
    press(page, "Bring deck.pptx…")
    choose(page.get_by_role("dialog"), ("slides (1).pptx", deck))
    confirm(page, "Bring it")
    chat(page, model)
    approve(page, "audit")
    chat(page, model)
    press(page, "Approve…")
    expect(page.get_by_role("dialog").locator(".entries li")).to_have_text([re.compile("^deck.pptx")])
    confirm(page, "Yes, approve")

    sent = zipfile.ZipFile(io.BytesIO(downloaded(page, page.get_by_role("link", name="as a zip"))))
    assert sent.namelist() == ["deck.pptx", "sdp-manifest.json"]
    assert sent.read("deck.pptx") == deck
