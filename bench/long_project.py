"""How long `sdp status` takes after 1,000 replies, against after 100.

Run from the repository's root: .venv/bin/python -m bench.long_project [FOLDER]
Making the projects takes a quarter of an hour. In FOLDER they are kept, and the next run only times them.
"""

import shutil
import sys
from functools import partial
from itertools import count
from pathlib import Path

import sdp
from bench import debate_handoff
from bench.speed import (
    ANSWERS,
    SDP,
    THREE,
    finding,
    report,
    timed,
    times_as_long,
    workplace,
    wrap,
)

FEW, MANY = 100, 1000
REASON = "Reads take the row lock before the cache is told, so none of them can fall between the two. " * 3


def review(dir):
    """Three findings that are argued over for ever, with an edit and a new note in each round."""
    project = sdp.review("design.md", dir=dir, **THREE)
    yield project, ANSWERS + "".join(map(finding, (1, 2, 3))) + "VERDICT: revise"
    for round in count(1):
        if project.status()["state"] == "gate":
            project.reject("final", note=f"Once more, for round {round}.")
        old = f"Step 0 of round {round - 1} " if round > 1 else "Step 0 "
        edit = f"SDP-EDIT: design.md\n{old}\nSDP-WITH\nStep 0 of round {round} \nSDP-EDIT-END"
        yield project, "".join(f"BLOCK-{n}: disputed. {REASON}\n" for n in (1, 2, 3)) + edit
        yield project, "".join(f"BLOCK-{n}: unresolved. {REASON}\n" for n in (1, 2, 3)) + "VERDICT: revise"


def debate(dir):
    """An endless debate, with turns as full as the rules allow. It gets more rounds at its cap."""
    settings = {"max_rounds": 200, "memory": False, "max_chars": 10**7}
    project = sdp.init("bench", flow="debate", brief="Cache the prices?", settings=settings, dir=dir)
    while True:
        status = project.status()
        if status["state"] == "gate":
            project.reject("result", extend=200)
        elif status["handoffs"][0]["kind"] == "conclude":
            yield project, "ANSWER: Cache them.\nCONCLUSION: Cache them\nLevel: theoretical\nFrom: CLAIM-1"
        else:
            round = sdp.Discussion(project).progress()["round"]
            yield project, debate_handoff.reply(project.next()["text"], round)


def make(name, replies):
    shutil.rmtree(name, ignore_errors=True)
    for number, (project, reply) in zip(range(1, MANY + 1), replies(name), strict=False):
        taken = project.submit(reply if "SDP-REPLY" in reply else wrap(project, reply))
        assert taken["ok"], taken["problems"]
        if number in (FEW, MANY):
            shutil.copytree(name, f"{name}-{number}", dirs_exist_ok=True)


def status(folder):
    return timed([SDP, "-C", folder, "status"])


def measure(name):
    ratio = times_as_long(partial(status, f"{name}-{MANY}"), partial(status, f"{name}-{FEW}"))
    report(f"{name}: sdp status", ratio, 1.3)


if __name__ == "__main__":
    with workplace(*sys.argv[1:2]):
        for flow in (review, debate):
            if not Path(f"{flow.__name__}-{MANY}").exists():
                make(flow.__name__, flow)
            measure(flow.__name__)
