"""Arguments as callers of the library give them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

PathLike = str | os.PathLike[str]
# A YAML or JSON file, or what it would hold: for each member a mapping, or just a name.
TeamSource = PathLike | Sequence[Mapping[str, Any] | str]


def listed(items: str | os.PathLike[str] | Iterable[Any]) -> list[Any]:
    """The items as a list. One string, path or record is one item, and never a list of letters."""
    return [items] if isinstance(items, str | os.PathLike | Mapping) else list(items)


def as_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode("utf-8", "replace")
