"""Serving a request for material: what may be read, how much of it, and the record of it."""

from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from sdp.checks.secrets import find_secrets
from sdp.handoff.material import shortfalls
from sdp.messages import Message
from sdp.model.errors import InputError
from sdp.model.events import Requested
from sdp.model.material import Material, Served, Supply
from sdp.model.tasks import BY_ROUTE, Handoff
from sdp.outbound.abridging import FRAME_CHARS, most_served, seen_lines, shown_pieces
from sdp.outbound.sharing import pages_of
from sdp.text.safe import one_line
from sdp.views.results.status import Taken
from sdp.work.lookup.needs import Need, read_needs
from sdp.work.lookup.sources import Sources
from sdp.work.lookup.supply import find, fit, without_seen
from sdp.work.portions.hunks import HeldBackHunks
from sdp.workspace import layout, reference
from sdp.workspace.transaction import Transaction

MOST_NEEDS = 12  # in one request


def look_up(
    txn: Transaction, handoff: Handoff, asked: Sequence[str], via: str, *, again: bool = False
) -> Material:
    """Finds what a request may have. It changes nothing."""
    settings = txn.state.settings
    needs = [need for text in asked for need in read_needs(text)]
    made = len(handoff.requests) - again
    if made >= handoff.most_requests(settings):
        return Material([Supply(need.text, shortfall="no_more") for need in needs[:MOST_NEEDS]])
    version = txn.state.asks_of(handoff.id)[0].version
    work = txn.work(version)
    only_the_work = made >= settings.get("requests", 0)
    repository = None if only_the_work else reference.repository(txn, work)
    # A person sees what they paste. What a route gets, only the start of a diff's review has announced.
    closed = repository is not None and via == BY_ROUTE and not work.diff_base
    context = {} if only_the_work else reference.context(txn).files
    sources = Sources(context | work.files, None if closed else repository)
    supplies = [_find(need, sources, closed) for need in needs[:MOST_NEEDS]]
    held_back: dict[str, str] = {}
    if handoff.abridged:
        task = txn.state.tasks_of(handoff.id)[0]
        hunks = HeldBackHunks(pages_of(txn, version, task.after), shown_pieces(txn, task) or [])
        supplies = [hunks.add_to(supply, need) for supply, need in zip(supplies, needs, strict=False)]
        held_back = work.files | hunks.texts
        asked_for = sum(len(one.text) for supply in supplies for one in supply.excerpts)
        if asked_for > most_served(settings) and not (again or work.diff_base or task.after):
            seen = seen_lines(txn, handoff)
            supplies = [without_seen(supply, seen) for supply in supplies]
    if only_the_work:
        supplies = [replace(one, shortfall="only_the_work") if _is_unfound(one) else one for one in supplies]
    if not settings["allow_secrets"]:
        supplies = [_without_secrets(supply, sources, held_back) for supply in supplies]
    if passed_over := [need.text for need in needs[MOST_NEEDS:]]:
        supplies.append(Supply(", ".join(passed_over)[:300], shortfall="too_many", rest=str(MOST_NEEDS)))
    return Material(_fitted(supplies, settings, held_back))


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
        return Supply(need.text, shortfall="failed", rest=error.why)
    return replace(supply, shortfall="needs_person") if closed and _is_unfound(supply) else supply


def _is_unfound(supply: Supply) -> bool:
    return supply.shortfall in ("not_found", "not_offered")


def _fitted(
    supplies: Sequence[Supply], settings: Mapping[str, Any], held_back: Container[str]
) -> list[Supply]:
    """Cuts all to one paste. `request_chars` does not bind the work that the handoff held back."""
    paste = max(500, settings["max_chars"] - FRAME_CHARS)
    own = [[one for one in supply.excerpts if one.file in held_back] for supply in supplies]
    others = [replace(s, excerpts=[one for one in s.excerpts if one.file not in held_back]) for s in supplies]
    others = fit(others, min(settings.get("request_chars", 0), paste))
    if not any(own):
        return others
    both = [
        replace(other, excerpts=[*first, *other.excerpts]) for first, other in zip(own, others, strict=True)
    ]
    return fit(both, most_served(settings))


def _without_secrets(supply: Supply, sources: Sources, held_back: Mapping[str, str]) -> Supply:
    """Withholds all of a file that holds a secret, as the middle lines of a key look like nothing."""
    names = {one.file for one in supply.excerpts if one.from_repository or one.file in held_back}
    texts = {name: held_back.get(name) or "\n".join(sources.lines(name) or ()) for name in names}
    held = {hit.file for hit in find_secrets(texts)}
    if not held:
        return supply
    return replace(
        supply, excerpts=[one for one in supply.excerpts if one.file not in held], withheld=sorted(held)
    )


def describe_request(taken: Taken, material: Material, aside: Sequence[str], path: Path | None) -> Taken:
    """Adds what was asked for, and a notice for all that it did not get. `aside` is what else it said."""
    notices: list[str] = [
        Message("common.at", place=supply.need, cause=why)
        for supply in material.supplies
        for why in shortfalls(supply)
    ]
    if any(supply.shortfall in ("not_offered", "needs_person") for supply in material.supplies):
        notices.append(Message("notice.give_context"))
    if aside:
        notices.append(Message("notice.beside_request", aside=one_line(" ".join(aside), 400)))
    needs = [supply.need for supply in material.supplies]
    return {
        **taken,
        "needs": needs,
        "material_path": str(path) if path else None,
        "notices": taken["notices"] + notices,
    }
