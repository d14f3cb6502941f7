"""A reply's blocks, applied to the files."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from sdp.model.reply import Block, Problem
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.work import names
from sdp.work.edit.elided import elision
from sdp.work.edit.matching import Passages, Splice
from sdp.work.limits import byte_size

_MESSAGES = {
    "no_match": "the passage to replace is not in {name}",
    "several": "the passage to replace is in {name} more than once",
    "overlap": "two blocks change the same text of {name}",
    "no_file": "{name!r} is not the name of one file of the work",
    "bad_name": "{name!r} is outside the work, or cannot be a file's name",
    "read_only": "{name} is a document that sdp can read but not change",
    "elided": "the new text of {name} leaves a part out",
    "empty": "the block for {name} is empty",
    "too_large": f"{{name}} takes the work past the limit of {MAX_WORK_BYTES // 2**20} MB",
}
_EMPTY_BY_CUSTOM = ("__init__.py", "py.typed", ".gitkeep", ".keep", ".nojekyll")


class _Refused(Exception):
    def __init__(self, detail: str, name: str, excerpt: str = "") -> None:
        self.detail, self.name, self.excerpt = detail, name, excerpt


def apply_blocks(work: Work, blocks: Sequence[Block]) -> tuple[dict[str, str], list[Problem]]:
    """The files after the blocks, and what is wrong with any. Every edit matches the given version."""
    plan = _Plan(work)
    refused = []
    for index, block in enumerate(blocks):
        try:
            plan.take(index, block)
        except _Refused as refusal:
            refused.append((index, refusal))
    refused += [(index, _Refused("overlap", name, blocks[index].old)) for index, name in plan.overlaps()]
    files = plan.files()
    if blocks and not refused and sum(map(byte_size, files.values())) > MAX_WORK_BYTES:
        index = max(range(len(blocks)), key=lambda index: len(blocks[index].text))
        refused.append((index, _Refused("too_large", blocks[index].file)))
    refused.sort(key=lambda pair: pair[0])
    return files, [_problem(index, blocks[index], refusal) for index, refusal in refused]


def _problem(index: int, block: Block, refusal: _Refused) -> Problem:
    name = names.escaped(refusal.name[:200])
    words = " ".join(refusal.excerpt[:1000].split())
    excerpt = words if len(words) <= 80 else words[:79] + "…"
    message = _MESSAGES[refusal.detail].format(name=name) + (f': "{excerpt}"' if excerpt else "")
    return Problem(
        "bad_edit", message, line=block.line, part=name, detail=refusal.detail, excerpt=excerpt, block=index
    )


class _Plan:
    """The blocks so far, by file. A block that comes twice counts once."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._whole: dict[str, str | None] = {}  # None deletes
        self._splices: dict[str, dict[Splice, int]] = {}  # with the block's index
        self._passages: dict[str, Passages] = {}

    def take(self, index: int, block: Block) -> None:
        old, text = _lf(block.old), _lf(block.text)
        name = (
            self._new_or_old(block.file, text) if block.action == "work" else self._existing(block.file, old)
        )
        if name in self._work.documents or (
            name in self._work.sources and self._work.sources[name].read_only
        ):
            raise _Refused("read_only", name)
        if block.action == "edit":
            self._splices.setdefault(name, {}).setdefault(self._splice(name, old, text), index)
            return
        whole = self._whole_text(name, text) if block.action == "work" else None
        if self._whole.setdefault(name, whole) != whole:
            raise _Refused("overlap", name)

    def overlaps(self) -> list[tuple[int, str]]:
        found = set()
        for name, splices in self._splices.items():
            if name in self._whole:
                found |= {(index, name) for index in splices.values()}
            for first, second in pairwise(sorted(splices)):
                if second.start < first.end:  # both are named, since they must be sent again as one
                    found |= {(splices[first], name), (splices[second], name)}
        return sorted(found)

    def files(self) -> dict[str, str]:
        files: dict[str, str | None] = dict(self._work.files)
        for name, splices in self._splices.items():
            text, pieces, at = self._work.files[name], [], 0
            for splice in sorted(splices):
                pieces += [text[at : splice.start], splice.text]
                at = splice.end
            files[name] = "".join(pieces) + text[at:]
        return {name: text for name, text in (files | self._whole).items() if text is not None}

    def _existing(self, written: str, old: str) -> str:
        files, name = self._work.files, names.bare_name(written)
        if written in files:
            return written
        if names.leaves_work(name):
            raise _Refused("bad_name", name)
        meant = names.same_name(name, files) or (names.near_names(name, files) if name or old else [])
        if len(meant) > 1 and old.strip():
            meant = [other for other in meant if self._text(other).find(old, "")]
        if len(meant) != 1:
            raise _Refused("overlap" if name in self._whole else "no_file", name)
        return meant[0]

    def _new_or_old(self, written: str, text: str) -> str:
        work, name = self._work, names.bare_name(written)
        known = dict.fromkeys([*work.files, *work.sources, *self._whole])
        if written in known:
            return written
        if names.leaves_work(name):
            raise _Refused("bad_name", name)
        # `utils.py` beside `src/utils.py` may well be a new file: only its text can tell.
        sole = len(work.files) == 1 and "/" not in name
        meant = names.same_name(name, known) or [
            other for other in names.near_names(name, work.files) if sole or _alike(work.files[other], text)
        ]
        if len(meant) == 1:
            return meant[0]
        if meant or not name:
            raise _Refused("no_file", name)
        if not names.fit_for_new_file(name) or any(_clash(name, other) for other in [*known, *work.left_out]):
            raise _Refused("bad_name", name)
        # Beside one named file, a hidden name would be the user's settings rather than part of the work.
        hidden = "/." in "/" + name
        if hidden and work.paths and not any(PurePosixPath(name).is_relative_to(path) for path in work.paths):
            raise _Refused("bad_name", name)
        return name

    def _whole_text(self, name: str, text: str) -> str:
        old = self._work.files.get(name)
        if not text.strip():
            if PurePosixPath(name).name not in _EMPTY_BY_CUSTOM and old != "":
                raise _Refused("empty", name)
            return ""
        if line := elision(text, old or "", old or ""):
            raise _Refused("elided", name, line)
        # A chat does not show how a file ends, so the ending stays as it was.
        return text.rstrip("\n") + (old[len(old.rstrip("\n")) :] if old else "\n")

    def _splice(self, name: str, old: str, new: str) -> Splice:
        if not old.strip():
            raise _Refused("empty", name)
        found = self._text(name).find(old, new)
        if len(found) != 1:
            raise _Refused("several" if found else "no_match", name, old)
        if line := elision(new, old, self._work.files[name]):
            raise _Refused("elided", name, line)
        return found[0]

    def _text(self, name: str) -> Passages:
        if name not in self._passages:
            self._passages[name] = Passages(self._work.files[name], shown_as_diff=name in self._work.base)
        return self._passages[name]


def _lf(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _alike(old: str, new: str) -> bool:
    before, after = set(old.split()), set(new.split())
    return 2 * len(before & after) >= max(len(before), 1)


def _clash(name: str, other: str) -> bool:
    """Whether two names are the same file, or one is a folder that holds the other."""
    first, second = names.name_key(name) + "/", names.name_key(other).rstrip("/") + "/"
    return first.startswith(second) or second.startswith(first)
