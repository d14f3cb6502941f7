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


def citations(text: str, names: Iterable[str]) -> list[str]:
    """For each `doc:` in the text, the document that it names by id, file name or stem, or "" for none.

    Where several fit, the longest spelling wins, and then the exact id.
    """
    paths = [(PurePosixPath(form.casefold()), name) for name in names for form in (name, document_id(name))]
    spellings = sorted(
        (-len(form), rank, form, name)
        for path, name in paths
        for rank, form in enumerate((str(path), path.name, path.stem))
    )

    def named(rest: str) -> str:
        fitting = (
            n for *_, form, n in spellings if rest.startswith(form) and not _GOES_ON.match(rest, len(form))
        )
        return next(fitting, "")

    return [named(text[found.end() : found.end() + 300].casefold()) for found in _CITATION.finditer(text)]
