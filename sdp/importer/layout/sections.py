"""What a heading says about the text under it."""

import re
from enum import Enum, auto
from typing import NamedTuple

from sdp.importer.ratings.later_rounds import still_open
from sdp.importer.ratings.severity import (
    ADVICE,
    BLOCKING,
    LEVEL,
    OUTRIGHT,
    SUGGESTION,
    Rating,
    Scale,
    lower_phrase,
    strongest,
)
from sdp.importer.ratings.tags import Head


class Role(Enum):
    FINDINGS = auto()
    ADVICE = auto()  # recommendations, which mostly answer findings made elsewhere
    RECAP = auto()
    NEUTRAL = auto()  # holds a finding only where one is tagged
    ASIDE = auto()  # holds none
    SETTLED = auto()  # holds a finding only where one is said to be still open
    EARLIER = auto()  # reports on an earlier round's findings, of which some may be open


class Section(NamedTuple):
    role: Role
    rating: Rating | None
    pure: bool  # the heading has no word of its own, so it cannot be a finding's title
    lists: bool = False  # it announces findings, even if only to repeat them
    wordy: bool = False  # it has enough words of its own to be a claim


_NOUNS = (
    r"issues|findings|concerns|problems|bugs|flaws|defects|gaps|weaknesses|blockers|risks|vulnerabilities"
    r"|errors|deficiencies|discrepancies|violations"
    r"|nits|nitpicks|suggestions|improvements|shortcomings|cons|smells|objections|criticisms|inconsistencies"
    r"|oversights|pitfalls|holes|omissions"
    r"|(?:critique|weak) points|(?:specific|detailed|review|inline|line) comments"
    r"|(?:areas?|room|opportunities) (?:for|of|to) (?:improve(?:ment)?|concern)"
    r"|needs? (?:improvement|work|attention|correction|fixing)"
    r"|what(?:'s| is) (?:missing|wrong|weak|not addressed)|what (?:could|should) be (?:improved|better)"
    r"|(?:requested|suggested) \w+|recommended changes"
    r"|changes requested|(?:things|what) (?:to|i'd|i would) (?:fix|improve|change)|falls? short"
    r"|(?:revisions|actions|changes|fixes) needed|worth fixing|could be better|where it (?:fails|breaks)"
    r"|failure modes|red flags|pushback|disagreements|corrections|tech(?:nical)? debt|advisories"
    r"|(?:not|un) ?(?:covered|handled)|(?:minor|major|smaller) (?:observations|notes|points|comments)"
)
_CHINESE_NOUNS = (
    r"[问問][题題]|缺陷|不足|缺点|隐患|隐忧|担忧|遗漏|缺口|短板|硬伤|矛盾点|不一致之处|不符合项|漏洞|风险点?|发现|建议"
    r"|(?:修改|具体|详细|审查|评审)意见|(?:改进|优化)(?:[点项]|方向|空间)|(?:待|需要?)(?:改进|修改|修复|修正)(?:的地方)?"
)
_ASKS = r"疑问|(?:待|需要?)(?:确认|澄清)|开放性?问题|残余风险"
_ROLES = {
    Role.SETTLED: (
        r"resolved|fixed|addressed|closed|dismissed|withdrawn",
        r"已(?:修复|解决|关闭|闭合|闭环|排除|处理)|(?:问题)?修复(?:确认|记录)|^本[次轮]修复$",
    ),
    Role.ASIDE: (
        r"strengths?|positives?|pros|praise|highlights|kudos"
        r"|(?:done|does|did|works?|working|went) (?:\w+ )?well"
        r"|what(?:'s| is) (?:\w+ )?strong|well done|good(?: (?:parts|things|practices|stuff))?"
        r"|what (?:\S+ ){1,3}improves|what i liked?|(?:got|gets|done) right|solid|holds up"
        r"|strong points|false positives?"
        r"|non (?:issues|findings)|no (?:\w+ ){0,2}(?:issues|findings|concerns|blockers|problems)"
        r"|not (?:issues|bugs)"
        r"|out of scope|ruled out|checked and (?:fine|ok|clean)"
        r"|passed|verified (?:correct|clean|ok)|phases|milestones|table of contents",
        r"优点|優點|亮点|优势|做得[好对]|值得(?:肯定|保持|称赞)|良好实践|误报"
        r"|未发现|无问题|通过项|目录$",
    ),
    Role.RECAP: (
        r"summary|conclusions?|verdict|overall|overview|recap|tl;? ?dr|bottom line|next (?:steps?|actions)"
        r"|action (?:items|plan)"
        r"|(?:fix|remediation|implementation) (?:order|plan)"
        r"|(?:priority|recommended|suggested) (?:order|fixes|actions)"
        r"|order of|priorities|top \d+|roadmap|timeline|checklist|to resolve|conditions|statistics|matrix"
        r"|appendix"
        r"|final (?:thoughts|assessment)|decision",
        r"总结|總結|小结|结论|汇总|总览|概览|概述|摘要|总体|整体评|总评|统计|顺序|步骤|路线|修复路径|落地|执行建议|计划|下一步"
        r"|后续|行动|^附|(?:最终|准入|合并)建议|(?:通过|放行)条件|门槛"
        r"|(?:修复|处理|整改)(?:建议)?(?:优先级|清单)|优先级(?:建议|排序)|优先修复",
    ),
    Role.ADVICE: (r"recommendations?|recommended (?:revisions|edits)", r"最佳实践|^修复建议$"),
    Role.NEUTRAL: (
        r"questions?|verification|validation|scope|methodology|assumptions|references|research|residual"
        r"|(?:risk|impact) (?:assessment|analysis)|files reviewed|verified|attempted",
        rf"{_ASKS}|验证|核验|回归检查|范围|方法|背景|参考",
    ),
    Role.FINDINGS: (_NOUNS, rf"(?:{_CHINESE_NOUNS})(?:清单|列表|详情|明细|分析|之处|项)?$"),
}
_PATTERNS = {role: re.compile(rf"(?<![a-z])(?:{en})(?![a-z])|{zh}") for role, (en, zh) in _ROLES.items()}
_FILLER = re.compile(
    r"(?<![a-z])(?:key|main|other|additional|further|new|remaining|open|detailed|specific|general|potential"
    r"|executive|final|review|code|found|identified|noted|prioriti[sz]ed|what(?:'s)?|is|was|are|looks|the"
    r"|of|for"
    r"|and|by|to|severity|priority|aspects|observations|authors?|previous(?:ly)?|already|comments"
    r"|points)(?![a-z])"
    r"|主要|其[他它]|详细|具体|存在|审查|评审|代码|地方|评价|改进|优化|修改|[的与及和]|[\W\d_]"
)
_ASIDES = re.compile(r"[(（\[【][^()（）]{0,70}[)）\]】]")
_CLAUSE = re.compile(r"[:：]|\s[-—–]{1,2}\s|——")
_GRADED = re.compile(
    r"(?:critical|fatal|major|serious|blocking|non ?blocking|minor|moderate|optional|smaller|important"
    r"|(?:high|medium|low)(?:er)? (?:priority|severity|risk|impact)|must fix|should fix)(?![a-z])"
    r"|严重|致命|重大|阻[塞断]|非阻[塞断]|轻微|次要|一般|[高中低](?:优先级|风险|危)"
)
# Headings that grade a list with no noun for findings. "Critical paths" and "Blocking calls" are topics.
_GRADED_LISTS = {
    BLOCKING: re.compile(
        r"(?:high(?:er)? (?:priority|severity)|must fix|critical missing)(?: [a-z/&]+){0,2} (?:[a-z]+s|list)"
        r"|needs? (?:fixing|to be fixed) before \w+"
        r"|required(?: actions?| before \w+| for (?:merge|approval))?|what must (?:change|be \w+)"
        r"|(?:still|\w+ but) blocking|major revisions? required"
        r"|高优先级\w{2,4}|\w{0,2}(?<![非不无])阻[塞断]项|致命伤|必须\w{2,6}的(?:内容|地方|事项|点)"
    ),
    SUGGESTION: re.compile(
        r"(?:(?:medium|low)(?:er)? (?:priority|severity|risk)|non ?blocking|minor|should fix)"
        r"(?: [a-z/&]+){0,2} (?:[a-z]+s|stuff)|optional (?:follow ups|enhancements|clean ?ups)"
        r"|worth considering|could improve|(?:非阻[塞断]|[中低]优先级|次要)\w{2,4}"
        r"|(?:可以?|建议)\w{2,4}的(?:地方|细节|内容)|可优化|建议(?:补充|调整)"
    ),
}
_OPEN_LISTS = re.compile(
    r"(?:open|outstanding|remaining|unresolved) (?:items|points|work)|unresolved|still open|regressions"
    r"|contradictions|ambiguities|mismatches|blind spots|actions? required|substantive (?:points|comments)"
    r"|comments (?:to|for) (?:the )?authors?|what (?:needs to change|doesn't work|i'd push back on)"
    r"|(?:遗留|待解决|待处理)事?项|(?:需要?|待)(?:关注|补充|完善)(?:的(?:点|内容|地方)|之处)|薄弱环节"
)
_CALLS_FOR_ACTION = re.compile(r"\((?:action (?:needed|required)|needs (?:work|attention))\):?$", re.I)
_ROUND = r"(?:previous(?:ly)?|prior|earlier|original|last|(?:round|review|cycle|pass|r) ?\d{1,2})"
_POINTS = r"(?:findings?|issues|blockers?|concerns|comments|items|defects|feedback|nits|fixes|points)"
_FOLLOW_UP = r"(?:status|closure|dispositions?|resolutions?|verification|re ?check(?:ed)?|(?:re ?)?verified)"
_OF_A_ROUND = r"(?:round|review|reported|raised|identified|open|blocking|critical|major|minor)(?:'s)?"
# Only these words, since "Previous comments are lost on save" is a finding.
_EARLIER = re.compile(
    rf"(?:(?:{_FOLLOW_UP}|review) (?:of|on) (?:the |my )?)?{_ROUND}(?:'s)?(?: {_OF_A_ROUND}){{0,2}}"
    rf"(?:,? (?:{_POINTS}|{_FOLLOW_UP})){{1,3}}"
    rf"|(?:{_FOLLOW_UP} of )?{_POINTS} from (?:the |my )?{_ROUND}(?: round| review)?"
    r"|(?:fix|finding)(?:e?s)? (?:closure|verification|(?:i )?(?:re ?)?(?:checked|verified))"
    r"|对?(?:[上前]一?[轮次版]|首轮|此前|第.轮|r\d)"
    r"(?:问题|意见|发现|findings?|closure|阻[塞断]项?|评审|审查|修复|整改|处理|关闭|闭环|复核|核[对验]|验证|追踪"
    r"|状态|情况|结果|逐[条项]|[的 ]){1,7}"
    r"|(?:问题)?(?:修复|整改)(?:验证|核[对验]|复核|情况|状态)"
)
# "Round 2 findings" may be this round's.
_LOOKS_BACK = re.compile(
    rf"checked|prev|prior|earlier|original|last|from|{_FOLLOW_UP}|[上前复核验闭]|状态|情况"
)
_NO_CLAIM = re.compile(rf"residual|question|{_ASKS}|建议")
_FAULTS = re.compile(r"issues|problems|concerns|findings|bugs|risks|问题")
_ADVISES = re.compile(r"suggest|recommended|\bnit|improvements|建议")
_ANNOUNCES = re.compile(
    r"\b(?:following|here|found|noticed|see|spotted|few|some|several|are)\b|以下|如下|发现|存在"
)
_BOTH = re.compile(r" (?:and|vs\.?|or) |[&/与和及]")
_LEFT = re.compile(r"\b(?:open|remaining|outstanding|new|unresolved)\b|遗留|未修")
_NOT_GOOD = re.compile(r"(?:\bnot|n't) (?:\w+ )?(?:good|solid|well|passed)|不够?好")
_MOST_WORDS, _LONGEST = 4, 120


