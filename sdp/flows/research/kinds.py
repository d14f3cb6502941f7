"""The research flow's own kinds of reply."""

from sdp.flows.round.kinds import CHECK, GENERATE
from sdp.model.kinds import (
    AGREEING,
    CONSTRAINT,
    DISAGREEING,
    EXPOSED,
    FINDING_KINDS,
    FINDINGS,
    RULED_OUT,
    WHY,
    Answers,
    Field,
    Prefix,
    ReplyKind,
    Word,
)


def _for_findings(*words: Word) -> tuple[Answers, ...]:
    return tuple(Answers(kind, words) for kind in FINDING_KINDS)


def _required(name: str, *also: str) -> Field:
    return Field(name, also, required=True)


IDEA = Prefix(
    "IDEA", "idea", ("想法",), (_required("Assumes", "Assumptions", "假设"), Field("Test", ("检验",)))
)
PRIOR = Prefix(
    "PRIOR",
    "prior",
    ("已有工作",),
    (_required("Same", "相同"), _required("Different", "不同"), _required("Added", "新增")),
    standing=True,
)
FLAW = Prefix("FLAW", "flaw", ("致命缺陷",), (WHY, _required("Remedy", "补救")), standing=True)

IDEAS = ReplyKind("ideas", raises=(IDEA, *EXPOSED, CONSTRAINT, RULED_OUT))

RED_TEAM = ReplyKind(
    "red-team",
    raises=(IDEA,),
    answers=(
        Answers(
            IDEA.kind,
            (
                Word("survives", ("survive", "survived", "存活"), needs_reason=True, settles=True),
                Word("wounded", ("受伤", "受损"), needs_reason=True),
                Word("killed", ("kill", "否决", "淘汰"), needs_reason=True, settles=True),
                Word("too-small", ("too small", "太小"), needs_reason=True, settles=True),
            ),
        ),
    ),
)

DEFEND = ReplyKind(
    "defend",
    answers=(
        Answers(
            IDEA.kind,
            (
                Word("revised", ("已修订", "修订"), needs_reason=True),
                Word("kept", ("保留",), needs_reason=True),
                Word("dropped", ("放弃",), needs_reason=True, settles=True),
            ),
        ),
    ),
)

OVERALL_RISK = Field(
    "OVERALL-RISK",
    ("总体风险",),
    (
        Word("low", ("低",), settles=True),
        Word("medium", ("中",)),
        Word("high", ("高",)),
        Word("unknown", ("未知",)),
    ),
    required=True,
)
PAPERS_SCANNED = Field("PAPERS-SCANNED", ("检索论文数",), bounds=(0, 1_000_000), required=True)
NOVELTY = ReplyKind(
    "novelty", raises=(PRIOR,), fields=(_required("ASSESSMENT", "评估"), PAPERS_SCANNED, OVERALL_RISK)
)

ARCHETYPE = Field("ARCHETYPE", ("范式",), (Word("A"), Word("B"), Word("C")), required=True)
SEVEN_PARTS = (
    _required("NEVER-CUT"),
    _required("CLAIM-MAP"),
    _required("DATA-PLAN"),
    _required("BASELINE-PLAN"),
    _required("STATISTICS-PLAN"),
    _required("FAIR-COMPARISON"),
    _required("NEGATIVE-RESULT"),
)
EXPERIMENT = ReplyKind("experiment", GENERATE.raises, fields=(ARCHETYPE, *SEVEN_PARTS), takes_work=True)

POLISH = ReplyKind("polish", raises=EXPOSED, answers=CHECK.answers, takes_work=True)

LETTER = ReplyKind("letter", raises=(FLAW, *EXPOSED), takes_work=True)

# Name and default weight in per cent.
CRITERIA = {
    "NOVELTY": 20,
    "SOUNDNESS": 20,
    "SIGNIFICANCE": 15,
    "CLARITY": 15,
    "REPRODUCIBILITY": 10,
    "RELATED-WORK": 10,
    "ETHICS": 10,
}
# The words that the prompt gives for these scores.
_MEANINGS = (
    (3, "a clear reject 明确拒稿"),
    (5, "borderline 两可"),
    (7, "an accept 接收"),
)
PANEL_REVIEW = ReplyKind(
    "panel-review",
    raises=FINDINGS,
    fields=(
        *(Field(name, bounds=(1, 10), required=True, meanings=_MEANINGS) for name in (*CRITERIA, "OVERALL")),
        Field("CONFIDENCE", bounds=(1, 5), required=True),
    ),
)

CROSS_REVIEW = ReplyKind(
    "cross-review",
    answers=_for_findings(
        Word("shared", ("共同发现",), names_point=True, settles=True),
        Word("agree", AGREEING, settles=True),
        Word("disagree", DISAGREEING, needs_reason=True),
    ),
    fields=(Field("RESPONSE", ("回应",)),),
)

DECISION = Field(
    "DECISION",
    ("决定",),
    (
        Word("accept", ("接收", "接受"), settles=True),
        Word("minor", ("minor revision", "小修"), settles=True),
        Word("major", ("major revision", "大修")),
        Word("reject", ("拒稿", "拒绝")),
    ),
    required=True,
)
VERDICT = ReplyKind(
    "decision",
    answers=_for_findings(
        Word("must-fix", ("must fix", "必须修改")),
        Word("nice-to-have", ("nice to have", "建议修改"), settles=True),
        Word("dropped", ("drop", "不采纳"), needs_reason=True, settles=True),
    ),
    fields=(_required("SUMMARY", "总结"), DECISION),
)

KINDS = (IDEAS, RED_TEAM, DEFEND, NOVELTY, EXPERIMENT, POLISH, LETTER, PANEL_REVIEW, CROSS_REVIEW, VERDICT)
