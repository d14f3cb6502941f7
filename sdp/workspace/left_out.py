"""All that a reviewer is not shown: files, and parts of files."""

import re
from collections import defaultdict
from collections.abc import Mapping
from posixpath import commonpath

from sdp.messages import Message, joined, term
from sdp.model.figures import Figures
from sdp.model.work import TEX_COMMENTS, Work
from sdp.work.documents.marks import count_not_shown

_MOST_NAMED = 10
_BARE_SIGN = re.compile(r"(?m)(?<!\\)%$|\\iffalse\\|\\begin\{comment\}")


def left_out(work: Work, figures: Figures) -> dict[str, str]:
    """Each file, or part of one, with the reason."""
    found = {name: why for name, why in work.left_out.items() if name not in figures.pages}
    for name, text in work.files.items():
        source = work.sources.get(name)
        kind = source and source.trim and source.trim.kind
        if kind == "comments" and _BARE_SIGN.search(text):
            found[TEX_COMMENTS] = Message("left_out.tex_comments")
        elif kind == "uncited":
            found[Message("left_out.uncited_entries", name=name)] = Message("left_out.uncited")
        elif source and (kind == "cells" or source.read_only) and (counts := count_not_shown(text)):
            named = [_mark(what, times) for what, times in counts.most_common(12)]
            more = Message("left_out.others") if len(counts) > 12 else ""
            found[Message("left_out.parts", name=name)] = joined([*named, more], "; ")
    return found | figures.missing


def _mark(what: str, times: int) -> str:
    """What a mark says is not shown: a fixed name, and perhaps a detail in brackets."""
    name, bracket, detail = what.partition(" (")
    return joined([term(name), bracket, detail, f" ×{times}" * (times > 1)], "")


def summary(left_out: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each name with its reason. Many files that share a reason and a top folder are named as one."""
    groups = defaultdict[tuple[str, str], list[str]](list)
    for name, reason in left_out.items():
        groups[name.partition("/")[0], reason].append(name)
    found = []
    for (_, reason), names in groups.items():
        if len(names) > _MOST_NAMED:
            names = [Message("left_out.many", count=len(names), folder=commonpath(names))]
        found += [(name, reason) for name in names]
    return found
