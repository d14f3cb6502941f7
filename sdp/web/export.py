"""The report as HTML: for the page, and as one file that needs no server, no script and no network."""

import re
from collections.abc import Mapping
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from sdp.api.project import Project
from sdp.views.results import Thread
from sdp.web.prose import parse, to_html

if TYPE_CHECKING:
    from markdown_it.token import Token

_CSS = Path(__file__).parent / "static" / "css"
_POINT_HEADING = re.compile(r"\W*([A-Z][A-Z-]*-\d+)(?::| \()")
_PAGE = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{css}</style>
</head>
<body>
<main class="report prose">
{body}</main>
</body>
</html>
"""


def report_html(project: Project) -> str:
    """The report as one HTML file, made from `report.md` so that the two never disagree."""
    report = project.report()
    return _PAGE.format(
        lang=escape(project.settings()["lang"]),
        title=escape(f"{report['project']} · sdp"),
        css="".join((_CSS / name).read_text("utf-8") for name in ("base.css", "prose.css")),
        body=report_body(report["markdown"], report["points"]),
    )


def report_body(markdown: str, points: list[Thread]) -> str:
    """The report as HTML, with each point's row in a table linked to its heading."""
    tokens, by_id = parse(markdown), {point["id"]: point for point in points}
    pairs = list(pairwise(tokens))
    anchored: dict[str, Thread] = {}
    for opening, inline in pairs:
        found = _POINT_HEADING.match(inline.content) if opening.type == "heading_open" else None
        if found and found[1] in by_id and found[1] not in anchored:
            point = anchored[found[1]] = by_id[found[1]]
            opening.attrs.update({"id": point["id"], "class": "blocks" if point["blocks"] else "stands"})
    for opening, inline in pairs:
        if opening.type == "td_open":
            _link_cell(inline, anchored)
    return (
        to_html(tokens).replace("<table>", '<div class="wide"><table>').replace("</table>", "</table></div>")
    )


def _link_cell(inline: "Token", anchored: Mapping[str, Thread]) -> None:
    if inline.content in anchored and inline.children:
        id, cell = escape(inline.content), inline.children[0]
        cell.type, cell.content = "html_inline", f'<a class="id" href="#{id}">{id}</a>'
