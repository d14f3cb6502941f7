"""Measure and predict the summation bias that shuffling hides, and print a Markdown report."""

import math
import random
from fractions import Fraction
from itertools import accumulate
from operator import itemgetter
from statistics import fmean, median, stdev
from types import SimpleNamespace

SIZES = (10_000, 1_000, 100)
MIXES = {"100%": 1.0, "0%": 0.0, "50%": 0.5, "25%": 0.25, ".99/.95/.00": None}
REPEATS = 30
NOTES = """## Departures and choices

- Departure: no elapsed time or Python version is printed, so the output is the same across versions.
- Departure: the files are full.py and results.md (Markdown), not experiment.py and results.txt.
- Left open by the design: permutations use `shuffle`; forcing draws `random()` even at 0% and 100%;
  quartiles are medians of the sorted halves; sign agreement leaves out zero means.
- Reruns: one run on each of two interpreters, to compare output. No mix was dropped; nothing was tuned."""


def add(values):
    total = 0.0
    for x in values:
        total += x
    return total


def draw(rng, n, share):
    cap = round(10 ** rng.uniform(1, 4))
    values, count99 = [], 0
    for _ in range(n):
        dollars = rng.randrange(cap)
        if share is None:
            cents = rng.choice((99, 95, 0))
        else:
            cents = 99 if rng.random() < share else rng.randrange(100)
        count99 += cents == 99
        values.append((100 * dollars + cents) / 100)
    return values, count99


def predict(values, count99, total):
    top = math.frexp(total)[1] - 1
    b = b99 = 0.0
    for k in range(top, top - 8, -1):
        u = 2.0 ** (k - 52)
        weight = (min(total, 2.0 ** (k + 1)) - 2.0**k) / total
        remainders = [math.remainder(x, u) for x in values]
        b -= weight * math.fsum(r for r in remainders if abs(r) != u / 2)
        b99 -= weight * count99 * math.remainder(0.99, u)
    return b, b99


def measure(values, count99, shuffles, check):
    total = math.fsum(values)
    lo, ulp = math.fsum([*values, -total]), math.ulp(total)
    sums = [add(shuffle(values)) for shuffle in shuffles]
    errors = [(s - total) - lo for s in sums]
    if check:
        assert abs(errors[0] + math.fsum([*values, -sums[0]])) <= 1e-9 * ulp
        exact = Fraction(0)
        for x in values:
            exact += Fraction(x)
        assert abs(Fraction(errors[0]) - (Fraction(sums[0]) - exact)) <= 1e-9 * ulp
    bar = 2 * math.sqrt(math.fsum(math.ulp(s) ** 2 for s in accumulate(shuffles[0](values))) / 12)
    b, b99 = predict(values, count99, total)
    mean, sd, covered = fmean(errors), stdev(errors), abs(errors[0]) <= bar
    return SimpleNamespace(total=total, ulp=ulp, mean=mean, sd=sd, b=b, b99=b99, covered=covered)


def ratios(cell):
    return sorted(abs(d.mean) / d.sd if d.sd else math.inf for d in cell if d.sd or d.mean)


def relative(cell, predictor="b"):
    return sorted(abs(getattr(d, predictor) - d.mean) / abs(d.mean) for d in cell if d.mean)


def mid(values):
    return f"{median(values):.3g}" if values else "n/a"


def count(flags):
    flags = list(flags)
    return f"{flags.count(True)}/{len(flags)}"


def bias_row(cell):
    r = ratios(cell)
    half = len(r) // 2
    zero_sd = [d.mean for d in cell if not d.sd]
    return {
        "ratio": mid(r),
        "quartiles": f"{mid(r[:half])}, {mid(r[-half:])}",
        "below 10": count(x < 10 for x in r),
        "infinite, 0/0": f"{r.count(math.inf)}, {zero_sd.count(0)}",
        "abs(mean)/ulp": mid([abs(d.mean) / d.ulp for d in cell]),
        "abs(mean)/max(SD, ulp)": mid([abs(d.mean) / max(d.sd, d.ulp) for d in cell]),
        "average SE/ulp": f"{fmean(d.sd / math.sqrt(REPEATS) / d.ulp for d in cell):.3g}",
        "zero means": [d.mean for d in cell].count(0),
        "classical bar covers": count(d.covered for d in cell),
        "totals ($)": f"{min(d.total for d in cell):,.0f} to {max(d.total for d in cell):,.0f}",
    }


