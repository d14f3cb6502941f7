"""Reads a report as its readers' programs do, and plays the recordings to their ends."""

import json
import re
import shutil
from html.parser import HTMLParser

from markdown_it import MarkdownIt

import sdp
from sdp.demo.play import RECORDINGS, recorded_responder, start_recorded
from sdp.watch.loop import run
from tests.support import unlinked

FLOWS = ("review", "research", "delivery", "debate", "agenda")
REASON = "Good enough for a workshop."


def play(flow, folder):
    """The finished project, and a copy of it at each gate, by the gate's id."""
    project, at = start_recorded(flow, "full", dir=folder / "done"), {}
    picks = json.loads((RECORDINGS / flow / "recording.json").read_bytes()).get("picks", {}).get("full", ())
    while run(project, responder=recorded_responder(project))["state"] == "gate":
        gate = project.gate()
        at[gate["id"]] = sdp.Project(shutil.copytree(project.dir, folder / gate["id"], dirs_exist_ok=True))
        project.approve(
            gate["id"],
            pick=picks if gate["picks"] else (),
            waive=gate["blocking"],
            note=REASON if gate["blocking"] else "",
            who="Ada",
        )
    return project, at


def first_screen(project):
    """What stands before the contents."""
    return unlinked(re.split(r"\n## (?:Contents|目录)\n", project.report()["markdown"])[0])


def section(project, title):
    return unlinked(project.report()["markdown"]).split(f"\n## {title}\n")[1].split("\n## ")[0]


class Page(HTMLParser):
    """The ids and links of some HTML, and its text: all of it, and that outside links, code and titles."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.headings, self.text, self.plain = set(), [], [], [], "", ""
        self._open = []
        self.feed(html.partition("<body>")[2] or html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes["href"]] if "href" in attributes else []
        self.headings += [[tag, ""]] if re.fullmatch(r"h\d", tag) else []
        self._open += [] if tag in ("br", "hr") else [(tag, attributes.get("id"))]

    def handle_endtag(self, tag):
        assert tag in ("body", "html", "hr", "br") or self._open.pop()[0] == tag

    def handle_data(self, data):
        tags, ids = {tag for tag, _ in self._open}, {id for _, id in self._open}
        self.text += data
        if self.headings and self.headings[-1][0] in tags:
            self.headings[-1][1] += data
        if not tags & {"a", "code", "summary", "h3"}:
            self.plain += " " + ("" if data.strip() in ids else data)


def as_on_github(markdown):
    """The report as a forge shows it, where HTML is allowed and headings have anchors."""
    page = Page(MarkdownIt("js-default", {"html": True}).render(markdown))
    for _, text in page.headings:
        slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        again = sum(bool(re.fullmatch(rf"{slug}(-\d)?", id)) for id in page.ids if slug in page.ids)
        page.ids.append(f"{slug}-{again}" if again else slug)
    return page
