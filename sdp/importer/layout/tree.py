"""Lines to a tree: headings hold labels, labels hold blocks, items hold what is indented under them."""

import re
from dataclasses import dataclass, field

from sdp.importer.layout.sections import Role, Section, read_section
from sdp.importer.ratings.severity import ADVICE, Scale
from sdp.importer.ratings.tags import Head, read_head
from sdp.importer.text.labels import label
from sdp.importer.text.lines import Form, Line
from sdp.importer.verdicts.locate import answers

# Lines that serve as headings rank below the six real levels.
_SECTION, _TITLE = 7, 8
SIGNS = ("⚠", "❌", "❗", "✅", "✔", "✓", "✗")  # they serve as bullets
_DEEPEST = 16
_SENTENCE_ENDS = (".", "。", "!", "！", "?", "？", ";", "；", ",", "，")
_COLONS = (":", "：")
_VALUE = re.compile(r"[:：]\s?\S")
_COUNTED = re.compile(r"(\D*)(\d+)")
_NO_HEAD = Head("")


@dataclass(slots=True, eq=False)
class Node:
    line: Line
    start: int  # indexes into the lines
    end: int
    head: Head = _NO_HEAD
    label: str = ""  # see labels.py
    section: Section | None = None
    level: int = 0  # above 0 for a heading, or a line that serves as one
    verdict: bool = False  # it is the verdict that the line above announces
    children: list["Node"] = field(default_factory=list)

    @property
    def tagged(self) -> bool:
        """Whether it has a severity of its own. "Suggestion:" is none, as it may open a finding's fix."""
        rating = self.head.rating
        return bool(rating and self.head.title and not self.label)


def build_tree(lines: list[Line], scale: Scale) -> Node:
    root = Node(Line(0, "", Form.BLANK), 0, len(lines))
    marked = any(line.form is Form.HEADING for line in lines)
    rendered = not marked and not any(
        line.bold or (line.form is Form.ITEM and not line.ordinal) for line in lines
    )
    margin = min((line.depth for line in lines if line.form in (Form.TEXT, Form.ITEM)), default=0)
    stack, previous = [root], root.line
    for index, line in enumerate(lines):
        if line.form is Form.BLANK:
            continue
        verdict, previous = answers(previous, line), line
        node = Node(line, index, index + 1, verdict=True) if verdict else _node(line, index, scale)
        if line.form is Form.HEADING:
            node.level = line.depth
        elif line.depth <= margin + 1 and not verdict:
            node.level = _rank(node, stack, marked)
        if not _continues(node, stack[-1], rendered):
            while len(stack) > 1 and not _holds(stack[-1], node, len(stack)):
                stack.pop()
            stack[-1].children.append(node)
            stack.append(node)
        for above in stack[1:]:
            above.end = index + 1
    return root


def _node(line: Line, index: int, scale: Scale) -> Node:
    node = Node(line, index, index + 1)
    if line.form in (Form.HEADING, Form.ITEM, Form.TEXT):
        node.head = read_head(line, scale)
        node.label = label(line.text)[0]
        if line.form is Form.HEADING or not _VALUE.search(node.head.title):
            node.section = read_section(node.head, scale)
    return node


def _rank(node: Node, stack: list[Node], marked: bool) -> int:
    """Gives the level of a line that serves as a heading without being one, else 0."""
    line, section = node.line, node.section
    bold = bool(line.bold) and len(line.text.rstrip(":： ")) <= len(line.bold)
    if line.form is Form.ITEM:
        named = section and (section.role is not Role.FINDINGS or section.rating or not node.head.title)
        return _SECTION if line.ordinal and not marked and named and section and _plain(node, section) else 0
    if line.form is not Form.TEXT:
        return 0
    inside = any(_is_title(above) for above in stack)
    if node.label and (inside or not section):
        return 0
    if section and not (node.head.key and bold and not section.pure and not section.rating):
        announced = line.text.endswith(_COLONS) and (section.pure or not inside or section.lists)
        if announced or (bold and (section.pure or not inside)) or _plain(node, section):
            return _SECTION
    detail = (inside and line.text.endswith(_COLONS)) or _VALUE.search(line.text)  # "**Score: 7/10**"
    return _TITLE if bold and (node.head.key or node.tagged or not detail) else 0


def _plain(node: Node, section: Section) -> bool:
    """Whether it is a heading that has lost its Markdown."""
    text = node.line.text
    short = (
        len(text.split()) <= 4
        and section.role in (Role.FINDINGS, Role.ASIDE, Role.SETTLED)
        and not node.head.key
    )
    graded = section.rating and section.rating.force > ADVICE and not node.head.led
    return not text.endswith(_SENTENCE_ENDS) and (
        section.pure or (short and (bool(graded) or text.istitle()))
    )


def _is_title(node: Node) -> bool:
    if node.level == _TITLE:
        return bool(node.head.key) or not node.line.text.endswith(_COLONS)
    return not node.level and bool(node.head.key or node.tagged)


def _continues(node: Node, last: Node, rendered: bool) -> bool:
    """Whether this is the next line of the block before it."""
    form = node.line.form
    if last.level or node.level or last.end != node.start:
        return False
    if form in (Form.ROW, Form.QUOTE, Form.OPAQUE):
        return form is last.line.form
    if form is not Form.TEXT or last.line.form not in (Form.TEXT, Form.ITEM):
        return False
    if node.line.text.startswith(SIGNS):
        return False
    if node.label or node.head.led or node.head.key or node.line.bold or node.tagged:
        return False
    # A page gives each block one line; only a terminal wraps, and then mostly within a sentence.
    return not rendered or node.line.text[:1].islower()


def _succeeds(node: Node, title: Node) -> bool:
    """Whether it is the next in a series of titles, as "**B2 Title.** Text" is after "**B1 Title**"."""
    before, after = (_COUNTED.fullmatch(one.head.key) for one in (title, node))
    if not (before and after and node.line.bold and node.line.form is Form.TEXT):
        return False
    return before[1] == after[1] and int(after[2]) == int(before[2]) + 1


def _holds(above: Node, node: Node, depth: int) -> bool:
    if node.level:
        return 0 < above.level < node.level
    if above.level:
        return above.level != _TITLE or not (node.line.form is Form.RULE or _succeeds(node, above))
    return above.line.form is Form.ITEM and node.line.depth > above.line.depth + 1 and depth < _DEEPEST
