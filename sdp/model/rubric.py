"""A venue's own review form: what is scored, on which scales, what else is asked, and the page limit."""

from collections.abc import Mapping

from sdp.model.codec import Stored, digest
from sdp.model.kinds import Field, ReplyKind

OVERALL, CONFIDENCE = "OVERALL", "CONFIDENCE"


class Criterion(Stored):
    """One thing that a review scores."""

    field: str  # of the reply
    name: str
    low: int = 1
    high: int = 10
    weight: int = 0  # its share of the weighted total
    ask: str = ""
    meanings: list[tuple[int, str]] = []  # of some scores, or all

    @property
    def scale(self) -> str:
        return f"{self.low} … {self.high}"

    def share(self, score: float) -> float:
        """How far up its scale the score stands, from 0 to 1."""
        return (score - self.low) / (self.high - self.low)

    def score(self, share: float) -> float:
        return self.low + share * (self.high - self.low)


class Rubric(Stored):
    """The form. The reply's fields, their checks and the tables of scores all come from it."""

    name: str
    criteria: list[Criterion]
    overall: Criterion
    confidence: Criterion | None = None
    questions: list[str] = []
    page_limit: int = 0
    page_rule: str = ""  # the limit in the venue's words, which may leave some pages out

    @property
    def scored(self) -> list[Criterion]:
        return [*self.criteria, self.overall, *([self.confidence] if self.confidence else [])]

    @property
    def asked(self) -> dict[str, str]:
        """The questions, by the field that answers each. A number would make it look like a point."""
        return {f"FORM-{chr(code)}": one for code, one in enumerate(self.questions, ord("A"))}

    @property
    def form(self) -> str:
        """A digest of what a reply must fill in. Weights and wording can change under it."""
        return digest([[(one.field, one.low, one.high) for one in self.scored], self.questions])

    def fit(self, kind: ReplyKind) -> ReplyKind:
        """The kind of reply with this form's fields in place of its own scores."""
        scores = (
            Field(one.field, bounds=(one.low, one.high), required=True, meanings=tuple(one.meanings))
            for one in self.scored
        )
        answers = (Field(name, required=True) for name in self.asked)
        return kind._replace(fields=(*answers, *scores, *(one for one in kind.fields if not one.bounds)))

    def marks(self, fields: Mapping[str, str]) -> dict[str, int]:
        return {one.field: int(fields[one.field]) for one in self.scored}

    def total(self, marks: Mapping[str, int]) -> float:
        """The weighted mean of the criteria, on the overall score's scale. With none, that score."""
        weights = sum(one.weight for one in self.criteria)
        if not weights:
            return marks[OVERALL]
        share = sum(one.share(marks[one.field]) * one.weight for one in self.criteria) / weights
        return round(self.overall.score(share), 2)
