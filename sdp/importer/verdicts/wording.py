"""Reads the words of a verdict. A pass must be a whole clause, with nothing that takes it back."""

import re

from sdp.importer.ratings.severity import lower_phrase

PASS, REVISE, REJECT = "pass", "revise", "reject"
DOUBT = "doubt"  # hedged, so that no pass elsewhere stands
OPTIONS = "options"  # a template's choices
_REACH = 600

_WORK = (
    r"(?:this|it|(?:this|the) (?:pr|mr|pull request|changes?|patch|diff|branch|code|implementation|plan"
    r"|design|spec|specification|proposal|draft|document|paper|manuscript|submission|work|feature))"
)
_ACT = (
    r"(?:merg(?:e|ed|ing)|ship(?:ped|ping)?|land|go|proceed|commit|deploy(?:ment)?|implement(?:ation)?"
    r"|execut(?:e|ion)|planning|production|release|publi(?:sh|cation)|submi(?:t|ssion)|approval|approve)"
)
_AS_IS = r"(?: as (?:is|written|it stands)| in (?:its|the) (?:current|present) form| now| yet| for now)?"
_I = r"(?:i|we)(?:'m| am| are)?(?: therefore| thus| strongly)?"
_ADVISE = rf"(?:(?:{_I} )?recommend(?:ed|ing)?(?: for| an?| to)?|{_I} vote(?: for| to)?)"
_RATED = r"(?:my|our|the) (?:\w+ )?(?:verdict|recommendation|decision|score|rating) (?:is|remains)"
_NITS = (
    r"(?: with (?:only |a few |some |an? |one |two |three |\d )?(?:(?:minor|small|optional"
    r"|advisory|recommended) ){0,2}"
    r"(?:nit(?:pick)?|(?<=minor )issue|suggestion"
    r"|comment|observation|note|recommendation|remark|follow ?up)s?)?"
)
_READY = rf"(?:ready|good|ok|okay|safe|fine|cleared) (?:to|for) (?:be )?{_ACT}"
_ZH_WORK = r"(?:我|本轮|本次|[该本此] ?(?:pr|方案|设计|计划)|当前实现|代码|方案|整体|总体|因此|故)?"
_ZH_ACT = (
    r"(?:合[并併入]|通[过過]|批准|放行|上线|发布|准入|接[收受]|录用|实施|验收"
    r"|进入(?:下一阶段|下一步|开发|实现|实施))"
)

