"""What sdp's own loop and MCP server need of a discussion, beyond the public API."""

from collections.abc import Sequence

from sdp.api.project import Project
from sdp.engine import signals
from sdp.flows.discussion import turn_taking
from sdp.flows.discussion.services.skipping import skip
from sdp.flows.discussion.signals import can_excuse


def can_skip(project: Project, members: Sequence[str]) -> bool:
    """Whether the project can go on without these members."""
    txn = project._folder.look()
    return signals.Absent in txn.flow.signals and can_excuse(txn.state, members)


def excuse(project: Project, handoff: str, reason: str) -> bool:
    """Records a handoff's members as absent and goes on. False where the flow cannot do without them."""
    with project._folder.write() as txn:
        return signals.Absent in txn.flow.signals and skip(txn, handoff, reason)


def must_stay_blind(project: Project, seats: Sequence[str]) -> bool:
    """Whether a discussion's record may hold a first opinion that these seats must not see yet."""

    return turn_taking.must_stay_blind(project._folder.look().state, seats)
