"""The agenda flow: experts work through a checklist, whose first item is the checklist itself."""

from msgspec.structs import replace

from sdp.engine.exhibits import Lead
from sdp.engine.flow import Flow, Planned, Stage, Step
from sdp.flows.agenda import checklist, kinds, result, speaking, steps
from sdp.flows.agenda.actions import vet_actions
from sdp.flows.agenda.items import RECORDS, memo, vet_items
from sdp.flows.discussion.log import EVENTS
from sdp.flows.discussion.signals import SIGNALS
from sdp.flows.discussion.team import MEMBER, ORCHESTRATOR, default_team, seats, speakers
from sdp.flows.discussion.turn_taking import LOG
from sdp.messages import Message
from sdp.model.state import State


def _plan(state: State, mode: str) -> list[Planned]:
    """The handoffs to expect.

    Before the draft, items are counted by the setting and experts fill both seats.
    """
    team = memo(state)["team"]
    experts = team if speakers(team) else default_team("debate")
    chair = [Planned(seat, 400) for seat in seats(team, mode, ORCHESTRATOR)]
    first, later = (
        [Planned(seat, 500) for seat in seats(experts, mode, MEMBER, first=on)] for on in (True, False)
    )
    more = [replace(planned, sure=False) for planned in later] * (state.settings["item_rounds"] - 1)
    return [*chair, *first, *chair, *[*later, *later, *more, *chair] * state.settings["max_items"], *chair]


FLOW = Flow(
    "agenda",
    stages=(Stage("agenda", steps.begin, _plan),),
    steps={
        "draft": Step(speaking.draft, steps.after_draft, vet_items),
        "diverge": Step(speaking.diverge, steps.after_diverging),
        "reorder": Step(speaking.reorder, steps.after_reordering, speaking.vet_revision),
        "discuss": Step(speaking.discuss, steps.after_discussing),
        "vote": Step(speaking.vote, steps.after_voting, speaking.vet_vote),
        "converge": Step(speaking.converge, steps.after_converging, speaking.vet_convergence),
        "checklist": Step(steps.read_checklist, steps.after_checklist),
        "reread": Step(steps.read_checklist, steps.after_rereading),
        "wrapup": Step(speaking.wrap_up, steps.after_wrapping_up, vet_actions),
    },
    gates=(),
    kinds=kinds.KINDS,
    own_settings=kinds.SETTINGS,
    records=RECORDS,
    events={**EVENTS, "item_done": ("item", "outcome")},
    signals=SIGNALS,
    most_carried=2000,
    applies=False,
    shelves_itself=True,
    writes=(checklist.FILE, LOG, steps.ACTION_PLAN),
    undone=steps.after_undo,
    view=result.view,
    lead=lambda state: Lead(Message("lead.go_on"), files=()),
    services=("start", "jobs"),
)