def read_section(head: Head, scale: Scale) -> Section | None:
    if len(head.title) > _LONGEST:
        return None
    name = lower_phrase(_CLAUSE.split(_ASIDES.sub("", head.title).replace(" - ", ":"), maxsplit=1)[0])
    name = name.rstrip(" .。?？✅✔⚠❌")
    if not any(char.isalpha() for char in name):
        return Section(Role.FINDINGS, head.rating, True, True) if head.rating else None
    graded = _GRADED.match(name) if _PATTERNS[Role.FINDINGS].search(name) or "recommend" in name else None
    rating = scale.tag(name) or (scale.mention(graded[0]) if graded else None)
    rating = strongest([found for found in (rating, head.rating) if found])
    if known := _by_whole_title(head, rating):
        return known
    role = next((role for role, pattern in _PATTERNS.items() if pattern.search(name)), None)
    if role is None:
        whole = scale.tag(name) or scale.tag(head.title)  # "Tier 1: Critical"
        return Section(Role.FINDINGS, rating or whole, True, True) if whole else None
    lists = bool(_PATTERNS[Role.FINDINGS].search(name))
    own = _own_words(name[graded.end() :] if graded else name, role)
    most = _MOST_WORDS + (3 if name.endswith(" findings") else 0)
    if own > most and not (lists and head.title.endswith((":", "：")) and _ANNOUNCES.search(name)):
        return None
    if role in (Role.ASIDE, Role.SETTLED):
        role = _qualified(name, role, lists)
    if role is Role.NEUTRAL and lists and not _NO_CLAIM.search(name):  # "Validation issues"
        role = Role.FINDINGS
    if role is Role.ADVICE and lists and "建议" not in name:  # "Findings and recommendations"
        role = Role.FINDINGS
    if role is Role.FINDINGS and not rating:
        rating = _graded_within(name, head.title, scale)
    if role is Role.FINDINGS and not rating and _ADVISES.search(name) and not _FAULTS.search(name):
        rating = Rating(SUGGESTION, ADVICE)
    return Section(role, rating, own == 0, lists, own >= 2)


