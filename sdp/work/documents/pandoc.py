"""Runs pandoc on a docx, and writes its tree as lines that keep the document's own words."""

import json
import os
import subprocess
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Any

from sdp.model.errors import InputError
from sdp.system import find_program
from sdp.work.documents import marks

# Two code points that Unicode reserves for a program's own use.
SPACE, TAB = "\ufdd0", "\ufdd1"
SECONDS = 120

_SIGNS = {"Space": " ", "SoftBreak": " ", "LineBreak": marks.BREAK}


def with_spaces(text: str) -> str:
    return text.replace(SPACE, " ").replace(TAB, "\t")


def docx_text(data: bytes) -> str:
    command = [_program(), "--sandbox", "--from=docx", "--to=json", "+RTS", "-M3g", "-RTS"]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise InputError.of("work.too_slow", seconds=SECONDS) from None
    except OSError as error:
        raise InputError.of("work.no_pandoc", why=error.strerror) from None
    return "\n\n".join(_blocks(json.loads(done.stdout)["blocks"]))


def _program() -> str:
    """The pandoc that the `office` extra brought, whose version is known. Raises ImportError."""
    spec = find_spec("pypandoc")
    bundled = spec and spec.origin and os.path.join(os.path.dirname(spec.origin), "files", "pandoc")
    if found := bundled and find_program(bundled):
        return found
    raise ImportError("pandoc")


def _blocks(blocks: list[Any]) -> Iterator[str]:
    """The text of pandoc's blocks. With no paragraph styles left, they are only paragraphs and tables."""
    for block in blocks:
        if block["t"] == "Table":
            _, _, _, head, bodies, foot = block["c"]
            rows = [*head[1], *(row for body in bodies for row in (*body[2], *body[3])), *foot[1]]
            yield "\n".join(_rows(rows))
        elif block["t"] in ("Para", "Plain") and (line := _inlines(block["c"]).rstrip()):
            yield line


def _rows(rows: list[Any]) -> Iterator[str]:
    covered: dict[tuple[int, int], str] = {}
    for down, (_, cells) in enumerate(rows):
        line: list[str] = []
        for cell in [*cells, None]:
            while (down, len(line)) in covered:
                line.append(covered.pop((down, len(line))))
            if cell:
                _, _, height, width, blocks = cell
                for y in range(height):
                    for x in range(not y, width):
                        covered[down + y, len(line) + x] = marks.MERGED_ABOVE if y else marks.MERGED_LEFT
                line.append(marks.BREAK.join(_blocks(blocks)).replace("\n", marks.BREAK))
        yield marks.row(line)


def _inlines(inlines: list[Any]) -> str:
    return "".join(map(_inline, inlines))


def _inline(inline: Any) -> str:
    kind, content = inline["t"], inline.get("c")
    if kind in _SIGNS:
        return _SIGNS[kind]
    if kind in ("Str", "Code", "RawInline"):
        return with_spaces(content if kind == "Str" else content[1])
    if kind == "Math":
        return "$" + with_spaces(content[1]).replace("\n", " ") + "$"
    text = _inlines(content[1] if kind in ("Span", "Link", "Image", "Cite", "Quoted") else content)
    if kind in ("Superscript", "Subscript"):
        return marks.scripted(text, "^" if kind == "Superscript" else "_")
    return f"~~{text}~~" if kind == "Strikeout" and text.strip() else text
