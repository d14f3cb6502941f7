"""Finds the pictures that the work's files hold or name."""

import os
import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from urllib.parse import unquote

from sdp.messages import Message
from sdp.model.codec import bytes_digest
from sdp.model.errors import InputError
from sdp.model.work import SHOWING_TAG, Work, has_image_marks
from sdp.text.endings import LATEX_MAIN, MARKDOWN
from sdp.text.fences import listing_lines
from sdp.work.documents.reading import is_pdf, office_pictures
from sdp.work.figures.figure import Figure
from sdp.work.limits import MAX_DOCUMENT_BYTES
from sdp.work.names import escaped, from_root, on_disk
from sdp.work.read import folders, latex
from sdp.work.read.content import read_bytes, read_data
from sdp.work.trimming import data_urls, notebook

_FORMATS = (".pdf", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".svg")
_MARK = re.compile(r"\[(page|picture) ([1-9]\d{0,4})(?:\]|: (?!blank\]))")
_INERT = re.compile(r"`[^`\n]{1,500}`|<!--(?s:.{0,5000}?)-->")
_IMAGE = re.compile(
    r"!\[\[([^\]|\n]{1,500}\.\w{3,4})[\]|]"  # as in a wiki
    r"|!\[((?:[^\[\]]|\[[^\[\]]{0,200}\]){0,1000})\]"
    r"(?:\(\s*(?:<([^>\n]{1,500})>|((?:[^()\s]|\([^()\s]{0,50}\)| (?![\"'])){1,500}))|\[([^\]\n]{0,200})\])?"
    rf"|(?i:{SHOWING_TAG}[^<>]{{0,1000}}?(?<![\w-])(?:src|data)\s*=\s*(?:[\"']([^\"'\n]{{1,500}})|([^\s>]{{1,500}})))"
)
_DEFINITION = re.compile(r"(?m)^ {0,3}\[([^\]\n]{1,200})\]:\s*<?([^\s>]{1,500})")
_ON_THE_WEB = re.compile(r"(?i)(?:https?:)?//")


def find(work: Work, root: Path, users: Mapping[str, str]) -> list[Figure]:
    """The work's figures, in order. `users` has the user's own text of the files that replies edited.

    Only a file that the user's own text names is read, so a reply cannot have another one sent.
    """
    named = list(_named(work, work.files, root))
    allowed = {one.label for one in (_named(work, {**work.files, **users}, root) if users else named)}
    why = Message("left_out.named_by_reply")
    found = [one if one.label in allowed else one._replace(missing=why) for one in named]
    for name in work.files:
        if name in work.sources and name not in work.documents:
            found += _embedded(work, name, root)
    return found


def _named(work: Work, texts: Mapping[str, str], root: Path) -> Iterator[Figure]:
    if not any(name.lower().endswith((*LATEX_MAIN, *MARKDOWN, ".ipynb")) for name in texts):
        return
    bounds = folders.Bounds(root)
    names = {on_disk(root, work.sources[name].path): name for name in texts if name in work.sources}
    for paper in latex.papers({path: texts[name] for path, name in names.items()}):
        for one in (one for one in paper.pictures if one.file in names):
            near = bounds.is_near(one.path, paper.main.parent)
            figure = _in_file(one.path, root, names[one.file], one.words, near=near)
            label = (
                _of_mark(figure.label, f"[page {one.pages.start + 1}]") if one.pages.start else figure.label
            )
            yield figure._replace(label=label, pages=one.pages)
    for file, name in names.items():
        for words, address in _markdown_images(_markdown_of(file, texts[name])):
            if _ON_THE_WEB.match(address):
                yield Figure(
                    Message("left_out.web_pictures", name=name),
                    name,
                    words,
                    missing=Message("left_out.on_the_web"),
                )
            elif not address.startswith(("data:", "attachment:")):
                place = unquote(re.split("[?#]", address)[0]).replace("\0", "")
                path = Path(os.path.normpath(root / place[1:] if place[:1] == "/" else file.parent / place))
                yield _in_file(path, root, name, words, near=bounds.is_near(path, file.parent))


def _in_file(path: Path, root: Path, file: str, words: str, *, near: bool) -> Figure:
    missing = ""
    if not near:
        missing = folders.OUTSIDE
    elif not os.path.isfile(path):
        missing = Message("left_out.no_picture")
    elif path.suffix.lower() not in _FORMATS:
        missing = Message("left_out.picture_format")
    elif not os.access(path, os.R_OK) or path.stat().st_size > MAX_DOCUMENT_BYTES:
        missing = Message("left_out.large_picture")
    return Figure(escaped(from_root(root, path)), file, words, path.read_bytes, missing=missing)


def _markdown_of(file: Path, text: str) -> str:
    if file.suffix.lower() == ".ipynb" and notebook.is_cells(text):
        return "\n\n".join(part.text for part in notebook.parts(text) if part.kind == "markdown")
    return text if file.suffix.lower() in MARKDOWN else ""


def _markdown_images(text: str) -> Iterator[tuple[str, str]]:
    """Each picture's words in the text, and its address."""
    if not has_image_marks(text):
        return
    prose = (line for line, is_code in listing_lines(text.split("\n")) if not is_code)
    text = _INERT.sub(" ", "\n".join(prose))
    defined = {label.lower(): address for label, address in _DEFINITION.findall(text)}
    for in_wiki, alt, in_angles, plain, label, quoted, bare in _IMAGE.findall(text):
        if address := (in_wiki or in_angles or plain or quoted or bare).strip():
            yield address, address
        elif address := defined.get((label or alt).lower(), ""):
            yield f"[{label or alt}]", address


def _embedded(work: Work, name: str, root: Path) -> list[Figure]:
    """The pictures inside a document, a notebook or a Markdown file, and a PDF's pages."""
    source, text = work.sources[name], work.files[name]
    kind = source.trim and source.trim.kind
    if not (_MARK.search(text) if source.read_only else kind in ("cells", "data_urls")):
        return []
    try:
        data = read_bytes(on_disk(root, source.path), name)
        if not source.read_only:
            whole = read_data(data, name).text
            encoded = notebook.pictures(whole) if kind == "cells" else data_urls.pictures(whole)
            return [
                Figure(_of_mark(name, words), name, words, partial(b64decode, base64))
                for words, base64 in encoded.items()
            ]
    except InputError as error:
        return [Figure(Message("left_out.pictures", name=name), name, "", missing=error.why)]
    if bytes_digest(data) != source.digest:
        return [
            Figure(Message("left_out.pictures", name=name), name, "", missing=Message("left_out.changed"))
        ]
    return list(_in_document(name, text, data, source.digest))


def _of_mark(name: str, words: str) -> str:
    """The label of the page or picture that these words stand for in a file."""
    mark = _MARK.match(words)
    part = Message("place.page" if mark[1] == "page" else "place.picture", number=mark[2]) if mark else words
    return Message("place.in_file", name=name, part=part)


def _in_document(name: str, text: str, data: bytes, stamp: str) -> Iterator[Figure]:
    pictures, by_page = cache(partial(office_pictures, data, name)), is_pdf(data, name)

    def load(at: int) -> bytes:
        return data if by_page else pictures()[at]

    marks = [mark for mark in _MARK.finditer(text) if by_page == (mark[1] == "page")]
    for mark in sorted(marks, key=lambda mark: int(mark[2])):
        at = int(mark[2]) - 1
        yield Figure(_of_mark(name, mark[0]), name, mark[0], partial(load, at), range(at, at + 1), stamp)
