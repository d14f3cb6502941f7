"""What changed between two versions of the work."""

from sdp.model.state import State
from sdp.views.results.gate import Diff
from sdp.work.compare import diff
from sdp.work.edit.since import since
from sdp.workspace.transaction import Transaction


def changes(txn: Transaction, old: int | None, new: int | None) -> Diff:
    """The diff between two versions: by default the first and the present one."""
    state = txn.state
    old = min(1, state.version) if old is None else old
    new = state.version if new is None else new
    edits = since(*(txn.work(number) for number in (old, new)))
    counts = diff.line_counts(edits)
    return Diff(
        old=old,
        new=new,
        files=[{"name": name, "added": n[0], "removed": n[1]} for name, n in counts.items()],
        diff=diff.patch(edits),
    )


def stage_changes(txn: Transaction, stage: State) -> Diff:
    """The diff since the stage began, or since its first draft where it began with no work."""
    return changes(txn, stage.began_with or min(1, stage.version), stage.version)
