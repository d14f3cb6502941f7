"""Set a review's lines out as one statement each, and know the labels that a verdict may follow."""

import re
from dataclasses import replace

from sdp.importer.text.lines import Form, Line
from sdp.importer.verdicts import wording

NUMBER = r"[^\w\"“'`~]{0,6}(?:(?:\d{1,2}(?:\.\d{1,2})?|[一二三四五六七八九十]{1,2})[.、) ] ?)?"
LABEL = re.compile(
    rf"_?{NUMBER}(?:(?:summary|conclusions?|assessment) (?:and|&) |(?:总结|结论)[与及和])?"
    r"(?P<whole>(?:(?:overall|final|my|(?:code )?review(?:er)?|merge|approval|summary|revised|updated|gate"
    r"|editorial)[ _]?|最终|总体|综合|准出|总|整体|审查|评审|审核|审稿|复审|复核|验收|合并"
    r"|批准|审批|门禁|本轮){1,2})?"
    r"(?:(?P<asked>(?:(?:is (?:it|this) )?(?:ready|safe|ok)[ _](?:to|for)[ _](?:merge|ship|proceed|implement"
    r"(?:ation)?)|can (?:it|this) be merged|approved(?=[?:] ?(?:yes|no|true|false)\b)"
    r"|(?:是否|能否)(?:可以?|建议)?(?:合并|通过|上线))(?:[?？]|(?= ?[:：])))"
    r"|(?P<firm>verdict|decision|结论|結論|判定|裁定|裁决|决定)"
    r"|(?P<outcome>status|result|outcome|结果|状态)"
    r"|(?P<advice>recommendation|rating)|assessment|conclusion|overall|judge?ment"
    r"|score|bottom line|correctness"
    r"|(?P<recap>summary|tl;? ?dr|总结)|意见|评价|评估|判断|建议|评分|总评)"
    r"(?: (?:and|&) (?:next steps|rationale|justification|reasoning|recommendations?)|[与及和]建议)?"
    r"(?: ?[(（](?P<note>[^()（）]{1,40})[)）])?_?\s?(?:[:：—–]_?|\s-\s|$|(?<=[?？]))\s?",
    re.I,
)
_BAR = re.compile(r"｜| [|·] (?=[^|:]{1,20}:)")
FIELD = re.compile(r"[^:：.。]{1,30}[:：]")
_DANGLES = re.compile(r"(?:[,，]|\b(?:with|not|to|is|be|say|and|or|but))$", re.I)
_BOX = re.compile(r"\s*+(?:[-*+] )?(?:(?P<empty>\[ \]|[☐□])|\[[xX]\]|[☑☒])")
_TICKED = re.compile(r"(?:\[[xX]\]|[☑☒]) ?([^\[☐☑☒]+)")
_EMPTY = re.compile(r"\[ \]|☐")
_REVIEWER = re.compile(r"\W{0,4}(?:reviewer|(?:审查|评审|审核)[人者])\s?[:：]", re.I)
_TAG = re.compile(r"<verdict>(.{1,80})</verdict>", re.I)
PROSE = (Form.TEXT, Form.ITEM)


def fields(line: Line) -> list[Line]:
    """Splits a line such as "Date: 1 May | Verdict: revise" into one line for each field."""
    parts = _BAR.split(line.text, maxsplit=8) if line.form in PROSE else []
    return [replace(line, text=part.strip()) for part in parts] if len(parts) > 1 else [line]


def statements(lines: list[Line]) -> list[Line]:
    """Gives one statement a line: wrapped lines are joined, and empty tick boxes dropped."""
    kept: list[Line] = []
    for line in _unquoted_header(lines):
        line = _ticked(line)
        box = _BOX.match(line.raw)
        if line.form in (Form.BLANK, Form.RULE) or (box and box["empty"] and wording.opens_with(line.text)):
            continue
        if tag := _TAG.fullmatch(line.text):
            kept.append(replace(line, text=f"Verdict: {tag[1]}"))
        elif kept and _wraps(kept[-1], line):
            kept[-1] = replace(kept[-1], number=line.number, text=f"{kept[-1].text} {line.text}")
        else:
            kept += fields(line)
    return kept


def _ticked(line: Line) -> Line:
    """Keeps only the ticked choice: "Verdict: [ ] Approve [x] Reject" becomes "Verdict: Reject"."""
    ticked = _TICKED.findall(line.raw[:200]) if line.form in PROSE and _EMPTY.search(line.raw) else []
    if len(ticked) != 1:
        return line
    lead = LABEL.match(line.text)
    return replace(line, raw="", text=(lead[0] if lead else "") + ticked[0].strip("* |/"))


def _wraps(above: Line, line: Line) -> bool:
    if line.form is not Form.TEXT or above.form not in PROSE or line.number != above.number + 1:
        return False
    if len(above.text) > 400 or FIELD.match(line.text) or LABEL.fullmatch(above.text):
        return False
    return line.text[:1].islower() or bool(_DANGLES.search(above.text[-8:]))


def _unquoted_header(lines: list[Line]) -> list[Line]:
    """Unquotes a block quote under the title that names the reviewer: it is the header."""
    start = next((at for at, line in enumerate(lines) if line.form not in (Form.HEADING, Form.BLANK)), 0)
    end = next((at for at in range(start, len(lines)) if lines[at].form is not Form.QUOTE), len(lines))
    block = lines[start:end]
    titled = sum(line.form is Form.HEADING for line in lines[:start]) == 1
    if not (titled and any(_REVIEWER.match(line.text) for line in block)):
        return lines
    return [*lines[:start], *(replace(line, form=Form.TEXT) for line in block), *lines[end:]]
