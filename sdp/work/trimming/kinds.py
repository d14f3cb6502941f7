"""Which files are trimmed, and to what."""

from pathlib import PurePosixPath

from sdp.model.work import Trim
from sdp.text.endings import MARKDOWN
from sdp.work.trimming import bibliography, data_urls, notebook, tex_comments

TEX = (".tex", ".ltx", ".sty", ".cls", ".tikz")


def usual_trim(name: str, text: str, *, with_comments: bool) -> Trim | None:
    """How a file is trimmed when it is first read. A bibliography waits for the paper that cites it."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".ipynb" and text.strip():
        return Trim("cells")
    if suffix in TEX and not with_comments:
        return Trim("comments")
    return Trim("data_urls") if suffix in MARKDOWN and data_urls.pictures(text) else None


def trimmed(whole: str, trim: Trim) -> str:
    """The part of a file that the work holds. Raises InputError for a notebook that cannot be read."""
    if trim.kind == "uncited":
        return bibliography.cited_part(whole, trim.cited)
    if trim.kind == "cells":
        return notebook.cells_text(whole)
    return tex_comments.without_comments(whole) if trim.kind == "comments" else data_urls.shortened(whole)
