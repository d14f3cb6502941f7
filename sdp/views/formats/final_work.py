"""The files that a project has come to, as far as a report shows them."""

from hashlib import sha256
from typing import NamedTuple

from sdp.model.work import Work
from sdp.text.endings import DOCUMENTS, PROSE
from sdp.workspace.transaction import Transaction

_MOST_CHARS = 100_000  # a report is sent by mail, posted, and read by agents


class FinalWork(NamedTuple):
    names: list[str]
    texts: dict[str, str]  # of the documents. Code and the files of a diff show only what changed
    too_long: list[str]
    hashes: dict[str, str]  # of the files in a snapshot


def final_work(txn: Transaction, work: Work) -> FinalWork:
    own = txn.flow.lead(txn.state).files
    names = [name for name in (work.files if own is None else own) if name in work.files]
    texts, too_long, room = {}, [], _MOST_CHARS
    for name in names:
        if name.lower().endswith(PROSE + DOCUMENTS) and not work.diff_base and work.files[name].strip():
            if len(work.files[name]) > room:
                too_long.append(name)
            else:
                texts[name] = work.files[name]
                room -= len(texts[name])
    is_frozen = txn.state.outcome == "done" and txn.flow.result != "report.md"
    return FinalWork(names, texts, too_long, {name: _hash(work, name) for name in names if is_frozen})


def _hash(work: Work, name: str) -> str:
    return work.documents.get(name) or sha256(work.files[name].encode("utf-8", "replace")).hexdigest()
