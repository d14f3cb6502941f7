"""The scores that reviews gave on a venue's form, as tables and for the chart."""

from collections.abc import Mapping

from msgspec.structs import replace

from sdp.engine.exhibits import Score, Table
from sdp.model.rubric import Criterion, Rubric
from sdp.model.state import State


def tables(state: State) -> list[Table]:
    """The table of a plain review that filled in a form."""
    forms, rubric = state.memo.get("forms"), state.rubric
    if not forms or not rubric:
        return []
    rows = [
        [one.name, one.scale, *(str(marks[one.field]) for marks in forms.values())] for one in rubric.scored
    ]
    if rubric.criteria:
        totals = (f"{rubric.total(marks):g}" for marks in forms.values())
        rows.insert(len(rubric.criteria), ["weighted", rubric.overall.scale, *totals])
    return [Table("marks", ["criterion", "scale", *forms], rows)]


def charted(rubric: Rubric, forms: Mapping[str, Mapping[str, int]]) -> list[Score]:
    """The chart's rows, from each reviewer's marks. Confidence is no score of the work, and is left out."""
    if not forms:
        return []

    def row(one: Criterion) -> Score:
        return Score(one.name, one.low, one.high, {who: marks[one.field] for who, marks in forms.items()})

    overall, totals = row(rubric.overall), {who: rubric.total(marks) for who, marks in forms.items()}
    weighted = [replace(overall, name="weighted", marks=totals)] if rubric.criteria else []
    return [*map(row, rubric.criteria), *weighted, overall]


def scales(rubric: Rubric) -> Table:
    """What each score is out of, and its share of the weighted total."""

    def row(one: Criterion) -> list[str]:
        share = f"{one.weight / sum(other.weight for other in rubric.criteria):.0%}" if one.weight else ""
        return [one.name, str(one.low), str(one.high), share]

    return Table("scales", ["criterion", "lowest", "highest", "weight"], [*map(row, rubric.scored)])
