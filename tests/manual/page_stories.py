"""A story for each page that has examples, named as the page is. It runs them all, in the page's order."""

import re
import shutil
import socket
import sys
import types
from pathlib import Path

import sdp
from sdp.handoff import templates
from tests.manual import scenes
from tests.manual.examples import PAGES, blocks
from tests.manual.machine import PYTHON, script
from tests.manual.reader import read, write
from tests.puppet import fill
from tests.routes.fakes import until
from tests.support import DESIGN, GENERATE, REBUT, RESOLVED, REVIEW, ROOT, Desk


def readme(you):
    # A clone's own scripts, over a Python whose pip installs nothing.
    shutil.copytree(ROOT / "scripts", "scripts")
    shutil.copy(ROOT / "pyproject.toml", ".")
    script(Path(".venv/bin/python"), f'[ "$2" = pip ] || exec {PYTHON} "$@"')
    you.run("scripts/sdp demo", says="scripts/sdp approve final")
    assert you.waits_for == "gate"

    you.start_afresh()
    write("design.md", DESIGN)
    you.run("sdp review design.md", says="Paste workspace/design/dialogue/001-generate.handoff.md")
    desk = Desk(you.project)
    with you.start("sdp watch --clipboard") as watch:
        for reply in (GENERATE, REVIEW, REBUT.replace("cache.md", "design.md"), RESOLVED):
            scenes.paste_and_copy(you, watch, desk.wrap(reply))
        watch.says("Waiting for you")
    shown = you.confirm("sdp approve final", says="Gate final is passed")
    assert ("BLOCK-1" in shown, scenes.FIXED in shown, read("design.md")) == (True, True, DESIGN)
    you.run("sdp apply")
    assert scenes.FIXED in read("design.md")
    assert read(desk.dir / "backup/1/design.md") == DESIGN


def quick_start(you):
    write("design.md", DESIGN)
    you.run("sdp review design.md", says="Claude")
    assert (you.project.dir.name, you.project.settings()["reviewer_model"]) == ("design", "ChatGPT")
    assert "Claude" not in you.handoff
    you.chat()
    you.confirm("sdp approve final")
    assert you.waits_for == "done"

    scenes.waive_block_2(you)

    you.start_afresh()
    scenes.review_at_its_gate()
    you.run("sdp reject final")
    assert "what to change" in you.handoff
    you.chat()
    you.project.approve("final")
    you.run("sdp apply")
    assert read("cache.md") == scenes.work(you)["cache.md"] != DESIGN


def agents(you):
    you.run("sdp seat reviewer", says="✓ reviewer")
    you.run("sdp skill install", says="claude mcp add")
    assert scenes.skills_in(".") == [".agents", ".claude"]
    sdp.run(scenes.review().project)
    assert you.machine.asked == ["review"]


def ci(you):
    scenes.changed_repository()
    you.run("--once", status=1, says="BLOCK-1")
    assert you.machine.asked == ["review"]
    you.run("sdp report --format sarif")
    assert scenes.sarif_levels("sdp.sarif") == ["error"]


def pull_requests(you):
    scenes.changed_repository()
    script(
        you.machine.programs.folder / "gh", 'case "$2" in view) echo Expire sooner;; *) cat > ~/posted;; esac'
    )
    you.run("--purpose")
    assert "Expire sooner" in you.handoff
    you.chat()
    write("notes.md", "ttl = 6\n")
    you.run("--again", says="what changed after v")
    you.chat()
    you.run("--format comment")
    assert read(you.machine.home / "posted").startswith("### sdp review")
    you.run("--format github")
    assert '"commit_id"' in read(you.machine.home / "posted")


def delivery(you):
    write("notes.md", "A van costs 30,000.\n")
    write("forbidden.yaml", scenes.TERMS)
    you.run("sdp init van")
    assert ("A van costs" in you.handoff, scenes.forbidden(you)) == (True, {"Project Falcon", "Globex"})

    you.start_afresh()
    scenes.deck("deck.pptx", "Buy the van")
    you.run("--from audit")
    assert (you.status["stage"], "Buy the van" in you.handoff) == ("audit", True)

    you.start_afresh()
    you.run("sdp demo --flow delivery")
    assert scenes.open_gate(you) == "init"


