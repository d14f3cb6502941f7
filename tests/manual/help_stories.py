"""A story for each command's `--help`, named as the command is. It runs all of the examples, in order."""

from pathlib import Path

from tests.checks import samples
from tests.manual import scenes
from tests.manual.reader import read, write
from tests.proof import shop
from tests.puppet import fill
from tests.reviewers.table import STALE, STALE_TOO, Table, review
from tests.support import DESIGN, DISPUTE, PASS, REBUT, RESOLVED, REVIEW, UNRESOLVED, Desk, edit
from tests.tracked.word import comments


def sdp(you):
    write("design.md", DESIGN)
    you.run("sdp review")
    assert (scenes.work(you), you.waits_for) == ({"design.md": DESIGN}, "generate")
    you.run("sdp next --copy")
    write(you.project.dir / "dialogue/reply.md", fill(you.machine.paste()))
    you.run("sdp status")
    assert you.waits_for == "review"


def sdp_review(you):
    write("design.md", DESIGN)
    you.run("--author-model", says="Claude")
    assert you.project.settings()["reviewer_model"] == "ChatGPT"

    you.start_afresh()
    write("design.md", DESIGN)
    you.run("--reviewer gemini", says="📊 gemini")

    you.start_afresh()
    scenes.changed_repository()
    you.run("--author me")
    assert (list(scenes.work(you)), you.project.settings()["author"]) == (["src/cache.py"], "me")
    write("src/cache.py", "ttl = 6\n")
    you.run("--again", says="Continuing")
    assert scenes.work(you)["src/cache.py"] == "ttl = 6\n"
    you.run("--once", status=1, says="BLOCK-1")
    assert you.machine.asked == ["review"]


def sdp_init(you):
    you.run("--flow review", says="review flow")
    assert "Design a price cache" in you.handoff

    you.start_afresh()
    write("team.yaml", scenes.TEAM)
    you.run("--flow agenda", says="agenda flow")
    assert {"Ann", "Bo"} < scenes.members(you).keys()

    you.start_afresh()
    you.run("--flow debate", says="debate flow")
    assert "One plan, with its cost" in you.handoff


def sdp_demo(you):
    you.run("--mode lite", says="lite mode")
    assert scenes.open_gate(you) == "final"


def sdp_read(you):
    write("review.md", scenes.A_REVIEW)
    you.run("sdp read", says="2 findings. Verdict: reject.")


def sdp_status(you):
    scenes.review().drop(REVIEW)
    you.run("sdp status", says="Next: Paste workspace/cache/dialogue/002-rebut.handoff.md")


def sdp_next(you):
    scenes.review()
    you.run("--copy", says="Copied 001-review")
    assert you.machine.paste() == you.handoff


def sdp_submit(you):
    desk = scenes.review()
    write(Path.home() / "Downloads/reply.md", desk.wrap(REVIEW))
    you.run("~/Downloads/reply.md")
    assert you.waits_for == "rebut"
    you.machine.copy(desk.wrap(REBUT))
    you.run("--paste")
    assert you.waits_for == "check"


def sdp_validate(you):
    write("reply.md", scenes.review().wrap(REVIEW))
    you.run("sdp validate", says="Would take in")
    assert you.waits_for == "review"


def sdp_test(you):
    scenes.prices()
    shop.fixed(shop.BAD_FIX, tests=())
    you.run("sdp test", status=1, says="passed on v1 and fails on v2")


def sdp_prove(you):
    scenes.prices()
    shop.fixed(shop.GOOD_FIX, tests=())
    you.run("sdp prove", says="Reproduced, and now gone")


def sdp_answer(you):
    desk = scenes.review(REVIEW, author="me")
    write("cache.md", DESIGN.replace("delete the key, then commit", scenes.FIXED))
    you.run("BLOCK-1 fixed")
    assert "The commit now comes first." in str(desk.point("BLOCK-1")["thread"])
    you.run("sdp answer risk")
    assert desk.point("RISK-2")["text"] == "Entries can outlive a price change."


