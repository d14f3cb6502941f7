"""Checks the whole audit log, and looks for signs that two machines wrote to one synced folder."""

import re
from collections.abc import Iterator
from pathlib import Path

from sdp.store import log
from sdp.store.layout import LOG, PRIVATE
from sdp.store.record import START, Line, chain_of, seal_of

FORK = (
    "Work on one machine at a time. Compare the two histories, keep one, "
    "and hand in again what only the other has."
)
_BROKEN = f"The project can go on. To get its history back, take {LOG} from a backup or from git."
# As Dropbox, Nextcloud, Syncthing, Google Drive, iCloud and OneDrive name the copy that lost.
_MARK = r"(?:.*conflict.*| ?\(.+\)| \d+|-[A-Z][A-Z0-9-]+)"
_COPY = re.compile(rf"PROJECT_STATE{_MARK}\.yaml|audit{_MARK}\.jsonl|\.sdp/state{_MARK}\.json")


def conflicted_copies(dir: Path) -> Iterator[tuple[str, str]]:
    for path in sorted([*dir.iterdir(), *(dir / PRIVATE).glob("*")]):
        name = path.relative_to(dir).as_posix()
        if _COPY.fullmatch(name):
            problem = f"{name!r} looks like a conflicted copy: two machines may have forked this project"
            yield problem, f"{FORK} Then move the copy out of the folder."


def breaks(dir: Path) -> Iterator[tuple[str, str]]:
    """Finds the breaks in the audit log, each with its next step."""
    seen = {START.chain: START}
    first_line: dict[int, int] = {}
    lines: list[Line] = []
    explained = False  # the break that follows from an unreadable line is no second problem
    for number, line in log.numbered(dir):
        if line is None:
            yield f"{LOG}:{number}: the line cannot be read", _BROKEN
            explained = True
            continue
        lines.append(line)
        seal = seal_of(line)
        if seal is None:
            continue
        own = [each for each in lines if each["rev"] == seal.rev]
        if seal.chain in seen:
            yield f"{LOG}:{number}: revision {seal.rev} is repeated", _BROKEN
        elif seal.rev in first_line:
            place = f"{LOG}:{number}: revision {seal.rev} is also on line {first_line[seal.rev]}"
            yield f"{place}: two machines forked this project", FORK
        elif not explained and (own != lines or chain_of(own) != seal.chain):
            yield f"{LOG}:{number}: the chain is broken: lines of revision {seal.rev} were changed", _BROKEN
        elif not explained and (seal.prev not in seen or seen[seal.prev].rev + 1 != seal.rev):
            yield (
                f"{LOG}:{number}: the chain is broken: lines are missing before revision {seal.rev}",
                _BROKEN,
            )
        seen[seal.chain] = seal
        first_line.setdefault(seal.rev, number)
        lines, explained = [], False
