"""What a gate and the report lead with: the question, the summary, and what earlier gates settled."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from sdp.engine.exhibits import Score
from sdp.handoff import templates
from sdp.messages import LANGUAGES, Message
from sdp.messages.page import worded
from sdp.model.points import Point
from sdp.model.state import Decision, State
from sdp.text.safe import one_line
from sdp.views import records
from sdp.views.results.gate import ChartInfo, LeadInfo, ScoreInfo, SettledInfo
from sdp.workspace.history import whole_stage
from sdp.workspace.transaction import Transaction

_LONGEST_FACT = 300  # columns
_OWN_DECISIONS = 3  # of the present stage, which may have been sent back many times


def lead(txn: Transaction, lang: str) -> LeadInfo:
    state = whole_stage(txn)
    lang = lang if lang in LANGUAGES else state.settings["lang"]
    own = txn.flow.lead(state)
    stage_of = {rule.id: rule.stage for rule in txn.flow.gates}

    def settled(decision: Decision) -> SettledInfo:
        lines = [*own.settled.get(stage_of[decision.gate], ())] if decision.action == "approve" else []
        if decision.waivers:
            lines.append(Message("lead.waived", ids=", ".join(decision.waivers)))
        return SettledInfo(
            decision=records.decision_info(decision),
            facts=[one_line(worded(line, lang), _LONGEST_FACT) for line in lines],
        )

    return LeadInfo(
        question=worded(own.question, lang),
        brief=state.brief,
        criteria=state.options.get("criteria", ""),
        summary=records.remark_info(own.summary) if own.summary else None,
        tally=tally(state.stage_points(), lang),
        checked=[worded(line, lang) for line in own.checked],
        settled=[*map(settled, _in_force(state, stage_of, txn.flow.before(state.stage)))],
        chart=_chart(own.scores, state.flow, lang) if own.scores else None,
    )


def _in_force(state: State, stage_of: dict[str, str], earlier: Sequence[str]) -> list[Decision]:
    """The last yes of each earlier stage, and then the latest decisions since this stage began."""
    decided = [decision for decision in state.decisions if decision.gate in stage_of]
    approved = {stage_of[one.gate]: one for one in decided if one.action == "approve"}
    others = [at for at, one in enumerate(decided) if stage_of[one.gate] != state.stage]
    since = decided[others[-1] + 1 :] if others else decided
    if others and decided[others[-1]].back_to:  # its note says why the stage is run again
        since.insert(0, decided[others[-1]])
    return [*(approved[name] for name in earlier if name in approved), *since[-_OWN_DECISIONS:]]


def tally(points: Sequence[Point], lang: str) -> list[str]:
    """A line for each severity, with how many findings are in which state."""
    lines = []
    for kind in ("blocking", "suggestion"):
        if states := Counter(point.state for point in points if point.kind == kind):
            each = (
                worded(Message("lead.count", count=n, word=state), lang) for state, n in states.most_common()
            )
            comma = templates.words(lang, "")["list"]["comma"]
            lines.append(worded(Message(f"lead.tally_{kind}", states=comma.join(each)), lang))
    return lines


def out_of(score: ScoreInfo) -> str:
    """The mean and its scale, whose lower end is named unless it is the usual one."""
    scale = f"/{score['high']}" if score["low"] in (0, 1) else f" ({score['low']}…{score['high']})"
    return f"{score['mean']:{'.1f' if len(score['marks']) > 1 else 'g'}}{scale}"


def _chart(scores: Sequence[Score], flow: str, lang: str) -> ChartInfo:
    words = templates.words(lang, flow)
    rows = [_score(score, words, lang) for score in scores]
    return ChartInfo(caption=words["report"]["chart"], mean=words["report"]["mean"], scores=rows)


def _score(score: Score, words: templates.Words, lang: str) -> ScoreInfo:
    return ScoreInfo(
        name=str(score.name),
        label=worded(score.name, lang)
        if isinstance(score.name, Message)
        else words["tables"].get(score.name, score.name),
        low=score.low,
        high=score.high,
        marks={words["terms"].get(who, who): mark for who, mark in score.marks.items()},
        mean=round(fmean(score.marks.values()), 2),
    )
