"""What a flow puts before the person at a gate, beside the points."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Alarm(NamedTuple):
    """`text` is English with a `{name}` for each fact. Other languages look theirs up by `code`."""

    code: str
    text: str
    facts: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.text.format(**self.facts)


class Table(NamedTuple):
    name: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]
