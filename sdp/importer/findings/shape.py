"""Tells from a node's own shape whether it is one finding or a group of them."""

import re

from sdp.importer.findings.candidate import says_nothing
from sdp.importer.layout.entries import closes
from sdp.importer.layout.sections import Role
from sdp.importer.layout.tree import Node
from sdp.importer.text.labels import label
from sdp.importer.text.lines import Form

FAULT = re.compile(
    r"\b(?:not?|never|missing|lacks?|should|must|needs?|cannot|fails?|wrong|incorrect|unclear|bug|risk|leaks?"
    r"|without|consider|too|breaks?|race|unsafe)\b|n't|[缺未没应需]|不[足够一清正符]|错误|无法|建议|风险",
    re.I,
)
_APPROVES = re.compile(
    r"\b(?:correct(?:ly)?|sound|fine|clean|matches|as expected|verified|consistent|now"
    r"|no longer)\b|(?<![不未])(?:正确|符合|一致|合理)|[✓✅]",
    re.I,
)
_OBJECTS = re.compile(
    r"\b(?:not|but|however|though|although|only|should|could|would|may|might|must|consider|needs?|missing|lacks?"
    r"|fix|recommend\w*|suggest\w*|worth|minor|nit)\b|n't|[但应需缺未]|建议|可以|不过",
    re.I,
)
# These head findings in one review and praise in the next.
_REMARKS = re.compile(
    r"\b(?:observations|comments|feedback|considerations|edge cases|critique|caveats"
    r"|conflicts|drift|fixes|clean-?ups?|quick wins|things to watch|what breaks):?$|(?:观察|意见)：?$",
    re.I,
)
_NONE = re.compile(
    r"\W{0,3}(?:(?:none|no (?:\w+ )?(?:issues|findings|blockers))(?: found| identified| after \w+)?"
    r"|none (?:that|on|in) [^.]{1,80}"
    r"|暂?无|没有|(?:无|未发现)(?:阻[塞断])?问题)(?:[.。!]|$)",
    re.I,
)
_PATH = re.compile(r"(?:file:? )?`?[\w./-]{1,120}\.\w{1,5}`?:?", re.I)


def own_blocks(node: Node) -> list[Node]:
    """Lists a node's blocks, less those under a subheading that is more than a label such as "Fix"."""
    blocks = [node]
    for child in node.children:
        if child.label or not child.level:
            blocks.append(child)
        if child.label:
            blocks += child.children
    return blocks


def labels_of(node: Node) -> set[str]:
    return {block.label for block in own_blocks(node) if block.label}


def repeats_labels(node: Node) -> bool:
    """Whether it states two problems or two severities, and so is two findings."""
    labels = [child.label for child in node.children]
    return labels.count("SEVERITY") > 1 or (
        labels.count("PROBLEM") > 1 and not (node.head.key or node.tagged)
    )


def subheadings(node: Node) -> list[Node]:
    return [child for child in node.children if child.line.form is Form.HEADING and not child.label]


def is_section(node: Node) -> bool:
    pure = node.section and node.section.pure
    return bool(pure or node.label or holds_findings(node))


def holds_findings(node: Node) -> bool:
    marked, labels = node.head.named or node.tagged or bool(node.head.key), labels_of(node)
    for child in node.children:
        if child.label:
            continue
        whole = node.head.named or labels or (node.tagged and node.head.key and not child.level)
        if child.head.named or (child.tagged and child.head.led and not whole):
            return True
        if child.level and (child.head.key or child.tagged) and not labels - {"OTHER"}:
            return True
        if child.line.form is Form.HEADING and not (marked and labels):
            return True
    return False


def has_list(node: Node) -> bool:
    """Whether a list or a table stands straight under the heading."""
    first = next((child for child in node.children[:2] if child.line.form is not Form.TEXT), None)
    if not first or first.label or first.line.form not in (Form.ITEM, Form.ROW):
        return False
    return first is node.children[0] or bool(node.section and not node.children[0].label)


def is_clean(node: Node) -> bool:
    """Whether the section opens with "None." or "No blocking issues."."""
    first = node.children[0].line if node.children else None
    return bool(node.section and first and first.form is Form.TEXT and _NONE.match(first.text))


def only_approves(text: str) -> bool:
    return bool(_APPROVES.search(text)) and not _OBJECTS.search(text)


def is_sample(node: Node) -> bool:
    """Whether it is a bare heading over nothing but code."""
    forms = {child.line.form for child in node.children} - {Form.RULE}
    return forms == {Form.OPAQUE} and not (node.head.key or node.tagged)


def lists_faults(node: Node) -> bool:
    """Whether its numbered bold sentences mostly find fault, which makes them findings."""
    if _REMARKS.search(node.head.title):
        remarks = [child.line.text for child in node.children if child.line.form is Form.ITEM]
        return 2 * sum(bool(FAULT.search(text)) for text in remarks) >= max(len(remarks), 1)
    items = [child.line for child in node.children if child.line.ordinal]
    claims = all(line.bold.endswith((".", "。", ")")) and len(line.bold.split()) > 3 for line in items)
    faults = sum(bool(FAULT.search(line.text)) for line in items)
    return node.line.form is Form.HEADING and len(items) > 1 and claims and 2 * faults >= len(items)


def is_claim(node: Node) -> bool:
    """Whether a title with a section's word in it is a finding, as "Missing validation" is."""
    section = node.section
    if not section or section.role in (Role.FINDINGS, Role.ADVICE, Role.EARLIER) or subheadings(node):
        return False
    faults = bool(FAULT.search(node.head.title)) and not says_nothing(node.head.title)
    return (faults or section.wordy) and not has_list(node) and not node.line.text.endswith((":", "："))


def is_topic(node: Node) -> bool:
    """Whether the title names a group ("Security", a file) and no fault ("No timeout on reads")."""
    title = node.head.title
    if node.section or _PATH.fullmatch(title) or title.endswith((":", "：")):
        return True
    size = len(title.split()) if title.isascii() else len(title) / 3.5
    return size <= 4 and not FAULT.search(title) and not (node.head.led and node.head.key)


def finds_fault(node: Node) -> bool:
    return bool(FAULT.search(node.head.title)) and not (node.section or says_nothing(node.head.title))


def is_group(node: Node) -> bool:
    """Whether it is an item such as "Critical:" or "Security" whose own items are the findings."""
    items = [child for child in node.children if child.line.form is Form.ITEM and not child.label]
    if not items or (node.label and not node.section) or any(child.label for child in node.children):
        return False
    if node.section and (node.section.pure or (node.section.role is Role.FINDINGS and not node.tagged)):
        return True
    topic = bool(_PATH.fullmatch(node.head.title)) or (len(node.head.title) < 25 and lists_faults(node))
    return not node.tagged and (any(item.tagged for item in items) or topic)


def end_of(node: Node) -> int:
    """Finds where a heading's finding ends: at a rule, or at the review's closing words."""
    for child, after in zip(node.children, [*node.children[1:], None], strict=False):
        ruled = child.line.form is Form.RULE and not (after and label(after.line.text)[0] in ("FIX", "WHY"))
        if node.level and (ruled or (closes(child) and child.line.text.isascii())):
            return child.start
    return node.end
