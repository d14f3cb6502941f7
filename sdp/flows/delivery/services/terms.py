"""A delivery's forbidden terms."""

from collections.abc import Sequence

from sdp.checks.scan import scan_files
from sdp.checks.terms import term
from sdp.flows.delivery import scanning
from sdp.model.flow_data import Term
from sdp.workspace.transaction import Transaction


def holds_term(text: str, terms: Sequence[Term]) -> str:
    """The first name that the text gives away, or "". Risky wording is no secret."""
    names = [item for item in terms if item["class"] == "P0"]
    # It is also read as a file's name is, since a lesson may speak of `GlobexDeck` with no suffix.
    hits = scan_files({"-": text.encode("utf-8", "replace")}, names, {"-": text})["hits"] if names else []
    return hits[0]["term"] if hits else ""


def project_terms(txn: Transaction) -> list[Term]:
    # Built anew, since the state may be a stranger's.
    return [term(t["text"], t["class"], pattern=t["pattern"]) for t in scanning.terms(txn.state)]


def merged(old: Sequence[Term], new: Sequence[Term]) -> list[Term]:
    """Both lists as one. A term that is given twice keeps its graver class."""
    kept: dict[tuple[str, bool], Term] = {}
    for item in (*old, *new):
        key = (item["text"] if item["pattern"] else item["text"].casefold(), item["pattern"])
        kept[key] = min(kept.get(key, item), item, key=lambda one: one["class"])
    return list(kept.values())
