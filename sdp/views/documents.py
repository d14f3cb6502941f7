"""A document that the project keeps up to date: the report, or a flow's own, such as its minutes."""

from sdp.handoff import templates
from sdp.model.state import State
from sdp.workspace import layout
from sdp.workspace.transaction import Transaction


def render(txn: Transaction, template: str, stages: list[State], /, **values: object) -> str:
    state = stages[-1]
    return templates.render(
        f"{template}.md.j2",
        state.flow,
        stages=stages,
        w=templates.words(state.settings["lang"], state.flow),
        lang=state.settings["lang"],
        state=state,
        handoff_path=layout.handoff,
        **values,
        **(txn.flow.view(stages, txn.work().files) if txn.flow.view else {}),
    )
