"""The research flow: ideas, novelty, architecture, experiment, writing and a panel, with five hard gates."""

from sdp.engine.flow import Flow
from sdp.flows import round, round_kinds
from sdp.flows.research import design, ideas, kinds, novelty, panel, scores, writing

FLOW = Flow(
    "research",
    stages=(ideas.STAGE, novelty.STAGE, *design.STAGES, writing.STAGE, panel.STAGE),
    steps={**round.STEPS, **ideas.STEPS, **novelty.STEPS, **design.STEPS, **writing.STEPS, **panel.STEPS},
    gates=(ideas.GATE, novelty.GATE, *design.GATES, writing.GATE, panel.GATE),
    kinds=(*round_kinds.KINDS, *kinds.KINDS),
    own_settings=(*round.SETTINGS, *novelty.SETTINGS, *panel.SETTINGS, *scores.SETTINGS),
)
