"""Joining two sets of changes to a file of the work."""

import re

from sdp.work.compare.align import line_changes
from sdp.work.git.merge import merge

_END = re.compile(r"(?<=[.!?] )|(?<=[。！？\n])|(?=\n)")


def merge_file(name: str, base: str, ours: str, theirs: str) -> str | None:
    """Merges by line, and then a docx by sentence, as its lines are whole paragraphs. None on a conflict."""
    merged = merge(base, ours, theirs)
    is_docx = name.lower().endswith(".docx")
    return merge_sentences(base, ours, theirs) if merged is None and is_docx else merged


def merge_sentences(base: str, ours: str, theirs: str) -> str | None:
    """The text with both sides' changes. It is None if they change one sentence, or add at one place."""
    old, *sides = ([part for part in _END.split(text) if part] for text in (base, ours, theirs))
    edits = {
        (gone.start, gone.stop, "".join(new[come.start : come.stop]))
        for new in sides
        for gone, come in line_changes(old, new)
    }
    parts, last = list[str](), range(0)
    for start, stop, text in sorted(edits):
        # What is added right beside the other side's change may repeat it, or depend on the old words.
        if start < last.stop or (parts and start == last.stop and (start == stop or not last)):
            return None
        parts += [*old[last.stop : start], text]
        last = range(start, stop)
    return "".join(parts + old[last.stop :])
