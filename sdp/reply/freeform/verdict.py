"""The verdict on the whole work. A pass must be plain; in doubt there is none."""

import re
from dataclasses import replace
from typing import NamedTuple

from sdp.reply.freeform.lines import Form, Line
from sdp.reply.freeform.severity import fold

_LABEL = re.compile(
    r"[^\w\"“'`]{0,6}(?:(?:\d{1,2}|[一二三四五六七八九十]{1,2})[.、)] ?)?"
    r"(?P<whole>(?:overall|final|my|review|merge|approval|summary) "
    r"|最终|总体|综合|准出|总|整体|审查|评审|审核|审稿)?"
    r"(?:(?P<firm>verdict|decision|ready (?:to|for) merge\??|结论|結論|判定|裁定|决定)"
    r"|recommendation|assessment|conclusion|status|result|outcome|overall|意见|结果|评价|建议)"
    r"\s?(?:[:：—–]|\s-\s|$|(?<=\?))\s?",
    re.I,
)
_PASS = re.compile(
    r"(?:i )?(?:pass(?:ed)?|approved?|accept(?:ed)?|lgtm|ship it|looks good(?: to me)?|(?:good|ok"
    r"|safe) to (?:merge|go)"
    r"|ready(?: (?:to|for) (?:merge|ship|implementation|production|release))?|go)(?: as is)?"
    r"(?: with (?:minor |optional |non blocking )?(?:nits|suggestions|comments|observations|notes"
    r"|recommendations))?"
    r"|(?:审查|评审|审核|建议|可以?|予以|同意)?(?:通过|通過|批准|合并|接收|录用)"
)
_REJECT = re.compile(
    r"(?:i |strong |weak |recommend )?reject(?:ed|ion)?\b|(?:建议)?(?:拒[绝稿收]|驳回|退稿|否决)"
)
_REVISE = re.compile(
    r"\brevis(?:e|ions?)\b|request(?:ing)? changes|changes? (?:requested|required|needed)|\brework"
    r"|\bconditional"
    r"|(?:needs?|requires?) (?:\w+ )?(?:changes|work|attention|fixes|improvements?|refinement)"
    r"|with (?:fixes|changes"
    r"|conditions)|\b(?:not|cannot|can't|don't|won't) (?:yet |be )?(?:ready|approved?|pass|merged?|ship"
    r"|accept)"
    r"|^(?:fail(?:ed)?|blocked|block|no go)$"
    r"|[不未](?:能|予|建议|宜|可)?(?:通过|合并|批准|发布|上线)|需要?(?:修改|修订|返工|整改)|修[改复]后"
    r"|有条件|[大小]修"
)
_CONDITION = re.compile(
    r"\b(?:after|once|if|provided|pending|subject to|until|unless|assuming|only|but)\b|但|前提|之?后"
)
_REFUSAL = re.compile(
    r"\bi (?:cannot|can't|can not|won't|do not|don't) (?:pass|approve|accept) (?:this|it)\b"
)
_CLAUSE = re.compile(r"[.,;:!(。，；：！（—–]| {2}")
_CHOICES = re.compile(r"\w\s?[|/]\s?\w| or ")
_EDGES = re.compile(r"^[^\w\"“'`~]{1,12}|[^\w\"”'`?？~❌]{1,12}$")
_REPORTS = re.compile(
    r"\b(?:says|said|states|reads|wrote|claims|quot\w+|previous|earlier)\b|写道|原文|上一轮", re.I
)
_WHOLE = re.compile(
    r"summary|verdict|conclusion|overall|final|decision|assessment|总结|结论|总体|评价|概[况览要]", re.I
)
_OUTCOME = re.compile(r"result|status|outcome|结果", re.I)  # test runs have these too
_BAR = re.compile(r"｜| [|·] (?=[^|:]{1,20}:)")
_SHOUTED = re.compile(
    r"\W{0,4}(?:LGTM|APPROVED?|REQUEST.CHANGES|CHANGES.REQUESTED|NEEDS.REVISION|REJECTED)\b"
)


