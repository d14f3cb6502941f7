"""The files that a LaTeX file brings with it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

_INERT = re.compile(
    r"\\[\\%]|%.*|\\verb\*?([^\w\s]).{0,200}?\1"
    r"|\\begin\{(verbatim\*?|lstlisting|minted|comment)\}(?s:.*?)(?:\\end\{\2\}|\Z)"
)
_COMMAND = re.compile(
    r"\\(?P<command>input|include|subfile|bibliography|addbibresource|(?:sub)?import\*?)"
    r"(?:\s{0,9}(?:\[[^\]\n]{0,200}\])?\{(?P<first>[^{}]{0,1000})\}(?:\{(?P<second>[^{}]{1,300})\})?"
    r"|(?<=input) {1,9}(?P<bare>[\w./-]{1,300}))"
)


def brought_by(text: str, file: Path, main: Path) -> Iterator[Path]:
    """What `file` refers to: the file that LaTeX would find, else the place where it looks first."""
    for found in _COMMAND.finditer(_INERT.sub(" ", text)):
        command, target = found["command"], found["first"] or found["bare"] or ""
        if "import" in command:
            target = os.path.join(target, found["second"] or "")
        suffix = ".bib" if "bib" in command else ".tex"
        for name in target.split(",") if command == "bibliography" else [target]:
            name = name.strip().strip('"')
            if not name or "#" in name:  # a macro's own parameter
                continue
            names = [name] if name.endswith(suffix) else [name + suffix, name]
            folders = [file.parent, main.parent] if command.startswith("sub") else [main.parent, file.parent]
            places = [folder / spelling for folder in folders for spelling in names]
            if suffix == ".bib":
                places.append(main.with_suffix(".bbl"))  # all that an arXiv source has
            yield Path(os.path.normpath(next(filter(os.path.isfile, places), places[0])))
