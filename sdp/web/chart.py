"""Scores as an SVG chart: a row for each criterion, a mark for each reviewer, and a stroke for the mean."""

from collections.abc import Iterator
from html import escape
from math import ceil

from sdp.text.safe import one_line
from sdp.views.lead import out_of
from sdp.views.results.gate import ChartInfo, ScoreInfo

_WIDTH, _LEFT, _RIGHT, _TOP, _ROW = 620, 140, 96, 22, 32
_SHAPES = ("M-4.4 0a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0", "M-4-4h8v8h-8z", "M0-5l5 9h-10z")
_TOTALS = ("weighted", "overall")
_COLOURS = 2


def chart(data: ChartInfo | None) -> str:
    """The chart as HTML. Each row spans its own scale, and there is an axis only if all have the same."""
    if not data:
        return ""
    scores = data["scores"]
    reviewers, height = list(scores[0]["marks"]), _TOP + len(scores) * _ROW
    low, high = scores[-1]["low"], scores[-1]["high"]
    one_scale = all((score["low"], score["high"]) == (low, high) for score in scores)
    ticks = "".join(
        f'<path class="grid" d="M{_x(at, scores[-1]):.1f} {_TOP}V{height}"/>'
        f'<text class="axis" x="{_x(at, scores[-1]):.1f}" y="13" text-anchor="middle">{at}</text>'
        for at in (range(low, high + 1, ceil((high - low) / 10)) if one_scale else ())
    )
    keys = [(_mark(at), name) for at, name in enumerate(reviewers)]
    keys += [('<path class="mean" d="M0-7v14"/>', data["mean"])] if reviewers[1:] else []
    mean = escape(data["mean"]) if reviewers[1:] else ""
    return (
        f'<figure class="chart"><svg viewBox="0 0 {_WIDTH} {height}" role="img" '
        f'aria-label="{escape(data["caption"])}">{ticks}'
        f'<text class="axis" x="{_WIDTH - 8}" y="13" text-anchor="end">{mean}</text>'
        + "".join(_row(score, at) for at, score in enumerate(scores))
        + "</svg><figcaption>"
        + "".join(
            f'<span><svg viewBox="-7 -7 14 14">{mark}</svg>{escape(name)}</span>' for mark, name in keys
        )
        + "</figcaption></figure>"
    )


def _x(value: float, score: ScoreInfo) -> float:
    return _LEFT + (value - score["low"]) / (score["high"] - score["low"]) * (_WIDTH - _LEFT - _RIGHT)


def _row(score: ScoreInfo, at: int) -> str:
    mean = f'<path class="mean" d="M{_x(score["mean"], score):.1f} -14v28"/>'
    band = f'<rect class="band" y="{-_ROW // 2}" width="{_WIDTH}" height="{_ROW}" rx="6"/>'
    return (
        f'<g class="{"total" if score["name"] in _TOTALS else "criterion"}" '
        f'transform="translate(0 {_TOP + (at + 0.5) * _ROW})">{"" if at % 2 else band}'
        f'<text x="8" dy="0.35em">{escape(one_line(score["label"], 17))}'
        f"<title>{escape(score['label'])}</title></text>"
        f'<path class="grid" d="M{_LEFT} 0H{_WIDTH - _RIGHT}"/>'
        f"{mean if len(score['marks']) > 1 else ''}{''.join(_marks(score))}"
        f'<text x="{_WIDTH - 8}" dy="0.35em" text-anchor="end">{out_of(score)}</text></g>'
    )


def _marks(score: ScoreInfo) -> Iterator[str]:
    """The reviewers' marks in one row, three to a colour and a line. Those that would touch move apart."""
    places = [(at // len(_SHAPES), _x(value, score)) for at, value in enumerate(score["marks"].values())]
    for at, (name, value) in enumerate(score["marks"].items()):
        line, across = places[at]
        ties = [n for n, other in enumerate(places) if other[0] == line and abs(other[1] - across) < 8]
        across += (ties.index(at) - (len(ties) - 1) / 2) * 10
        down = (line - places[-1][0] / 2) * 12
        place = f' transform="translate({across:.1f} {down:.1f})"'
        yield _mark(at, place, f"<title>{escape(name)}: {value:g}</title>")


def _mark(at: int, place: str = "", title: str = "") -> str:
    side, shape = divmod(at, len(_SHAPES))
    return f'<path class="side-{side % _COLOURS}" d="{_SHAPES[shape]}"{place}>{title}</path>'
