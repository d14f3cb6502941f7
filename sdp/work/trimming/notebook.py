"""A Jupyter notebook as its cells and their outputs, and edited cells back into its JSON."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any, NamedTuple

from sdp.messages import Message
from sdp.model.codec import text_digest
from sdp.model.errors import InputError
from sdp.text.decode import with_lf
from sdp.text.prose import strip_terminal
from sdp.work.documents.marks import in_mark, not_shown
from sdp.work.trimming import data_urls

OUTPUT_CHARS = 4000  # of one output; its middle is left out

_HEADS = r"\[(?:(?:cell (\d{1,9})|new cell): (code|markdown|raw)|output of cell (\d{1,9}))\][ \t]*$"
_HEAD = re.compile("^" + _HEADS + "\n?", re.MULTILINE)
_LIKE_A_HEAD = re.compile(rf"^(?=\\*{_HEADS})", re.MULTILINE)
_ESCAPED = re.compile(rf"^\\(?=\\*{_HEADS})", re.MULTILINE)
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
_TEXTS = ("text/markdown", "text/plain", "text/latex")
_NEW: dict[str, Any] = {"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


class Part(NamedTuple):
    number: int  # of its cell; 0 for a new one
    kind: str  # a cell's type, or "output"
    text: str


def is_cells(text: str) -> bool:
    return bool(_HEAD.match(text))


def cells_text(whole: str) -> str:
    return _Reading(whole).text


def pictures(whole: str) -> dict[str, str]:
    """Each picture's base64, by the words that stand for it in the text."""
    return _Reading(whole).pictures


def parts(text: str) -> list[Part]:
    """The cells and outputs of a notebook's text. Raises ValueError."""
    lead, *fields = _HEAD.split(text)
    if lead.strip():
        raise ValueError(
            "a notebook starts with a cell's line, such as [cell 1: code] or [new cell: markdown]"
        )
    rows = zip(*[iter(fields)] * 4, strict=True)
    return [
        Part(int(number or of or 0), kind or "output", _ESCAPED.sub("", body).rstrip("\n"))
        for number, kind, of, body in rows
    ]


def restored(whole: str, text: str) -> str:
    """The notebook with these cells. Each keeps its metadata and outputs, and the file its layout."""
    notebook = json.loads(whole) if whole.strip() else dict(_NEW)
    edited = [part for part in parts(text) if part.kind != "output"]
    old = dict(enumerate(notebook["cells"], 1))
    if [(cell["cell_type"], _source(cell)) for cell in old.values()] == [part[1:] for part in edited]:
        return whole
    cells, unchanged = [], _unchanged(old, edited)
    for place, part in enumerate(edited):
        cell = (
            unchanged.get(place)
            or old.pop(part.number, None)
            or {"cell_type": "", "metadata": {}, "source": []}
        )
        if not cell["cell_type"] and notebook.get("nbformat_minor", 0) >= 5:
            cell["id"] = text_digest(f"{place}{text}")[:8]
        cells.append(_edited(cell, part, whole))
    indent = re.match(r"\s*\{\n([ \t]*)", whole or "{\n ")
    escaped = whole.isascii() and bool(re.search(r"(?<!\\)\\u(?!00[01])", whole))
    written = json.dumps(notebook | {"cells": cells}, indent=indent and indent[1], ensure_ascii=escaped)
    return written + (whole[len(whole.rstrip()) :] if whole else "\n")


def _unchanged(old: dict[int, Any], edited: list[Part]) -> dict[int, Any]:
    """Takes from `old` the cells that stay, by their new places. A model may have numbered them anew."""
    texts, found = {number: (cell["cell_type"], _source(cell)) for number, cell in old.items()}, {}
    for place, part in enumerate(edited):
        if part.number in old and texts[part.number] == part[1:]:
            found[place] = old.pop(part.number)
    left = {texts[number]: number for number in old}
    for place, part in enumerate(edited):
        if part.number and place not in found and part[1:] in left:
            found[place] = old.pop(left.pop(part[1:]))
    return found


