"""What the headings above a block say about it: whether it lists findings, and how grave they are."""

import re
from typing import NamedTuple

from sdp.importer.findings import shape
from sdp.importer.findings.candidate import Evidence
from sdp.importer.layout.sections import Role
from sdp.importer.layout.tree import Node
from sdp.importer.ratings.severity import BLOCKING, COLOUR, OUTRIGHT, SUGGESTION, Rating

_LACKING = re.compile(r"missing\b|缺[少失]", re.I)
_TO_DO = re.compile(r"\b(?:action items|actions|fixes)\b", re.I)
_WEAKNESSES = re.compile(r"weaknesses|缺点|不足", re.I)
_REMEDIES = re.compile(
    r"(?:required|requested|suggested|recommended) (?:changes|fixes|revisions|actions)"
    r"|(?:changes|fixes|revisions|actions?) (?:required|requested|needed)|(?:修改|整改)要求",
    re.I,
)


class Context(NamedTuple):
    listing: bool = False  # each entry here is a finding
    kind: str = ""
    evidence: Evidence = Evidence.STATED
    guess: bool = True  # a list that nothing announces may hold findings
    clean: bool = False  # the section says that it found nothing
    firm: bool = False  # the section says outright that its findings block
    remedies: bool = False  # it lists changes to make
    weaknesses: bool = False

    def graded(self, rating: Rating | None) -> str:
        """Gives a finding's severity here. Its own word wins over the headings; a coloured dot does not."""
        return rating.kind if rating and (rating.force > COLOUR or not self.kind) else self.kind


def enter(node: Node, place: Context) -> Context:
    section, title = node.section, node.head.title
    rating = section.rating if section else node.head.rating
    kind = place.graded(rating)
    if not section:
        lacking = _LACKING.match(title) and shape.has_list(node)
        listing = bool(place.listing or rating or lacking or shape.lists_faults(node))
        return place._replace(listing=listing, kind=kind)
    if section.role in (Role.FINDINGS, Role.EARLIER):
        evidence = place.evidence
        if node.label == "FIX":
            evidence = min(evidence, Evidence.ADVISED)
        elif rating and evidence is Evidence.ADVISED:
            evidence = Evidence.RECAPPED
        return Context(
            True,
            kind,
            evidence,
            firm=rating == Rating(BLOCKING, OUTRIGHT),
            remedies=place.remedies or bool(_REMEDIES.search(node.line.text)),
            weaknesses=bool(_WEAKNESSES.search(title)),
        )
    if section.role is Role.ADVICE:
        return Context(True, kind or SUGGESTION, Evidence.RECAPPED if rating else Evidence.ADVISED)
    own = rating.kind if rating else ""
    if section.role is Role.RECAP:
        return Context(section.lists, own, Evidence.RECAPPED, guess=bool(_TO_DO.search(title)))
    return Context(bool(rating), own, place.evidence, guess=False)
