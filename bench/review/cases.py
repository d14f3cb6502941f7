"""The list of cases: what each is, and what is known to be wrong with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import yaml

from bench.review import files
from bench.review.errors import BenchError

LIST = Path(__file__).with_name("cases.yaml")
HALVES = ("seen", "unseen")
DROPPED = "dropped"


class Passage(TypedDict):
    """`text` takes the place of the lines `first` to `last` of the original, counted from 1."""

    first: int
    last: int
    text: str


class Flaw(Passage):
    """A planting: one passage, and `also` any others that it needs or that must agree with it."""

    fault: str
    also: NotRequired[list[Passage]]


def passages(flaw: Flaw) -> list[Passage]:
    return [flaw, *flaw.get("also", [])]


@dataclass(frozen=True)
class Case:
    """A regression, a clean change or a document. Reviewers see its id in paths, so that hides its kind."""

    id: str
    kind: str
    repository: str
    commit: str
    half: str = ""
    fix: str = ""
    fault: str = ""
    paths: list[str] = field(default_factory=list)  # a document's files, which are joined in this order
    lang: str = ""  # of a document that is not in English
    purpose: str = ""  # of a document; a change has its commit message
    flaws: list[Flaw] = field(default_factory=list)

    @property
    def is_prose(self) -> bool:
        return self.kind == "prose"

    @property
    def faults(self) -> list[str]:
        return [self.fault] if self.fault else [flaw["fault"] for flaw in self.flaws]

    @property
    def document(self) -> str:
        return f"document{Path(self.paths[0]).suffix}"


_TEXT = {"type": "string"}
_COMMIT = {"type": "string", "pattern": "^[0-9a-f]{7,40}$"}
_LINE = {"type": "integer", "minimum": 1}
_PLACE = {"first": _LINE, "last": _LINE, "text": _TEXT}
_PASSAGE = {"type": "object", "properties": _PLACE, "required": list(_PLACE)}
_FLAW = {
    "type": "object",
    "properties": {**_PLACE, "fault": _TEXT, "also": {"type": "array", "items": _PASSAGE}},
    "required": [*_PLACE, "fault"],
}
_NEEDS = {"regression": ["fix", "fault"], "clean": [], "prose": ["paths", "flaws"]}
_CASE = {
    "type": "object",
    "properties": {
        "id": {"type": "string", "pattern": "^[a-z0-9][a-z0-9-]*$"},
        "kind": {"enum": list(_NEEDS)},
        "repository": {"type": "string", "pattern": "[^/]/[^/]+$"},
        "commit": _COMMIT,
        "half": {"enum": [*HALVES, DROPPED]},
        "fix": _COMMIT,
        "fault": _TEXT,
        "paths": {"type": "array", "items": _TEXT, "minItems": 1},
        "lang": {"enum": ["zh"]},
        "purpose": _TEXT,
        "flaws": {"type": "array", "items": _FLAW, "minItems": 1},
    },
    "required": ["id", "kind", "repository", "commit"],
    "additionalProperties": False,
    "allOf": [
        {"if": {"properties": {"kind": {"const": kind}}}, "then": {"required": needs}}
        for kind, needs in _NEEDS.items()
    ],
}


def load(path: Path) -> list[Case]:
    try:
        entries: Any = yaml.safe_load(files.read(path))
    except yaml.YAMLError as error:
        raise BenchError(f"{path}: not YAML: {error}", "Mend the list of cases.") from error
    files.check_shape(entries, {"type": "array", "items": _CASE}, path, "Mend the list of cases.")
    cases = [Case(**entry) for entry in entries]
    if twice := [name for name, count in Counter(case.id for case in cases).items() if count > 1]:
        raise BenchError(f"{path}: two cases have the id {twice[0]}", "Give each its own.")
    return cases


def save(path: Path, cases: Sequence[Case]) -> None:
    entries = [{key: value for key, value in asdict(case).items() if value} for case in cases]
    files.write(path, yaml.safe_dump(entries, sort_keys=False, allow_unicode=True, width=100))


def choose(
    cases: Sequence[Case], half: str | None = None, kinds: Sequence[str] = (), ids: Sequence[str] = ()
) -> list[Case]:
    """The cases that fit. A dropped one is chosen only by its id."""
    if unknown := sorted(set(ids) - {case.id for case in cases}):
        raise BenchError(f"there is no case {', '.join(unknown)}", "Take the ids from the list of cases.")
    chosen = [
        case
        for case in cases
        if (case.id in ids if ids else case.half != DROPPED)
        and half in (None, case.half)
        and (not kinds or case.kind in kinds)
    ]
    if not chosen:
        raise BenchError("no case fits", "Ask for more. The cases have halves only after `split`.")
    return chosen
