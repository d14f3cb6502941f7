"""A reply's blocks, applied to the files and judged by what they make of them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from sdp.messages import Message
from sdp.model.reply import Block, Problem
from sdp.model.work import MAX_WORK_BYTES, Work
from sdp.text.decode import with_lf
from sdp.text.prose import excerpt
from sdp.work import names
from sdp.work.compare.splices import spliced
from sdp.work.edit.edited_file import EditedFile, Refused
from sdp.work.edit.formats import fault_of_new_file
from sdp.work.edit.loss import Losses
from sdp.work.limits import byte_size

_EMPTY_BY_CUSTOM = ("__init__.py", "py.typed", ".gitkeep", ".keep", ".nojekyll")
_QUESTIONS = ("elided", "shrinks", "stray")  # the model may mean these, so it is asked only once

# For each file that a model was not shown all of, the lines that it was shown.
Seen = Mapping[str, Sequence[range]]


class Applied(NamedTuple):
    files: dict[str, str]
    problems: list[Problem]
    questions: list[Problem]
    notices: list[str]


def apply_blocks(work: Work, blocks: Sequence[Block], seen: Seen | None = None) -> Applied:
    """The files after the blocks, and what is wrong with any. Every edit matches the given version."""
    plan = _Plan(work, seen or {})
    refused = []
    for index, block in enumerate(blocks):
        try:
            plan.take(index, block)
        except Refused as refusal:
            refused.append((index, refusal))
    refused += [(index, Refused("overlap", name, blocks[index].old)) for index, name in plan.overlaps()]
    files = plan.files()
    if blocks and not refused and sum(map(byte_size, files.values())) > MAX_WORK_BYTES:
        index = max(range(len(blocks)), key=lambda index: len(blocks[index].text))
        refused.append((index, Refused("too_large", blocks[index].file)))
    elif blocks:
        refused += plan.judge(files, blocks, skip={refusal.name for _, refusal in refused})
    refused.sort(key=lambda pair: pair[0])
    found = [_problem(index, blocks[index], refusal) for index, refusal in refused]
    return Applied(files, [p for p in found if not p.once], [p for p in found if p.once], plan.notices())


def _problem(index: int, block: Block, refusal: Refused) -> Problem:
    name, detail, facts = names.escaped(refusal.name[:200]), refusal.detail, refusal.facts
    words = excerpt(refusal.excerpt.strip())
    message = Message(f"edit.{detail}", name=name, most=MAX_WORK_BYTES // 2**20, **facts)
    if words:
        message = Message("edit.at_passage", cause=message, passage=words)
    if "nearest" in facts:
        message = Message("edit.nearest", cause=message, **facts | {"nearest": excerpt(facts["nearest"])})
    problem = Problem("bad_edit", message, line=block.line, part=name, detail=detail, excerpt=words)
    problem.block, problem.facts, problem.once = index, facts, detail in _QUESTIONS
    return problem


class _Plan:
    """The blocks so far, by file. A block that comes twice counts once."""

    def __init__(self, work: Work, seen: Seen) -> None:
        self._work, self._seen = work, seen
        self._whole: dict[str, str | None] = {}  # None deletes
        self._whole_at: dict[str, int] = {}  # the index of that block
        self._files: dict[str, EditedFile] = {}

    def take(self, index: int, block: Block) -> None:
        old, text = with_lf(block.old), with_lf(block.text)
        name = (
            self._new_or_old(block.file, text) if block.action == "work" else self._existing(block.file, old)
        )
        source = self._work.source(name)
        is_tracked = source.original and block.action != "delete"
        if name in self._work.documents or (source.read_only and not is_tracked):
            raise Refused("read_only", name)
        file = self._file(name)
        file.cleaner.notes += block.cleaned
        if block.action == "edit":
            file.edit(index, old, text)
            return
        if block.action == "work" and name in self._seen:
            raise Refused("unseen", name)
        whole = self._whole_text(file, text) if block.action == "work" else None
        if self._whole.setdefault(name, whole) != whole:
            raise Refused("overlap", name)
        self._whole_at.setdefault(name, index)

    def overlaps(self) -> list[tuple[int, str]]:
        found = set()
        for name, file in self._files.items():
            if name in self._whole:
                found |= {(index, name) for index in file.splices.values()}
            for first, second in pairwise(sorted(file.splices)):
                if second.start < first.end:  # both are named, since they must be sent again as one
                    found |= {(file.splices[first], name), (file.splices[second], name)}
        return sorted(found)

    def files(self) -> dict[str, str]:
        edited = {
            name: spliced(file.text, sorted(file.splices))
            for name, file in self._files.items()
            if file.splices
        }
        changed = {name: text for name, text in (edited | self._whole).items() if text is not None}
        for name, text in changed.items():
            changed[name] = self._files[name].format.with_tabs(text)
            if changed[name] != text:
                self._files[name].cleaner.notes.append(Message("edit.recipe_tab"))
        files = self._work.files | changed
        return {name: text for name, text in files.items() if self._whole.get(name, "") is not None}

    def judge(
        self, files: dict[str, str], blocks: Sequence[Block], skip: set[str]
    ) -> Iterable[tuple[int, Refused]]:
        """Holds each changed file against its last version. Those to `skip` have a refused block already."""
        losses = Losses(self._work.files, files)
        for name, file in self._files.items():
            text, notes = files.get(name), file.cleaner.notes
            if name in skip or text == self._work.files.get(name):
                continue
            whole = name in self._whole
            largest = max(file.splices, key=lambda one: one.end - one.start - len(one.text), default=None)
            index = file.splices[largest] if largest else self._whole_at[name]
            if text is not None and name in self._work.files and (fault := file.format.fault(text)):
                for at in [index] if whole else file.breaking():
                    yield at, Refused("breaks", name, blocks[at].old, {"fault": fault})
                continue
            if text and name not in self._work.files and (fault := fault_of_new_file(name, text)):
                notes.append(Message("edit.new_file_breaks", fault=fault))
            if text and file.format.unchecked:
                notes.append(Message("edit.unchecked"))
            if text and (fence := file.cleaner.stray_fence(text)):
                fenced = (at for splice, at in file.splices.items() if "```" in splice.text)
                yield next(fenced, index), Refused("stray", name, fence)
            if loss := losses.of(name, whole=whole):
                if loss.much:
                    detail = "elided" if whole and text is not None else "shrinks"
                    yield index, Refused(detail, name, loss.start, {"percent": str(loss.percent)})
                else:
                    notes.append(Message("edit.text_gone", percent=loss.percent, start=excerpt(loss.start)))

    def notices(self) -> list[str]:
        notes = ((name, note) for name, file in self._files.items() for note in file.cleaner.notes)
        return [
            Message("edit.in_file", name=names.escaped(name), what=note)
            for name, note in dict.fromkeys(notes)
        ]

    def _existing(self, written: str, old: str) -> str:
        files, name = self._work.files, names.bare_name(written)
        if written in files:
            return written
        if names.leaves_work(name):
            raise Refused("bad_name", name)
        meant = names.same_name(name, files) or (names.near_names(name, files) if name or old else [])
        if len(meant) > 1 and old.strip():
            meant = [other for other in meant if self._file(other).holds(old)]
        if len(meant) != 1:
            raise Refused("overlap" if name in self._whole else "no_file", name)
        return meant[0]

    def _new_or_old(self, written: str, text: str) -> str:
        work, name = self._work, names.bare_name(written)
        known = dict.fromkeys([*work.files, *work.sources, *self._whole])
        if written in known:
            return written
        if names.leaves_work(name):
            raise Refused("bad_name", name)
        # `utils.py` beside `src/utils.py` may well be a new file: only its text can tell.
        sole = len(work.files) == 1 and "/" not in name
        meant = names.same_name(name, known) or [
            other for other in names.near_names(name, work.files) if sole or _alike(work.files[other], text)
        ]
        if len(meant) == 1:
            return meant[0]
        if meant or not name:
            raise Refused("no_file", name)
        if not names.fit_for_new_file(name) or any(_clash(name, other) for other in [*known, *work.left_out]):
            raise Refused("bad_name", name)
        # Beside one named file, a hidden name would be the user's settings rather than part of the work.
        hidden = "/." in "/" + name
        if hidden and work.paths and not any(PurePosixPath(name).is_relative_to(path) for path in work.paths):
            raise Refused("bad_name", name)
        return name

    def _whole_text(self, file: EditedFile, text: str) -> str:
        old = self._work.files.get(file.name)
        if not text.strip():
            if PurePosixPath(file.name).name not in _EMPTY_BY_CUSTOM and old != "":
                raise Refused("empty", file.name)
            return ""
        # A chat does not show how a file ends, so the ending stays as it was.
        return file.cleaner.whole(text).rstrip("\n") + (old[len(old.rstrip("\n")) :] if old else "\n")

    def _file(self, name: str) -> EditedFile:
        if name not in self._files:
            text = self._work.files.get(name, "")
            self._files[name] = EditedFile(
                name, text, shown_as_diff=name in self._work.base, seen=self._seen.get(name, ())
            )
        return self._files[name]


def _alike(old: str, new: str) -> bool:
    before, after = set(old.split()), set(new.split())
    return 2 * len(before & after) >= max(len(before), 1)


def _clash(name: str, other: str) -> bool:
    """Whether two names are the same file, or one is a folder that holds the other."""
    first, second = names.name_key(name) + "/", names.name_key(other).rstrip("/") + "/"
    return first.startswith(second) or second.startswith(first)
