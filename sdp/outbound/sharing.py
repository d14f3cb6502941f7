"""Keeping the shares of a review in line with the work, so that each part of it is read once."""

from collections.abc import Sequence

from sdp.engine.effects import Send
from sdp.model.errors import InputError
from sdp.model.events import SharedOut
from sdp.model.tasks import Share, Task
from sdp.text.tokens import count_tokens
from sdp.work.portions import shares
from sdp.work.portions.pages import Pages, Piece
from sdp.work.portions.searching import WordSearch
from sdp.workspace.transaction import Transaction

MOST_SHARES = 200


def share_out(txn: Transaction) -> None:
    """Cuts the work for each task that is about to be sent, if one chat cannot hold it."""
    sent = {text.handoff for text in txn.texts if isinstance(text, Send)}
    done: set[int] = set()
    for task in txn.state.tasks:
        is_sent = task.state == "open" and task.handoff in sent
        if is_sent and task.id not in done and txn.flow.steps[task.step].extent == "shares":
            done |= {one.id for one in txn.state.family(task)}
            if task.share or _is_past_a_chat(txn, task):
                _cut_again(txn, task)


def pages_of(txn: Transaction, version: int, after: int = 0) -> Pages:
    if (version, after) not in txn.files.pages:
        txn.files.pages[version, after] = Pages(txn.work(version, after))
    return txn.files.pages[version, after]


def pieces_of(txn: Transaction, task: Task) -> list[Piece]:
    """What the task's share holds. A task with no share is yet to get one."""
    share = task.share
    return list(pages_of(txn, share.version, task.after).pieces(share.spans)) if share else []


def _is_past_a_chat(txn: Transaction, task: Task) -> bool:
    if task.after:
        pages = pages_of(txn, txn.state.version, task.after).shown.values()
        return bool(sum(count_tokens(page.text) for page in pages) > txn.state.settings["chat_tokens"])
    return bool(txn.state.work and txn.state.work.tokens > txn.state.settings["chat_tokens"])


def _cut_again(txn: Transaction, first: Task) -> None:
    """Shares out what no answered share has read, and what no open one still shows as it is."""
    state, limit = txn.state, txn.state.settings["chat_tokens"]
    pages = pages_of(txn, state.version, first.after)
    covered, stale, kept = [], [], []
    for task in state.family(first):
        found, complete = shares.still_there(pieces_of(txn, task), pages)
        if task.state == "open" and not (complete and _stands(txn, task)):
            stale.append(task)
        else:
            covered += found
            kept.append(task)
    rest = [piece for piece in pages.without(covered) if piece.is_whole or piece.text.strip()]
    if not rest and not stale:
        return
    cut = shares.cut(rest, limit) if kept or _is_past_a_chat(txn, first) else [rest]
    if len(cut) > MOST_SHARES:
        raise InputError.of("work.too_many_shares", limit=limit, count=len(cut), most=MOST_SHARES)
    asked = [id for task in stale if task.ask for id in task.ask.must_answer]
    taken = [id for task in kept if task.ask for id in task.ask.must_answer]
    points = [id for id in dict.fromkeys(asked) if id not in taken]
    cut = cut or ([[]] if points else [])  # their files are gone, and they still need an answer
    owners = _owners([f"{one.file} {one.quote} {one.text}" for one in map(state.point, points)], cut)
    elsewhere = (
        [*taken, *(id for id, owner in zip(points, owners, strict=True) if owner != at)]
        for at in range(len(cut))
    )
    of = first.share.of if first.share else first.id
    new = [
        Share(of, state.version, pages.spans(pieces), limit, ids)
        for pieces, ids in zip(cut, elsewhere, strict=True)
    ]
    whole = len(new) == 1 and not kept
    txn.apply(SharedOut(first.id, [task.id for task in stale], [None] if whole else new))


def _stands(txn: Transaction, task: Task) -> bool:
    """Whether an open share was cut to the present limit, and is of this version or written."""
    handoff = txn.state.handoff(task.handoff)
    if not (task.share and task.share.tokens == txn.state.settings["chat_tokens"]):
        return False
    return task.share.version == txn.state.version or bool(handoff and handoff.digest)


def _owners(texts: Sequence[str], cut: Sequence[Sequence[Piece]]) -> list[int]:
    """For each point, the share that holds what it speaks of, or else the first."""
    search = WordSearch([piece for pieces in cut for piece in pieces] if texts else [])
    owners = []
    for text in texts:
        holding = (
            at
            for page, start, _ in search.nearest(text)
            for at, pieces in enumerate(cut)
            if any(piece.page is page and piece.start <= start < piece.stop for piece in pieces)
        )
        owners.append(next(holding, 0))
    return owners
