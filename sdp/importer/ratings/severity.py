"""Severity words, and what they mean in one review."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

BLOCKING, SUGGESTION = "blocking", "suggestion"
# Where words disagree, the plainer one wins: "High (non-blocking)" does not block, "High (should fix)" does.
COLOUR, ADVICE, LEVEL, OUTRIGHT = range(4)
LONGEST = 80  # characters; anything longer is a sentence and no tag

_GATE = (
    r"(?:before|prior to) (?:merg(?:e|ing)|ship(?:ping)?|release|launch|approval|production|submission"
    r"|publication|acceptance|implementation|proceeding)"
)
_WORDS = [
    (
        SUGGESTION,
        OUTRIGHT,
        r"non ?block(?:ing|ers?)|not (?:a )?block(?:ing|ers?)|(?:does not|doesn't|do not|won't) block"
        r"|non ?critical|optional|nice to haves?|not required|not gating|can wait",
        r"[非不]阻[塞断碍]性?|不影响(?:合并|发布|上线)|可选|锦上添花|非必[须需]|不严重",
    ),
    (
        BLOCKING,
        OUTRIGHT,
        r"block(?:ing(?: questions?| (?:as|for) \w+$)?|ers?)"
        r"|blocks (?:the )?(?:merge|release|approval)|show ?stoppers?"
        r"|deal ?breakers?"
        rf"|must(?: be)?(?: ?fix(?:e[ds])?| address(?:ed)?| changed?| resolved?| have)?|fix {_GATE}"
        r"|required (?:changes|fixes|revisions)|(?:changes|fixes) required|mandatory|essential",
        r"阻[塞断碍]性?|[必必][须須需](?:立即)?(?:修[复改正復]?|改|解决|处理)?|必[改修]|需?立即(?:修复|处理)",
    ),
    (
        BLOCKING,
        LEVEL,
        r"crit(?:ical)?|fatal|high(?:est)?|major|severe|serious|urgent|p[01]|sev ?[01]",
        r"[严嚴]重(?!程度|度|性|级别|等级)|致命|重大|紧急|[极最]?高危?",
    ),
    (
        SUGGESTION,
        LEVEL,
        r"medium|med|moderate|minor|low(?:er|est)?|nits?|nit ?picks?|trivial|cosmetic|info(?:rmational)?"
        r"|important|notable|warn(?:ings?)?|small(?:er)?|p[2-4]|sev ?[2-4]",
        r"中[等危度]?|较?低危?|[轻輕]微|轻度|次要|一般|重要|警告|提示|细节|小",
    ),
    (
        SUGGESTION,
        ADVICE,
        r"should(?: be)?(?: ?fix(?:ed)?| address(?:ed)?)?|could(?: fix)?|suggest(?:ions?|ed)?|consider"
        r"|advisor(?:y|ies)|polish",
        r"建[议議]|应该?(?:修[复改]?|改)",
    ),
]
_WORD = re.compile("|".join(rf"((?<![a-z0-9])(?:{en})(?![a-z0-9])|{zh})" for _, _, en, zh in _WORDS))
_FILLER = re.compile(
    rf"(?<![a-z])(?:{_GATE}|sev(?:erity)?|priority|level|risks?|issues?|findings?|concerns?|problems?|bugs?|flaws?"
    r"|defects?|gaps?|comments?|points?|items?|notes?|weakness(?:es)?|improvements?|changes|fix(?:es)?"
    r"|revisions|tier|feedback|observations?|things?"
    r"|found|main|key|new|other|additional|remaining|very|soon|now|merge|release|a few|some|one"
    r"|more|but|and|or|to|an?)(?![a-z])"
    r"|严重(?:程度|度|性|级别|等级)|优先级?|[问問][题題]|风险|缺陷|漏洞|意见|修[复改]|改进|优化|尽快"
    r"|合并前|上线前"
    r"|发布前|主要|剩余|遗留|新增?|发现|其[他它]|等级|[级别项的个条共性类]|[\W\d_]"
)
_COLOURS = dict.fromkeys("🔴🟥🚨⛔🛑", BLOCKING) | dict.fromkeys("🟡🟨🔵🟦💡", SUGGESTION)
_PHASE = re.compile(
    r"\b(?:phase|milestone|stage)s? \(?P\d\b|\bP\d (?:phase|milestone)|P\d ?阶段|阶段 ?P\d", re.I
)
# These join two kinds of point, of which only one is a suggestion.
_MIXED = re.compile(r"(?:issues|problems|concerns|findings|bugs|risks) (?:and|&|/) suggestions:?")
_PRIORITY = re.compile(r"p\d")


class Rating(NamedTuple):
    kind: str  # "" where the words point both ways, as in "Medium-High"
    force: int


def strongest(ratings: list[Rating]) -> Rating | None:
    if not ratings:
        return None
    force = max(rating.force for rating in ratings)
    kinds = {rating.kind for rating in ratings if rating.force == force}
    return Rating(kinds.pop() if len(kinds) == 1 else "", force)


def lower_phrase(text: str) -> str:
    """Gives a phrase in lower case, with spaces for its hyphens and underscores."""
    return text.lower().replace("_", " ").replace("-", " ").replace("’", "'").replace("\ufe0f", "").strip()


@dataclass
class Scale:
    """The severity words: the usual ones, and those that a review's legend defines."""

    own: dict[str, str] = field(default_factory=dict)  # folded word or emoji: its kind
    phases: bool = False  # P1 names a phase here

    @classmethod
    def of(cls, text: str) -> "Scale":
        # 主要问题 is only "the main problems", unless lesser ones are set against it.
        return cls(
            {"主要问题": BLOCKING, "主要意见": BLOCKING} if "次要" in text else {}, bool(_PHASE.search(text))
        )

    def tag(self, text: str) -> Rating | None:
        """Rates a phrase that says nothing but a severity: "High priority", but not "High latency"."""
        if len(text) > LONGEST:
            return None
        folded = lower_phrase(text)
        if kind := self.own.get(folded) or self.own.get(_FILLER.sub("", folded)):
            return Rating(kind, OUTRIGHT)
        if _MIXED.fullmatch(folded):
            return None
        return None if _FILLER.sub("", _WORD.sub(" ", folded)) else self.mention(text)

    def mention(self, text: str) -> Rating | None:
        """Finds the severity that a short text names anywhere in it."""
        ratings = []
        for found in _WORD.finditer(lower_phrase(text[: 2 * LONGEST])):
            if found[0] in self.own:
                ratings.append(Rating(self.own[found[0]], OUTRIGHT))
            elif not (self.phases and _PRIORITY.fullmatch(found[0])):
                ratings.append(Rating(*_WORDS[(found.lastindex or 1) - 1][:2]))
        return strongest(ratings)

    def colour(self, text: str) -> Rating | None:
        for char in text[:LONGEST]:
            if char > "\u2000" and not char.isalpha() and char in self.own:
                return Rating(self.own[char], LEVEL)
            if char in _COLOURS:
                return Rating(_COLOURS[char], COLOUR)
        return None
