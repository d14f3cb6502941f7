"""What the headings above a block say about it."""

import re
from typing import NamedTuple

from sdp.importer.findings import shape
from sdp.importer.findings.candidate import Standing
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


class Place(NamedTuple):
    listing: bool = False  # each entry here is a finding
    kind: str = ""
    standing: Standing = Standing.STATED
    guess: bool = True  # a list that nothing announces may hold findings
    clean: bool = False  # the section says that it found nothing
    firm: bool = False  # the section says outright that its findings block
    remedies: bool = False  # it lists changes to make
    weaknesses: bool = False

    def graded(self, rating: Rating | None) -> str:
        """A word below wins over the headings' kind; a coloured dot does not."""
        return rating.kind if rating and (rating.force > COLOUR or not self.kind) else self.kind


def enter(node: Node, place: Place) -> Place:
    section, title = node.section, node.head.title
    rating = section.rating if section else node.head.rating
    kind = place.graded(rating)
    if not section:
        lacking = _LACKING.match(title) and shape.has_list(node)
        listing = bool(place.listing or rating or lacking or shape.argues(node))
        return place._replace(listing=listing, kind=kind)
    if section.role in (Role.FINDINGS, Role.EARLIER):
        standing = place.standing
        if node.label == "FIX":
            standing = min(standing, Standing.ADVISED)
        elif rating and standing is Standing.ADVISED:
            standing = Standing.RECAPPED
        return Place(
            True,
            kind,
            standing,
            firm=rating == Rating(BLOCKING, OUTRIGHT),
            remedies=place.remedies or bool(_REMEDIES.search(node.line.text)),
            weaknesses=bool(_WEAKNESSES.search(title)),
        )
    if section.role is Role.ADVICE:
        return Place(True, kind or SUGGESTION, Standing.RECAPPED if rating else Standing.ADVISED)
    own = rating.kind if rating else ""
    if section.role is Role.RECAP:
        return Place(section.lists, own, Standing.RECAPPED, guess=bool(_TO_DO.search(title)))
    return Place(bool(rating), own, place.standing, guess=False)
