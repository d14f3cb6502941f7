"""Lays out `report.md` as HTML: cards on its first screen, folds, the chart, and every id as a link.

Only the report's own blocks are given a shape. What a model wrote stands in quotations or is escaped,
so it can be none of them.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING
from urllib.parse import unquote

from sdp.text.report_links import POINT_ID, slugs, thread_id
from sdp.text.safe import columns
from sdp.views.results.records import Thread
from sdp.web.prose import parse, to_html

if TYPE_CHECKING:
    from markdown_it.token import Token

Block = list["Token"]

_TONES = {"⛔": "bad", "⚖": "warn", "⚠": "warn", "✅": "good", "⏳": "open"}
_SHORT = 12  # columns of a cell that is never broken, such as a date
_FOLD = re.compile(r"<details><summary>([^<]*)</summary>")
_LEADING_ID = re.compile(rf"(?:\*\*)?({POINT_ID})")


def sheet(markdown: str, points: Sequence[Thread], chart: str) -> str:
    blocks = list(_blocks(parse(markdown, own_links=True)))
    _link(blocks, _anchor(blocks), {one["id"]: point["id"] for point in points for one in point["joined"]})
    by_id = {point["id"]: point for point in points}
    starts = [at for at, block in enumerate(blocks) if block[0].tag == "h2"]
    title, verdict, *facts = blocks[: starts[0]]
    parts = [f'<header>{_html(title)}<div class="verdict {_take_tone(verdict)}">{_html(verdict)}</div>']
    parts += [*map(_html, facts), "</header>"]
    for start, end in pairwise([*starts, len(blocks)]):
        section = blocks[start:end]
        parts += [f'<section class="{_kind(section)}">', *_laid_out(section, by_id, chart), "</section>"]
    return "\n".join(parts)


def _blocks(tokens: Sequence["Token"]) -> Iterator[Block]:
    block: Block = []
    for token in tokens:
        block.append(token)
        if token.level == 0 and token.nesting <= 0:
            yield block
            block = []


def _source(block: Block) -> str:
    """The Markdown of a heading or a paragraph of the report's own, and else ""."""
    if block[0].type == "heading_open":
        return f"{block[0].markup} {block[1].content}"
    return block[1].content if block[0].type == "paragraph_open" else ""


def _html(block: Block) -> str:
    for opening, inline in pairwise(block):
        if opening.type == "td_open" and columns(inline.content) <= _SHORT:
            opening.attrs["class"] = "short"
    html = to_html(block)
    return html.replace("<table>", '<div class="wide"><table>').replace("</table>", "</table></div>")


def _take_tone(block: Block) -> str:
    """The tone for the mark that opens a block. The mark goes, as the colour says the same."""
    first = (block[1].children or [block[1]])[0]
    if tone := _TONES.get(first.content[:1], ""):
        first.content = first.content[1:].lstrip()
    return tone


def _kind(section: Sequence[Block]) -> str:
    if tone := _take_tone(section[0]):
        return f"card-of {tone}"
    if any(thread_id(_source(block)) for block in section):
        return "record"
    is_numbered = len(section) == 2 and section[1][0].type == "ordered_list_open"
    return "contents" if is_numbered else "plain"


def _laid_out(section: Sequence[Block], points: Mapping[str, Thread], chart: str) -> Iterator[str]:
    blocks = iter(section)
    for block in blocks:
        source = _source(block)
        if (id := thread_id(source)) in points:
            title, _ = next(blocks), next(blocks)  # the second opens its fold
            yield _thread(points[id], source.partition(": ")[2], title)
        elif fold := _FOLD.fullmatch(source):
            yield f'<details class="fold"><summary>{escape(fold[1])}</summary><div class="inside prose">'
        elif source == "</details>":
            yield "</div></details>"
        else:
            yield chart if block[0].info == "chart" else _html(block)


def _thread(point: Thread, state: str, title: Block) -> str:
    """Opens a thread's fold. Its id stands inside, so that a browser opens it for a link."""
    tone = "bad" if point["blocks"] else "warn" if point["state"] == "waived" else ""
    return (
        f'<details class="point {tone}"><summary><span class="id">{escape(point["id"])}</span>'
        f'<span class="said">{"".join(to_html([one]) for one in title if one.type == "inline")}</span>'
        f'<span class="state">{"⚠ " if point["flags"] else ""}{escape(state)}</span></summary>'
        f'<div class="inside prose" id="{escape(point["id"])}">'
    )


def _anchor(blocks: Sequence[Block]) -> dict[str, str]:
    """Gives an anchor to each section, and to each id with no thread. Returns the anchor for each link."""
    headings = [block for block in blocks if block[0].type == "heading_open"]
    targets = {}
    for block, slug in zip(headings, slugs(block[1].content for block in headings), strict=True):
        if id := thread_id(_source(block)):
            targets[slug] = targets[id] = id
        elif block[0].tag == "h2":
            targets[slug] = block[0].attrs["id"] = slug
    own = [token for block in blocks if block[0].type != "blockquote_open" for token in block]
    for holder, inside in (("heading_open", 1), ("tr_open", 2), ("list_item_open", 2)):
        for opening, inline in zip(own, own[inside:], strict=False):
            found = _LEADING_ID.match(inline.content) if opening.type == holder else None
            # In a list, only a bold id is set down. A plain one refers to its place.
            if found and found[1] not in targets and (holder != "list_item_open" or found[0] != found[1]):
                targets[found[1]] = opening.attrs["id"] = inline.meta["sets_down"] = found[1]
    return targets


def _link(blocks: Sequence[Block], targets: dict[str, str], joined: Mapping[str, str]) -> None:
    targets = targets | {id: host for id, host in joined.items() if host in targets}
    for before, block in pairwise(blocks):
        is_title = bool(thread_id(_source(before)))  # a link there would take the click that opens the fold
        for inline in (token for token in block if token.type == "inline" and not is_title):
            _link_inline(inline, targets)


def _link_inline(inline: "Token", targets: Mapping[str, str]) -> None:
    def link(found: re.Match[str]) -> str:
        leads_on = found[0] in targets and found[0] != inline.meta.get("sets_down")
        return f'<a class="id" href="#{targets[found[0]]}">{found[0]}</a>' if leads_on else found[0]

    in_link = False
    for child in inline.children or ():
        if child.type == "link_open" and (href := str(child.attrs["href"])).startswith("#"):
            target = targets.get(unquote(href[1:]), "")
            child.attrs = {"href": f"#{target}", **({"class": "id"} if re.match(POINT_ID, target) else {})}
        elif child.type == "softbreak":  # a document's lines flow together. A model's end in a hard break
            child.type, child.content = "text", "\n"
        elif child.type == "text" and not in_link and re.search(POINT_ID, child.content):
            child.type, child.content = "html_inline", re.sub(POINT_ID, link, escape(child.content))
        in_link = child.type == "link_open" or (in_link and child.type != "link_close")
