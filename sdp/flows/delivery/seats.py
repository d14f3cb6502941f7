"""Who sits where, in each mode."""

from sdp.engine.exhibits import Table
from sdp.model.points import REVIEWER
from sdp.model.settings import Setting
from sdp.model.state import State

ORCHESTRATOR = "orchestrator"
RESEARCHER = "researcher"
EXECUTOR = "executor"
SCANNER = "scan"  # code, under whose name the scan's findings stand

_OWN = (ORCHESTRATOR, RESEARCHER, EXECUTOR)
SETTINGS = (
    *(Setting(f"{seat}_model", "", f"label of the {seat}'s chat tab") for seat in _OWN),
    *(Setting(f"{seat}_pool", "", f"the quota that the {seat}'s seat draws on") for seat in _OWN),
)


def framer(mode: str) -> str:
    return ORCHESTRATOR if mode == "same-model" else REVIEWER


def auditor(mode: str) -> str:
    """The seat that audits. In Same-Model mode it is the executor's own model, in a new chat."""
    return EXECUTOR if mode == "same-model" else REVIEWER


def table(state: State) -> Table:
    tasks = {
        "plans and sums up": ORCHESTRATOR,
        "researches": RESEARCHER,
        "writes the framework": framer(state.mode),
        "writes the deliverable": EXECUTOR,
        "audits": auditor(state.mode),
    }
    rows = [[task, seat, state.model_label(seat) or "not named"] for task, seat in tasks.items()]
    return Table("seats", ["task", "seat", "model"], rows)
