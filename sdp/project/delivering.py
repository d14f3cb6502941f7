"""A delivery project's terms, its deliverable, and the lessons that it was asked to carry."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sdp.checks.scan import scan_files
from sdp.checks.structure import check_structure
from sdp.checks.term_list import unquoted
from sdp.checks.terms import Term, term
from sdp.flows.delivery import promise, screening
from sdp.flows.delivery.records import MEMORY
from sdp.model.errors import IllegalMove, InputError
from sdp.model.events import Signalled
from sdp.project import inbox, versions
from sdp.project.arguments import listed
from sdp.project.deliverables import Checked, Scanned, Snapshot, write_snapshot
from sdp.project.forbidden import gather_terms
from sdp.project.project import PathLike
from sdp.project.transaction import Transaction
from sdp.text.safe import one_line

MAX_LESSONS = 200
_LESSON = re.compile(r"(?m)^\s*[-*+] +(\S.*)")


class Deliverable(NamedTuple):
    version: int
    files: dict[str, bytes]  # exactly as the client would get them
    promised: list[str]
    sections: list[str]
    terms: list[Term]

    def scan(self, more: Sequence[Term] = ()) -> Scanned:
        """For the project's terms and `more`. It changes nothing, and lets no waived hit off."""
        self._need_files()
        if not self.terms and not more:
            raise InputError("no term is forbidden in this project", "Add some with `sdp forbid WORD`.")
        scanned = scan_files(self.files, [*self.terms, *more])
        for name in self.missing:
            fix = f"Bring it with `sdp add FILE --as {name}`."
            scanned["unreadable"].append({"name": name, "cause": "it is missing", "next_step": fix})
        return {**scanned, "ok": scanned["ok"] and not self.missing, "left_out": []}

    def check(self, files: Sequence[str] = (), sections: Sequence[str] = ()) -> Checked:
        """For what the framework promised, and for these too."""
        self._need_files()
        checked = check_structure(self.files, [*self.promised, *files], [*self.sections, *sections])
        return {**checked, "left_out": []}

    def snapshot(self, to: str | Path) -> Snapshot:
        """A copy as it stands, approved or not."""
        self._need_files()
        return write_snapshot(self.files, to)

    @property
    def missing(self) -> list[str]:
        return [name for name in self.promised if name not in self.files]

    def _need_files(self) -> None:
        if not self.files:
            raise IllegalMove("this project has no deliverable yet", "`sdp status` shows the next step.")


def start_options(
    flow: str,
    terms: Sequence[str],
    patterns: Sequence[str],
    terms_files: Sequence[PathLike],
    lessons: Sequence[PathLike],
) -> dict[str, Any]:
    if flow != "delivery":
        raise InputError("only a delivery has forbidden terms and lessons", "Add `--flow delivery`.")
    forbidden = _merged([], gather_terms(terms, patterns, terms_files))
    carried = [lesson for path in listed(lessons) for lesson in _read_lessons(Path(path), forbidden)]
    return {"terms": forbidden, **({"lessons": carried} if carried else {})}


def sort_inputs(paths: Sequence[Path], stage: str) -> tuple[list[Path], list[Path]]:
    """Those that are read as text, and the documents that are kept byte for byte."""
    for path in paths:
        if path.is_dir() and stage in ("audit", "delivery"):
            cause = "the inputs are the deliverable here, and a folder might hold more than you mean to send"
            raise InputError(cause, "Name each file with its own `--input`.", source=str(path))
    documents = [path for path in paths if promise.is_document(path.name) and not path.is_dir()]
    return [path for path in paths if path not in documents], documents


def forbid(
    txn: Transaction,
    terms: Sequence[str],
    patterns: Sequence[str],
    terms_files: Sequence[PathLike],
    remove: Sequence[str],
) -> list[Term]:
    old = kept = _terms(txn)
    for text in listed(remove):
        if not (
            found := [
                item for item in old if any(_same(item["text"], form) for form in (text, unquoted(text)))
            ]
        ):
            raise InputError(f"{text[:60]!r} is not forbidden", "`sdp forbid` lists what is.")
        kept = [item for item in kept if item not in found]
    new = _merged(kept, gather_terms(terms, patterns, terms_files))
    if new != old:
        txn.apply(Signalled("terms", {"terms": new}))
    return new


def deliverable(txn: Transaction, version: int | None = None) -> Deliverable:
    """Of the present version, unless another is named. A promised file that the work lacks is left out."""
    state, terms = txn.state, _terms(txn)
    work = versions.load(txn.files, state, version)
    names = promise.promised(state)
    # The text of a document that came in with a whole folder is no stand-in for its bytes.
    held = [n for n in names if n in work.files and (n in work.documents) == promise.is_document(n)]
    held = [name for name in held if not (name in work.sources and work.sources[name].read_only)]
    files = {name: versions.view_data(txn.files, name, work) for name in held}
    return Deliverable(version or state.version, files, names, promise.facts(state, "SECTION"), terms)


def holds_term(text: str, terms: Sequence[Term]) -> str:
    """The first name that the text gives away, or "". Risky wording is no secret."""
    names = [item for item in terms if item["class"] == "P0"]
    # It is also read as a file's name is, since a lesson may speak of `GlobexDeck` with no suffix.
    hits = scan_files({"-": text.encode("utf-8", "replace")}, names, {"-": text})["hits"] if names else []
    return hits[0]["term"] if hits else ""


def _terms(txn: Transaction) -> list[Term]:
    if txn.flow.name != "delivery":
        cause = f"this is a project of the {txn.flow.name} flow, which has no deliverable and no terms"
        raise IllegalMove(cause, "Name the files and the terms, as in `sdp scan PATH --term WORD`.")
    # Built anew, since the state may be a stranger's.
    return [term(t["text"], t["class"], pattern=t["pattern"]) for t in screening.terms(txn.state)]


def _merged(old: Sequence[Term], new: Sequence[Term]) -> list[Term]:
    """A term that is given twice keeps its graver class."""
    kept: dict[tuple[str, bool], Term] = {}
    for item in (*old, *new):
        key = (item["text"] if item["pattern"] else item["text"].casefold(), item["pattern"])
        kept[key] = min(kept.get(key, item), item, key=lambda one: one["class"])
    return list(kept.values())


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()


def _read_lessons(path: Path, terms: Sequence[Term]) -> list[str]:
    path = path / MEMORY if path.is_dir() else path
    if not path.is_file():
        raise InputError("there is no such file", f"Name a finished project's {MEMORY}.", source=str(path))
    text = inbox.text_of(inbox.read_file(path))
    found = list(_LESSON.finditer(text))
    if not 0 < len(found) <= MAX_LESSONS:
        cause = f"it lists more than {MAX_LESSONS} lessons" if found else "it lists no lesson"
        raise InputError(cause, "Give each lesson to carry a line that starts with `- `.", source=str(path))
    for lesson in found:
        if name := holds_term(lesson[1], terms):
            line = text.count("\n", 0, lesson.start(1)) + 1
            cause = f"this lesson holds the forbidden term {name!r}, and every writer would see it"
            raise InputError(cause, "Reword it, or take it out.", source=str(path), line=line)
    return [one_line(lesson[1]) for lesson in found]
