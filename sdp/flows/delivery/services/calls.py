"""The library calls of a delivery: `Project.deliverable` and `Project.forbid`."""

from collections.abc import Sequence

from sdp.api.arguments import PathLike, listed
from sdp.api.deliverable import Deliverable
from sdp.api.term_files import gather_terms
from sdp.checks.term_list import unquoted
from sdp.flows.delivery import promise
from sdp.flows.delivery.scanning import Terms
from sdp.flows.delivery.services.terms import merged, project_terms
from sdp.model.errors import InputError
from sdp.model.flow_data import Term
from sdp.model.work import is_document
from sdp.workspace import versions
from sdp.workspace.transaction import Transaction


def deliverable(txn: Transaction, version: int | None = None) -> Deliverable:
    """The deliverable in a version, by default the present one, less promised files that the work lacks."""
    state, terms = txn.state, project_terms(txn)
    work = txn.work(version)
    names = promise.promised(state)
    # The text of a document that came in with a whole folder is no stand-in for its bytes.
    held = [n for n in names if n in work.files and (n in work.documents) == is_document(n)]
    held = [name for name in held if not (name in work.sources and work.sources[name].read_only)]
    files = {name: versions.view_data(txn.files, name, work) for name in held}
    return Deliverable(version or state.version, files, names, promise.facts(state, "SECTION"), terms)


def forbid(
    txn: Transaction,
    terms: Sequence[str],
    patterns: Sequence[str],
    terms_files: Sequence[PathLike],
    remove: Sequence[str],
) -> list[Term]:
    """Adds and removes forbidden terms, and gives them all."""
    old = kept = project_terms(txn)
    for text in listed(remove):
        found = [item for item in old if any(_same(item["text"], form) for form in (text, unquoted(text)))]
        if not found:
            raise InputError.of("scan.not_forbidden", text=text[:60])
        kept = [item for item in kept if item not in found]
    new = merged(kept, gather_terms(terms, patterns, terms_files))
    if new != old:
        txn.apply(Terms(new))
    return new


def _same(one: str, other: str) -> bool:
    return one.casefold().split() == other.casefold().split()