def _edited(cell: dict[str, Any], part: Part, whole: str) -> dict[str, Any]:
    if cell["cell_type"] != part.kind:
        foreign = ("attachments",) if part.kind == "code" else ("outputs", "execution_count")
        cell = {key: value for key, value in cell.items() if key not in foreign} | {"cell_type": part.kind}
        cell |= {"execution_count": None, "outputs": []} if part.kind == "code" else {}
        cell = dict(sorted(cell.items()))
    if _source(cell) != part.text:
        source = data_urls.restored(whole, part.text)
        cell["source"] = source if isinstance(cell["source"], str) else re.findall(r".*\n|.+", source)
    return cell


def _joined(lines: Any) -> str:
    return with_lf("".join(lines))


def _source(cell: Any) -> str:
    return data_urls.shortened(_joined(cell["source"])).rstrip("\n")


class _Reading:
    def __init__(self, whole: str) -> None:
        self.pictures: dict[str, str] = {}
        try:
            self.text = "\n".join(self._parts(json.loads(whole)["cells"]))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            advice = Message("work.open_in_jupyter")
            line = error.lineno if isinstance(error, json.JSONDecodeError) else None
            raise InputError(Message("work.damaged_notebook"), advice, line=line) from None

    def _parts(self, cells: Any) -> Iterator[str]:
        for number, cell in enumerate(cells, 1):
            if cell["cell_type"] not in ("code", "markdown", "raw"):
                raise ValueError
            self.pictures |= data_urls.pictures(_joined(cell["source"]))
            for name, data in (cell.get("attachments") or {}).items():
                self.pictures |= {f"attachment:{name}": _base64(_joined(one)) for one in data.values()}
            yield _under(f"[cell {number}: {cell['cell_type']}]", _source(cell))
            outputs = [_cut(strip_terminal(self._output(one))) for one in cell.get("outputs", ())]
            if any(outputs):
                yield _under(f"[output of cell {number}]", "\n".join(filter(None, outputs)))

    def _output(self, output: Any) -> str:
        if output["output_type"] == "stream":  # of a progress bar, only its last state
            return "\n".join(
                line.rstrip("\r").rpartition("\r")[2] for line in "".join(output["text"]).split("\n")
            )
        if output["output_type"] == "error":
            trace = f" {not_shown('a traceback')}" if output.get("traceback") else ""
            return f"{output['ename']}: {output['evalue']}{trace}"
        if output["output_type"] not in ("display_data", "execute_result") and not output.get("data"):
            return not_shown(f"an unknown output ({in_mark(output['output_type'])[:60]})")
        data = output.get("data") or {}
        if kind := next((kind for kind in _PICTURES if kind in data), None):
            self.pictures[mark := f"[picture {len(self.pictures) + 1}]"] = _base64(_joined(data[kind]))
            return mark
        text = next((data_urls.shortened(_joined(data[kind])) for kind in _TEXTS if kind in data), "")
        text = "" if re.fullmatch(r"<[^\n]*>\s*", text) and data.keys() - {*_TEXTS} else text  # only its name
        # A table has all of itself as plain text too; a widget or a chart has not.
        is_whole = text and (
            "text/markdown" in data or re.search("<table|<pre", _joined(data.get("text/html", "")))
        )
        lacking = [not_shown(f"an output ({in_mark(kind)[:60]})") for kind in data if kind not in _TEXTS]
        return text if is_whole else "\n".join(filter(None, [text.rstrip("\n"), *lacking[:1]]))


def _base64(picture: str) -> str:
    """A picture in base64. Only an SVG is stored as it is."""
    return b64encode(picture.encode(errors="replace")).decode() if "<" in picture else picture


def _cut(output: str) -> str:
    output, half = output.rstrip("\n"), OUTPUT_CHARS // 2
    if len(output) <= OUTPUT_CHARS:
        return output
    head, tail = output[:half].rsplit("\n", 1)[0], output[-half:].split("\n", 1)[-1]
    return f"{head}\n{not_shown('the middle of a long output')}\n{tail}"


def _under(head: str, text: str) -> str:
    escaped = _LIKE_A_HEAD.sub(r"\\", text)
    return f"{head}\n{escaped}\n" if text else f"{head}\n"
