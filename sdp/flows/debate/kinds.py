"""The kinds of reply in a debate, and its numbers."""

from sdp.flows.discussion import turn_taking
from sdp.flows.discussion.reading import AGREE, DISAGREE, FROM
from sdp.flows.discussion.team import HATS
from sdp.flows.discussion.turn_taking import MESSAGE, POSITION
from sdp.model.kinds import QUOTE, WHY, Answers, Field, Prefix, ReplyKind, Word
from sdp.model.settings import Setting

TYPE = Field(
    "Type",
    ("类型",),
    (
        Word("evidence", ("证据",)),
        Word("inference", ("推理", "推断", "推论")),
        Word("creative", ("创意", "创造")),
    ),
    required=True,
)
LEVEL = Field(
    "Level",
    ("层次", "级别"),
    (Word("practical", ("实践", "实证")), Word("theoretical", ("理论",))),
    required=True,
)
SOURCE = Field("Source", ("Sources", "来源", "出处"))
CLAIM = Prefix("CLAIM", "claim", ("主张", "论点"), (TYPE, LEVEL, WHY, SOURCE, QUOTE))
CONCLUSION = Prefix("CONCLUSION", "conclusion", ("结论",), (LEVEL, FROM), standing=True)

HAT = Field("HAT", ("帽子", "思考帽"), HATS)
MINUTES = Field("MINUTES", ("纪要", "会议纪要"))
SUMMARY = Field("SUMMARY", ("摘要",))
SCORE = Field("SCORE", ("评分", "得分"), bounds=(0, 100))
GAPS = Field("GAPS", ("差距",))
ANSWER = Field("ANSWER", ("答案",), required=True)

_ANSWERS = (Answers(CLAIM.kind, (AGREE, DISAGREE)),)
ARGUE = ReplyKind("argue", (CLAIM,), _ANSWERS, (HAT, POSITION), takes_work=True)
CLOSING = ReplyKind("closing", (), _ANSWERS, (HAT, POSITION))
CHAIR = ReplyKind("minutes", fields=(MINUTES, SUMMARY, SCORE, GAPS))
CONCLUDE = ReplyKind("conclude", (CONCLUSION,), fields=(ANSWER,))
RECALL = ReplyKind("recall", by_model=False)
REMEMBER = ReplyKind("remember", by_model=False)
KINDS = (ARGUE, CLOSING, CHAIR, CONCLUDE, RECALL, REMEMBER, MESSAGE)

MOST_SIDE_BY_SIDE = 3
SETTINGS = (
    Setting("max_rounds", 12, "the most rounds before the result goes to the gate", bounds=(1, 200)),
    Setting("min_rounds", 2, "the first round after which the debate may close", bounds=(1, 200)),
    Setting("close_score", 80, "the manager's score, of 100, at which it closes", bounds=(1, 100)),
    Setting("claims_a_turn", 2, "the most new claims in one turn", bounds=(1, 10)),
    Setting("side_by_side", 1, "handoffs open at once within a round", bounds=(1, MOST_SIDE_BY_SIDE)),
    Setting("summary_chars", 1500, "length of the secretary's running summary", bounds=(200, 50_000)),
    Setting("passages", 4, "passages of the documents in each handoff", bounds=(0, 50)),
    Setting("memory", True, "members recall earlier debates, and remember this one once it is approved"),
    *turn_taking.SETTINGS,
)