# These say of themselves that they judge the whole work, so they need no label.
_SPOKEN = {
    PASS: rf"(?:lgtm|ship it|{_I} (?:approve|am approving|approving)(?: {_WORK})?|approving(?: {_WORK})?"
    rf"|{_ADVISE} (?:approval|acceptance|(?:approv|merg)(?:e|ing)(?: {_WORK})?|accept(?:ing)?(?: {_WORK})?)"
    rf"|(?:{_WORK}(?: is| are|'s| looks) )?{_READY}|{_WORK} (?:is|are) approved|{_WORK} can be merged)"
    rf"{_AS_IS}{_NITS}"
    rf"|{_ZH_WORK}(?:(?:审查|评审|审核|复审|复核)通[过過]|通过(?:代码)?(?:审查|评审|复审)|(?:建议|可以?|予以|同意|准予)(?:直接)?{_ZH_ACT})",
    REVISE: rf"(?:{_I} )?request(?:ing)? changes|changes (?:are )?(?:requested|required)"
    rf"|{_ADVISE} (?:(?:major|minor) revisions?|requesting changes|revise and resubmit|against {_ACT})"
    rf"|(?:{_WORK} (?:is not|isn't|are not|aren't)|it's not|not) (?:yet |quite )?{_READY}{_AS_IS}"
    rf"|(?:{_I} )?(?:do not|don't|cannot|can't|would not|wouldn't) (?:recommend )?"
    rf"(?:merg(?:e|ing)|ship|approv(?:e|al|ing)|acceptance)(?: {_WORK})?{_AS_IS}"
    rf"|{_WORK} (?:should not|shouldn't|cannot|can't|must not) be (?:merged|approved|accepted){_AS_IS}"
    rf"|{_WORK} (?:needs|requires) (?:\w+ )?(?:changes|revisions?|rework|work)(?: before .{{1,40}})?"
    rf"|{_ZH_WORK}(?:(?:目前|当前|暂时?|尚)?不(?:建议|能|可以?|予|宜|应)(?:直接)?{_ZH_ACT}(?:或{_ZH_ACT})?"
    rf"|暂不批准.{{0,40}}|(?:审查|评审|审核|复审|复核)[不未]通[过過]|建议[大小]修|(?:建议|需要?)修[改复订]后[再方]?可?{_ZH_ACT})",
    REJECT: rf"(?:{_ADVISE} reject(?:ion|ing)?(?: of)?|{_I} reject)(?: {_WORK})?{_AS_IS}"
    rf"|{_WORK} should be rejected|{_ZH_WORK}(?:建议|予以)(?:拒[绝稿收]|驳回|退稿)",
}
_OWN = r"green|sound|(?:design|plan) (?:pass|approved)"
# These are verdicts only where one is expected.
_BARE = {
    PASS: rf"(?:(?:(?:strong|weak|clear) )?accept(?:ed)?|approved?|pass(?:ed)?|ship|merge|go|proceed|ready"
    rf"|mergeable|{_OWN}"
    rf"|plan ready|satisfied|looks good(?: to me)?"
    rf"|(?:production|merge) ready|submit|(?:approved?|accept(?:ed)?) (?:for|to) {_ACT}"
    rf"|(?:approve|accept|merge) {_WORK}|approve and merge|patch is correct){_AS_IS}{_NITS}"
    rf"|(?:无条件|直接)?{_ZH_ACT}|(?:方案|设计|计划)通过",
    REVISE: r"fail(?:ed)?|block(?:ed)?|no (?:go|ship)|fix(?: first)?|red|unsound|iterate|send back|redesign"
    r"|revise|(?:major|minor) revisions?|rework"
    r"|needs? (?:changes|revisions?|work|fix(?:es)?)|not (?:approved|ready)|patch is incorrect"
    r"|(?:major|critical|blocking) (?:issues|concerns|problems)(?: found)?"
    r"|阻[塞断]|(?:打回|退回)(?:修改|返工)?|不合格|[不未]通过|需要?(?:修改|返工)|有条件通过|[大小]修",
    REJECT: rf"(?:(?:strong|weak|clear|desk|borderline) )?reject(?:ed|ion)?(?: {_WORK})?{_AS_IS}"
    r"(?: (?:and|with|for|due|because|pending|until)\b.*)?|拒[绝稿收](?:合并)?|驳回|退稿|否决",
}
_SPEAKS = {verdict: re.compile(words) for verdict, words in _SPOKEN.items()}
_NAMES = {verdict: re.compile(words) for verdict, words in _BARE.items()}
_AGAINST = re.compile(
    r"\brevise\b|^revisions?\b|\b(?:major|minor|moderate|substantial|significant|for) revisions?\b"
    r"|\brevisions? (?:is |are )?(?:requested|required|needed)"
    r"|\bconditional(?:ly)?(?:$| (?:appr|pass|acc|go))"
    r"|request(?:ing|s)? changes|(?:changes?|fix(?:es)?) (?:requested|required|needed)"
    r"|\brework|\bresubmit|\bfix (?:then|before|and)\b"
    r"|(?:needs?|requires?) (?:\w+ )?(?:changes|revisions?|work|attention|fix(?:es)?"
    r"|improvements?|refinement)"
    r"|\bwith (?:\w+ ){0,2}(?:fix(?:es)?|changes|revisions?|conditions?|edits|corrections?"
    r"|modifications|updates|amendments)\b"
    r"|(?:\bnot|cannot|n't) (?:yet |be |quite )?(?:ready|approved?|pass|merged?|ship|accept)"
    rf"|(?:[不未]|无法|没有|难以)(?:能|予|建议|宜|可以?|同意)?(?:直接)?{_ZH_ACT}"
    rf"|(?:需要?|建议)[^，。；,;]{{2,30}}后再(?:进入|启动|{_ZH_ACT})"
    r"|需要?先?(?:修改|修订|修复|返工|整改)(?!的)"
    rf"|不(?:建议|予)[^，。；,;]{{1,30}}{_ZH_ACT}|(?:修[改复订正]|整改)后[，,]?(?:[再方即才可]|重|复|{_ZH_ACT})|[有附带]条件|条件性?通过|[大小]修(?![改复])"
)
# "No changes required" has the words of a demand.
_WAIVED = re.compile(
    r"\b(?:(?:with )?no|zero|without|(?:does not|doesn't|do not|don't) (?:need|require))"
    r" (?:(?!with|until)\w[\w/]* ){0,3}?"
    r"(?:changes?|fix(?:es)?|revisions?|rework|conditions|blockers?|majors|issues|findings|concerns|reservations"
    r"|(?<=blocking )items)\b"
    r"(?: (?:are|is|were))?(?: (?:required|needed|requested|found|remain))?(?: before \w+)?"
    r"|\ball (?:\w+ ){0,3}(?:blockers|issues|findings|concerns) (?:are |were |have been )?(?:now )?"
    r"(?:resolved|addressed|fixed)"
    r"|(?<![\w.])0 (?:blockers|blocking)\b|\bnon ?blocking |\bnot (?:blocking|a blocker|blockers)"
    r"|(?:无需|无须|不需要?|不必)\w{0,3}(?:修改|修订|修复|返工)|(?:无|没有|未发现)[^，。；,;]{0,16}(?:问题|项)"
    r"|[无不非]阻[塞断](?:合并)?"
)
_CONDITION = re.compile(
    r"\b(?:after|once|if|when|provided|providing|pending|subject to|until|unless|assuming|contingent"
    r"|(?:as|so) long as|on (?:the )?condition|modulo|upon|then)\b|前提|如果|若|只要|除非"
    r"|[之]?后(?!续|端|台)|待"
)
_HEDGE = re.compile(
    r"\b(?:but|however|though|although|except|only|otherwise|borderline|lean\w*|maybe|perhaps|probably"
    r"|likely|possibly|almost|nearly|mostly|tentative\w*|provisional\w*|preliminary|partial\w*|partly"
    r"|reluctant\w*|barely|caveats?|reservations?|concerns|unsure|undecided|tbd|i think|i guess|in principle"
    r"|would|previous(?:ly)?|earlier|withdrawn|superseded|for now|so far|blockers?|blocking|blocked"
    r"|fail(?:s|ed|ing)?|reject(?:ed)?|with (?:\w+ ){0,6}patch(?:es)?)\b"
    r"|但|不过|然而|基本|原则上|勉强|倾向|可能|大概|暂|部分|仅|除了|初步|保留意见|上一?轮|阻[塞断]|[?？❌🚫⛔]|~~"
)
_DENIAL = re.compile(r"(?:no|false|否|0)$|(?:not|never)\b|.*\bnot$|[不未并]")
# Any other words before a pass may be its condition: "With that fixed, LGTM".
_PRAISE = re.compile(
    r"(?:(?:very|overall|looks) )?(?:good|great|solid|nice|clean|excellent|sound)(?: \w+)?"
    r"|(?:all )?(?:tests|checks) (?:pass|are green)|thanks|yes|in (?:short|summary)"
    r"|\w{0,12}(?:均|都|全部)已(?:修复|解决|关闭)|综上(?:所述)?"
    r"|总体来[看说]|\w{0,6}(?:良好|正确|清晰|全部通过)|无 ?p\d[p\d/ ]{0,9}"
)
_ORDER = re.compile(
    r"(?:please |just )?(?:fix|address|resolve|add|correct|remove|needs?|requires?|must)\b"
    r"|.{0,60}\bfirst$|请|[需须]|先"
)
_CUE = re.compile(
    r"lgtm|ship|approv|recommend|vote|merg|ready|chang|reject|revis|accept|work|(?:good|ok|okay|safe|fine"
    r"|cleared) (?:to|for)|[^\x00-\x7f]",
    re.I,
)
_TURN = re.compile(
    r"\W*(?:but|only|however|provided|unless|assuming|except|pending|subject to|as long as|once|just kidding"
    r"|actually|wait|on second thought|not)\b|\W*(?:但|不过|然而|前提|只要)"
)
_PROVISO = re.compile(
    r"\W*(?:(?:but|only|provided|unless|assuming|except|pending|subject to|as long as|once|conditions?)\b"
    r"|但|前提|只要|条件)"
)
_DEMAND = re.compile(
    r"\b(?:must|has to|have to|needs? to) be (?:\w+ )?(?:fixed|addressed|resolved|corrected|changed|added)"
    r"|\bmust (?:first )?(?:fix|address|resolve)\b|\b(?:conditional|contingent) (?:up)?on\b"
    r"|\b(?:before|prior to) (?:you |we |it is |it can be |this can be )?(?:merg|ship|approv|accept|land)"
    r"\w*+(?! (?!this|it|the (?:pr|branch|change)|into|to|is|can|and)\w)"
    r"|\b(?:once|after|provided|as long as) [^.]{1,60} (?:is|are) (?:fixed|addressed|resolved)"
    r"|(?:必须|须|需要?)先?(?:修复|修改|解决)|(?:合并|合入|上线|发布)之?前|后方可|后才能|前提是"
)
_NO_DEMAND = re.compile(
    r"\b(?:none|nothing|optional(?:ly)?|consider|not required|not necessary)\b|[:：] ?(?:0|无)|可选"
)
_SCORE = re.compile(
    r"(?:\b(?:score|rating):? ?)?\d{1,3}(?:\.\d{1,2})? ?(?:/|out of) ?\d{1,3}\b"
    r"(?= ?(?:$|[^\w\s]| {2}|(?:weak |strong )?(?:accept|reject)\b))"
    r"|^\d{1,2}(?:\.\d)? ?分?(?= ?[:：(（—–,]|  )"
)
_CLAUSE = re.compile(r"[,;:()，；：（）—–·|]| {2}")
_SENTENCE = re.compile(r"(?<=[.!?])\s|(?<=[。！？])")
_CHOICE = re.compile(r"[|/｜、,，]| or |或者?")
_EDGES = re.compile(r"^[^\w\"“'~]{1,12}|[^\w\"”'?？~]{1,12}$")
_LEAD = re.compile(rf"^(?:{_RATED}|overall|so|therefore|verdict|review(?= (?:pass|fail)))\b ?")
_ANSWERS = {"yes": "pass", "是": "pass", "可以": "pass", "true": "pass"} | dict.fromkeys(
    ("no", "not yet", "false", "否", "不可以", "不能"), "fail"
)
_OF_TESTS = ("green", "sound", "pass", "passed", "通过", "ready", "go", "merge", "proceed", "submit", "ship")