def discussions(you):
    write("load.md", scenes.LOAD)
    you.run("sdp init launch", says="agenda flow")
    you.run("sdp init db", says="debate flow")
    you.run("status", says="Paste workspace/db/dialogue/001-argue.handoff.md")
    you.run("sdp demo --flow debate", says="gate result")

    you.start_afresh()
    scenes.debate()
    you.chat(scenes.debater)
    you.confirm("sdp approve result")
    assert you.waits_for == "done"

    you.start_afresh()
    talk = scenes.debate(max_rounds=2)
    you.chat(scenes.debater)
    you.run("sdp reject result --note")
    assert "What about staff time?" in you.handoff
    you.chat(scenes.debater)
    cap, minutes = talk.progress()["cap"], talk.minutes()
    you.run("sdp reject result --extend 20")
    assert (talk.progress()["cap"], talk.minutes(), you.waits_for) == (cap + 20, minutes, "argue")

    you.start_afresh()
    you.python("talk.say(", sdp=sdp)
    assert "The budget is fixed." in you.handoff
    assert {"Ann", "Bo"} < scenes.members(you).keys()


def extending(you):
    shutil.copytree(ROOT / "templates", "templates")
    you.save("FLOW = Flow(", "sdp/flows/proof/__init__.py")
    for name, text in re.findall(
        r"(?ms)^`(templates/[\w/.]+)`:\n\n```\w+\n(.*?)^```$", PAGES["extending.md"]
    ):
        write(name, text)
    write("cache.md", DESIGN)
    clone = Path.cwd()
    you.monkeypatch.setattr("sdp.flows.__path__", [*sdp.flows.__path__, str(clone / "sdp/flows")])
    you.monkeypatch.setattr("sdp.registry.FLOWS", [*sdp.registry.FLOWS, "proof"])
    you.monkeypatch.setattr(templates, "data_dir", lambda name: clone / name)
    _forget_templates()
    try:
        desk = Desk(sdp.init("typos", flow="proof", brief="Proofread it.", inputs=["cache.md"]))
        assert desk.refused("BLOCK-1: A typo\nREADABILITY: 9") == ["ambiguous"]
        desk.reply("READABILITY: 4")
        you.chat()
        desk.project.approve("final")
        assert (desk.point("BLOCK-1")["state"], you.waits_for) == ("resolved", "done")
    finally:
        _forget_templates()


def _forget_templates():
    templates.environment.cache_clear()
    templates.words.cache_clear()


def library(you):
    write("design.md", DESIGN)
    you.python(
        "project.apply()",
        ask_a_model=lambda handoff: fill(handoff, counts={"BLOCK": 1}),
        a_person_says_yes=lambda gate: True,
    )
    assert you.waits_for == "done"
    assert read("design.md") == scenes.work(you)["design.md"] != DESIGN


def reading_reviews(you):
    write("design.md", DESIGN)
    write("review.md", scenes.A_REVIEW)
    blanks = {"FILE": "review.md", "WORK": "design.md", "ID": "FINDING-1", "|suggestion": ""}
    you.run("sdp read", blanks=blanks, says="2 findings. Verdict: reject.")
    you.run("--import", blanks=blanks, says="sdp answer FINDING-1 blocking")
    you.run("sdp answer", blanks=blanks)
    assert (you.status["open_blocking"], you.waits_for) == (2, "rebut")


def research(you):
    you.run("--autopilot")
    assert (you.status["stage"], you.project.settings()["autopilot"]) == ("ideas", True)
    assert "rounding error" in you.handoff

    you.start_afresh()
    write("design.md", DESIGN)
    you.run("--from experiment")
    assert (you.status["stage"], "Price cache" in you.handoff) == ("experiment", True)

    you.start_afresh()
    write("paper.tex", "\\section{Long sums}\nThe error grows slowly.\n")
    you.run("--panel")
    assert (you.status["stage"], "Long sums" in you.handoff) == ("panel", True)

    you.start_afresh()
    you.run("sdp demo --flow research")
    assert scenes.open_gate(you) == "ideas"


