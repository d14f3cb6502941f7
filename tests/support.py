"""A user at a desk, and the short model-written replies that most scenarios need."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import sdp
from sdp.cli.main import main

ROOT = Path(__file__).parent.parent
DESIGN = """# Price cache

Entries live for ten minutes.

## Writes

On a price change we delete the key, then commit.
"""
THREE = {"risks": ["Stale prices."], "questions": ["Is one region enough?"], "focus": ["The write order."]}
GENERATE = "RISK-1: Stale prices.\nQUESTION-1: Is one region enough?\nFOCUS-1: The write order."
ANSWERS = "RISK-1: Real, at this load.\nQUESTION-1: Yes, for now.\nFOCUS-1: The order matters.\n"
BLOCK = (
    'BLOCK-1: A reader can put a stale price back\nQuote: "delete the key, then commit"\nFix: Commit first.\n'
)
SUGGEST = "SUGGEST-1: Name the metric for the hit rate\n"
REVIEW = ANSWERS + BLOCK + SUGGEST + "VERDICT: revise"
PASS = ANSWERS + "VERDICT: pass"
REJECT_SUGGESTION = "SUGGEST-1: rejected. The runbook owns metric names.\n"
DISPUTE = "BLOCK-1: disputed. Reads take the row lock, so none falls between.\n"
RESOLVED = "BLOCK-1: resolved. The order is now safe.\nVERDICT: pass"
UNRESOLVED = "BLOCK-1: unresolved. A slow reader still wins.\nVERDICT: revise"


def edit(old, new, name="cache.md"):
    return f"SDP-EDIT: {name}\n{old}\nSDP-WITH\n{new}\nSDP-EDIT-END\n"


FIX = edit("delete the key, then commit", "commit, then delete the key")
REBUT = "BLOCK-1: fixed. The commit now comes first.\n" + REJECT_SUGGESTION + FIX


def blocks(first, last):
    return "".join(f"BLOCK-{n}: Fault number {n} breaks the cache\n" for n in range(first, last + 1))


class Sitting:
    """Someone with a project open."""

    def __init__(self, project):
        self.project = project
        self.dir = project.dir

    @property
    def status(self):
        return self.project.status()

    @property
    def handoff(self):
        return self.status["handoffs"][0]

    @property
    def text(self):
        return self.project.next()["text"]


class Desk(Sitting):
    @classmethod
    def start(cls, *paths, three=True, **settings):
        return cls(sdp.review(*(paths or ["cache.md"]), **(THREE if three else {}), settings=settings))

    def point(self, id):
        return self.project.show(id)

    def wrap(self, body, handoff=None):
        return f"SDP-REPLY: {(handoff or self.handoff)['id']}\n{body.rstrip()}\nSDP-END\n"

    def drop(self, body, name=""):
        """Saves a reply into dialogue/, and runs nothing."""
        path = self.dir / "dialogue" / name if name else Path(self.handoff["reply_path"])
        path.write_text(self.wrap(body), encoding="utf-8")
        return path

    def reply(self, *bodies):
        for body in bodies:
            taken = self.project.submit(self.wrap(body))
            assert taken["ok"], taken["problems"]
        return self

    def refused(self, body):
        """The codes of a reply that must be refused."""
        taken = self.project.submit(self.wrap(body))
        assert not taken["ok"]
        return [problem["code"] for problem in taken["problems"]]

    def events(self):
        return [line["event"] for line in self.project.log()]


def cli(*args, input=None):
    result = CliRunner().invoke(main, [str(arg) for arg in args], input=input, catch_exceptions=False)
    assert "Traceback" not in result.output
    return result


def cli_json(*args, **kwargs):
    return json.loads(cli(*args, "--json", **kwargs).stdout)


def command(*args):
    return [sys.executable, "-m", "sdp", *map(str, args)]


def on_terminal(*args, keys=""):
    """Runs the real program on a pseudo-terminal. Gives its exit status and all that it printed."""
    import pty

    ours, theirs = pty.openpty()
    process = subprocess.Popen(command(*args), stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    os.write(ours, keys.encode())
    seen = b""
    try:
        while chunk := os.read(ours, 65536):
            seen += chunk
    except OSError:  # the child has closed its end
        pass
    os.close(ours)
    return process.wait(60), seen.decode()


def unlinked(markdown):
    """A report without its links to its own threads."""
    return re.sub(r"\[([^]]*)\]\(#[^)]*\)", r"\1", markdown)


def tree(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != "lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
