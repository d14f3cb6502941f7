"""The table of aims, over the cases that every way in it has been judged on."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from bench.review import paired
from bench.review.errors import BenchError
from bench.review.scores import Score, Scores

BASELINES = ("plain", "agent")
LEAD = Fraction(15, 100)  # over the plain prompt

Figures = Mapping[str, Fraction]  # one row's, by way


@dataclass(frozen=True)
class Row:
    """A figure is the sum of `part` over the sum of `whole`."""

    title: str
    part: Callable[[Score], int]
    whole: Callable[[Score], int] = lambda score: 1
    kinds: tuple[str, ...] = ("regression", "prose", "clean")
    form: str = "{n}/{of} ({share:.0%})"
    aim: str = ""
    met: Callable[[Fraction, Figures], bool | None] = lambda figure, others: None


def _at_most(percent: int) -> Callable[[Fraction, Figures], bool]:
    return lambda figure, others: figure <= Fraction(percent, 100)


def _leads(figure: Fraction, others: Figures) -> bool | None:
    bars = [
        others[way] + lead for way, lead in zip(BASELINES, (LEAD, Fraction(0)), strict=True) if way in others
    ]
    if any(figure < bar for bar in bars):
        return False
    return True if len(bars) == len(BASELINES) else None


ROWS = [
    Row(
        "regressions and planted flaws called blocking",
        lambda s: s.blocked,
        lambda s: s.faults,
        aim="15 points above plain, and no fewer than agent",
        met=_leads,
    ),
    Row("of these, regressions", lambda s: s.blocked, lambda s: s.faults, ("regression",)),
    Row("of these, planted flaws", lambda s: s.blocked, lambda s: s.faults, ("prose",)),
    Row("named, as blocking or not", lambda s: s.named, lambda s: s.faults),
    Row(
        "findings for the author to answer",
        lambda s: s.findings,
        form="{n} ({share:.1f} a review)",
        aim="no more than plain",
        met=lambda figure, others: figure <= others["plain"] if "plain" in others else None,
    ),
    Row(
        'findings that guess at unseen code or say "go and check"',
        lambda s: s.guesses,
        lambda s: s.findings,
        aim="5% at most",
        met=_at_most(5),
    ),
    Row(
        "blocking findings that are wrong",
        lambda s: s.wrong,
        lambda s: s.blocking,
        aim="5% at most",
        met=_at_most(5),
    ),
    Row(
        "clean changes blocked by a wrong finding",
        lambda s: s.wrong > 0,
        kinds=("clean",),
        aim="10% at most",
        met=_at_most(10),
    ),
    Row("clean changes blocked by any finding", lambda s: s.blocking > 0, kinds=("clean",)),
    Row(
        "the first handoff, against `git show`",
        lambda s: s.first_chars,
        lambda s: s.work_chars,
        ("regression", "clean"),
        form="{share:.2f}×",
        aim="1.5× at most",
        met=_at_most(150),
    ),
    Row(
        "reviews that need one more paste",
        lambda s: s.review_pastes > 1,
        aim="half at most",
        met=_at_most(50),
    ),
    Row("reviews that sdp never took in", lambda s: s.given_up),
    Row("pastes, mean", lambda s: s.pastes, form="{share:.1f}"),
    Row("characters pasted, mean", lambda s: s.chars, form="{share:,.0f}"),
]


def table(scores: Scores, ids: Sequence[str], ways: Sequence[str] = ()) -> str:
    ways = list(ways) or sorted(scores, key=lambda way: (way != "plain", way != "agent", way))
    judged = {way: scores.get(way, {}).keys() & set(ids) for way in ways}
    common = [name for name in ids if ways and all(name in judged[way] for way in ways)]
    counts = ", ".join(f"{way} {len(names)}" for way, names in judged.items()) or "none"
    if not common:
        raise BenchError(
            f"no case is judged in every way (judged: {counts})", "Run `judge`, or choose ways with `--way`."
        )
    columns = {way: [scores[way][name] for name in common] for way in ways}
    lines = [["", *ways, "aim"], ["---"] * (len(ways) + 2)]
    lines += [[row.title, *_cells(row, columns), row.aim] for row in ROWS]
    head = f"{len(common)} of {len(ids)} cases are judged in every way ({counts}). Scores are model-labelled."
    body = "\n".join(f"| {' | '.join(line)} |" for line in lines)
    return "\n\n".join(filter(None, [head, body, "\n".join(_differences(columns))]))


def by_case(scores: Scores, ids: Sequence[str]) -> str:
    """A line for each review, to see which cases a way misses."""
    return "\n".join(
        f"{name}  {way}  blocked {s.blocked}/{s.faults}  named {s.named}/{s.faults}  "
        f"findings {s.findings}  guesses {s.guesses}  wrong {s.wrong}/{s.blocking}"
        for name in ids
        for way in scores
        if (s := scores[way].get(name))
    )


def _cells(row: Row, columns: Mapping[str, Sequence[Score]]) -> list[str]:
    counts = {}
    for way, column in columns.items():
        counted = [score for score in column if score.kind in row.kinds]
        counts[way] = sum(map(row.part, counted)), sum(map(row.whole, counted))
    figures = {way: Fraction(n, of) for way, (n, of) in counts.items() if of}
    cells = []
    for way, (n, of) in counts.items():
        met = row.met(figures[way], figures) if of and columns[way][0].by_sdp else None
        mark = "" if met is None else ", met" if met else ", **missed**"
        cells.append(row.form.format(n=n, of=of, share=n / of) + mark if of else "–")
    return cells


def _differences(columns: Mapping[str, Sequence[Score]]) -> list[str]:
    lines = []
    for base in [way for way in BASELINES if way in columns]:
        for way in [way for way in columns if way not in (base, "plain")]:
            pairs = [(a, b) for a, b in zip(columns[way], columns[base], strict=True) if a.faults]
            gains, faults = [a.blocked - b.blocked for a, b in pairs], [a.faults for a, _ in pairs]
            if pairs:
                low, high = paired.interval(gains, faults)
                lines.append(
                    f"- Called blocking, {way} less {base}: {100 * sum(gains) / sum(faults):+.0f} points "
                    f"(95% paired bootstrap {100 * low:+.0f} to {100 * high:+.0f}; "
                    f"better on {sum(gain > 0 for gain in gains)} cases, "
                    f"worse on {sum(gain < 0 for gain in gains)}; "
                    f"exact sign-flip p = {paired.p_value(gains):.3f})."
                )
    return lines
