"""Which commits bring something that an earlier review has not read."""

import re
from pathlib import Path

from sdp.model.work import Work
from sdp.work.compare import diff
from sdp.work.edit.since import since
from sdp.work.git import commits

_EDITED = re.compile(r"^(?!\+\+\+ |--- )([-+])(.*)", re.MULTILINE)


def without_reviewed(root: Path, work: Work, earlier: Work) -> list[str]:
    """The work's commit messages, less those of later commits that only record what `earlier` holds."""
    if not work.git:
        return work.commits
    change = _edited_lines(diff.patch(since(earlier, work)))
    known = {line.strip() for text in earlier.files.values() for line in text.split("\n")}

    def was_read(commit: str) -> bool:
        lines = _edited_lines(commits.patch(root, commit))
        added = {text for sign, text in lines if sign == "+"}
        return bool(lines) and added <= known and lines.isdisjoint(change)

    latest = commits.log(root, work.diff_base, work.git.head)
    return [message for id, message in latest if message in earlier.commits or not was_read(id)]


def _edited_lines(patch: str) -> set[tuple[str, str]]:
    """Each added or removed line with its sign. A lone bracket tells no commit from another."""
    return {(sign, text.strip()) for sign, text in _EDITED.findall(patch) if re.search(r"\w", text)}
