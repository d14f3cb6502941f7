"""What a person does at the table: answering points, raising them, bringing files, taking a reply back."""

from collections.abc import Sequence
from pathlib import Path

from sdp.engine.undo import last_undoable
from sdp.model import events
from sdp.model.codec import bytes_digest, clone
from sdp.model.errors import IllegalMove, InputError
from sdp.model.kinds import EXPOSED, Word
from sdp.model.points import AUTHOR, PERSON, Point
from sdp.model.reply import Answer, Raised, Reply
from sdp.model.state import State
from sdp.model.tasks import Ask
from sdp.model.work import Work
from sdp.project import inbox, intake, judging, layout, own_files, versions
from sdp.project.history import point_id
from sdp.project.transaction import Transaction
from sdp.reply.status import read_status
from sdp.text.decode import NotText, decode
from sdp.work import gather


def answer(txn: Transaction, name: str, text: str, by: str = PERSON) -> Point:
    text = text.strip()
    if not text:
        raise InputError("the answer is empty", f'Say it in words: `sdp answer {name} "..."`.')
    for prefix in EXPOSED:
        if name.lower() == prefix.kind:
            txn.apply(events.Exposed(raised(prefix.kind, text), by))
            return next(p for p in reversed(txn.state.points) if p.kind == prefix.kind)
    point = txn.state.point(point_id(name))
    ask = _ask_for(txn.state, point)
    if by != PERSON and not (ask and (ask.seat, ask.kind) == (by, "rebut")):
        cause = f"no answer to {point.id} is awaited from the {by}"
        raise IllegalMove(cause, "`sdp status` shows the next step.")
    words = txn.flow.kind(ask.kind).statuses(point.kind) if ask else ()
    given = Answer(point.id, text, _status(point, text, words) if words else "")
    work = None
    if ask and txn.flow.kind(ask.kind).takes_work:
        work = own_files.with_changes(txn)
        _check_fix(txn, given, work or versions.load(txn.files, txn.state))
    txn.apply(events.Answered(given, versions.add(txn.files, txn.state, work, PERSON) if work else None, by))
    return next(p for p in txn.state.points if point.id in (p.id, p.own_id) and p.title == point.title)


def raised(kind: str, text: str) -> Raised:
    title, _, rest = text.strip().partition("\n")
    return Raised("", kind, title, rest.strip())


def add(txn: Transaction, paths: Sequence[Path], name: str, by: str) -> None:
    work = before = versions.load(txn.files, txn.state)
    if txn.flow.keeps_documents:
        from sdp.project import documents

        work, paths = documents.add(txn.files, txn.state, work, paths, name)
    work, paths = _take_edited_views(txn, work, paths)
    if paths:
        work = gather.add(work, own_files.root(txn, before), paths, name=name, skip=[txn.files.dir])
    for settled in txn.state.locked if by != PERSON else ():
        if work.files.get(settled) != before.files.get(settled):
            raise IllegalMove(
                f"{settled} is settled by a gate", "Only a person can replace it, with `sdp add`."
            )
    if work == before and not (txn.state.wanted or intake.awaits_files(txn)):
        raise InputError(
            "these files are in the work already, unchanged", "`sdp status` shows the next step."
        )
    keep = _still_fits(txn, work)
    txn.apply(events.WorkAdded(versions.add(txn.files, txn.state, work, PERSON), keep))


def undo(txn: Transaction) -> str:
    last = last_undoable(txn.state)
    before = txn.state
    txn.apply(events.Undone(txn.files.load(layout.snapshot(last.number), State)))
    undone = set()
    for handoff in txn.state.open_handoffs:
        earlier = before.handoff(handoff.id)
        if earlier and earlier.state == "answered":
            undone |= {attempt.digest for attempt in handoff.attempts}
    # Else the next look would take them in again. `dialogue/judged` keeps the same bytes.
    for file in txn.files.names(layout.DIALOGUE):
        if bytes_digest(inbox.head(txn.files.dir / layout.DIALOGUE / file)) in undone:
            txn.files.delete(f"{layout.DIALOGUE}/{file}")
    return last.what


def _ask_for(state: State, point: Point) -> Ask | None:
    """A person may speak for the author. No person's word stands in for a reviewer's check."""
    asks = [task.ask for task in state.tasks if task.state == "open" and task.ask]
    theirs = (ask for ask in asks if ask.by == "person" or (ask.seat, ask.kind) == (AUTHOR, "rebut"))
    return next((ask for ask in theirs if point.id in ask.must_answer), None)


def _status(point: Point, text: str, words: Sequence[Word]) -> str:
    word = read_status(text, words)
    allowed = " or ".join(f'`sdp answer {point.id} {w.word} "why"`' for w in words if not w.refused_as)
    if word is None:
        raise InputError(
            f"the answer to {point.id} does not open with a plain status word", f"Run {allowed}."
        )
    if word.refused_as:
        raise IllegalMove(f"{point.id} is blocking, and cannot be {word.word}", f"Run {allowed}.")
    if word.needs_reason and text.strip(" .。").lower() in (word.word, *word.also):
        raise InputError(f"`{word.word}` needs a reason", f'Run `sdp answer {point.id} {word.word} "why"`.')
    return word.word


def _check_fix(txn: Transaction, given: Answer, work: Work) -> None:
    reply = Reply("", answers=[given])
    for problem in judging.unchanged_fixes(txn, reply, work):
        raise IllegalMove(problem.message, "Edit and save your file first, then give this answer again.")
    judging.flag_unchanged_passages(txn, reply, work)


def _take_edited_views(txn: Transaction, work: Work, paths: Sequence[Path]) -> tuple[Work, list[Path]]:
    """A file under `work/vN` stands for the file of the work that it is a copy of."""
    number, work = txn.state.version, clone(work)
    edited = versions.edited_views(txn.files, number, work)
    views = {(txn.files.dir / view).resolve(): name for name, view in edited.items()}
    for path in paths:
        if name := views.get(path.resolve()):
            txn.files.write(edited[name], work.files[name])
            try:
                work.files[name] = decode(path.read_bytes()).text
            except NotText:
                raise InputError("this is not text", "Save it as plain text.", source=str(path)) from None
    return work, [path for path in paths if path.resolve() not in views]


def _still_fits(txn: Transaction, work: Work) -> str:
    """The handoff whose reply was refused only for what `work` puts right: no paste is wasted."""
    mended = ("work_conflict", "unchanged_work", "missing_part")
    for handoff in txn.state.open_handoffs:
        if any(problem.code in mended for problem in handoff.problems):
            kept = judging.kept_try(txn, handoff, handoff.refusals[-1])
            judgement = judging.rule(txn, handoff, kept, against=work).judgement if kept else None
            if judgement and not judgement.problems:
                # A whole file from the model would wipe out what the person has just added.
                now = versions.load(txn.files, txn.state).files
                blocks = [block for reply in judgement.replies for block in reply.blocks]
                whole = [block.file for block in blocks if block.action != "edit"]
                return handoff.id if all(now.get(n) == work.files.get(n) for n in whole) else ""
    return ""