class _Said(NamedTuple):
    verdict: str | None
    firm: bool  # under "Verdict", not just "Status"
    whole: bool  # plainly about the whole work


def states_verdict(line: Line) -> bool:
    if line.form not in (Form.TEXT, Form.ITEM):
        return False
    labels = (_LABEL.match(part.text) for part in _fields(line))
    return any(found and (found["firm"] or found["whole"]) for found in labels)


def read_verdict(lines: list[Line]) -> str | None:
    """`lines` are those outside the findings."""
    filled = [part for line in lines if line.form not in (Form.BLANK, Form.RULE) for part in _fields(line)]
    said = _statements(filled)
    firm = [one for one in said if one.firm]
    against = [one.verdict for one in said if one.verdict in ("revise", "reject")]
    if against:
        return next((one.verdict for one in reversed(firm) if one.verdict in against), against[-1])
    if any(_REFUSAL.search(fold(line.text)) for line in filled if line.form is not Form.QUOTE):
        return "revise"
    if any(one.verdict is None and one.whole for one in firm[-1:]):
        return None
    passes = [one for one in said if one.verdict == "pass"]
    return "pass" if any(one.whole or len(firm) == 1 for one in passes) else None


def _fields(line: Line) -> list[Line]:
    """ "Date: 1 May | Verdict: revise" is two lines."""
    parts = _BAR.split(line.text, maxsplit=8) if line.form is Form.TEXT else []
    return [replace(line, text=part.strip()) for part in parts] if len(parts) > 1 else [line]


def _statements(lines: list[Line]) -> list[_Said]:
    said = []
    general, headings = True, 0  # the text is about the whole work
    for index, line in enumerate(lines):
        if line.form is Form.HEADING:
            headings += 1
            general = (headings == 1 and index < 3) or bool(_WHOLE.search(line.text[:80]))
        before = lines[index - 1].text if index else ""
        if line.form is Form.ROW and line.text.count("|") == 3 and general:
            line = replace(line, form=Form.TEXT, text=line.text.strip("| ").replace("|", ":"))
        if line.form not in (Form.TEXT, Form.ITEM, Form.HEADING) or (
            before.endswith((":", "：")) and _REPORTS.search(before[-80:])
        ):
            continue
        if found := _LABEL.match(line.text):
            value = line.text[found.end() :] or _value_below(lines, index)
            # "结论" also heads any closing prose, so it is firm only where it holds a verdict or little else.
            firm = bool(found["firm"]) and (len(value) < 60 or bool(_judge(value, "")))
            whole = general or bool(found["whole"]) or line.form is Form.HEADING
            verdict = _judge(value, found[0].lower())
            of_a_check = verdict == "pass" and not general and _OUTCOME.search(found[0])
            if (firm or whole) and not (of_a_check and line.form is not Form.HEADING):
                said.append(_Said(verdict, firm, whole))
        elif _SHOUTED.match(line.text) and (general or index == len(lines) - 1):
            said.append(_Said(_judge(line.text, ""), False, True))
    return said


def _value_below(lines: list[Line], index: int) -> str:
    below = lines[index + 1] if index + 1 < len(lines) else None
    return below.text if below and below.form in (Form.TEXT, Form.HEADING) else ""


def _judge(value: str, asked: str) -> str | None:
    folded = _EDGES.sub("", fold(value[:300]))
    clause = _EDGES.sub("", _CLAUSE.split(folded, maxsplit=1)[0])
    if _CHOICES.search(clause) and not _REVISE.match(clause):
        return None
    if "ready" in asked:
        clause = {"yes": "pass", "no": "fail"}.get(clause, clause)
    if _REJECT.match(clause):
        return "reject"
    if _REVISE.search(clause):
        return "revise"
    if _PASS.fullmatch(clause):
        sentence = re.split(r"[.。](?!\s?(?:but|only|但))", folded, maxsplit=1)[0]
        return None if _CONDITION.search(sentence) or _REVISE.search(folded) else "pass"
    return "revise" if _PASS.match(clause) and _CONDITION.search(clause) else None
