"""The forbidden-terms scan."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from sdp.checks.formats import read_document
from sdp.checks.formats.document import Document, Places
from sdp.checks.formats.places import part_of
from sdp.checks.matcher import Matcher
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.flow_data import Class, Term

Hit = TypedDict("Hit", {"file": str, "place": str, "term": str, "class": Class, "context": str})


class Unreadable(TypedDict):
    name: str
    cause: str
    next_step: str


class ScanResult(TypedDict):
    ok: bool  # no hit, and nothing unreadable
    files: list[str]
    terms: int
    hits: list[Hit]
    unreadable: list[Unreadable]
    pictures: dict[str, int]  # how many each file holds; what they show is not read
    encodings: dict[str, str]  # what each text file that is not UTF-8 was read as


def scan_files(
    files: Mapping[str, bytes], terms: Sequence[Term], own_names: Mapping[str, str] | None = None
) -> ScanResult:
    """Finds terms in files and in their names. `own_names` has the part of a name that goes out.

    Raises InputError if there is no term, since such a scan could not fail.
    """
    if not terms:
        raise InputError.of("scan.nothing_to_find")
    matcher = Matcher(_distinct(terms))
    hits: list[Hit] = []
    unreadable: list[Unreadable] = []
    pictures, encodings = {}, {}
    for name in files:
        document = read_document(files, name)
        document.add(part_of("", "file name"), (own_names or {}).get(name, name), spelling="name")
        hits += _hits(name, document, matcher)
        unreadable += [{"name": name, "cause": cause, "next_step": fix} for cause, fix in document.failures]
        if document.pictures:
            pictures[name] = document.pictures
        if document.encoding:
            encodings[name] = document.encoding
    return {
        "ok": not hits and not unreadable,
        "files": list(files),
        "terms": len(matcher.terms),
        "hits": hits,
        "unreadable": unreadable,
        "pictures": pictures,
        "encodings": encodings,
    }


def _distinct(terms: Sequence[Term]) -> list[Term]:
    """The terms without repeats. One that is listed twice keeps its graver class."""
    kept: dict[tuple[str, bool], Term] = {}
    for term in sorted(terms, key=lambda term: term["class"]):
        kept.setdefault((term["text"] if term["pattern"] else term["text"].lower(), term["pattern"]), term)
    return list(kept.values())


def _hits(name: str, document: Document, matcher: Matcher) -> list[Hit]:
    hits: list[Hit] = []
    places = Places(document.passages)
    for match in matcher.find(document.passages):
        term = matcher.terms[match.term]
        place, context = places.describe(match.passage, match.start, match.end, match.reading)
        hits.append(
            {"file": name, "place": place, "term": term["text"], "class": term["class"], "context": context}
        )
    for term in matcher.too_slow:
        document.fail("", Message("scan.slow_pattern", text=term["text"]), Message("scan.simplify"))
    return hits