def judge(value: str, asked: bool = False) -> str | None:
    """Reads the verdict after a label. `asked`: the label is a question, such as "Ready to merge?"."""
    text = _plain(value)
    sentences = _SENTENCE.split(text)
    if _lists_options(sentences[0], asked):
        return OPTIONS
    for index, sentence in enumerate(sentences):
        for at, clause in enumerate(_clauses(sentence)):
            first = index == at == 0
            named = _named(_ANSWERS.get(clause, clause) if asked and first else clause)
            if named == PASS and (first or clause not in _OF_TESTS):
                return _kept(sentences, index, at)
            if named in (REVISE, REJECT) and (index == 0 or _spoken(clause) or sentence == sentences[-1]):
                return named
            if index == 0 and (_AGAINST.search(clause) or _conditional(clause, asked)):
                return REVISE
    opening = _clauses(sentences[0])[:1]
    return DOUBT if opening and len(opening[0]) < 40 and _undecided(opening[0]) else None


def in_prose(text: str) -> str | None:
    """Finds a verdict that has no label, in a clause that plainly is one."""
    sentences = _SENTENCE.split(_plain(text)) if _CUE.search(text, 0, _REACH) else []
    for index, sentence in enumerate(sentences):
        for at, clause in enumerate(_clauses(sentence)):
            if spoken := _spoken(clause):
                return _kept(sentences, index, at) if spoken == PASS else spoken
    return None