def sdp_add(you):
    scenes.review()
    write("results.csv", "hits,misses\n9,1\n")
    you.run("results.csv")
    assert "hits,misses" in you.handoff

    write("paper.pdf", samples.saved(samples.pdf("First draft")))
    you.project.add("paper.pdf")
    write("paper-v2.pdf", samples.saved(samples.pdf("Second draft")))
    you.run("--as paper.pdf")
    assert ("Second draft" in you.handoff, "First draft" in you.handoff) == (True, False)


def sdp_watch(you):
    scenes.review()
    with you.start("--clipboard") as watch:
        scenes.paste_and_copy(you, watch, fill(you.handoff))
        watch.says("Waiting for you")
    assert scenes.open_gate(you) == "final"


def sdp_run(you):
    scenes.review()
    you.run("sdp run", status=4, says="gate final")
    assert (you.machine.asked, len(you.machine.programs.calls("claude"))) == (["review", "check"], 1)


def sdp_ui(you):
    scenes.review()
    with you.start("sdp ui") as server:
        assert scenes.project_on_the_page(server) == "cache"


def sdp_approve(you):
    scenes.review_at_its_gate()
    you.confirm("sdp approve final")
    assert you.waits_for == "done"

    scenes.waive_block_2(you)


def sdp_reject(you):
    scenes.review_that_block_2_holds_up()
    you.run("sdp reject final")
    assert (you.waits_for, "handle the retry" in you.handoff) == ("rebut", True)


def sdp_apply(you):
    scenes.review_at_its_gate().project.approve("final")
    you.run("sdp apply")
    assert scenes.FIXED in read("cache.md")


def sdp_mode(you):
    desk = scenes.review(REVIEW)
    you.run("sdp mode lite")
    desk.reply(REBUT)
    assert (you.status["mode"], you.waits_for) == ("lite", "gate")


def sdp_autopilot(you):
    scenes.review()
    you.run("sdp autopilot on")
    assert you.project.settings()["autopilot"] is True


def sdp_note(you):
    scenes.review()
    you.run("sdp note")
    assert "No new services" in you.handoff


def sdp_set(you):
    scenes.review()
    you.run("sdp set max_chars")
    assert you.project.settings()["max_chars"] == 9000


def sdp_undo(you):
    scenes.review(REVIEW)
    you.run("sdp undo", says="Took back")
    assert you.waits_for == "review"


def sdp_seat(you):
    you.run("sdp seat reviewer", says="✓ reviewer")
    you.run("sdp seat author", says="✓ author")
    kept = read(you.machine.home / "config/seats.yaml")
    assert ("api:openai/MODEL" in kept, "cli:claude" in kept) == (True, True)


def sdp_mcp(you):
    write("cache.md", DESIGN)
    with you.connect("sdp mcp") as host:
        host.start()
        host.run()
        assert "[BLOCK-1]" in host.text("next_handoff")
    assert you.machine.asked == ["review"]


def sdp_skill(you):
    you.run("--user")
    assert (scenes.skills_in(you.machine.home), scenes.skills_in(".")) == ([".agents", ".claude"], [])


def sdp_skill_install(you):
    you.run("sdp skill install")
    assert (scenes.skills_in(you.machine.home), scenes.skills_in(".")) == ([], [".agents", ".claude"])


def sdp_team(you):
    scenes.debate()
    you.run("sdp team", says="news (member; seat author; red hat; off)")
    you.run("add lawyer")
    lawyer = scenes.members(you)["lawyer"]
    assert (lawyer["seat"], set(lawyer["hats"])) == ("reviewer", {"black", "white"})
    you.run("on news")
    assert scenes.members(you)["news"]["active"]
    write("team.yaml", scenes.TEAM)
    you.run("load team.yaml")
    assert scenes.members(you).keys() == {"manager", "secretary", "Ann", "Bo"}


def sdp_say(you):
    scenes.debate()
    you.run("sdp say")
    assert "The budget is fixed." in you.handoff


def sdp_skip(you):
    scenes.debate()
    you.run("--reason")
    you.project.submit(scenes.debater(you.handoff))
    assert (you.waits_for, "quota spent" in str(you.project.log())) == ("minutes", True)

    you.start_afresh()
    scenes.debate()
    you.run("sdp skip objection")
    assert [open["members"] for open in you.status["handoffs"]] == [["evidence", "inference"], ["invention"]]

    you.start_afresh()
    write("cache.md", DESIGN)
    table = Table.seat("chatgpt", "gemini")
    you.run("sdp skip gemini", says="gemini (absent)")
    assert table.waiting == [("chatgpt", "review")]


