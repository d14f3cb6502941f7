"""Compare blocks of n^(1/2) and n^(2/3) terms in two-level floating-point summation."""

import math
import random

SEED = 1
TRIALS = 200
RESAMPLES = 1000
U = 2.0**-53
SIZES = (512, 4096, 32768)
KINDS = ("positive", "mean-zero", "constant")


def draw(rng, kind, n):
    """Return one array, with its own scale between 1 and 2."""
    scale = 2.0 ** rng.random()
    if kind == "positive":
        return [scale * rng.random() for _ in range(n)]
    if kind == "mean-zero":
        return [scale * (2 * rng.random() - 1) for _ in range(n)]
    return [scale] * n


def plain(terms):
    total = 0.0
    for term in terms:
        total += term
    return total


def blocked(terms, size):
    return plain(plain(terms[i : i + size]) for i in range(0, len(terms), size))


def pairwise(terms):
    """Add adjacent pairs until one value is left. The length must be a power of two."""
    while len(terms) > 1:
        terms = [a + b for a, b in zip(terms[::2], terms[1::2], strict=True)]
    return terms[0]


def block_sizes(n):
    return round(math.sqrt(n)), round(n ** (2 / 3))


def errors(terms):
    """Return the errors in u of: small blocks, large blocks, a plain loop, pairwise."""
    small, large = block_sizes(len(terms))
    totals = blocked(terms, small), blocked(terms, large), plain(terms), pairwise(terms)
    unit = U * math.fsum(map(abs, terms))
    return [math.fsum([*terms, -total]) / unit for total in totals]


def rms(trials, method):
    return math.sqrt(math.fsum(t[method] * t[method] for t in trials) / len(trials))


def gain(trials):
    return rms(trials, 0) / rms(trials, 1)


def interval(rng, trials):
    """Return the 95% bootstrap percentile interval of the gain."""
    gains = sorted(gain(rng.choices(trials, k=TRIALS)) for _ in range(RESAMPLES))
    tail = RESAMPLES // 40
    return gains[tail], gains[-tail - 1]


def predict(kind, n):
    """Return the gain that independent rounding errors would give."""
    power = 2 if kind == "positive" else 1
    small, large = (b**power + n**power / b for b in block_sizes(n))
    return math.sqrt(small / large)


def table(title, head, rows):
    print(f"\n## {title}\n")
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(map(str, row)) + " |")


def main():
    rng = random.Random(SEED)
    cells = {(kind, n): [errors(draw(rng, kind, n)) for _ in range(TRIALS)] for kind in KINDS for n in SIZES}
    print(f"# Results\n\nSeed {SEED}, {TRIALS} arrays per cell, binary64, u = 2^-53.")
    table(
        "RMS error over the sum of absolute values, in units of u",
        ["data", "n", "b = n^(1/2)", "b = n^(2/3)", "plain", "pairwise"],
        [[*key, *(f"{rms(cell, m):.4f}" for m in range(4))] for key, cell in cells.items()],
    )

    low, high, misses, rows = {}, {}, [], []
    for (kind, n), cell in cells.items():
        low[kind, n], high[kind, n] = interval(rng, cell)
        predicted = "none"
        if kind != "constant":
            predicted = f"{predict(kind, n):.2f}"
            misses.append(abs(gain(cell) / predict(kind, n) - 1))
        span = f"{low[kind, n]:.2f} to {high[kind, n]:.2f}"
        rows.append([kind, n, f"{gain(cell):.2f}", span, predicted])
    table("Gain of n^(2/3) over n^(1/2)", ["data", "n", "gain", "95% interval", "predicted"], rows)

    claims = {
        "C1 (positive: gain above 1)": all(low["positive", n] > 1 for n in SIZES),
        "C2 (mean-zero: gain below 1)": all(high["mean-zero", n] < 1 for n in SIZES),
        f"C3 (within 25% of the prediction; worst miss {max(misses):.0%})": max(misses) <= 0.25,
        "C4 (gain grows with n)": low["positive", SIZES[-1]] > high["positive", SIZES[0]],
        "C5 (constant: gain below 1)": all(high["constant", n] < 1 for n in SIZES),
    }
    print("\n## Claims\n")
    for claim, holds in claims.items():
        print(f"- {claim} {'holds' if holds else 'fails'}.")


if __name__ == "__main__":
    main()
