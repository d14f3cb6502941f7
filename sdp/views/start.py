"""What a person is told of the work when a project starts."""

from collections import Counter
from typing import NamedTuple

from sdp.work.compare.diff import shown
from sdp.work.read.content import unusual_encodings
from sdp.workspace import branch, figures
from sdp.workspace.left_out import left_out, summary
from sdp.workspace.transaction import Transaction


class Start(NamedTuple):
    commits: str
    left_out: list[tuple[str, str]]
    largest: list[tuple[str, int]]  # characters as a handoff shows them
    encodings: dict[str, str]
    reviewed: int  # the version after which the changes are under review


def start_of(txn: Transaction) -> Start:
    state, work = txn.state, txn.work()
    sizes = Counter({name: len(text) for name, text in shown(txn.work(state.version, state.reviewed))})
    largest = sizes.most_common(3) if len(sizes) > 1 else []
    lacking = left_out(work, figures.so_far(txn, work, txn.state.handoffs))
    return Start(
        str(branch.reviewed_commits(txn) or ""),
        summary(lacking),
        largest,
        unusual_encodings(work),
        state.reviewed,
    )
