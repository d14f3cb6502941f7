"""What a one-line fix costs in 400 KB of work: the characters of rebut and check, against the review's.

    python -m bench.big_work [PATH...]

The work is this project's own code and prose, or the files and folders that are named. Each is tried as a
folder and joined into one file. The line to fix is drawn at random, and the replies are scripted.
"""

import contextlib
import random
import re
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import sdp

ROOT = Path(__file__).parent.parent
SIZE = 400_000
TRIALS = 10
AIM = 0.1
_MARKER = re.compile(r"SDP-|[A-Z]-\d|^\w+:")  # in a scripted reply, it would open a block, a point or a field


def gathered(paths: Iterable[Path]) -> dict[str, str]:
    """Texts up to the size, by name."""
    texts: dict[str, str] = {}
    room = SIZE
    for number, path in enumerate(paths):
        with contextlib.suppress(UnicodeError):
            if room > 0 and (text := path.read_text("utf-8")[:room].rpartition("\n")[0]):
                texts[f"{path.parent.name}/{number}-{path.name}"] = text + "\n"
                room -= len(text)
    return texts


def subjects(named: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    found = {
        name: sorted(path for path in (Path(name), *Path(name).rglob("*")) if path.is_file())
        for name in named
    } or {
        "code": sorted((ROOT / "sdp").rglob("*.py")),
        "prose": [*sorted((ROOT / "docs").glob("*.md")), *sorted((ROOT / "sdp/demo").rglob("*.md"))],
    }
    for name, paths in found.items():
        texts = gathered(paths)
        if len(texts) > 1:
            yield f"{name}, {len(texts)} files", texts
        suffix = Counter(Path(name).suffix for name in texts).most_common(1)[0][0]
        yield f"{name}, one file", {f"all{suffix}": "\n".join(texts.values())}


def a_line(texts: dict[str, str], draw: random.Random) -> tuple[str, str]:
    """A file, and a line of it that stands once and has a word to change."""
    whole = "\n".join(texts.values())
    lines = [(name, line.strip()) for name, text in texts.items() for line in text.split("\n")]
    draw.shuffle(lines)
    return next(
        (name, line)
        for name, line in lines
        if 40 < len(line) < 300 and " the " in line and not _MARKER.search(line) and whole.count(line) == 1
    )


def pasted(texts: dict[str, str], name: str, line: str) -> list[tuple[int, int]]:
    """The characters and the pastes of review, rebut and check."""
    fixed = line.replace(" the ", " that ", 1)
    replies = (
        f"BLOCK-1: The wrong word\nQuote: {line}\nWhy: It misleads.\nFix: Say that.\nVERDICT: revise",
        f"BLOCK-1: fixed. It says so now.\nSDP-EDIT: work/{name}\n{line}\nSDP-WITH\n{fixed}\nSDP-EDIT-END",
        "BLOCK-1: resolved. The word is right.\nVERDICT: pass",
    )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for path, text in texts.items():
            Path("work", path).parent.mkdir(parents=True, exist_ok=True)
            Path("work", path).write_text(text, encoding="utf-8")
        # One chat holds the review, so that the figure does not gain from the outlines of several shares.
        settings = {"allow_secrets": True, "chat_tokens": SIZE * 2}
        project = sdp.review("work", risks=["none"], questions=["none"], focus=["none"], settings=settings)
        costs = []
        for reply, shows in zip(replies, (line, line, fixed), strict=True):
            (handoff,) = project.status()["handoffs"]
            assert shows in project.exchange(handoff["id"])["text"].rpartition(">>>>> END")[0], handoff["id"]
            costs.append((handoff["chars"], len(handoff["part_paths"])))
            taken = project.submit(f"SDP-REPLY: {handoff['id']}\n{reply}\nSDP-END\n")
            assert taken["ok"], taken["problems"]
    return costs


def main() -> int:
    print(
        "| work | review | rebut and check, of the review: median | worst | pastes, at most |\n"
        + "|---" * 5
        + "|"
    )
    worst = 0.0
    for title, texts in subjects(sys.argv[1:]):
        draw = random.Random(title)
        trials = [pasted(texts, *a_line(texts, draw)) for _ in range(TRIALS)]
        ratios = [(rebut[0] + check[0]) / review[0] for review, rebut, check in trials]
        pastes = " + ".join(str(max(trial[step][1] for trial in trials)) for step in range(3))
        figures = f"{trials[0][0][0]:,} | {statistics.median(ratios):.1%} | {max(ratios):.1%}"
        print(f"| {title} | {figures} | {pastes} |")
        worst = max(worst, *ratios)
    return int(worst >= AIM)


if __name__ == "__main__":
    sys.exit(main())