def sdp_ask(you):
    write("cache.md", DESIGN)
    table = Table.seat(settings={"rebuttals": 1})
    you.run("sdp ask gemini", says="a NEW chat with gemini")
    you.run("gpt=api", status=3)
    assert you.machine.asked == ["review"]
    table.say(reviewer=PASS, gemini=PASS, author=DISPUTE, gpt=UNRESOLVED)
    you.run("deepseek")
    assert table.of("deepseek")["must_answer"] == ["BLOCK-1"]


def sdp_unjoin(you):
    write("cache.md", DESIGN)
    table = Table.seat("ann", "bob").say(ann=review(STALE), bob=review(STALE_TOO))
    you.run("sdp unjoin")
    assert table.handoff["must_answer"] == ["BLOCK-1", "BLOCK-2"]


def sdp_search(you):
    scenes.debate()
    you.run("cache eviction", says="doc:load.md")
    you.chat(scenes.debater)
    you.project.approve("result")
    you.run("--member objection", says="先加缓存")


def sdp_forbid(you):
    scenes.delivery()
    you.run("Contoso", says="P0  Contoso")
    assert scenes.forbidden(you) == {"Project Falcon", "Contoso"}
    you.run("--remove Contoso")
    assert scenes.forbidden(you) == {"Project Falcon", "guarantee[sd]?"}


def sdp_scan(you):
    scenes.deck("deck.pptx", "Project Falcon")
    scenes.report("report.docx", "As for Globex.")
    write("forbidden.yaml", scenes.TERMS)
    found = you.run("sdp scan", status=1)
    assert ("P0 Project Falcon" in found, "P0 Globex" in found) == (True, True)


def sdp_check(you):
    scenes.report("out/report.docx", "The price is TBD.")
    you.run("sdp check", status=1, says="TBD")


def sdp_snapshot(you):
    write("out/deck.md", "# Buy the van\n")
    you.run("--to sent/v1")
    assert read("sent/v1/deck.md") == "# Buy the van\n"
    write("sent/v1/deck.md", "# Lease the van\n")
    you.run("--verify", status=1, says="deck.md")


def sdp_show(you):
    scenes.review_that_block_2_holds_up()
    assert "BLOCK-2" not in you.run("BLOCK-1", says="The commit comes first.")
    you.run("final", says="Keys expire.")


def sdp_diff(you):
    again = "BLOCK-1: fixed. Entries lapse sooner.\n" + edit("ten minutes", "one minute")
    scenes.review(REVIEW, REBUT, UNRESOLVED, again, RESOLVED)
    you.run("sdp diff", says="-On a price change we delete the key, then commit.")
    assert "-On a price change" not in you.run("2 3", says="+Entries live for one minute.")


def sdp_log(you):
    events = scenes.review_at_its_gate().events()
    lines = you.run("--last 10").splitlines()
    assert [line.split()[1] for line in lines] == events[-10:] != events


def sdp_report(you):
    scenes.report("report.docx", "Buy the van.")
    write("cache.md", DESIGN)
    Desk.start("cache.md", "report.docx").reply(REVIEW)
    you.run("> review.md")
    assert "A reader can put a stale price back" in read("review.md")
    you.run("--format sarif")
    assert scenes.sarif_levels("sdp.sarif") == ["error", "note"]
    you.run("--format docx")
    assert "A reader can put a stale price back" in comments(Path("commented.docx").read_bytes())[0][0]


def sdp_doctor(you):
    desk = scenes.review(REVIEW)
    write(desk.dir / "PROJECT_STATE.yaml", "form")
    you.run("--restore")
    assert (you.waits_for, read(desk.dir / "PROJECT_STATE.damaged-1.yaml")) == ("rebut", "form")


def sdp_completion(you):
    press_tab = 'COMP_WORDS=(sdp appr); COMP_CWORD=1; _sdp_completion sdp; echo "${COMPREPLY[@]}"'
    you.run("sdp completion bash", then=press_tab, says="approve")
