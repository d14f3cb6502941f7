"""Walk the tree and gather everything that may be a finding."""

import re
from itertools import groupby

from sdp.importer.findings import shape
from sdp.importer.findings.candidate import Candidate, Evidence, praises, says_nothing
from sdp.importer.findings.context import Context, enter
from sdp.importer.findings.grading import Grader
from sdp.importer.findings.table_rows import read_table
from sdp.importer.layout.entries import entries
from sdp.importer.layout.sections import Role
from sdp.importer.layout.tree import Node
from sdp.importer.ratings.later_rounds import (
    is_later_round,
    line_settles,
    passed,
    settled,
    speaks_of_a_fix,
    still_open,
    struck_out,
)
from sdp.importer.ratings.severity import BLOCKING, COLOUR, Scale
from sdp.importer.text.lines import Form, Line, front_matter
from sdp.importer.verdicts.locate import states_verdict

_ANOTHER = re.compile(
    r"(?:one more|another|other|additional|further) (?:issue|problem|concern|bug|finding)s?\s?:\s?"
    r"|其[他它]问题[:：]",
    re.I,
)
_ID = re.compile(r"(?!Q)([A-Z]{1,4})-?\d{1,3}")  # Q1 is a question


class Walk:
    def __init__(self, lines: list[Line], scale: Scale) -> None:
        self.lines, self.scale = lines, scale
        self.grader = Grader(lines, scale)
        self.found: list[Candidate] = []
        # In a first review, "Status: fixed" says that the reviewer mended what it found.
        self.later = is_later_round(next((line.text for line in lines if line.form is Form.HEADING), ""))
        self.earlier = False  # the walk is among an earlier round's points

    def review(self, root: Node) -> list[Candidate]:
        headings = [node for node in root.children if node.line.form is Form.HEADING]
        if len(headings) == 1 and shape.subheadings(headings[0]):
            title = headings[0]
            if title.level == 1 or not (title.section and title.section.lists):
                # The document's own title, such as "Review Summary", says nothing of its sections.
                title.section, title.head = (
                    None,
                    title.head._replace(rating=None, key="", named=False, title=""),
                )
        self._within(root, Context())
        header = front_matter(self.lines)
        for found in self.found:
            if found.start < header:
                found.evidence = min(found.evidence, Evidence.RECAPPED)
        return self.found

    def _within(self, parent: Node, place: Context) -> None:
        if shape.is_clean(parent):  # what follows "None." may be what was checked
            place = place._replace(kind="" if place.kind == BLOCKING else place.kind, clean=True)
        # Prose above subheadings introduces them.
        prose = place.listing and not any(node.level and not node.section for node in parent.children)
        for headed, run in groupby(parent.children, key=lambda node: bool(node.level)):
            if headed:
                self._headings(list(run), parent, place)
                continue
            blocks = list(run)
            for node in entries(blocks, prose):
                self._entry(node, parent, place)
            if not place.listing:
                self._afterthoughts(blocks, place)

    def _headings(self, nodes: list[Node], parent: Node, place: Context) -> None:
        plain = {
            node for node in nodes if (node.head.title or node.head.key) and self._is_finding(node, place)
        }
        alike = _in_numbered_run(nodes, plain, place)
        for node in nodes:
            if node in plain or node in alike:
                self._add(node, parent, place)
            else:
                self._section(node, place)

    def _section(self, node: Node, place: Context) -> None:
        if (
            place.listing
            and node.section
            and node.section.wordy
            and node.section.role in (Role.RECAP, Role.NEUTRAL)
        ):
            node.section = None  # among findings, "Billing summary page" is a topic
        section = node.section
        if section and section.role is Role.ASIDE:
            return
        if section and section.role is Role.SETTLED:
            self._leftovers(node, place)
        elif section and section.role is Role.EARLIER:
            self._carried(node, place)
        else:
            self._within(node, enter(node, place))

    def _leftovers(self, node: Node, place: Context) -> None:
        """Gathers, under "Resolved", what the review both grades and calls open."""
        before = len(self.found)
        self._within(node, Context(evidence=place.evidence))
        self.found[before:] = [
            found
            for found in self.found[before:]
            if found.kind and any(still_open(line.text) for line in self.lines[found.start : found.end])
        ]

    def _carried(self, node: Node, place: Context) -> None:
        """Gathers the earlier points that no status closes. Word of a fix closes an ungraded one."""
        before, earlier, self.earlier = len(self.found), self.earlier, True
        self._within(node, enter(node, place))
        self.earlier = earlier
        points, self.found[before:] = self.found[before:], []
        for found in points:
            if found.kind or not speaks_of_a_fix(self._text(found.start, found.end)):
                found.evidence = Evidence.CARRIED
                self.found.append(found)

    def _is_finding(self, node: Node, place: Context) -> bool:
        section, labels = node.section, shape.labels_of(node)
        if shape.is_section(node):
            return False
        if self.grader.stated(node) is not None or node.head.named:
            return not shape.repeats_labels(node)
        worded = node.tagged and node.head.rating and node.head.rating.force > COLOUR
        detailed = "PROBLEM" in labels and bool(labels & {"FIX", "WHY", "PLACE"})
        if detailed or (labels & {"FIX", "WHY", "PLACE"} and (place.listing or node.tagged)):
            topic = (
                shape.is_topic(node)
                and shape.has_list(node)
                and not (detailed or node.head.key or (node.tagged and node.head.led))
            )
            return not topic and not shape.repeats_labels(node)
        if shape.is_claim(node) and (place.listing or worded):
            return True
        if section and not (node.head.key and place.kind and not shape.has_list(node)):
            return bool(worded and node.head.led and not shape.has_list(node))
        if shape.is_topic(node) and (
            shape.has_list(node) or (shape.is_sample(node) and place.kind != BLOCKING)
        ):
            return False
        return place.listing or node.tagged

    def _entry(self, node: Node, parent: Node, place: Context) -> None:
        if node.line.form is Form.ROW:
            kind = place.kind if place.listing else None
            self.found += read_table(
                self.lines, range(node.start, node.end), self.scale, kind, place.evidence
            )
        elif node.children and shape.is_group(node):
            self._section(node, place)
        elif _is_remark(node):
            return
        elif place.listing or self._is_marked(node):
            self._add(node, parent, place)
        elif place.guess and node.line.form is Form.ITEM and self._faults(parent):
            self._add(node, parent, place._replace(evidence=Evidence.GUESSED))

    def _is_marked(self, node: Node) -> bool:
        if node.head.led or node.tagged or node.head.named:
            return True
        return self.grader.stated(node) is not None or {"PROBLEM", "FIX"} <= shape.labels_of(node)

    def _afterthoughts(self, blocks: list[Node], place: Context) -> None:
        """Gathers late findings such as "One more issue: the log is never rotated."."""
        taken = self.found[-1].end if self.found else 0
        for node in blocks:
            lead = _ANOTHER.match(node.line.text) if node.line.form is Form.TEXT else None
            if lead and node.start >= taken and not says_nothing(text := node.line.text[lead.end() :]):
                word, _, after = text.replace("：", ":", 1).partition(":")
                rating = self.scale.tag(word) if after else None
                opening, kind = (after.strip(), rating.kind) if rating else (text, "")
                self.found.append(
                    Candidate(opening, kind, "", node.start, node.end, place.evidence, node.start)
                )

    def _add(self, node: Node, parent: Node, place: Context) -> None:
        opening = node.head.title
        if node.label and not node.head.led:
            opening = node.line.text
        bare = not opening and node.end > node.start + 1
        if says_nothing(self._next_text(node) if bare else opening) or self._is_settled(node):
            return
        evidence = place.evidence
        if evidence is not Evidence.GUESSED and shape.labels_of(node) > {"PROBLEM"}:
            evidence = Evidence.STATED  # written out in full, so more than a reminder
        elif evidence is Evidence.ADVISED and node.tagged and node.head.led:
            evidence = Evidence.RECAPPED
        kind = self.grader.kind(node, place)
        if not kind and self._approves(node, place):
            return
        found = Candidate(
            opening, kind, node.head.key, node.start, shape.end_of(node), evidence, parent.start
        )
        found.titled, found.led = bool(node.level), node.tagged and node.head.led
        found.remedy, found.weakness = place.remedies and not node.level, place.weaknesses
        while self.lines[found.end - 1].form in (Form.BLANK, Form.RULE):
            found.end -= 1
        self.found.append(found)

    def _is_settled(self, node: Node) -> bool:
        if struck_out(node.head.title):
            return True
        if not (self.later or self.earlier):
            return not node.children and line_settles(node.line.text)
        return settled(
            node.line.text, [block.line.text for block in shape.own_blocks(node)[1:]], self.earlier
        )

    def _approves(self, node: Node, place: Context) -> bool:
        if any(passed(block.line.text) for block in shape.own_blocks(node)):
            return True
        prose = node.line.form is Form.TEXT and not (node.level or node.head.key)
        if place.clean and prose and not self._faults(node):
            return True
        ticked = node.head.title.endswith(("✅", "✓"))
        return (place.clean or ticked) and shape.only_approves(self._text(node.start, node.end))

    def _text(self, start: int, end: int) -> str:
        return " ".join(line.text for line in self.lines[start:end])

    def _next_text(self, node: Node) -> str:
        return next((line.text for line in self.lines[node.start + 1 : node.end] if line.text), "")

    def _faults(self, node: Node) -> bool:
        return any(
            shape.FAULT.search(line.text, 0, 600)
            for line in self.lines[node.start : min(node.end, node.start + 20)]
        )


def _in_numbered_run(nodes: list[Node], plain: set[Node], place: Context) -> set[Node]:
    """Finds the entries in a numbered run of findings, which count even if titled like a topic."""
    numbered = [node for node in nodes if node.head.key]
    found = [node for node in numbered if node in plain]
    series = {id_[1] for node in found if (id_ := _ID.fullmatch(node.head.key))}
    if place.guess:
        series.add("F")  # for "finding"
    faults = [node for node in numbered if node in plain or (place.guess and shape.finds_fault(node))]
    mostly = 2 * len(found) >= len(numbered)
    claims = len(faults) > 1 and 2 * len(faults) > len(numbered)
    return {
        node
        for node in numbered
        if (
            (mostly and (place.listing or node.tagged))
            or (claims and not (node.section or shape.is_topic(node) or shape.has_list(node)))
            or ((id_ := _ID.fullmatch(node.head.key)) and id_[1] in series)
        )
        and not shape.is_section(node)
    }


def _is_remark(node: Node) -> bool:
    """Whether it is praise or the verdict."""
    line = node.line
    if node.verdict or (praises(line.text) and not node.tagged):
        return True
    return not node.children and line.form is Form.TEXT and states_verdict(line)
