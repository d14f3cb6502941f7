"""What models wrote stays text, on the page and in the report."""

from html.parser import HTMLParser

import pytest

import sdp
from sdp.web.export import report_html
from sdp.web.prose import prose
from tests.support import ANSWERS, REBUT, RESOLVED, REVIEW, Desk

MARKUP = [
    "<script>alert(1)</script>",
    "<img src=x.png onerror=alert(1)>",
    "![chart](https://sdp.example/x.png)",
    "[here](javascript:alert(1))",
    "[here](JaVaScRiPt&#58;alert(1))",
    "[here](data:text/html,x)",
    "[here](api/projects)",
    "[here](//sdp.example/)",
    "<javascript:alert(1)>",
    '[here](https://sdp.example/"onmouseover="alert(1))',
    "```diff\n+</span><script>alert(1)</script>\n```",
    '```"><img src=x.png>\ncode\n```',
    "| a |\n|:-:|\n| <style>*{}</style> |",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, wanted):
        return [value for name, value in self.attributes if name == wanted]


def assert_inert(page):
    assert not {"script", "img", "style", "link", "iframe", "object", "form"} & set(page.tags)
    assert {name for name, _ in page.attributes} <= {"href", "title", "target", "rel", "class", "id", "start"}
    assert all(link.startswith(("https://", "#")) for link in page.values("href"))


def body(html):
    return Page(html.partition("<body>")[2])


@pytest.mark.parametrize("text", MARKUP)
def test_markup_runs_nothing_and_loads_nothing(text):
    assert_inert(Page(prose(text)))


def test_ordinary_markdown_is_rendered_and_no_words_vanish():
    page = Page(prose("**Use** `a<b`\n\n[1]: https://sdp.example/proof\n\n<!-- aside --> \u202eright"))
    assert {"strong", "code"} <= set(page.tags)
    assert all(words in page.text for words in ("a<b", "[1]: https://sdp.example/proof", "<!-- aside -->"))
    assert "\u202e" not in page.text


def test_the_report_holds_each_thread_the_decision_and_the_changes(desk):
    desk.reply(REVIEW, REBUT, RESOLVED).project.approve("final", who="Ada", note="Ship it.")
    page = body(report_html(desk.project))

    for words in ("A reader can put a stale price back", "The order is now safe.", "Ada", "Ship it."):
        assert words in page.text
    assert "added" in page.values("class")
    assert "#BLOCK-1" in page.values("href")
    assert {link[1:] for link in page.values("href")} <= set(page.values("id"))


def test_the_report_is_one_inert_file_whatever_the_work_and_the_replies_hold(here):
    (here / "cache.md").write_text("\n\n".join(MARKUP), encoding="utf-8")
    desk = Desk.start(lang="zh")
    desk.reply(ANSWERS + f"BLOCK-1: {MARKUP[0]}\n" + "\n".join(MARKUP[:10]) + "\nVERDICT: reject")
    html = report_html(desk.project)

    assert_inert(body(html))
    assert MARKUP[0] in body(html).text
    assert '<html lang="zh">' in html
    assert not any(fetch in html.partition("<body>")[0] for fetch in ("url(", "@import", "<link", "<script"))


@pytest.mark.parametrize("flow", ["debate", "agenda", "research", "delivery"])
def test_each_flow_has_a_report(here, flow):
    page = body(report_html(sdp.init("plan", flow=flow, brief="Should we cache <b>prices</b>?")))
    assert "Should we cache <b>prices</b>?" in page.text
    assert_inert(page)
