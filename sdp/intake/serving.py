"""Serving a request for material: what may be read, how much of it, and the record of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from sdp.checks.secrets import find_secrets
from sdp.model.errors import InputError
from sdp.model.events import Requested
from sdp.model.material import Material, Served, Supply
from sdp.model.tasks import BY_ROUTE, Handoff
from sdp.work.lookup.needs import Need, read_needs
from sdp.work.lookup.sources import Sources
from sdp.work.lookup.supply import find, fit
from sdp.workspace import layout, reference, versions
from sdp.workspace.transaction import Transaction

MOST_NEEDS = 12  # in one request
_FRAME_CHARS = 3000  # what the note adds to the material, at most


def look_up(
    txn: Transaction, handoff: Handoff, asked: Sequence[str], via: str, *, again: bool = False
) -> Material:
    """Finds what a request may have. It changes nothing."""
    settings = txn.state.settings
    needs = [need for text in asked for need in read_needs(text)]
    if len(handoff.requests) - again >= settings["requests"]:
        return Material([Supply(need.text, shortfall="no_more") for need in needs[:MOST_NEEDS]])
    work = versions.load(txn.files, txn.state, txn.state.asks_of(handoff.id)[0].version)
    repository = reference.repository(txn, work)
    # A person sees what they paste. What a route gets, only the start of a diff's review has announced.
    closed = repository is not None and via == BY_ROUTE and not work.diff_base
    sources = Sources(reference.context(txn).files | work.files, None if closed else repository)
    supplies = [_find(need, sources, closed) for need in needs[:MOST_NEEDS]]
    if not settings["allow_secrets"]:
        supplies = [_without_secrets(supply, sources) for supply in supplies]
    room = min(settings["request_chars"], max(500, settings["max_chars"] - _FRAME_CHARS))
    if passed_over := [need.text for need in needs[MOST_NEEDS:]]:
        supplies.append(Supply(", ".join(passed_over)[:300], shortfall="too_many", rest=str(MOST_NEEDS)))
    return Material(fit(supplies, room))


def record(
    txn: Transaction, handoff: Handoff, served: Served, material: Material, *, again: bool = False
) -> None:
    """Stores the material, and tells the engine. With `again`, it replaces that of the open request."""
    txn.files.save(layout.material_record(handoff.id, len(handoff.served) + (not again)), material)
    served = replace(served, unserved=[supply.need for supply in material.supplies if not supply.excerpts])
    files = list(dict.fromkeys(excerpt.file for excerpt in material.excerpts))
    chars = sum(len(excerpt.text) for excerpt in material.excerpts)
    txn.apply(Requested(handoff.id, served, files, chars, again))


def serve_again(txn: Transaction) -> None:
    """Looks the open requests up anew, once the person has brought what they lacked."""
    for handoff in txn.state.open_handoffs:
        if (served := handoff.open_request) and served.unserved:
            record(
                txn, handoff, served, look_up(txn, handoff, served.needs, served.via, again=True), again=True
            )


def _find(need: Need, sources: Sources, closed: bool) -> Supply:
    try:
        supply = find(need, sources)
    except InputError as error:  # git is missing, or refuses the folder
        return Supply(need.text, shortfall="failed", rest=error.cause)
    unfound = supply.shortfall in ("not_found", "not_offered")
    return replace(supply, shortfall="needs_person") if closed and unfound else supply


def _without_secrets(supply: Supply, sources: Sources) -> Supply:
    """Withholds all of a file that holds a secret, as the middle lines of a key look like nothing."""
    names = {excerpt.file for excerpt in supply.excerpts if excerpt.from_repository}
    held = {hit.file for hit in find_secrets({name: "\n".join(sources.lines(name) or ()) for name in names})}
    if not held:
        return supply
    return replace(
        supply, excerpts=[one for one in supply.excerpts if one.file not in held], withheld=sorted(held)
    )
