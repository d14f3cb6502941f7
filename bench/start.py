"""How long it takes to start a large review, beside another copy of sdp, such as the last release.

Run from the repository's root: .venv/bin/python -m bench.start PATH-OF-THE-OTHER-COPY
Both run with this Python, in turns, on text from its standard library. Each figure is a median of five pairs,
after one that compiles both.
"""

import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from itertools import cycle
from pathlib import Path

from bench.speed import report

PAIRS = 5
HERE = Path(__file__).resolve().parent.parent
POINTS = ["--risk", "Stale rows.", "--question", "One region?", "--focus", "The order."]
CASES = {
    "2,000 files of 2 KB": (2000, 2000),
    "19 MB in 100 files": (100, 190_000),
    "19 MB in one": (1, 19_000_000),
}


def write_work(folder, count, size):
    sources = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    lines = cycle(line for path in sources for line in path.read_bytes().splitlines(keepends=True))
    for number in range(count):
        text = bytearray()
        while len(text) < size:
            text += next(lines)
        path = folder / f"part{number // 50}" / f"file{number}.py"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)


def timed(copy, folder):
    with tempfile.TemporaryDirectory() as own:
        env = {**os.environ, "PYTHONPATH": str(copy), "SDP_CONFIG_DIR": own}
        env |= {"PYTHONPYCACHEPREFIX": f"{folder}/compiled", "PYTHONDONTWRITEBYTECODE": ""}
        argv = [sys.executable, "-m", "sdp", "review", "work", "--dir", f"{own}/project", *POINTS]
        start = time.perf_counter()
        subprocess.run(argv, cwd=folder, env=env, check=True, capture_output=True)
        return time.perf_counter() - start


def main(other):
    if not (other / "sdp/__main__.py").is_file():
        sys.exit(f"{other} holds no copy of sdp")
    for name, (count, size) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            write_work(Path(folder, "work"), count, size)
            pairs = [(timed(HERE, folder), timed(other, folder)) for _ in range(PAIRS + 1)][1:]
        ours, theirs = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(one / two for one, two in pairs)
        report(f"{name} ({ours:.1f} s, beside {theirs:.1f} s)", ratio, 0.33)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if sys.argv[1:] else sys.exit(__doc__)
