"""A discussion's citations and results, in a real browser."""

from playwright.sync_api import expect

from tests.discussion.table import Debate, action, claim
from tests.discussion.test_agenda_talk import at_the_vote
from tests.web.person import choose, confirm, from_menu, press

NAMES = ["kb/api/README.md", "README.md", "报告.md", "报告附录.md", "cost sheet (1).md", "Q1+Q2 budget.md"]


def test_each_citation_opens_its_own_document_wherever_it_stands(here, web, page):
    (here / "kb/api").mkdir(parents=True)
    for at, name in enumerate(NAMES):
        (here / name).write_text(f"Text number {at}.\n", encoding="utf-8")
    debate = Debate.start(*NAMES, max_rounds=2)
    ids = [f"doc:{name.replace(' ', '_')}" for name in NAMES]
    debate.round(evidence=claim("Prices are stable", "evidence", "practical", "，".join(ids)))
    debate.talk.say(f"And {ids[4]}?")
    page.goto(f"{web.address}#/db")

    for at, id in enumerate(ids):
        press(page.locator('.turn[data-member="evidence"]').first, id)
        expect(page.get_by_role("dialog")).to_contain_text(f"Text number {at}.")
        confirm(page, "Close")
    expect(page.locator(".turn.mine .cite")).to_have_text([ids[4]])

    debate.to_the_end(objection=f"CLAIM-1: disagree. They doubled, says {ids[5]}")
    expect(page.locator(".bar")).to_be_visible()
    expect(page.locator(".entries .quote .cite").first).to_have_text(ids[5])
    expect(page.locator('.thread[data-point="CLAIM-1"] .cite').last).to_have_text(ids[5])


def test_a_result_that_is_sent_back_is_superseded_and_the_chat_keeps_its_place(web, page):
    debate = Debate.start(max_rounds=2)
    debate.speak()
    page.goto(f"{web.address}#/db")
    expect(page.locator(".chat")).to_contain_text("Replies taken in: 1.")
    debate.to_the_end()
    expect(page.locator(".bar")).to_be_visible()

    page.get_by_role("link", name="Discussion").click()
    expect(page.get_by_role("button", name="Interrupt")).to_be_hidden()
    page.locator(".chat").evaluate(
        """chat => new Promise(done => {
            chat.onscroll = () => chat.scrollTop == 200 && done();
            chat.scrollTop = 200;
        })"""
    )
    page.get_by_role("link", name="Decision").click()
    press(page, "Send back…")
    page.get_by_label("What should change?").fill("Give the cost.")
    confirm(page, "Yes, send it back")
    expect(page.locator(".turn.superseded")).to_contain_text("Cache them, for ten minutes.")
    assert page.locator(".chat").evaluate("chat => chat.scrollTop") == 200


def test_an_agendas_result_says_what_its_documents_say(web, page):
    agenda = at_the_vote().through("vote")
    doubtful = action(owner="Ann and Bo", due="2020-03-01")
    assert agenda.refused(orchestrator=doubtful)
    assert agenda.send({"orchestrator": doubtful})["ok"]
    page.goto(f"{web.address}#/shop/result")
    expect(page.locator("li", has_text="ITEM-2").locator(".chip")).to_have_class("chip warn")
    expect(page.locator("li", has_text="ITEM-2")).to_contain_text("needs data")
    expect(page.locator(".flags li")).to_have_text(["has more than one owner", "its date was already past"])

    from_menu(page, "Edit the agenda…")
    editor = page.locator(".editor")
    editor.fill(editor.input_value() + "- [ ] Who pays?\n")
    confirm(page, "Save")
    agenda.to_the_end()
    assert "Who pays?" in [item["title"] for item in agenda.result["items"]]


def test_a_quote_from_another_document_than_the_cited_one_is_flagged(here, web, page):
    (here / "cost.md").write_text("It costs forty a month.\n", encoding="utf-8")
    debate = Debate.start("cache.md", "cost.md")
    quoting = claim("It is cheap", "evidence", "practical", "doc:{}") + '\nQuote: "It costs forty a month."'
    debate.round(evidence=quoting.format("cache.md"), objection=quoting.format("cost.md"))
    assert {one["member"]: one["flags"] for one in debate.talk.claims() if one["type"] == "evidence"} == {
        "evidence": ["quote_elsewhere"],
        "objection": [],
    }
    page.goto(f"{web.address}#/db/documents")
    page.get_by_label("Words").fill("forty")
    press(page, "Search")
    expect(page.get_by_role("status")).to_contain_text("doc:cost.md:1")
    page.get_by_role("link", name="Discussion").click()
    expect(page.locator(".chat .flags")).to_contain_text("from another document")


def test_a_member_is_changed_and_removed_and_a_team_is_loaded(web, page):
    debate = Debate.start()
    page.goto(f"{web.address}#/db/team")
    press(page.locator('.team [data-member="evidence"]'), "Change…")
    page.get_by_label("Expertise").fill("Pricing")
    page.get_by_label("red hat").check()
    confirm(page, "Save")
    press(page.locator('.team [data-member="invention"]'), "Remove…")
    confirm(page, "Remove")
    team = {one["name"]: (one["expertise"], one["hats"]) for one in debate.talk.team()}
    assert team["evidence"] == ("Pricing", ["white", "red"])
    assert "invention" not in team

    press(page, "Load a team file…")
    choose(page.get_by_role("dialog"), ("team.yaml", "members: [Ann, Bo]\n"))
    confirm(page, "Replace the team")
    expect(page.locator(".team h3")).to_have_text(["manager", "secretary", "Ann", "Bo"])
