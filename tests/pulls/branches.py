"""Files, commits and model-written replies for the scenarios of a pull request."""

import re
from pathlib import Path

import sdp
from sdp.work.compare.diff import REVIEW_CONTEXT
from tests.support import ANSWERS, THREE, Desk

FINDING = 'BLOCK-1: The cost leaves out the tax\nQuote: "cost = price * count"\n'
REVIEW = f"{ANSWERS}{FINDING}VERDICT: revise"


def lines(stem, changed=None):
    return "".join(f"{(changed or {}).get(n, f'{stem}_{n} = {n}')}\n" for n in range(1, 61))


def start(*paths, diff="main", **options):
    return Desk(sdp.review(*paths, diff=diff, **({} if options.get("once") else THREE), **options))


def change(name, old, new):
    Path(name).write_text(Path(name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def on_main(repo, files):
    repo.git("switch", "main")
    repo.commit(files)
    repo.git("switch", "fix")


def hunks(text):
    """The hunks in a handoff or a patch, without the names of functions."""
    found = re.findall(r"^(@@ .*? @@).*\n((?:[-+ \\].*\n)*)", text, re.MULTILINE)
    return [f"{head}\n{body}" for head, body in found]


def gits_hunks(repo, *args):
    return hunks(repo.git("diff", "-M", f"-U{REVIEW_CONTEXT}", *args))


def work_part(handoff):
    return handoff.partition("## What changed since")[0]


def edited_lines(text):
    return [line for hunk in hunks(text) for line in hunk.split("\n") if line.startswith(("+", "-"))]


def commentable(patch):
    """Each path, side and line that git's patch shows."""
    found = set()
    for part in patch.split("diff --git ")[1:]:
        path = part.partition("\n")[0].partition(" b/")[2]
        for hunk in hunks(part):
            old, new = map(int, re.match(r"@@ -(\d+)\S* \+(\d+)", hunk).groups())
            for line in hunk.split("\n")[1:]:
                if line.startswith("-"):
                    found.add((path, "LEFT", old))
                elif line.startswith(("+", " ")):
                    found.add((path, "RIGHT", new))
                old, new = old + line.startswith(("-", " ")), new + line.startswith(("+", " "))
    return found