def routes(you):
    scenes.changed_repository()
    you.run("sdp review --diff main")
    assert (sorted(scenes.work(you)), you.machine.asked) == (["notes.md", "src/cache.py"], [])
    you.run("sdp run", status=4, says="gate final")
    assert (you.machine.asked, len(you.machine.programs.calls("claude"))) == (["review", "check"], 2)
    you.run("sdp seat reviewer")
    you.run("sdp doctor", says="✓ reviewer")

    you.start_afresh()
    write("design.md", DESIGN)
    assert you.python("sdp.run(")["status"]["state"] == "gate"

    you.start_afresh()
    (entry,) = [code for language, code in blocks(PAGES["routes.md"]) if language == "toml"]
    group, name, target = re.search(r'"(sdp\.\w+)"\]\n(\w+) = "(.+?)"', entry).groups()
    you.save("class AcmeRoute", "sdp_acme.py", above="import acme\n")
    write("sdp_acme-1.dist-info/METADATA", "Name: sdp-acme\nVersion: 1\n")
    write("sdp_acme-1.dist-info/entry_points.txt", f"[{group}]\n{name} = {target}\n")
    you.monkeypatch.syspath_prepend(Path.cwd())
    acme = types.SimpleNamespace(complete=lambda model, prompt: fill(prompt))
    you.monkeypatch.setitem(sys.modules, "acme", acme)
    assert sdp.run(scenes.review().project, seats={"reviewer": "acme:large"})["state"] == "gate"


def scanning(you):
    write("forbidden.yaml", scenes.TERMS)
    scenes.report("out/report.docx", "As in Project Falcon, for Globex.")
    found = you.run("sdp scan out/", status=1)
    assert ("P0 Project Falcon" in found, "P0 Globex" in found) == (True, True)
    scenes.report("out/report.docx", "Buy the van.")
    you.run("sdp check out/", says="Passed")
    you.run("sdp snapshot out/")
    assert Path("sent/v1/report.docx").read_bytes() == Path("out/report.docx").read_bytes()
    you.run("--verify", says="Passed")

    shutil.rmtree("sent")
    results = []
    noting = {name: _noted(getattr(sdp, name), results) for name in sdp.__all__}
    you.python("sdp.scan(", sdp=types.SimpleNamespace(**noting))
    scanned, checked, made, verified = results
    assert (scanned["ok"], checked["ok"], list(made["files"]), verified["ok"]) == (
        True,
        True,
        ["report.docx"],
        True,
    )


def _noted(function, results):
    return lambda *args, **kwargs: results.append(function(*args, **kwargs))


def ui(you):
    scenes.review(REVIEW)
    with you.start("sdp ui") as server:
        assert scenes.project_on_the_page(server) == "cache"
        until(lambda: you.machine.opened == server.output.splitlines()[:1])

    with socket.create_server(("127.0.0.1", 0)) as probe:  # the page's own port may be in use here
        port = probe.getsockname()[1]
    with you.start("--no-open", blanks={"8710": port}) as server:
        server.says(f"http://127.0.0.1:{port}/")
        assert scenes.project_on_the_page(server) == "cache"
    assert len(you.machine.opened) == 1

    you.run("--format html")
    assert re.search("(?s)<html.*A reader can put a stale price back", read("review.html"))


def second_opinions(you):
    write("design.md", DESIGN)
    you.run("--reviewer gemini")
    you.project.submit(fill(you.handoff))
    you.run("sdp skip")
    you.run("sdp ask", says="Reviewers: ▶ chatgpt (waiting), – gemini (absent), ▶ deepseek (waiting)")

    you.start_afresh()
    scenes.prices()
    you.run("--test")
    assert [test["result"] for test in you.project.test()] == ["passed"]
