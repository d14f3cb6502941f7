"""The labels inside a finding: "Location:", "Why it matters:", "修复建议：" and their kin."""

import re

_NAMES = {
    "SEVERITY": r"(?:(?:previous|prior|original|current|new) )?severity(?: level)?"
    r"|priority|level|risk level|classification"
    r"|原?严重(?:程度|度|性|级别|等级)|优先级|级别|等级|风险(?:等级|级别)",
    "BLOCKS": r"(?:blocking|blocker|blocks merge|是否阻[塞断])\??(?=\s?[:：]\s?(?:yes\b|no\W?$|[是否]))",
    "PROBLEM": r"(?:the )?(?:problem|issue|concern|finding|gap|bug|flaw|observation|weakness)"
    r"|what(?:'s| is) (?:missing|wrong)|问题(?:描述|说明|分析)?|现象|缺陷",
    "WHY": r"why(?: (?:it|this) (?:matters|is a problem))?|impact|risk|consequences?|rationale|reason(?:ing)?"
    r"|为什么(?:重要)?|影响|后果|原因|理由|风险(?:分析)?|危害",
    "FIX": r"(?:(?:suggested|recommended|proposed|required|minimal|concrete) )?"
    r"(?:fix|change|action|solution|remediation|remedy|resolution|mitigation|recommendation|suggestion)"
    r"(?: required)?|how to fix|(?:修复|修改|改进|优化|解决)(?:建议|方案|方法|方式)"
    r"|建议(?:(?:修复|修改|优化|方案(?: ?[A-C1-3一二三])?)(?=\s?[:：]))?|修复|修法",
    "QUOTE": r"quote|quoted text|original text|excerpt|原文|引用|引文",
    "PLACE": r"locations?|files?|lines?|where|section|path|(?:relevant|affected) (?:code|files?)"
    r"|位置|文件|行号|涉及文件|代码位置",
    "OTHER": r"description|details?|evidence|examples?|code|current(?: code| state| behaviou?r)?|expected"
    r"|actual"
    r"|before|after|status|category|type|confidence|effort|repro(?:duction)?|scenario|context|references?"
    r"|verdict|(?:concern|finding|issue) id"
    r"|analysis|explanation|root cause|描述|说明|证据|示例|现状|分析|状态|修复状态|类型|类别|当前代码"
    r"|复现|场景",
}
_ANY = "|".join(f"(?P<{name}>{words})" for name, words in _NAMES.items())
_OPENING = re.compile(rf"[^\w`]{{0,4}}(?:{_ANY})\s?(?:[:：]\s*+|$)", re.I)
_INSIDE = re.compile(rf"(?:^|(?<=[.!?。；\"”] )|(?<=[。；]))(?:{_ANY})\s?[:：]\s*+", re.I)


def label(text: str) -> tuple[str, str]:
    """Splits off the label that opens `text`: gives its canonical name, or "", and the rest."""
    found = _OPENING.match(text)
    return (found.lastgroup or "", text[found.end() :]) if found else ("", text)


def labelled(text: str) -> list[tuple[str, str]]:
    """Cuts `text` at each label. Text selected from a page has several in one line."""
    name, text = label(text)
    parts, start = [], 0
    for found in _INSIDE.finditer(text) if ":" in text or "：" in text else ():
        parts.append((name, text[start : found.start()].strip()))
        name, start = found.lastgroup or "", found.end()
    return [*parts, (name, text[start:].strip())]
