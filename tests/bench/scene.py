"""A repository to measure on, and a user of the commands."""

import json
import re
from pathlib import Path

import yaml
from click.testing import CliRunner

from bench.review.cli import main
from bench.review.git import git

DESIGN = "# Cache\nEntries live for an hour.\nSo none is staler than an hour.\nWrites clear the entry.\n"


class Scene:
    def __init__(self, root):
        self.root, self.origin = root, root / "public/acme/shop"
        self.run, self.cases, self.repos, self.list = (
            root / n for n in ("run", "cases", "repos", "list.yaml")
        )
        self.origin.mkdir(parents=True)
        git(self.origin, "init", "-q")
        self.first = self.commit("Start", {"design.md": DESIGN})
        self.parent = self.commit("Add a mean", {"mean.py": "mean = sum(xs) / max(len(xs), 1)\n"})
        self.bad = self.commit("Simplify the mean", {"mean.py": "mean = sum(xs) / len(xs)\n"})
        self.clean = self.commit("Add a total", {"total.py": "total = sum(xs)\n"})
        self.fix = self.commit(
            f"Guard the empty list\n\nFixes: {self.bad[:10]}", {"mean.py": "mean = guarded_mean(xs)\n"}
        )
        flaws = [
            {"first": 2, "last": 2, "text": "Entries live for a day.", "fault": "A day is not an hour."},
            {"first": 4, "last": 4, "text": "Writes leave the entry.", "fault": "Reads miss writes."},
        ]
        self.entries = [
            self.entry("mean", "regression", self.bad, fix=self.fix, fault="An empty list divides by zero."),
            self.entry("total", "clean", self.clean),
            self.entry("design", "prose", self.first, paths=["design.md"], flaws=flaws),
        ]

    def entry(self, name, kind, commit, **more):
        return {"id": name, "kind": kind, "repository": str(self.origin), "commit": commit, **more}

    def commit(self, message, texts):
        for name, text in texts.items():
            (self.origin / name).write_text(text, encoding="utf-8")
        git(self.origin, "add", ".")
        git(self.origin, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", message)
        return git(self.origin, "rev-parse", "HEAD").strip()

    def bench(self, *arguments, status=0):
        if not self.list.exists():
            self.list.write_text(yaml.safe_dump(self.entries), encoding="utf-8")
        words = ["--list", str(self.list), *map(str, arguments)]
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def lay_out(self, status=0):
        return self.bench("lay-out", self.cases, "--repos", self.repos, status=status)

    def prompts(self, *options):
        self.lay_out()
        return waiting(self.bench("prompts", self.run, self.cases, *options))

    def step(self, *options):
        return waiting(self.bench("step", self.run, *options))

    def judge(self, *options, status=0):
        return self.bench("judge", self.run, self.cases, "--repos", self.repos, *options, status=status)

    def table(self, *options):
        return self.bench("table", self.run, "--scores", self.root / "scores", *options).stdout

    def judge_by(self, score):
        """Plays the judge: `score` gives the findings for a review's text."""
        for prompt, reply in waiting(self.judge()):
            write(reply, json.dumps({key: score(text) for key, text in reviews_in(prompt).items()}))
        assert not waiting(self.judge())

    def scores(self):
        self.table("--by-case")
        return {(row["way"], row["case"]): row for row in json.loads(read(self.root / "scores/run.json"))}


def waiting(result):
    return [tuple(map(Path, line.split(" -> "))) for line in result.stdout.splitlines()]


def read(path):
    return path.read_text(encoding="utf-8")


def write(path, text):
    path.write_text(text, encoding="utf-8")


def reviews_in(prompt):
    return dict(
        re.findall(r"===== BEGIN review (\w) =====\n(.*?)\n===== END review", read(prompt), re.DOTALL)
    )


def finding(blocking=True, names=(), guesses=False, wrong=False):
    return {"finding": "x", "blocking": blocking, "names": list(names), "guesses": guesses, "wrong": wrong}


def sdp_reply(prompt, body):
    return f"````\n{re.findall(r'SDP-REPLY: [0-9].*', read(prompt))[-1]}\n{body}\nSDP-END\n````\n"
