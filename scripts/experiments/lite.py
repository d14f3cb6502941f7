"""Measure how repeated values change the rounding error of a plain summation loop."""

import math
import random

SEED = 1
TRIALS = 200
RESAMPLES = 200
U = 2.0**-53
SIZES = (64, 256, 1024, 4096, 6000, 16384)
FIT_SIZES = (1024, 4096, 16384)
POOLS = {f"k = {k}": k for k in (1, 16, 256, 4096)}
CONDITIONS = (*POOLS, "fresh", "cents")
CENTS = [i / 100 for i in range(1, 101)]
SLOPE_LIMITS = {"k = 1": (0.85, 1.15), "k = 16": (0.85, 1.15), "fresh": (0.4, 0.6)}


def draw(rng, condition, n):
    """Return the n terms of one trial."""
    if condition == "fresh":
        return [rng.random() for _ in range(n)]
    if condition == "cents":
        return rng.choices(CENTS, k=n)
    return rng.choices([rng.random() for _ in range(POOLS[condition])], k=n)


def error(terms):
    """Return the relative error of a left-to-right loop, in units of u."""
    total = 0.0
    for term in terms:
        total += term
    return math.fsum([*terms, -total]) / math.fsum(terms) / U


def mean(values):
    return math.fsum(values) / len(values)


def rms(values):
    return math.sqrt(mean([v * v for v in values]))


def slope(cells):
    """Fit log RMS error against log n, given the errors at each of FIT_SIZES."""
    xs = [math.log(n) for n in FIT_SIZES]
    dxs = [x - mean(xs) for x in xs]
    products = [dx * math.log(rms(cell)) for dx, cell in zip(dxs, cells, strict=True)]
    return mean(products) / mean([dx * dx for dx in dxs])


def interval(rng, cells):
    """Return the 95% bootstrap percentile interval of the slope."""
    slopes = sorted(slope([rng.choices(c, k=TRIALS) for c in cells]) for _ in range(RESAMPLES))
    tail = RESAMPLES // 40
    return slopes[tail], slopes[-tail - 1]


def table(title, head, rows):
    print(f"\n## {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def main():
    rng = random.Random(SEED)
    errors = {
        (name, n): [error(draw(rng, name, n)) for _ in range(TRIALS)] for name in CONDITIONS for n in SIZES
    }
    print(f"# Results\n\nSeed {SEED}, {TRIALS} trials per cell, binary64, u = 2^-53.")
    rows = [[n, *(f"{rms(errors[name, n]):.2f}" for name in CONDITIONS)] for n in SIZES]
    table("RMS relative error, in units of u", ["n", *CONDITIONS], rows)

    slopes, rows = {}, []
    for name in CONDITIONS:
        cells = [errors[name, n] for n in FIT_SIZES]
        slopes[name] = slope(cells)
        low, high = interval(rng, cells)
        rows.append([name, f"{slopes[name]:.2f}", f"{low:.2f} to {high:.2f}"])
    table("Slopes over n = 1024, 4096 and 16384", ["data", "slope", "95% interval"], rows)

    constants, rows = [], []
    for name, k in POOLS.items():
        for n in SIZES:
            if n >= 16 * k:
                ratio = rms(errors[name, n]) / rms(errors["fresh", n])
                constants.append((ratio * ratio - 1) * k / n)
                rows.append([k, n, f"{ratio:.1f}", f"{constants[-1]:.2f}"])
    table("Crossover constant, where n >= 16k", ["k", "n", "R", "c"], rows)

    c1 = all(low <= slopes[name] <= high for name, (low, high) in SLOPE_LIMITS.items())
    c2 = all(0.1 <= c <= 10 for c in constants)
    print("\n## Claims\n")
    print(f"- C1 (growth) {'holds' if c1 else 'fails'}.")
    print(f"- C2 (crossover) {'holds' if c2 else 'fails'}: ", end="")
    print(f"c runs from {min(constants):.2f} to {max(constants):.2f} in {len(constants)} cells.")


if __name__ == "__main__":
    main()