def _by_whole_title(head: Head, rating: Rating | None) -> Section | None:
    """Knows a section by its whole title: "Still open" is one, "Still open: reads hang" is not."""
    words = lower_phrase(_CLAUSE.sub(" ", _ASIDES.sub("", head.title))).split()
    name = " ".join(words).rstrip(" .。?？✅✔⚠❌")
    if _EARLIER.fullmatch(name) and _LOOKS_BACK.search(name) and not (head.led or still_open(head.title)):
        return Section(Role.EARLIER, rating, True, True)
    if kind := next((kind for kind, words in _GRADED_LISTS.items() if words.fullmatch(name)), None):
        return Section(Role.FINDINGS, rating or Rating(kind, LEVEL), True, True)
    if _OPEN_LISTS.fullmatch(name) or _CALLS_FOR_ACTION.search(head.title):
        return Section(Role.FINDINGS, rating, True, True)
    return None


def _graded_within(name: str, title: str, scale: Scale) -> Rating | None:
    """Reads the severity inside a title such as "New critical issues" or "Findings: High"."""
    rating = scale.mention(name)
    if rating and (rating.force == OUTRIGHT or _GRADED.search(name)):
        return rating
    return scale.tag(title)


def _qualified(name: str, role: Role, lists: bool) -> Role:
    """Corrects the role of a title such as "Not yet fixed" or "Pros and cons", which heads findings."""
    if _BOTH.search(name) and (lists or _LEFT.search(name)):
        return Role.NEUTRAL
    if (role is Role.SETTLED and still_open(name)) or _NOT_GOOD.search(name):
        return Role.FINDINGS
    return role


def _own_words(name: str, role: Role) -> float:
    left = _PATTERNS[Role.FINDINGS].sub(" ", _PATTERNS[role].sub(" ", name))
    left = _FILLER.sub(" ", left)
    return sum(1 if word.isascii() else len(word) / 2 for word in left.split())
