"""The agenda flow: experts work through a checklist, whose first item is the checklist itself."""

from sdp.engine.flow import Flow, Planned, Stage, Step
from sdp.flows.agenda import checklist, course, kinds, result, speaking
from sdp.flows.agenda.actions import vet_actions
from sdp.flows.agenda.items import RECORDS, memo, vet_items
from sdp.flows.discussion.floor import LOG
from sdp.flows.discussion.signals import SIGNALS
from sdp.flows.discussion.team import MEMBER, ORCHESTRATOR, default_team, seats, speakers
from sdp.model.state import State


def _plan(state: State, mode: str) -> list[Planned]:
    """Before the draft, the number of items is the setting's. Experts yet to be proposed fill both seats."""
    team = memo(state)["team"]
    experts = team if speakers(team) else default_team("debate")
    chair = [Planned(seat, 400) for seat in seats(team, mode, ORCHESTRATOR)]
    first, later = (
        [Planned(seat, 500) for seat in seats(experts, mode, MEMBER, first=on)] for on in (True, False)
    )
    more = [planned._replace(sure=False) for planned in later] * (state.settings["item_rounds"] - 1)
    return [*chair, *first, *chair, *[*later, *later, *more, *chair] * state.settings["max_items"], *chair]


FLOW = Flow(
    "agenda",
    stages=(Stage("agenda", course.begin, _plan),),
    steps={
        "draft": Step(speaking.draft, course.after_draft, vet_items),
        "diverge": Step(speaking.diverge, course.after_diverging),
        "reorder": Step(speaking.reorder, course.after_reordering, speaking.vet_revision),
        "discuss": Step(speaking.discuss, course.after_discussing),
        "vote": Step(speaking.vote, course.after_voting, speaking.vet_vote),
        "converge": Step(speaking.converge, course.after_converging, speaking.vet_convergence),
        "checklist": Step(course.read_checklist, course.after_checklist),
        "reread": Step(course.read_checklist, course.after_rereading),
        "wrapup": Step(speaking.wrap_up, course.after_wrapping_up, vet_actions),
    },
    gates=(),
    kinds=kinds.KINDS,
    own_settings=kinds.SETTINGS,
    records=RECORDS,
    signals=SIGNALS,
    most_carried=2000,
    applies=False,
    shelves_itself=True,
    writes=(checklist.FILE, LOG, course.ACTION_PLAN),
    undone=course.after_undo,
    view=result.view,
    services=("start", "jobs"),
)
