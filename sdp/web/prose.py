"""Markdown that someone else wrote, as HTML that can run nothing and fetch nothing."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape
from typing import TYPE_CHECKING, Any

from sdp.model.errors import missing_extra
from sdp.text.safe import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_OWN_LINK = re.compile("#")
_DIFF_LINES = {"+": "added", "-": "removed", "@": "hunk"}


@lru_cache(maxsize=4096)
def prose(text: str) -> str:
    return to_html(parse(text))


def parse(text: str, *, own_links: bool = False) -> "list[Token]":
    """The tokens of a Markdown text.

    `own_links` allows only links within the page. It is for a text in which models' links are escaped.
    """
    tokens = _markdown(own_links).parse(printable(text.replace("\r\n", "\n")))
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content policy would refuse
        for link in (child for child in token.children or () if child.type == "link_open"):
            # The label is a model's word, so the tooltip says where the link really goes.
            link.attrs.update(title=link.attrs["href"], target="_blank", rel="noopener noreferrer")
    return tokens


def to_html(tokens: "Sequence[Token]") -> str:
    return str(_markdown().renderer.render(tokens, _markdown().options, {}))


@cache
def _markdown(own_links: bool = False) -> "MarkdownIt":
    try:
        from markdown_it import MarkdownIt
    except ImportError:
        raise missing_extra("ui", "making HTML") from None

    options: dict[str, Any] = {"html": False, "breaks": True, "highlight": _highlight}
    # A reference's definition would vanish from the page, and with it words that a person should see.
    markdown = MarkdownIt("js-default", options).disable(["image", "reference"])
    allowed = _OWN_LINK if own_links else _SAFE_LINK
    markdown.validateLink = lambda url: bool(allowed.match(url))  # type: ignore[method-assign]
    return markdown


def _highlight(code: str, language: str, attributes: str) -> str:
    if language != "diff":
        return ""
    lines = code.removesuffix("\n").split("\n")
    return "".join(f'<span class="{_diff_class(line)}">{escape(line)}\n</span>' for line in lines)


def _diff_class(line: str) -> str:
    return (
        "hunk"
        if line.startswith(("--- a/", "+++ b/", "--- /dev/null", "+++ /dev/null"))
        else _DIFF_LINES.get(line[:1], "kept")
    )
