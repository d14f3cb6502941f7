"""A file of the work loses no sign on its way into the report, and can do nothing there."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.text.readable import readable
from tests.report.reading import as_on_github

PIECES = [
    "*",
    "**",
    "_",
    "`",
    "```",
    "~~",
    "|",
    "\n",
    "\n\n",
    " ",
    "    ",
    "a",
    "7. ",
    "<b>",
    "[x](y)",
    ":-:",
]
PIECES += ["\\", "## ", "> ", "+ ", "---", "&amp;", "<details>", "https://sdp.example/"]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@pytest.mark.parametrize("name", ["a.md", "a.docx", "a.tex"])
@settings(max_examples=300, derandomize=True, deadline=None)
@given(text=texts)
def test_no_text_makes_a_link_a_heading_or_html(name, text):
    page = as_on_github(f"{readable(text, name)}\n\n# After\n")
    assert not page.tags & {"a", "b", "img", "details"}
    assert page.headings == [["h1", "After"]]


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.tex", "a.txt"])
@pytest.mark.parametrize(
    "text", ["p < 0.05* and 0.01**, x*y", "3. Third\n\n7. Seventh", "a_1 and _b_ ~~c~~ `d` \\e", "+ 5\n> 3"]
)
def test_a_document_keeps_its_stars_and_its_numbers(name, text):
    assert as_on_github(readable(text, name)).text.split() == text.split()


def test_a_word_table_is_a_table_with_every_cell():
    page = as_on_github(readable("| a | b |\n| 0.3** | 0.2* | wide |\nAfter.", "a.docx"))
    assert "table" in page.tags
    assert re.findall(r"\S+", page.text) == ["a", "b", "0.3**", "0.2*", "wide", "After."]
