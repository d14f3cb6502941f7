"""From an open handoff to the files that the user pastes."""

from collections.abc import Iterable

from sdp.checks.secrets import find_secrets
from sdp.handoff import parts
from sdp.handoff.compose import Composed, Shown, compose
from sdp.messages import Message, first_few
from sdp.model.codec import bytes_digest, text_digest
from sdp.model.errors import InputError
from sdp.model.events import Written
from sdp.model.kinds import FINDING_KINDS
from sdp.model.points import Point
from sdp.model.request import Expect, Known, Request
from sdp.model.state import State
from sdp.model.tasks import Ask, Handoff, sequence
from sdp.outbound.showing import what_to_show
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def expects(txn: Transaction, handoff: Handoff) -> tuple[Expect, ...]:
    state, tasks = txn.state, txn.state.tasks_of(handoff.id)
    found = []
    for task in tasks:
        if task.ask:
            kind = txn.flow.kind(task.ask.kind)
            kind = state.rubric.fit(kind) if state.rubric and task.ask.form else kind
            points = _known(state, handoff, task.ask)
            last = _last_numbers(points) if task.ask.data.get("fresh") else state.numbers
            found.append(
                Expect(
                    kind,
                    task.member if len(tasks) > 1 else "",
                    asked=tuple(points[id] for id in task.ask.must_answer),
                    known=tuple(known for id, known in points.items() if id not in task.ask.must_answer),
                    least=task.ask.least,
                    min_blocking=task.ask.min_blocking,
                    next_numbers={p.name: last.get(p.name, 0) + 1 for p in kind.raises},
                )
            )
    return tuple(found)


def _known(state: State, handoff: Handoff, ask: Ask) -> dict[str, Known]:
    """The points that a reply can speak of. Under the id of one that it never saw, it raises its own."""
    shown = {*ask.must_answer, *ask.show}

    def is_hidden(point: Point) -> bool:
        is_later = sequence(point.handoff) > sequence(handoff.id)
        return point.kind in FINDING_KINDS and point.id not in shown and ("fresh" in ask.data or is_later)

    points = (
        one for point in state.points for one in point.wordings if point.id in shown or not is_hidden(one)
    )
    return {point.id: Known(point.id, point.kind, point.text) for point in points}


def _last_numbers(ids: Iterable[str]) -> dict[str, int]:
    numbered = sorted((int(number), prefix) for prefix, _, number in (id.rpartition("-") for id in ids))
    return {prefix: number for number, prefix in numbered}


def request(txn: Transaction, handoff: Handoff) -> Request:
    data = txn.files.read(layout.handoff(handoff))
    intact = data is not None and bytes_digest(data) == handoff.digest
    text = data.decode().replace("\r\n", "\n") if data and intact else _compose(txn, handoff)[0].text
    return Request(handoff.id, text, expects(txn, handoff))


def write_handoff(txn: Transaction, handoff: Handoff) -> None:
    settings = txn.state.settings
    (text, task), shown = _compose(txn, handoff)
    enclosed = {**shown.beside, Message("work.the_purpose"): txn.state.brief, **shown.to_scan}
    held = "" if settings["allow_secrets"] else describe_secrets(enclosed)
    pieces = []
    if len(text) > settings["max_chars"]:
        pieces = parts.split(text, settings["max_chars"], handoff.id, settings["lang"], task)
    written_before = handoff.digest or txn.files.read(layout.handoff(handoff)) is not None
    for name in txn.files.names(layout.DIALOGUE) if written_before else ():
        if layout.is_handoff_or_part(handoff, name):
            _retire(txn, handoff, name)
    written = Written(handoff.id, held=held)
    if not held:
        figures, is_abridged = (shown.figures.key, len(shown.figures.pages)), shown.extent != "whole"
        written = Written(
            handoff.id, text_digest(text), len(text), len(pieces) or 1, "", *figures, is_abridged
        )
        txn.files.write(layout.handoff(handoff), text)
        for number, piece in enumerate(pieces, 1):
            txn.files.write(layout.part(handoff, number, len(pieces)), piece)
    had = (handoff.digest, handoff.chars, handoff.parts, handoff.held, handoff.figures, handoff.figure_pages)
    if written != Written(handoff.id, *had, handoff.abridged):
        txn.apply(written)


def refuse_secrets(texts: dict[str, str], what: str, way_round: str) -> None:
    if found := describe_secrets(texts):
        raise InputError.of("work.secret", what=what, found=found, way_round=way_round)


def describe_secrets(texts: dict[str, str]) -> str:
    found = [Message("work.secret_at", **hit._asdict()) for hit in find_secrets(texts)]
    return first_few(found, 5)


def _retire(txn: Transaction, handoff: Handoff, name: str) -> None:
    """Removes a handoff's old file, and keeps it aside if someone typed or saved into it."""
    path = f"{layout.DIALOGUE}/{name}"
    found = bytes_digest(txn.files.read(path) or b"")
    if path == layout.handoff(handoff) and found != handoff.digest:
        txn.files.move(path, layout.edited(handoff.stem, found))
    else:
        txn.files.delete(path)


def _compose(txn: Transaction, handoff: Handoff) -> tuple[Composed, Shown]:
    task, ask = txn.state.tasks_of(handoff.id)[0], txn.state.asks_of(handoff.id)[0]
    work, shown = txn.work(ask.version, ask.after), None
    if txn.flow.extent(txn.state, task) != "whole":
        from sdp.outbound.abridging import abridged  # only big work is cut

        shown = abridged(txn, task, work)
    shown = shown or what_to_show(txn, ask, work)
    return compose(txn.state, handoff, expects(txn, handoff), shown, layout.reply(handoff)), shown
