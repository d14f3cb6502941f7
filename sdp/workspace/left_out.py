"""All that a reviewer is not shown: files, and parts of files."""

import re
from collections import defaultdict
from collections.abc import Mapping
from posixpath import commonpath

from sdp.messages import Message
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
            named = [what if times == 1 else f"{what} ×{times}" for what, times in counts.most_common(12)]
            found[Message("left_out.parts", name=name)] = "; ".join(named) + (
                "; and more" if len(counts) > 12 else ""
            )
    return found | figures.missing


def summary(left_out: Mapping[str, str]) -> list[tuple[str, str]]:
    """Each name with its reason. Many files that share a reason and a top folder are named as one."""
    groups = defaultdict[tuple[str, str], list[str]](list)
    for name, reason in left_out.items():
        groups[name.partition("/")[0], reason].append(name)
    found = []
    for (_, reason), names in groups.items():
        many = len(names) > _MOST_NAMED
        found += [(n, reason) for n in ([f"{len(names)} files in {commonpath(names)}/"] if many else names)]
    return found
