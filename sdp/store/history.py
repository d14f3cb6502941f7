"""Checks the whole audit log, and looks for signs that two machines wrote to one synced folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from sdp.messages import Message
from sdp.store import log
from sdp.store.layout import LOG, PRIVATE
from sdp.store.record import START, Line, chain_of, seal_of

FORK = Message("store.one_machine")
_BROKEN = Message("store.lost_history", log=LOG)
# As Dropbox, Nextcloud, Syncthing, Google Drive, iCloud and OneDrive name the copy that lost.
_MARK = r"(?:.*conflict.*| ?\(.+\)| \d+|-[A-Z][A-Z0-9-]+)"
_COPY = re.compile(rf"PROJECT_STATE{_MARK}\.yaml|audit{_MARK}\.jsonl|\.sdp/state{_MARK}\.json")


def conflicted_copies(dir: Path) -> Iterator[tuple[str, str]]:
    for path in sorted([*dir.iterdir(), *(dir / PRIVATE).glob("*")]):
        name = path.relative_to(dir).as_posix()
        if _COPY.fullmatch(name):
            problem = Message("store.conflicted_copy", name=name)
            yield problem, Message("store.move_copy", fork=FORK)


def breaks(dir: Path) -> Iterator[tuple[str, str]]:
    """Finds the breaks in the audit log, each with its next step."""
    seen = {START.chain: START}
    first_line: dict[int, int] = {}
    lines: list[Line] = []
    explained = False  # the break that follows from an unreadable line is no second problem
    for number, line in log.numbered(dir):
        if line is None:
            yield Message("store.bad_line", log=LOG, number=number), _BROKEN
            explained = True
            continue
        lines.append(line)
        seal = seal_of(line)
        if seal is None:
            continue
        own = [each for each in lines if each["rev"] == seal.rev]
        if seal.chain in seen:
            yield Message("store.repeated", log=LOG, number=number, rev=seal.rev), _BROKEN
        elif seal.rev in first_line:
            place = Message(
                "store.twice", log=LOG, number=number, rev=seal.rev, first_line=first_line[seal.rev]
            )
            yield Message("store.forked", cause=place), FORK
        elif not explained and (own != lines or chain_of(own) != seal.chain):
            yield Message("store.lines_changed", log=LOG, number=number, rev=seal.rev), _BROKEN
        elif not explained and (seal.prev not in seen or seen[seal.prev].rev + 1 != seal.rev):
            yield Message("store.lines_missing", log=LOG, number=number, rev=seal.rev), _BROKEN
        seen[seal.chain] = seal
        first_line.setdefault(seal.rev, number)
        lines, explained = [], False
