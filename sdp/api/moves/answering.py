"""A person's answers to points, and the points that they raise by hand."""

from collections.abc import Sequence

from sdp.api.moves.own_points import own_point
from sdp.intake import editing
from sdp.messages import Message
from sdp.model import events
from sdp.model.errors import IllegalMove, InputError
from sdp.model.kinds import BLOCK, EXPOSED_KINDS, PASSAGE, Word
from sdp.model.points import AUTHOR, PERSON, Point, point_id
from sdp.model.reply import Answer, Raised, Reply
from sdp.model.state import State
from sdp.model.tasks import Ask
from sdp.model.work import Work
from sdp.reply.parse.status import read_status
from sdp.views.records import thread
from sdp.views.results.calls import Awaited
from sdp.workspace import own_files
from sdp.workspace.history import find_point
from sdp.workspace.new_version import add_version
from sdp.workspace.transaction import Transaction


def answer(txn: Transaction, names: Sequence[str], text: str, by: str = PERSON) -> list[Point]:
    """Gives each named point the same answer, as one move. If one cannot take it, none does."""
    text = text.strip()
    if not names:
        raise InputError.of("answer.no_point")
    if not text:
        raise InputError.of("answer.empty", point=names[0])
    word = names[0].lower() if len(names) == 1 else ""
    if word in EXPOSED_KINDS:
        txn.apply(events.Exposed(own_point(word, text) if by == PERSON else Raised.typed(word, text), by))
        return [next(point for point in reversed(txn.state.points) if point.kind == word)]
    all_passages = word == "passages" and by == PERSON
    ids = _open_passages(txn.state) if all_passages else list(dict.fromkeys(map(point_id, names)))
    points = [_live_point(txn, id) for id in ids]
    given = [_read_answer(txn, point, text, by) for point in points]
    if all_passages and len(ids) > 1 and given[0].status != "none":
        raise InputError.of("answer.only_none", point=ids[0])
    asks = (_ask_for(txn.state, point) for point in points)
    work = None
    if any(ask and txn.flow.kind(ask.kind).takes_work for ask in asks):
        work = own_files.with_changes(txn)
        _check_fixes(txn, given, work or txn.work())
    version = add_version(txn, work, PERSON) if work else None
    txn.apply(events.Answered(given[0], version, by, given[1:]))
    return [
        next(p for p in txn.state.points if point.id in (p.id, p.own_id) and p.title == point.title)
        for point in points
    ]


def awaited(txn: Transaction) -> list[Awaited]:
    """The points that a person may answer now, with what blocks first."""
    found = []
    for point in sorted(
        txn.state.points, key=lambda point: (point.kind != BLOCK.kind, point.kind == PASSAGE.kind)
    ):
        if ask := _ask_for(txn.state, point):
            words = [word for word in txn.flow.kind(ask.kind).statuses(point.kind) if not word.refused_as]
            found.append(
                Awaited(
                    point=thread(find_point(txn, point.id)),
                    words=[word.word for word in words],
                    need_a_reason=[word.word for word in words if word.needs_reason],
                )
            )
    return found


def _live_point(txn: Transaction, id: str) -> Point:
    if not any(point.has_id(id) for point in txn.state.points):
        id = find_point(txn, id).id
        raise IllegalMove.of("answer.archived", id=id)
    return txn.state.point(id)


def _read_answer(txn: Transaction, point: Point, text: str, by: str) -> Answer:
    ask = _ask_for(txn.state, point)
    if by != PERSON and not (ask and (ask.seat, ask.kind) == (by, "rebut")):
        cause = Message("answer.not_awaited", point=point.id, by=by)
        raise IllegalMove(cause, Message("advice.see_status"))
    words = txn.flow.kind(ask.kind).statuses(point.kind) if ask else ()
    return Answer(point.id, text, _status(point, text, words) if words else "")


def _open_passages(state: State) -> list[str]:
    ids = [point.id for point in state.unanswered(PASSAGE.kind) if _ask_for(state, point)]
    if not ids:
        raise IllegalMove(Message("answer.no_passage"), Message("advice.see_status"))
    return ids


def _ask_for(state: State, point: Point) -> Ask | None:
    """The open ask that a person may answer for this point: their own or the author's, never a check."""
    theirs = (
        ask for ask in state.open_asks if ask.by == "person" or (ask.seat, ask.kind) == (AUTHOR, "rebut")
    )
    return next((ask for ask in theirs if point.id in ask.must_answer), None)


def _status(point: Point, text: str, words: Sequence[Word]) -> str:
    word = read_status(text, words, strict=True)
    allowed = " or ".join(
        Message("step.answer_why", point=point.id, word=w.word) for w in words if not w.refused_as
    )
    if word is None:
        raise InputError.of("answer.no_status", point=point.id, allowed=allowed)
    if word.refused_as:
        raise IllegalMove.of("answer.blocking", point=point.id, word=word.word, allowed=allowed)
    if word.needs_reason and text.strip(" .。").lower() in (word.word, *word.also):
        raise InputError.of("answer.no_reason", word=word.word, point=point.id)
    return word.word


def _check_fixes(txn: Transaction, given: list[Answer], work: Work) -> None:
    reply = Reply("", answers=given)
    if problems := editing.unchanged_fixes(txn, reply, work):
        raise IllegalMove(problems[0].message, Message("answer.edit_first"))
    editing.flag_unchanged_passages(txn, reply, work)