def in_opening(text: str) -> str | None:
    """Reads a first sentence that is a verdict's name, as in "Weak accept. The proofs hold"."""
    first = re.split(r"[.!。！—–](?!\d)| - ", text[:120], maxsplit=1)[0]
    named = re.search(r"accept|approv|reject|revis|changes|needs|[大小]修|拒|驳回|需|条件", first, re.I)
    return judge(text) if named and alone(first) else None


def own_word(text: str) -> bool:
    """Whether it passes only by a word such as "Sound" or "Green", which may describe just a part."""
    clauses = (clause for one in _SENTENCE.split(_plain(text)) for clause in _clauses(one))
    return all(re.fullmatch(_OWN, clause) for clause in clauses if _named(clause) == PASS)


def turns(text: str) -> bool:
    """Whether the text opens by setting a condition on what came before."""
    return bool(_PROVISO.match(lower_phrase(text[:40])))


def alone(text: str) -> str | None:
    """Reads the verdict of a text that holds nothing else but a score."""
    clauses = _clauses(_plain(text)) if len(text) < 80 else []
    return judge(text) if clauses and all(map(_named, clauses)) else None


def opens_with(text: str) -> str | None:
    """Gives the verdict that the first clause names, whatever follows."""
    clauses = _clauses(_SENTENCE.split(_plain(text[:120]))[0])
    return _named(clauses[0]) if clauses else None


