"""The files and projects that the examples take for granted, and the steps that several stories share."""

import json
import subprocess
from pathlib import Path

import sdp
from tests.checks import samples
from tests.discussion import scripted_model
from tests.manual.reader import read, write
from tests.proof import shop
from tests.support import ANSWERS, BLOCK, DESIGN, FIX, REBUT, RESOLVED, REVIEW, Desk
from tests.web.client import Client

FIXED = "commit, then delete the key"
A_REVIEW = (
    "## Critical\n\n- Stale prices come back.\n\n## Concerns\n\n- No metric is named.\n\nVerdict: Reject\n"
)
LOAD = "Cache eviction goes by age.\n\nMáy chủ chậm trên đường truyền.\n"
TEAM = "members:\n  - name: Ann\n  - name: Bo\n"
TERMS = "clients: [Globex]\n"
_TWO_BLOCKS = ANSWERS + BLOCK + "BLOCK-2: A retry writes twice\nVERDICT: revise"
_ONE_DISPUTED = "BLOCK-1: fixed. The commit comes first.\nBLOCK-2: disputed. Each write has a key.\n" + FIX
_ONE_STANDS = "BLOCK-1: resolved. It is safe.\nBLOCK-2: unresolved. Keys expire.\nVERDICT: revise"


def review(*replies, **settings):
    """A review of cache.md that waits for the reviewer, and then gets these replies."""
    write("cache.md", DESIGN)
    return Desk.start(**settings).reply(*replies)


def review_at_its_gate():
    return review(REVIEW, REBUT, RESOLVED)


def review_that_block_2_holds_up():
    return review(_TWO_BLOCKS, _ONE_DISPUTED, _ONE_STANDS, rebuttals=1)


def prices():
    write("prices.py", shop.PRICES)
    write("checks.py", shop.CHECKS)
    write("empty_list.py", shop.SIGNED)


def debate(**settings):
    write("load.md", LOAD)
    project = sdp.init(
        "db", flow="debate", brief="Shard?", criteria="A plan", inputs=["load.md"], settings=settings
    )
    return sdp.Discussion(project)


def delivery():
    return sdp.init("van", flow="delivery", brief="Should the bakery buy a van?")


def debater(handoff):
    """Every position and claim speaks of a cache, in Chinese."""
    return scripted_model.reply(handoff).replace("What the script says.", "先加缓存，再分片。")


def changed_repository():
    """Its branch `main` has two files, and both have been edited since."""
    names = ("src/cache.py", "notes.md")
    for name in names:
        write(name, "ttl = 600\n")
    for args in (["init", "-q", "-b", "main"], ["add", "."], ["commit", "-q", "-m", "Begin"]):
        subprocess.run(["git", *args], check=True)
    for name in names:
        write(name, "ttl = 60\n")


def deck(path, title):
    write(path, samples.saved(samples.deck(title)))


def report(path, text):
    document = samples.report()
    document.add_heading("Executive summary")
    document.add_paragraph(text)
    document.add_heading("Risks")
    document.add_paragraph("Fuel may cost more.")
    write(path, samples.saved(document))


def work(you):
    return you.project.work()["files"]


def members(you):
    return {member["name"]: member for member in sdp.Discussion(you.project).team()}


def forbidden(you):
    return {term["text"] for term in you.project.forbid([])}


def open_gate(you):
    return you.project.gate()["id"]


def sarif_levels(path):
    return [result["level"] for result in json.loads(read(path))["runs"][0]["results"]]


def paste_and_copy(you, watch, reply):
    """One turn at the chat, while `sdp watch --clipboard` runs."""
    id = you.status["handoffs"][0]["id"]
    watch.says(f"Copied {id}")
    assert you.machine.paste() == you.handoff
    you.machine.copy(reply)
    watch.says(f"Took in the reply to {id}")


def project_on_the_page(ui):
    """Opens the address that `sdp ui` has printed first."""
    web = Client(ui.says("Stop with Ctrl-C").splitlines()[0])
    assert "<html" in web.send("GET", web.prefix).text
    return web.get(web.fragment).data["status"]["project"]


def skills_in(folder):
    return sorted(path.parts[-4] for path in Path(folder).glob(".*/skills/sdp/SKILL.md"))


def waive_block_2(you):
    you.start_afresh()
    desk = review_that_block_2_holds_up()
    you.confirm("--waive BLOCK-2")
    assert (desk.point("BLOCK-2")["state"], you.waits_for) == ("waived", "done")
