"""Finds commits that a later commit's message blames for a fault."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.review.git import git, show

# Projects word it in many ways (`Fixes: SHA`, `Regression from SHA`, `SHA broke`), so any commit's name
# counts in a message that speaks of a fault. Some will be wrong: each fix has to be read.
FAULT = re.compile(r"\b(fixes:|fixes [0-9a-f]{7}|regress|introduced|broke|caused by|bug ?fix)", re.IGNORECASE)
NAME = re.compile(r"\b[0-9a-f]{7,40}\b")


@dataclass(frozen=True)
class Candidate:
    commit: str
    fix: str
    date: str
    size: int
    subject: str
    fix_subject: str


def find(repository: Path, since: str, smallest: int, largest: int) -> Iterator[Candidate]:
    """Blamed commits with one parent, whose `git show` is of a size in range. The newest fix comes first."""
    blames = list(_blames(repository, since))
    names = "".join(f"{name}^{{commit}}\n" for name, _, _ in blames)
    found = git(repository, "cat-file", "--batch-check=%(objectname) %(objecttype)", given=names)
    seen = set()
    for (_, fix, fix_subject), line in zip(blames, found.splitlines(), strict=True):
        commit, kind = line.split()
        if kind != "commit" or (commit, fix) in seen:
            continue
        seen.add((commit, fix))
        parents, date, subject = git(repository, "log", "-1", "--format=%P%n%cs%n%s", commit).split("\n")[:3]
        if len(parents.split()) != 1 or date < since:
            continue
        size = len(show(repository, commit))
        if smallest <= size <= largest and not git(repository, "rev-list", "-1", commit, f"^{fix}"):
            yield Candidate(commit, fix, date, size, subject, fix_subject)


def _blames(repository: Path, since: str) -> Iterator[tuple[str, str, str]]:
    log = git(repository, "log", "-z", "--no-merges", f"--since={since} 00:00", "--format=%H%n%B")
    for entry in filter(None, log.split("\0")):
        fix, _, message = entry.partition("\n")
        if FAULT.search(message):
            for name in NAME.findall(message):
                yield name, fix, message.partition("\n")[0]