def demands(text: str) -> bool:
    """Whether the text asks for something to be done first."""
    sentences = _SENTENCE.split(_plain(text))
    return any(_DEMAND.search(one) and not _NO_DEMAND.search(one) for one in sentences)


def _plain(text: str) -> str:
    folded = lower_phrase(re.sub(r"[`*]", "", text[:_REACH]))
    return _WAIVED.sub("", _SCORE.sub(",", folded))


def _clauses(sentence: str) -> list[str]:
    parts = (_LEAD.sub("", _EDGES.sub("", part.strip())) for part in _CLAUSE.split(sentence))
    return [part for part in parts if part]


def _spoken(clause: str) -> str | None:
    plain = re.sub(r"^(?:but|and) |^但是?", "", clause)
    return next((verdict for verdict, words in _SPEAKS.items() if words.fullmatch(plain)), None)


def _named(clause: str) -> str | None:
    bare = (verdict for verdict, words in _NAMES.items() if words.fullmatch(clause))
    return next(bare, None) or _spoken(clause)


def _lists_options(sentence: str, asked: bool) -> bool:
    parts = [clauses[-1 if at == 0 else 0] for at, clauses in enumerate(_parts(sentence))]
    named = [_named(_ANSWERS.get(part, part) if asked else part) for part in parts]
    if len(set(named) - {None}) > 1:
        # "Reject, not ready to merge" agrees with itself.
        return PASS in named or len(parts) > 2 or not re.search("[,，]", sentence)
    opening = re.split(r"[,;:(，；：（—–]| {2}", sentence, maxsplit=1)[0]
    choices = [_named(_EDGES.sub("", part.strip())) for part in _CHOICE.split(opening)]
    return PASS in choices and None in choices and not re.search(r"\d ?/ ?\d", opening)


def _parts(sentence: str) -> list[list[str]]:
    bare = re.sub(r"[(（][^()（）]{0,80}[)）]", "", sentence)
    return [clauses for part in _CHOICE.split(bare) if (clauses := _clauses(part))]


def _conditional(clause: str, asked: bool) -> bool:
    """Whether the clause is a pass with a condition: "Approve once X is in"."""
    found = _CONDITION.search(clause)
    before = clause[: found.start()].strip() if found else ""
    return _named(_ANSWERS.get(before, before) if asked else before) == PASS


def _undecided(clause: str) -> bool:
    return bool(
        re.search(r"borderline|undecided|inconclusive|\btbd\b|^pending|abstain|待定|无法判", clause)
        or (_HEDGE.search(clause) and re.search(r"accept|approv|pass|ready|lgtm|通过|合并", clause))
    )


def _kept(sentences: list[str], index: int, at: int) -> str:
    """Gives the verdict that is left of a pass, at clause `at` of sentence `index`, after the rest."""
    sentence, later = sentences[index], sentences[index + 1 :]
    clauses = _clauses(sentence)
    before, after = " ".join(clauses[:at]), clauses[at + 1 :]
    if _CONDITION.match(before) or (after and _CONDITION.match(after[0])) or _AGAINST.search(sentence):
        return REVISE
    whole = " ".join(sentences)
    named = {_named(clause) for one in sentences for clause in _clauses(one)}
    doubted = (
        _CONDITION.search(sentence)
        or _HEDGE.search(sentence)
        or not all(_PRAISE.fullmatch(clause) for clause in clauses[:at])
        or any(_ORDER.match(clause) for one in sentences for clause in _clauses(one))
        or any(_DENIAL.match(clause) for clause in after)
        or any(_TURN.match(one) for one in later)
        or any(_CONDITION.search(one) or one.endswith(("?", "？")) for one in sentences[:index][-1:])
        or named & {REVISE, REJECT}
        or _AGAINST.search(whole)
        or demands(whole)
    )
    return DOUBT if doubted else PASS
