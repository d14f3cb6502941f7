"""The whole of a project: finished stages from the archive, and the present one."""

from sdp.model.errors import IllegalMove
from sdp.model.points import Point, point_id
from sdp.model.shelf import Shelf, unshelved
from sdp.model.state import StageSummary, State, latest_points
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def all_stages(txn: Transaction) -> list[State]:
    """The state as each stage left it, in order, with all that it shelved."""
    stages = [
        *(txn.files.load(layout.stage_record(s.archive), State) for s in _earlier(txn.state)),
        txn.state,
    ]
    shelves = _shelves(txn)
    return [unshelved(stage, visit, shelves) for visit, stage in enumerate(stages)]


def whole_stage(txn: Transaction) -> State:
    return unshelved(txn.state, len(_earlier(txn.state)), _shelves(txn))


def _earlier(state: State) -> list[StageSummary]:
    return state.finished[:-1] if state.outcome else state.finished


def _shelves(txn: Transaction) -> list[Shelf]:
    return [txn.files.load(layout.shelf(number + 1), Shelf) for number in range(txn.state.shelves)]


def find_point(txn: Transaction, name: str) -> Point:
    id = point_id(name)
    for point in latest_points(all_stages(txn)).values():
        if point.has_id(id):
            return point
    raise IllegalMove.of("move.unknown_point", name=name[:60])
