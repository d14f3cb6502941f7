"""What a flow puts before the person at a gate, beside the points."""

from collections.abc import Sequence
from typing import NamedTuple


class Table(NamedTuple):
    name: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
