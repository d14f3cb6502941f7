"""Which lines differ between two texts, as `git diff` sees it."""

import re
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from sdp.model.work import LineChange
from sdp.work.git.run import git

_HUNK = re.compile(rb"@@ -(\d+)(,0)?\S* \+(\d+)(,0)?")
# git's defaults, as on a forge, whatever the user has set.
_OPTIONS = ("--diff-algorithm=myers", "--indent-heuristic", "-U3", "--text", "--no-renames", "--no-prefix")
_PLAIN = ("--no-ext-diff", "--no-textconv", "--no-color")


@lru_cache(maxsize=4)  # one command shows the same work several times
def changed_lines(pairs: tuple[tuple[str, str], ...]) -> list[list[LineChange]]:
    """The changes in each pair of an old and a new text, from one run of git."""
    found: list[list[LineChange]] = [[] for _ in pairs]
    with TemporaryDirectory() as folder:
        for side, name in enumerate("ab"):
            Path(folder, name).mkdir()
            for number, pair in enumerate(pairs):
                Path(folder, name, str(number)).write_bytes(pair[side].encode("utf-8", "surrogatepass"))
        command = ("-c", "core.autocrlf=false", "diff", "--no-index", *_OPTIONS, *_PLAIN, "a", "b")
        patches = b"\n" + git(Path(folder), *command, ok=(0, 1))
    for patch in patches.split(b"\ndiff --git a/")[1:]:
        found[int(patch.partition(b" ")[0])] = _changes(patch.partition(b"\n@@")[2])
    return found


def _changes(hunks: bytes) -> list[LineChange]:
    found: list[LineChange] = []
    i = j = 0
    for line in (b"@@" + hunks).split(b"\n"):
        if head := _HUNK.match(line):
            i, j = int(head[1]) - (not head[2]), int(head[3]) - (not head[4])
        elif line.startswith((b"-", b"+")):
            goes_on = found and (found[-1].old.stop, found[-1].new.stop) == (i, j)
            old, new = found.pop() if goes_on else (range(i, i), range(j, j))
            i, j = (i + 1, j) if line.startswith(b"-") else (i, j + 1)
            found.append(LineChange(range(old.start, i), range(new.start, j)))
        elif not line.startswith(b"\\"):
            i, j = i + 1, j + 1
    return found
