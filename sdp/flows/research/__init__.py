"""The research flow: ideas, novelty, architecture, experiment, writing and a panel, with five hard gates."""

from sdp.engine.flow import Flow
from sdp.flows import round
from sdp.flows.research import design, ideas, kinds, novelty, panel, scores, writing
from sdp.flows.research.standing import with_standing_findings
from sdp.flows.research.stored import RECORDS
from sdp.flows.round import dropped_check as dropped_check
from sdp.flows.round import kinds as round_kinds

_STAGES = (ideas.STAGE, novelty.STAGE, *design.STAGES, writing.STAGE, panel.STAGE)
_STEPS = {**round.STEPS, **ideas.STEPS, **novelty.STEPS, **design.STEPS, **writing.STEPS, **panel.STEPS}

FLOW = Flow(
    "research",
    stages=_STAGES,
    steps=with_standing_findings(_STEPS, _STAGES),
    gates=(ideas.GATE, novelty.GATE, *design.GATES, writing.GATE, panel.GATE),
    kinds=(*round_kinds.KINDS, *kinds.KINDS),
    own_settings=(*round.SETTINGS, *novelty.SETTINGS, *panel.SETTINGS, *scores.SETTINGS),
    records=RECORDS,
    signals={"mode": round.mode_changed},
)
