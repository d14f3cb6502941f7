"""The whole of a project: finished stages from the archive, and the present one."""

from sdp.model.errors import IllegalMove
from sdp.model.points import Point
from sdp.model.state import State
from sdp.project import layout
from sdp.project.transaction import Transaction


def all_stages(txn: Transaction) -> list[State]:
    """The state as each stage left it, in order."""
    state = txn.state
    earlier = state.finished[:-1] if state.outcome else state.finished
    return [*(txn.files.load(layout.stage_record(summary.archive), State) for summary in earlier), state]


def find_point(txn: Transaction, name: str) -> Point:
    id = point_id(name)
    for stages in ([txn.state], reversed(all_stages(txn))):
        for point in (point for stage in stages for point in stage.points):
            if point.id == id:
                return point
    raise IllegalMove(f"there is no point {name[:60]}", "`sdp report` lists every point with its id.")


def point_id(name: str) -> str:
    """As people type it: `block1`, `Block 1`, `BLOCK-1:`."""
    typed = name.strip().rstrip(":").upper().replace("_", "-")
    prefix = typed.rstrip("0123456789")
    return f"{prefix.strip(' -#')}-{typed[len(prefix) :]}" if prefix != typed else typed
