"""One finding's severity: by its fields, else its tag, else its section."""

import re
from dataclasses import dataclass

from sdp.importer.findings import shape
from sdp.importer.findings.context import Context
from sdp.importer.findings.table_rows import rate
from sdp.importer.layout.tree import Node
from sdp.importer.ratings.severity import BLOCKING, LEVEL, SUGGESTION, Scale
from sdp.importer.text.labels import label, labelled
from sdp.importer.text.lines import Form, Line

_GRADES = ("BLOCKS", "SEVERITY")
_BLOCKS = re.compile(
    r"(?:[.,;] (non-?|not (?:a )?)|\. )block(?:ing|er)\.?$|[，。；]([非不])阻[塞断]。?$", re.I
)
_FIRST_CLAUSE = re.compile(r"[.。(（—–]| - ")
_MIDDLING = re.compile(r"\W{0,4}(?:medium|moderate|important|p2|中|重要)", re.I)


@dataclass
class Grader:
    lines: list[Line]
    scale: Scale

    def kind(self, node: Node, place: Context) -> str:
        if (stated := self.stated(node)) is not None:
            return stated
        rating = node.head.rating
        # Under "Blocking issues", "Medium" ranks the blockers.
        if (
            place.firm
            and not place.clean
            and rating
            and rating.force == LEVEL
            and _MIDDLING.match(node.line.text)
        ):
            return BLOCKING
        return place.graded(rating) or self._weight(node) or _last_word(node)

    def stated(self, node: Node) -> str | None:
        """Reads the severity from the node's own lines. "Blocking: no" wins over "Severity: major"."""
        kinds: dict[str, str] = {}
        for block in shape.own_blocks(node):
            if block.line.form is Form.OPAQUE:
                continue
            for piece in map(str.strip, self._fields(block)):
                for name, value in labelled(piece):
                    if name in _GRADES and (kind := rate(value, piece, self.scale)) is not None:
                        kinds.setdefault(name, kind)
        return next((kinds[name] for name in _GRADES if name in kinds), None)

    def _weight(self, node: Node) -> str:
        """Reads the severity from a line such as "Impact: High", for when nothing else gives one."""
        fields = (block.line.text for block in shape.own_blocks(node) if block.label == "WHY")
        ratings = (self.scale.tag(_FIRST_CLAUSE.split(label(text)[1], maxsplit=1)[0]) for text in fields)
        return next((rating.kind for rating in ratings if rating), "")

    def _fields(self, block: Node) -> list[str]:
        """Lists a block's fields, which may share a line or be the rows of a table with two columns."""
        if block.label == "SEVERITY" and not label(block.line.text)[1]:
            below = next(
                (line.text for line in self.lines[block.start + 1 : block.start + 3] if line.text), ""
            )
            return [f"Severity: {below}"]
        if block.line.form is not Form.ROW:
            return block.line.text[:2000].split("|")
        rows = (line.text.strip("| ") for line in self.lines[block.start : block.end])
        return [row.replace("|", ":") for row in rows if row.count("|") == 1]


def _last_word(node: Node) -> str:
    """Reads the severity from closing words such as "Not blocking."."""
    found = _BLOCKS.search(node.line.text[-40:])
    return "" if not found else SUGGESTION if found[1] or found[2] else BLOCKING
