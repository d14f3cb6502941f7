"""What a review is about: a version of the work, or only what that changed after an earlier review."""

from msgspec.structs import replace

from sdp.model.work import Work
from sdp.work.edit.since import since
from sdp.workspace import versions
from sdp.workspace.transaction import Transaction


def under_review(txn: Transaction, version: int, after: int = 0) -> Work:
    """With `after`, a diff whose base is that version, without what came from the base branch."""
    work = versions.load(txn.files, txn.state, version)
    if not after:
        return work
    earlier = versions.load(txn.files, txn.state, after)
    change = since(earlier, work)
    return replace(
        work,
        files=change.files,
        base=change.base,
        git=change.git,
        sources={name: source for name, source in work.sources.items() if name in change.files},
        commits=[message for message in work.commits if message not in earlier.commits],
    )
