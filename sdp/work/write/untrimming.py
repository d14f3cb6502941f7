"""Puts an edited text back into the whole file that it was trimmed from."""

import re

from sdp.model.work import Trim
from sdp.work.compare.align import shared_lines
from sdp.work.trimming import bibliography, data_urls, notebook
from sdp.work.trimming.tex_comments import Line, lines_of

_SIGN = re.compile(r"\\.|(%)")


def restored(whole: str, text: str, trim: Trim) -> str:
    """The whole file with `text` in place of its trimmed part. Doing it twice changes nothing more."""
    if trim.kind == "uncited":
        return bibliography.restored(whole, text, trim.cited)
    if trim.kind == "cells":
        return notebook.restored(whole, text)
    return _restored_tex(whole, text) if trim.kind == "comments" else data_urls.restored(whole, text)


def _restored_tex(whole: str, text: str) -> str:
    """`text` with the comments of `whole`. One whose line is gone stays, on a line of its own."""
    old, new = lines_of(whole), text.split("\n")
    pairs = shared_lines([line.shown for line in old], new)
    written, i, j = [], 0, 0
    for next_i, next_j in [*pairs, (len(old), len(new))]:
        written += _with_comments(new[j:next_j], old[i:next_i])
        written += [line.whole for line in old[next_i : next_i + 1] if line.whole is not None]
        i, j = next_i + 1, next_j + 1
    return "\n".join(written)


def _with_comments(new: list[str], old: list[Line]) -> list[str]:
    """The lines that replace `old`, with each of its comments at the next mark that fits, or else alone."""
    lines, at = list(new), 0
    for line in old:
        for hidden in line.hidden:
            if line.whole in new:  # a comment that an earlier edit wrote
                continue
            places = ((n, _place(lines[n], hidden.mark)) for n in range(at, len(lines)))
            if found := next(((n, place) for n, place in places if place >= 0), None):
                at, place = found
                lines[at] = lines[at][:place] + hidden.text + lines[at][place + len(hidden.mark) :]
            elif hidden.mark == r"\end{document}":
                lines += [f"%{rest}" for rest in hidden.text.removeprefix(hidden.mark).split("\n") if rest]
            else:
                closing = r"\fi" if hidden.mark.endswith("else") else ""
                lines.insert(at, hidden.text + closing + "%" * hidden.mark.startswith(r"\iffalse"))
                at += 1
    return lines


def _place(line: str, mark: str) -> int:
    if mark != "%":
        return -1 if "\n" in line else line.find(mark)
    sign = next((found.start() for found in _SIGN.finditer(line) if found[1]), -1)
    return sign if sign == len(line) - 1 else -1
