"""How long commands take, as multiples of `python -c "import click, yaml"` in the same run.

Run from the repository's root: .venv/bin/python -m bench.speed
Each figure is the median of 31 pairs of wall-clock times. A pair runs back to back, as speed drifts.
"""

import compileall
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, contextmanager
from pathlib import Path

import sdp

RUNS = 31
SDP = str(Path(sys.executable).with_name("sdp"))
BASELINE = [sys.executable, "-c", "import click, yaml"]
WORK = "".join(f"Step {n} writes the row, and then tells the cache about it.\n" for n in range(150))
THREE = {"risks": ["Stale rows."], "questions": ["One region?"], "focus": ["The order."]}
ANSWERS = "RISK-1: Real.\nQUESTION-1: Yes.\nFOCUS-1: It is wrong.\n"


def finding(n):
    why = f"A reader that falls between the two writes of step {n} sees the old row and keeps it. " * 4
    quote = f"Step {n} writes the row"
    return f"BLOCK-{n}: Step {n} can lose a write\nQuote: {quote}\nWhy: {why}\nFix: Commit first.\n"


def wrap(project, body):
    return f"SDP-REPLY: {project.status()['handoffs'][0]['id']}\n{body}\nSDP-END\n"


def timed(argv):
    start = time.perf_counter()
    subprocess.run(argv, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def times_as_long(measure, base):
    return statistics.median(measure() / base() for _ in range(RUNS))


def fresh():
    shutil.rmtree("one", ignore_errors=True)
    project = sdp.review("design.md", dir="one", **THREE)
    reply = wrap(project, ANSWERS + "".join(map(finding, range(1, 25))) + "VERDICT: revise")
    assert 10_000 <= len(reply) < 11_000
    return project, reply


def submit():
    Path("reply.md").write_text(fresh()[1], encoding="utf-8")
    return timed([SDP, "-C", "one", "submit", "reply.md"])


def watch():
    project, reply = fresh()
    argv = [SDP, "-C", "one", "watch", "--json"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        target = Path(json.loads(watcher.stdout.readline())["handoffs"][0]["reply_path"])
        time.sleep(1)  # a model takes longer than this to answer
        start = time.perf_counter()
        target.write_text(reply, encoding="utf-8")
        while not (project.dir / "dialogue/002-rebut.handoff.md").exists():
            time.sleep(0.002)
        took = time.perf_counter() - start
        watcher.kill()
    return took


def scaling():
    """Reports how the time of `validate`, in this process, grows with the reply and with the work."""

    def case(name, findings, lines):
        text = "".join(f"Step {n} writes the row, and then tells the cache about it.\n" for n in range(lines))
        Path(f"{name}.md").write_text(text, encoding="utf-8")
        project = sdp.review(f"{name}.md", dir=name, **THREE, settings={"max_chars": 50_000_000})
        quoted = (lines - 1 - n for n in range(findings))
        body = "".join(
            finding(step).replace(f"BLOCK-{step}", f"BLOCK-{n + 1}") for n, step in enumerate(quoted)
        )
        reply = wrap(project, ANSWERS + body + "VERDICT: revise")

        def measure():
            start = time.perf_counter()
            assert project.validate(reply)["ok"]
            return time.perf_counter() - start

        return measure

    ratio = times_as_long(case("r10", 450, 500), case("r1", 45, 500))
    report("ten times the reply (20 KB to 200 KB)", ratio, 12)
    ratio = times_as_long(case("w10", 20, 30_000), case("w1", 20, 3000))
    report("ten times the work (180 KB to 1.8 MB)", ratio, 12)


def at_rest(seconds=20):
    """Reports the CPU and memory of an idle `sdp watch`. Linux only, as it reads /proc.

    It takes a reply in first, so that all of its code is loaded.
    """
    project, reply = fresh()
    with subprocess.Popen(
        [SDP, "-C", "one", "watch"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as watcher:
        (project.dir / "dialogue/reply.md").write_text(reply, encoding="utf-8")
        time.sleep(5)
        proc = Path(f"/proc/{watcher.pid}")

        def ticks():
            return sum(map(int, (proc / "stat").read_text("ascii").rpartition(")")[2].split()[11:13]))

        before = ticks()
        time.sleep(seconds)
        used = (ticks() - before) / os.sysconf("SC_CLK_TCK") / seconds
        pages = int((proc / "statm").read_text("ascii").split()[1])
        watcher.kill()
    report("sdp watch at rest, share of a core", 100 * used, 1, "%")
    report("sdp watch at rest, memory", pages * os.sysconf("SC_PAGE_SIZE") / 1e6, 60, " MB")


def report(what, ratio, limit, unit="×"):
    print(
        f"{what:52} {ratio:5.2f}{unit}  at most {limit}{unit}  {'ok' if ratio <= limit else 'MISSED'}",
        flush=True,
    )


def commands():
    project, reply = fresh()
    project.submit(reply)
    shutil.copytree("one", "quiet")
    cases = {
        "sdp --help": (lambda: timed([SDP, "--help"]), 1.5),
        "sdp status": (lambda: timed([SDP, "-C", "quiet", "status"]), 1.5),
        "sdp submit of 10 KB, next handoff written": (submit, 5),
        "sdp watch, from a saved reply to the next handoff": (watch, 6),
    }
    for what, (measure, limit) in cases.items():
        report(what, times_as_long(measure, lambda: timed(BASELINE)), limit)
    base = statistics.median(timed(BASELINE) for _ in range(RUNS))
    print(f"(the baseline took {base * 1000:.0f} ms)", flush=True)
    scaling()
    at_rest()


@contextmanager
def workplace(kept=""):
    with tempfile.TemporaryDirectory() as folder:
        os.makedirs(kept or folder, exist_ok=True)
        with chdir(kept or folder):
            compileall.compile_dir(Path(sdp.__file__).parent, quiet=1)  # as an install does
            Path("design.md").write_text(WORK, encoding="utf-8")
            yield


if __name__ == "__main__":
    with workplace():
        commands()
