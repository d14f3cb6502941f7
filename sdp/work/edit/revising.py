"""The next version of the work: the last one, plus a reply's blocks, plus the user's own changes."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sdp.messages import Message
from sdp.model.reply import Block, Problem
from sdp.model.work import Work
from sdp.work.edit.blocks import Seen, apply_blocks
from sdp.work.edit.changes import Changes, with_user_changes


class Revision(NamedTuple):
    work: Work  # the given one, if there are problems
    problems: list[Problem]
    changed: list[str]
    questions: Sequence[Problem] = ()  # put to the model once. If it stands by its blocks, they are warnings
    notices: Sequence[str] = ()


def revise(
    work: Work, blocks: Sequence[Block], changes: Changes | None = None, seen: Seen | None = None
) -> Revision:
    """Makes the next version from the blocks and the user's changes. With any problem, none is taken."""
    changes = changes or Changes()
    files, problems, questions, notices = apply_blocks(work, blocks, seen)
    # A file that a block brought into the work was read with the user's change in it.
    names = [name for name in changes.names if work.sources.get(name) != changes.found.sources[name]]
    for name in names:
        if files.get(name) != changes.found.files.get(name):
            if files.get(name) != work.files.get(name):
                problems.append(_conflict(name, Message("problem.this_reply")))
            elif _has_unapplied_edits(work, name, changes):
                problems.append(_conflict(name, Message("problem.earlier_reply")))
    if problems:
        return Revision(work, problems, [], questions)
    new = with_user_changes(replace(work, files=files), changes, names)
    touched = dict.fromkeys([*work.files, *new.files, *changes.found.base, *changes.rebased])
    also = {*changes.found.base, *changes.rebased}
    changed = [name for name in touched if new.files.get(name) != work.files.get(name) or name in also]
    return Revision(new, [], changed, questions, notices + _new_encodings(work, changes))


def _new_encodings(work: Work, changes: Changes) -> list[str]:
    """Names the user's changed files that were read in another encoding than before."""
    found = {name: changes.found.sources[name].encoding for name in changes.present}
    return [
        Message("notice.own_encoding", name=name, encoding=encoding)
        for name, encoding in found.items()
        if encoding != work.source(name).encoding
    ]


def _has_unapplied_edits(work: Work, name: str, changes: Changes) -> bool:
    source, applied = work.source(name), changes.applied
    if name in work.tracked:
        return work.files[name] != source.text and not changes.found.sources[name].text
    return not source.read_only and work.digest_of(name) not in (source.digest, applied.get(name))


def _conflict(name: str, other: str) -> Problem:
    return Problem("work_conflict", Message("problem.work_conflict", name=name, other=other), part=name)
