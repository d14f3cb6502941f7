from dataclasses import replace

import pytest

from bench.review import paired
from bench.review.errors import BenchError
from bench.review.scores import Score
from bench.review.table import table

MISS = Score("regression", False, 1, 0, 0, 4, 0, 1, 0, 1000, 1100, 1100, 1, 1, False)
IDS = [f"case-{n}" for n in range(20)]


def way(caught, **changes):
    return {name: replace(MISS, blocked=int(n < caught), **changes) for n, name in enumerate(IDS)}


def cells(text, title):
    return next(line for line in text.splitlines() if line.startswith(f"| {title}")).split(" | ")[1:-1]


@pytest.mark.parametrize(
    ("agent", "sdp", "cell"),
    [(13, 13, "13/20 (65%), met"), (10, 12, "12/20 (60%), **missed**"), (14, 13, "13/20 (65%), **missed**")],
)
def test_the_main_aim_needs_fifteen_points_over_plain_and_as_many_as_the_agent(agent, sdp, cell):
    text = table({"sdp": way(sdp, by_sdp=True), "agent": way(agent), "plain": way(10)}, IDS)
    assert cells(text, "regressions and planted")[::2] == ["10/20 (50%)", cell]


def test_with_no_agent_the_main_aim_is_not_called_met():
    text = table({"plain": way(0), "sdp": way(20, by_sdp=True)}, IDS)
    assert cells(text, "regressions and planted")[1] == "20/20 (100%)"
    assert "sdp less plain: +100 points (95% paired bootstrap +100 to +100; better on 20 cases" in text


def test_costs_are_held_against_their_aims():
    sdp = way(0, by_sdp=True, findings=5, first_chars=1500, review_pastes=2)
    text = table({"plain": way(0), "sdp": sdp}, IDS)

    assert cells(text, "findings for")[1] == "100 (5.0 a review), **missed**"
    assert cells(text, "the first handoff") == ["1.10×", "1.50×, met"]
    assert cells(text, "reviews that need") == ["0/20 (0%)", "20/20 (100%), **missed**"]
    assert cells(text, "clean changes") == ["–", "–"]


def test_only_cases_that_every_way_has_are_counted_and_the_rest_is_said():
    scores = {"plain": way(20), "sdp": {"case-0": MISS}}
    text = table(scores, IDS)

    assert text.startswith("1 of 20 cases are judged in every way (plain 20, sdp 1).")
    assert cells(text, "regressions and planted") == ["1/1 (100%)", "0/1 (0%)"]
    with pytest.raises(BenchError, match="sdp 0"):
        table(scores, IDS[1:])


@pytest.mark.parametrize(
    ("gains", "p"),
    [([1] * 6 + [0] * 9, 2 / 64), ([1] * 8 + [-1] * 2, 112 / 1024), ([2, 1, -1], 6 / 8), ([0], 1)],
)
def test_the_p_value_is_exact(gains, p):
    assert paired.p_value(gains) == p


def test_the_interval_is_near_that_of_the_normal_approximation():
    assert paired.interval([1, 0] * 50, [1] * 100) == pytest.approx((0.402, 0.598), abs=0.015)
