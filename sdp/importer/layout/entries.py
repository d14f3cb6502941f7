"""Group the blocks of a section into entries: each opener with the blocks that belong to it."""

import re
from dataclasses import replace

from sdp.importer.layout.tree import SIGNS, Node
from sdp.importer.text.lines import Form

_CLOSING = re.compile(
    r"\W{0,4}(?:overall\b|in (?:summary|short|conclusion)|(?:summary|conclusion|bottom line)\s?:|final \w+:"
    r"|let me know|would you like|if you(?:'d| would)? (?:like|want)|happy to|hope th|thanks|do you want"
    r"|总[体的]|综上|整体|总结|结论|如果你?需要|如需|希望)",
    re.I,
)
_PREFACE = re.compile(
    r"\W{0,4}(?:these|the following|here (?:are|is)|below|ordered|sorted|listed|in order|i (?:found|have"
    r"|reviewed)"
    r"|(?:issues|items|findings|things) that|以下|下面|这些|按)",
    re.I,
)
_FULL_STOPS = (".", "。", "!", "！", "?", "？", ":", "：", ";", "；")


def closes(node: Node) -> bool:
    """Whether the review turns here from its findings to the work as a whole."""
    return node.line.form is Form.TEXT and bool(_CLOSING.match(node.line.text))


def entries(blocks: list[Node], listing: bool) -> list[Node]:
    """Groups blocks into entries. With `listing`, even a plain paragraph may be a finding."""
    openers = _openers(blocks, listing)
    last = max(openers, default=-1)
    grouped: list[Node] = []
    current, roomy = None, False
    for index, block in enumerate(blocks):
        if index in openers:
            current = replace(block, children=list(block.children))
            grouped.append(current)
        elif current and _belongs(block, current, index < last or roomy):
            roomy = roomy or (index < last and block.start > current.end and not block.label)
            current.children.append(block)
            current.end = block.end
        else:
            current = None
            if block.line.form is Form.ROW:
                grouped.append(block)
    return grouped


def _belongs(block: Node, entry: Node, enclosed: bool) -> bool:
    form = block.line.form
    if form is Form.RULE or closes(block):
        return False
    touches = block.start == entry.end or (
        entry.children[-1] if entry.children else entry
    ).line.text.endswith(":")
    if form is Form.ROW:
        return bool(entry.head.key or entry.tagged) and (enclosed or touches)
    return enclosed or touches or bool(block.label) or form is not Form.TEXT


def _openers(blocks: list[Node], listing: bool) -> set[int]:
    if forms := _forms(blocks):
        return forms
    styles = {index: style for index, block in enumerate(blocks) if (style := _style(block))}
    marked = {index for index in styles if blocks[index].tagged or blocks[index].head.named}
    if not listing:
        styles = {index: style for index, style in styles.items() if index in marked or style != "bold"}
    if styles:
        first = _leading_style(list(styles.values()))
        for index in _steps(blocks):
            styles.pop(index, None)
        return (
            marked | {index for index, style in styles.items() if style == first} | _suggested(blocks, marked)
        )
    if listing:
        return _paragraphs(blocks) or _records(blocks)
    labels = {block.label for block in blocks if block.label}  # "Risk level: low" alone grades the work
    return _suggested(blocks, marked) or (_records(blocks) if labels > {"SEVERITY"} else set())


def _style(block: Node) -> str:
    form = block.line.form
    if form not in (Form.ITEM, Form.TEXT) or closes(block):
        return ""
    if block.head.key:
        return "numbered"
    if block.label and not (form is Form.ITEM and block.children and block.label in ("PLACE", "PROBLEM")):
        return ""
    if form is Form.ITEM or block.line.text.startswith(SIGNS):
        return "bullet"
    return "tagged" if block.tagged else "bold" if block.line.bold else ""


def _steps(blocks: list[Node]) -> set[int]:
    """Finds the items that count from 1 again after "Steps:" or "Fix:", and belong to the entry above."""
    steps: set[int] = set()
    counted, expected = False, 0
    for index, block in enumerate(blocks):
        if not block.line.ordinal:
            expected = 0
            continue
        number, before = int(block.line.ordinal), blocks[index - 1].line
        restarts = counted and number == 1 and before.form is Form.TEXT and before.text.endswith((":", "："))
        if restarts or number == expected:
            steps.add(index)
        counted, expected = True, number + 1 if index in steps else 0
    return steps


def _leading_style(styles: list[str]) -> str:
    """Picks the style that opens a section's entries: the first, but not one bold line above a list."""
    if styles[0] == "bold" and len(styles) > 1 and styles.count("bold") == 1:
        return styles[1]
    return styles[0]


def _suggested(blocks: list[Node], marked: set[int]) -> set[int]:
    """Finds the "Suggestion: ..." blocks that are findings, as they stand among one-line findings."""
    found: set[int] = set()
    for index, block in enumerate(blocks):
        if block.label == "FIX" and block.head.led and block.head.title:
            before = blocks[index - 1]
            follows = index - 1 in marked or index - 1 in found
            alike = before.line.form is block.line.form and not before.head.key and before.head.led
            if (follows and alike) or not any(
                b.label or b.head.key for b in blocks[max(0, index - 3) : index]
            ):
                found.add(index)
    return found


def _forms(blocks: list[Node]) -> set[int]:
    """Finds where each finding starts in one flat list of fields whose names repeat."""
    if not (blocks and blocks[0].label and blocks[0].line.bold):
        return set()
    starts = {index for index, block in enumerate(blocks) if block.line.bold == blocks[0].line.bold}
    return starts if 1 < len(starts) == sum(block.label == "SEVERITY" for block in blocks) else set()


def _records(blocks: list[Node]) -> set[int]:
    """Finds where each finding starts among bare labelled lines: wherever the first label recurs."""
    first = next((block.label for block in blocks if block.label), None)
    return {index for index, block in enumerate(blocks) if block.label == first}


def _paragraphs(blocks: list[Node]) -> set[int]:
    texts = {
        index: block.line.text
        for index, block in enumerate(blocks)
        if block.line.form is Form.TEXT and not block.label and not closes(block)
    }
    if any(block.line.form is Form.ROW for block in blocks):
        return set()
    ends = (index for index, block in enumerate(blocks) if closes(block) or block.line.form is Form.RULE)
    end = next((index for index in ends if index), len(blocks))
    texts = {index: text for index, text in texts.items() if index < end and not _PREFACE.match(text)}
    titles = {index for index, text in texts.items() if len(text) < 120 and not text.endswith(_FULL_STOPS)}
    titles = {index for index in titles if blocks[index].end == blocks[index].start + 1}
    if titles and min(titles) == min(texts):
        return titles
    return {index for index, text in texts.items() if not text.endswith((":", "："))}
