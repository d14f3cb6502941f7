"""All that a reviewer is not shown: files, and parts of files."""

import re

from sdp.messages import english
from sdp.model.figures import Figures
from sdp.model.work import TEX_COMMENTS, Work
from sdp.work.documents.marks import count_not_shown

_BARE_SIGN = re.compile(r"(?m)(?<!\\)%$|\\iffalse\\|\\begin\{comment\}")


def left_out(work: Work, figures: Figures) -> dict[str, str]:
    """Each file, or part of one, with the reason."""
    found = {name: why for name, why in work.left_out.items() if name not in figures.pages}
    for name, text in work.files.items():
        source = work.sources.get(name)
        kind = source and source.trim and source.trim.kind
        if kind == "comments" and _BARE_SIGN.search(text):
            found[TEX_COMMENTS] = english("left_out.tex_comments")
        elif kind == "uncited":
            found[english("left_out.uncited_entries", name=name)] = english("left_out.uncited")
        elif source and (kind == "cells" or source.read_only) and (counts := count_not_shown(text)):
            named = [what if times == 1 else f"{what} ×{times}" for what, times in counts.most_common(12)]
            found[english("left_out.parts", name=name)] = "; ".join(named) + (
                "; and more" if len(counts) > 12 else ""
            )
    return found | figures.missing
