"""What a research project's gates and its report lead with."""

from sdp.engine.exhibits import Lead, kept_field
from sdp.flows.research import scores
from sdp.flows.research.kinds import ARCHETYPE, OVERALL_RISK
from sdp.messages import Message
from sdp.model.state import Settled, State

_SUMMARIES = {"novelty": "ASSESSMENT", "panel": "SUMMARY"}


def lead(state: State) -> Lead:
    settled: dict[str, list[Message]] = {}
    for one in state.settled:
        settled.setdefault(one.stage, []).extend(_settled(state, one))
    written = dict.fromkeys(name for version in state.lineage for name in version.changed)
    return Lead(
        Message(f"lead.{state.stage}"),
        summary=kept_field(state, _SUMMARIES[state.stage]) if state.stage in _SUMMARIES else None,
        settled=settled,
        scores=scores.chart(state),
        files=[name for name in written if name not in state.locked],
    )


def _settled(state: State, settled: Settled) -> list[Message]:
    lines = []
    for name, _, value in (fact.partition(": ") for fact in settled.facts):
        if settled.stage == "ideas":
            idea = state.point(name)
            revised = [entry.text for entry in idea.thread if entry.status == "revised"]
            claim = revised[-1].removeprefix("revised.").strip() if revised else idea.title
            lines.append(Message("lead.picked", id=idea.id, claim=claim))
        elif name == OVERALL_RISK.name:
            lines.append(Message("lead.risk", risk=value))
        elif name == ARCHETYPE.name:
            lines.append(Message(f"lead.archetype_{value}"))
    if settled.files:
        code = "results" if "RESULTS" in settled.facts else "locked"
        lines.append(Message(f"lead.{code}", files=", ".join(settled.files)))
    return lines
