"""How a kind of reply is described. One description drives the reader, the skeleton, the repair note
and the schema."""

from collections.abc import Iterable
from typing import NamedTuple

from sdp.model.reply import ProblemCode


class Word(NamedTuple):
    """One allowed value of a status or a field."""

    word: str
    also: tuple[str, ...] = ()  # other spellings and languages, with exactly the same meaning
    needs_reason: bool = False
    refused_as: ProblemCode | None = None  # the word is understood, and not allowed here
    names_point: bool = False  # its clause may go on to an id: "shared with BLOCK-5"
    settles: bool = False  # it closes a point or passes something, so it has to stand alone
    claims: bool = False  # it only claims a change, which the work shows: a qualifier is a warning, no paste


class Field(NamedTuple):
    """A `NAME: value` line: one of `words`, a whole number within `bounds`, or else free text."""

    name: str
    also: tuple[str, ...] = ()
    words: tuple[Word, ...] = ()
    bounds: tuple[int, int] | None = None
    required: bool = False
    in_skeleton: bool = True  # else it is read where it comes, and only a prompt may ask for it
    meanings: tuple[tuple[int, str], ...] = ()  # the words that the handoff gives for some of its numbers

    def word_in(self, text: str) -> str:
        """The first of its words that the text holds in some spelling, or ""."""
        folded = text.casefold()
        places = [(folded.find(form), word.word) for word in self.words for form in (word.word, *word.also)]
        return min((place for place in places if place[0] >= 0), default=(0, ""))[1]


class Prefix(NamedTuple):
    """A kind of point, and the `NAME-n` under which a reply raises it."""

    name: str
    kind: str
    also: tuple[str, ...] = ()
    parts: tuple[Field, ...] = ()  # lines under the point's first
    standing: bool = False  # a fact for later handoffs, which nobody has to answer


class Answers(NamedTuple):
    """The status words that open an answer to a point of this kind. Other kinds take free text."""

    kind: str
    words: tuple[Word, ...]


class ReplyKind(NamedTuple):
    name: str
    raises: tuple[Prefix, ...] = ()
    answers: tuple[Answers, ...] = ()
    fields: tuple[Field, ...] = ()
    takes_work: bool = False
    by_model: bool = True  # else only a person or code gives it, and it has no schema

    def statuses(self, point_kind: str) -> tuple[Word, ...]:
        return next((answers.words for answers in self.answers if answers.kind == point_kind), ())


QUOTE = Field("Quote", ("引用", "原文", "引文"))
WHY = Field("Why", ("Reason", "Because", "原因", "理由", "为什么"))
FIX = Field("Fix", ("修复", "修改", "修改建议", "改法"))
REPRODUCER = Field(
    "Reproducer",
    ("Reproduce", "Repro", "Reproduction", "To reproduce", "复现脚本", "复现"),
    in_skeleton=False,
)

RISK = Prefix("RISK", "risk", ("风险",))
QUESTION = Prefix("QUESTION", "question", ("疑问",))
FOCUS = Prefix("FOCUS", "focus", ("焦点", "关注点"))
CONSTRAINT = Prefix("CONSTRAINT", "constraint", ("约束",), standing=True)
RULED_OUT = Prefix("RULED-OUT", "ruled-out", ("已排除",), (WHY,), standing=True)
BLOCK = Prefix("BLOCK", "blocking", ("BLOCKER", "BLOCKING", "阻塞", "阻断"), (QUOTE, WHY, FIX, REPRODUCER))
SUGGEST = Prefix("SUGGEST", "suggestion", ("SUGGESTION", "建议"), (QUOTE, WHY, FIX))
# A finding of an imported review, until a person has given it a severity.
UNRATED = Prefix("FINDING", "unrated")
# Text of an imported review that was not read as a finding, until the author has said whether it is one.
PASSAGE = Prefix("PASSAGE", "passage")

EXPOSED = (RISK, QUESTION, FOCUS)
EXPOSED_KINDS = (RISK.kind, QUESTION.kind, FOCUS.kind)
ONE_OF_EACH = {prefix.name: 1 for prefix in EXPOSED}  # for `Ask.least`
FINDINGS = (BLOCK, SUGGEST)
FINDING_KINDS = (BLOCK.kind, SUGGEST.kind)
ABOUT_MEMBERS = ("member", "name")  # the details of a problem with whose words these are


def _stance(verb: str, *chinese: str) -> tuple[str, ...]:
    """With the words that make a stance firmer or more polite. One that weakens it makes it unclear."""
    firmly = ("strongly", "fully", "completely", "totally", "firmly", "respectfully")
    forms = (verb, f"{verb} strongly", f"{verb} completely", *(f"{how} {verb}" for how in firmly))
    degrees = ("", "我", "完全", "我完全", "强烈", "坚决", "非常")
    return (*forms, *(f"i {form}" for form in forms), *(how + word for word in chinese for how in degrees))


AGREEING = ("agreed", *_stance("agree", "同意", "赞同", "赞成"))
DISAGREEING = _stance("disagree", "不同意", "反对", "不赞同", "不赞成")

VERDICT = Field(
    "VERDICT",
    ("结论", "裁决", "判定"),
    (
        Word("pass", ("passed", "approve", "approved", "通过"), settles=True),
        Word("revise", ("needs revision", "request changes", "修改", "需修改", "需要修改", "修订")),
        Word("reject", ("rejected", "拒绝", "驳回")),
    ),
    required=True,
)


def strictest(verdicts: Iterable[str | None]) -> str | None:
    """The strictest of the verdicts, or None if there is none. `VERDICT` lists the mildest first."""
    rank = {word.word: place for place, word in enumerate(VERDICT.words)}
    return max(filter(None, verdicts), key=lambda verdict: rank.get(verdict, 0), default=None)