def score_row(cell, predictor):
    rel = relative(cell, predictor)
    residuals = [(getattr(d, predictor) - d.mean, d) for d in cell]
    ulps = [abs(r) / d.ulp for r, d in residuals]
    return {
        "sign agrees": count(getattr(d, predictor) * d.mean > 0 for d in cell if d.mean),
        "relative error": mid(rel),
        "above 10%": count(x > 0.1 for x in rel),
        "abs(residual)/ulp": mid(ulps),
        "maximum": f"{max(ulps):.3g}",
        "average residual/ulp": f"{fmean(r / d.ulp for r, d in residuals):.3g}",
        "abs(residual)/SE": mid([abs(r) / (d.sd / math.sqrt(REPEATS)) for r, d in residuals if d.sd]),
    }


def claim(name, values, threshold, holds):
    verdict = "holds" if holds(median(values), threshold) else "FAILS"
    interval = "omitted (exclusions)"
    if len(values) == REPEATS:
        interval = f"{values[9]:.3g} to {values[20]:.3g}"
        if values[9] <= threshold <= values[20]:
            verdict += " (marginal)"
    return {"claim": f"{name} {threshold}", "median": mid(values), "interval": interval, "verdict": verdict}


def table(title, rows):
    print(f"## {title}\n")
    for line in [rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)]:
        print("| " + " | ".join(map(str, line)) + " |")
    print()


def report(cells):
    primary, control, partial = (cells[10_000, mix] for mix in ("100%", "0%", "25%"))
    print("# The bias that shuffling hides\n")
    print("Seed 0; 30 datasets by 30 shuffles per cell; the loop assertion and all spot-checks passed.")
    print("Mix is the share of forced .99 endings; ratio = abs(mean error)/SD; ulp = ulp(T);")
    print("SE = SD/sqrt(30); residual = prediction - mean. Figures are medians unless marked otherwise.")
    print("Intervals are the 10th to 21st sorted values (roughly 95%, given the shared permutations).")
    print("Predicting zero bias has relative error 1; noise alone gives abs(residual)/SE of about 0.7.\n")
    claims = [
        claim("C1: all .99, ratio >=", ratios(primary), 10, lambda m, t: m >= t),
        claim("C2: all .99, relative error of B <=", relative(primary), 0.1, lambda m, t: m <= t),
        claim("C3: uniform cents, ratio <", ratios(control), 3, lambda m, t: m < t),
        claim("C4: 25% mix, ratio >", ratios(partial), 3, lambda m, t: m > t),
    ]
    table("Criteria (n = 10,000)", claims)
    order = ("0%", "25%", "50%", "100%", ".99/.95/.00")
    table("Ratio by n and share", [{"n": n} | {m: mid(ratios(cells[n, m])) for m in order} for n in SIZES])
    labelled = [({"n": n, "mix": mix}, cell) for (n, mix), cell in cells.items()]
    table("Bias per cell", [label | bias_row(cell) for label, cell in labelled])
    for title, predictor in (("Predictor B", "b"), ("Baseline B99", "b99")):
        table(title, [label | score_row(cell, predictor) for label, cell in labelled])
    rows = [
        {"T": f"{d.total:,.2f}", "B": f"{d.b:.3e}", "mean": f"{d.mean:.3e}", "SD": f"{d.sd:.3e}"}
        for d in primary
    ]
    table("Primary datasets (n = 10,000, all .99; dollars)", rows)
    print(NOTES)


def main():
    assert add([1e16, 1.0, -1e16]) == 0.0
    rng = random.Random(0)
    cells = {}
    for n in SIZES:
        shuffles = []
        for _ in range(REPEATS):
            order = list(range(n))
            rng.shuffle(order)
            shuffles.append(itemgetter(*order))
        for mix, share in MIXES.items():
            cells[n, mix] = [measure(*draw(rng, n, share), shuffles, i == 0) for i in range(REPEATS)]
    report(cells)


if __name__ == "__main__":
    main()
