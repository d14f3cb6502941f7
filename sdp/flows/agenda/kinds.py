"""The kinds of reply in an agenda, and its numbers."""

from sdp.flows.discussion import turn_taking
from sdp.flows.discussion.reading import AGREE, DISAGREE, FROM
from sdp.flows.discussion.team import MOST_SPEAKERS
from sdp.flows.discussion.turn_taking import BOSS, POSITION
from sdp.model.kinds import WHY, Answers, Field, Prefix, ReplyKind, Word
from sdp.model.settings import Setting

PHASE = Field(
    "Phase",
    ("阶段",),
    (Word("problem", ("问题",)), Word("design", ("设计", "方案")), Word("plan", ("计划",))),
    required=True,
)
AFTER = Field("After", ("Depends on", "依赖"))
EXPERTISE = Field("Expertise", ("专长",), required=True)
STYLE = Field("Style", ("风格",))
BUILDS_ON = Field("Builds-on", ("Builds on", "承接"))
TO = Field("To", ("问", "对象"), required=True)
OWNER = Field("Owner", ("负责人",), required=True)
DUE = Field("Due", ("Date", "Deadline", "截止", "截止日期", "日期"), required=True)
PRIORITY = Field(
    "Priority",
    ("优先级",),
    (Word("high", ("高",)), Word("medium", ("中",)), Word("low", ("低",))),
    required=True,
)

ITEM = Prefix("ITEM", "item", ("议题",), (PHASE, AFTER), standing=True)
EXPERT = Prefix("EXPERT", "expert", ("专家",), (EXPERTISE, STYLE), standing=True)
POINT = Prefix("POINT", "point", ("论点",), (WHY, BUILDS_ON))
ASK = Prefix("ASK", "ask", ("提问",), (TO,))
CONFLICT = Prefix("CONFLICT", "conflict", ("分歧",))
DECISION = Prefix("DECISION", "decision", ("决定",), (FROM,), standing=True)
ACTION = Prefix("ACTION", "action", ("行动",), (OWNER, DUE, PRIORITY), standing=True)

BUILD = Word("build", ("build on", "补充", "延伸"), needs_reason=True)
HOLD = Word("hold", ("坚持",), needs_reason=True)
CONCEDE = Word("concede", ("conceded", "i concede", "让步"), settles=True)
MEDIATE = Word("mediate", ("调解",), needs_reason=True)
ACCEPTED = Word("accepted", ("accept", "接受", "采纳", "已采纳"), settles=True)
REJECTED = Word("rejected", ("reject", "拒绝", "不采纳"), needs_reason=True, settles=True)
GO_ON, NEEDS_DATA, TO_OWNER = "continue", "needs-data", "owner"

ORDER = Field("ORDER", ("顺序",), required=True)
DROP = Field("DROP", ("删除",))
SUMMARY = Field("SUMMARY", ("摘要",), required=True)
CHOICE = Field(
    "VOTE",
    ("投票",),
    (Word(GO_ON, ("go on", "继续")), Word(NEEDS_DATA, ("需要数据",)), Word(TO_OWNER, ("交给负责人",))),
    required=True,
)
NOMINEE = Field("NOMINEE", ("人选",))

DRAFT = ReplyKind("agenda", (ITEM,))
STAFF = ReplyKind("staffing", (ITEM, EXPERT))  # a draft that proposes the experts too
DIVERGE = ReplyKind("diverge", (POINT, ASK), fields=(POSITION,))
REORDER = ReplyKind("reorder", (ITEM,), (Answers(POINT.kind, (ACCEPTED, REJECTED)),), (ORDER, DROP))
DISCUSS = ReplyKind(
    "discuss",
    (POINT, ASK),
    (Answers(POINT.kind, (AGREE, BUILD, DISAGREE)), Answers(CONFLICT.kind, (HOLD, CONCEDE, MEDIATE))),
    (POSITION,),
)
VOTE = ReplyKind("vote", fields=(CHOICE, NOMINEE, POSITION))
CONVERGE = ReplyKind("converge", (DECISION, ACTION), fields=(SUMMARY,))
WRAP_UP = ReplyKind("wrapup", (ACTION,), fields=(SUMMARY,))
CHECKLIST = ReplyKind("checklist", (BOSS, CONFLICT), by_model=False)
KINDS = (DRAFT, STAFF, DIVERGE, REORDER, DISCUSS, VOTE, CONVERGE, WRAP_UP, CHECKLIST)

SETTINGS = (
    Setting("experts", 3, "experts that the orchestrator proposes", bounds=(2, MOST_SPEAKERS)),
    Setting("max_items", 5, "the most items that the orchestrator is asked to draft", bounds=(1, 30)),
    Setting("points_a_turn", 2, "the most new points in one turn", bounds=(1, 10)),
    Setting(
        "dominant_share", 50, "percent of an item's discussion at which an expert sits out", bounds=(34, 100)
    ),
    Setting("circle_rounds", 3, "rounds with nothing new before a vote", bounds=(1, 20)),
    Setting("item_rounds", 8, "the most rounds of discussion on one item", bounds=(1, 50)),
    Setting("min_participation", 80, "measure: percent who take part in each round", bounds=(0, 100)),
    Setting("min_built_on", 3, "measure: times that an expert builds on another's point"),
    Setting("min_minds_changed", 2, "measure: times that an expert changes their mind"),
    Setting("min_consensus", 80, "measure: percent of decisions with consensus", bounds=(0, 100)),
    *turn_taking.SETTINGS,
)
