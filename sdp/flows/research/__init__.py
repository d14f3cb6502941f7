"""The research flow: ideas, novelty, architecture, experiment, writing and a panel, with five hard gates."""

from sdp.engine.flow import Flow
from sdp.flows import round
from sdp.flows.research import design, ideas, kinds, lead, novelty, panel, scores, writing
from sdp.flows.research.stored import RECORDS
from sdp.flows.round import dropped_check as dropped_check
from sdp.flows.round import kinds as round_kinds
from sdp.flows.round.standing import with_standing_findings
from sdp.model.points import Point
from sdp.model.settings import REQUESTS
from sdp.model.state import State
from sdp.model.tasks import Task

_STAGES = (ideas.STAGE, novelty.STAGE, *design.STAGES, writing.STAGE, panel.STAGE)
_STEPS = {**round.STEPS, **ideas.STEPS, **novelty.STEPS, **design.STEPS, **writing.STEPS, **panel.STEPS}
# These come before a stage has raised anything, so its own findings are from an earlier visit.
# The panel's reviews are not among them: a new panel is blind to the old one.
_OPENING_STEPS = ("design", "review", "draft", "critique", "letter")


def _is_judged_later(state: State, task: Task, finding: Point) -> bool:
    names = [stage.name for stage in _STAGES]
    here = names.index(state.stage)
    return finding.stage in (names[here:] if task.step in _OPENING_STEPS else names[here + 1 :])


FLOW = Flow(
    "research",
    stages=_STAGES,
    steps={name: with_standing_findings(step, _is_judged_later) for name, step in _STEPS.items()},
    gates=(ideas.GATE, novelty.GATE, *design.GATES, writing.GATE, panel.GATE),
    kinds=(*round_kinds.KINDS, *kinds.KINDS),
    own_settings=(
        *round.SETTINGS,
        *REQUESTS,
        *novelty.SETTINGS,
        *panel.SETTINGS,
        *scores.SETTINGS,
    ),
    records=RECORDS,
    lead=lead.lead,
    rubric_for=kinds.PANEL_REVIEW.name,
    events=round.EVENTS,
    signals=round.signals(*(stage.name for stage in design.STAGES)),
)
