"""What changed between two versions of the work."""

from sdp.model.state import State
from sdp.views.results import Diff
from sdp.work.compare import diff
from sdp.workspace import versions
from sdp.workspace.transaction import Transaction


def changes(txn: Transaction, old: int | None, new: int | None) -> Diff:
    """From the first version to the present one, unless others are named."""
    state = txn.state
    old = min(1, state.version) if old is None else old
    new = state.version if new is None else new
    before, after = (versions.load(txn.files, state, number).files for number in (old, new))
    counts = diff.line_counts(before, after)
    return Diff(
        old=old,
        new=new,
        files=[{"name": name, "added": n[0], "removed": n[1]} for name, n in counts.items()],
        diff=diff.unified(before, after),
    )


def stage_changes(txn: Transaction, stage: State) -> Diff:
    """Since the stage began. Where it began with no work, since its first draft."""
    return changes(txn, stage.began_with or min(1, stage.version), stage.version)
