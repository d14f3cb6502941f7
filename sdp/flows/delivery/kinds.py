"""The delivery flow's own kinds of reply."""

from sdp.flows.round.kinds import CHECK, REVIEW
from sdp.model.kinds import (
    BLOCK,
    CONSTRAINT,
    EXPOSED,
    RULED_OUT,
    SUGGEST,
    WHY,
    Field,
    Prefix,
    ReplyKind,
    Word,
)

PHASE = Field(
    "Phase",
    ("阶段",),
    (
        Word("research", ("调研", "研究")),
        Word("framework", ("框架",)),
        Word("execution", ("执行",)),
        Word("audit", ("审计", "审核")),
        Word("delivery", ("交付",)),
    ),
    required=True,
)
NEEDS = Field("Needs", ("Depends on", "依赖"))
PRIORITY = Field("Priority", ("优先级",), (Word("P0"), Word("P1")))

TOPIC = Prefix("TOPIC", "topic", ("课题",), (NEEDS,), standing=True)
MILESTONE = Prefix("MILESTONE", "milestone", ("里程碑",), (PHASE,), standing=True)
DECISION = Prefix("DECISION", "decision", ("决定", "决策"), (WHY,), standing=True)
LESSON = Prefix("LESSON", "lesson", ("经验",), standing=True)
_GRADED = (BLOCK._replace(parts=(PRIORITY, *BLOCK.parts)), SUGGEST)
_WITH_NEW_WORK = (*EXPOSED, DECISION, CONSTRAINT, RULED_OUT)

DIRECTION = Field("DIRECTION", ("方向",), required=True)
FILES = Field("FILES", ("交付文件",), required=True)
SECTIONS = Field("SECTIONS", ("章节",), required=True)
ACCEPTANCE = Field("ACCEPTANCE", ("验收标准",), required=True)

KICKOFF = ReplyKind("kickoff", raises=(TOPIC, MILESTONE, DECISION), fields=(DIRECTION,))
RESEARCH = ReplyKind("topic", raises=EXPOSED, takes_work=True)
SYNTHESIS = ReplyKind("synthesis", raises=_WITH_NEW_WORK, takes_work=True)
FRAMEWORK = ReplyKind("framework", _WITH_NEW_WORK, fields=(FILES, SECTIONS, ACCEPTANCE), takes_work=True)
EXECUTE = ReplyKind("execute", raises=_WITH_NEW_WORK, takes_work=True)
AUDIT = REVIEW._replace(name="audit", raises=_GRADED)
FIX_PLAN = ReplyKind("fix-plan")
AUDIT_CHECK = CHECK._replace(name="audit-check", raises=_GRADED)
LESSONS = ReplyKind("lessons", raises=(LESSON,))
SCAN = ReplyKind("scan", by_model=False)
SNAPSHOT = ReplyKind("snapshot", by_model=False)

KINDS = (
    KICKOFF,
    RESEARCH,
    SYNTHESIS,
    FRAMEWORK,
    EXECUTE,
    AUDIT,
    FIX_PLAN,
    AUDIT_CHECK,
    LESSONS,
    SCAN,
    SNAPSHOT,
)
