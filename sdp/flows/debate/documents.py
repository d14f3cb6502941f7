"""The project's documents, and the `doc:ID` by which a member cites one."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from sdp.flows.debate.parts import is_part
from sdp.model.state import State

_CITATION = re.compile(r"(?<![A-Za-z0-9])doc ?[:：] ?[`\"'\[<]?(?=\S)", re.IGNORECASE)
_GOES_ON = re.compile(r"[A-Za-z0-9_]|[-./][A-Za-z0-9]")


def document_id(name: str) -> str:
    return re.sub(r"\s+", "_", name)


def document_names(state: State) -> list[str]:
    """The files that the person brought. What members wrote is no source."""
    return sorted({name for version in state.lineage for name in version.changed if not is_part(name)})


def citations(text: str, names: Iterable[str]) -> list[bool]:
    """For each `doc:` in the text, whether it names a document by its id, its file name or its stem."""
    paths = [PurePosixPath(form.casefold()) for name in names for form in (name, document_id(name))]
    spellings = {form for path in paths for form in (str(path), path.name, path.stem)}
    cited = (text[found.end() : found.end() + 300].casefold() for found in _CITATION.finditer(text))
    return [
        any(rest.startswith(form) and not _GOES_ON.match(rest, len(form)) for form in spellings)
        for rest in cited
    ]
