"""The kinds of reply in a review round."""

from sdp.model.kinds import (
    BLOCK,
    CONSTRAINT,
    EXPOSED,
    FINDINGS,
    PASSAGE,
    RULED_OUT,
    SUGGEST,
    UNRATED,
    VERDICT,
    Answers,
    Field,
    ReplyKind,
    Word,
)

_FIXED = ("已修复", "已修正", "已修改", "修复")
_ACCEPTED = ("accept", "adopted", "接受", "已接受", "采纳", "已采纳")
_REJECTED = ("reject", "declined", "won't fix", "wontfix", "拒绝", "已拒绝", "不采纳", "不接受", "驳回")
_DISPUTED = (
    "dispute",
    "有异议",
    "异议",
    "有争议",
    "反驳",
    "disagree",
    "i disagree",
    "不同意",
    "不认同",
    "不赞同",
    "反对",
)

GENERATE = ReplyKind("generate", raises=(*EXPOSED, CONSTRAINT, RULED_OUT), takes_work=True)

REVIEW = ReplyKind("review", raises=FINDINGS, fields=(VERDICT,))

REBUT = ReplyKind(
    "rebut",
    raises=(CONSTRAINT, RULED_OUT),
    answers=(
        Answers(
            BLOCK.kind,
            (
                Word("fixed", _FIXED, settles=True, claims=True),
                Word("disputed", _DISPUTED, needs_reason=True),
                Word("rejected", _REJECTED, refused_as="blocking_rejected"),
            ),
        ),
        # A suggestion that was fixed was accepted, and one that is disputed was not.
        Answers(
            SUGGEST.kind,
            (
                Word("accepted", (*_ACCEPTED, "fixed", *_FIXED), settles=True, claims=True),
                Word("rejected", (*_REJECTED, "disputed", *_DISPUTED), needs_reason=True, settles=True),
            ),
        ),
        # The word also gives the severity: a blocking finding's words, then a suggestion's.
        Answers(
            PASSAGE.kind,
            (
                Word("none", ("not a finding", "no finding", "无", "不是意见"), settles=True),
                Word("fixed", _FIXED, settles=True, claims=True),
                Word("disputed", _DISPUTED, needs_reason=True),
                Word("accepted", _ACCEPTED, settles=True, claims=True),
                Word("rejected", _REJECTED, needs_reason=True, settles=True),
            ),
        ),
    ),
    fields=(Field("RESPONSE", ("回应",)),),  # to the note with which a person sent the work back
    takes_work=True,
)

_JUDGED = (
    Word("resolved", ("已解决",), settles=True),
    Word("withdrawn", ("withdraw", "撤回", "已撤回"), settles=True),
    Word("unresolved", ("not resolved", "未解决"), needs_reason=True),
)

CHECK = ReplyKind("check", raises=FINDINGS, answers=(Answers(BLOCK.kind, _JUDGED),), fields=(VERDICT,))

# A review of what changed since an earlier one, which also judges the findings that are left from that.
RE_REVIEW = ReplyKind(
    "re-review",
    raises=FINDINGS,
    answers=(Answers(BLOCK.kind, _JUDGED), Answers(SUGGEST.kind, _JUDGED)),
    fields=(VERDICT,),
)

RATE = ReplyKind(
    "rate",
    answers=(
        Answers(UNRATED.kind, (Word(BLOCK.kind, ("block", "阻塞")), Word(SUGGEST.kind, ("suggest", "建议")))),
    ),
    by_model=False,
)

KINDS = (GENERATE, REVIEW, REBUT, CHECK)
