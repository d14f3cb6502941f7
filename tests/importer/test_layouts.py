"""One review, with two blocking findings and one suggestion, in many layouts."""

import re

import pytest

from sdp.importer import read_review

A, B, C = "The key is deleted before the commit", "Reads never time out", "The metric has a vague name"
甲, 乙, 丙 = "提交之前就删除了缓存键", "读取操作从不超时", "指标名称含义模糊"

ENGLISH = {
    "sections of bullets": f"# Review\n\n## Critical\n- {A}.\n- {B}.\n\n## Minor\n- {C}.",
    "sections of headings": f"## Critical Issues\n\n### 1. {A}\nA reader wins.\n\n### 2. {B}\nIt hangs.\n\n"
    f"## Nits\n\n### 3. {C}\nRename it.",
    "sections of paragraphs": f"## Major concerns\n\n{A}. A reader wins.\n\n{B}. It hangs.\n\n"
    f"## Minor concerns\n\n{C}. Rename it.",
    "bold lead-ins with lists": f"## Blockers\n\n**{A}.** So:\n\n- a reader wins\n- a price is stale\n\n"
    f"**{B}.** It hangs.\n\n## Nice to have\n\n**{C}.** Rename it.",
    "bold lines as headings": f"**Must fix**\n\n**1. {A}**\n\nA reader wins.\n\n**Fix:**\n- Commit first\n\n"
    f"**2. {B}**\n\nIt hangs.\n\n**Optional**\n\n**3. {C}**\n\nRename it.",
    "numbers with loose bodies": f"## High\n\n1. **{A}**\n\nA reader wins.\n\n- one\n- two\n\n2. **{B}**\n\n"
    f"It hangs.\n\n## Low\n\n3. **{C}**\n\nRename it.",
    "steps that count from one again": f"## High\n\n1. {A}\n\nSteps:\n\n1. write\n2. read\n3. look\n\n"
    f"2. {B}\n\n## Low\n\n3. {C}",
    "labels with colons": f"Blocking issues:\n1. {A}\n2. {B}\n\nA few minor nits:\n- {C}",
    "nested lists": f"- **Critical**\n  - {A}\n  - {B}\n- **Low priority:**\n  - {C}",
    "tags in brackets": f"- [P0] {A}\n- [HIGH][Network] {B}\n- [nit] {C}",
    "tags on bare lines": f"CRITICAL: {A}\nMajor: {B}\nSuggestion: {C}",
    "tags in bold": f"1. **Blocker** {A}\n2. **High** – {B}\n3. **Low**: {C}",
    "tags in italics and code": f"- *Critical*: {A}\n- `HIGH` {B}\n- _Minor_: {C}",
    "tags after the title": f"1. **{A}** (Critical): a reader wins.\n2. {B} — High\n3. {C} [Severity: Low]",
    "tags after a place": f"- `cache.py:12` - **High** - {A}\n- cache.py:40: [major] {B}\n"
    f"- `m.py` (low): {C}",
    "tags as ids": f"### HIGH-1: {A}\nx\n### P1-2 {B}\nx\n### Nit 1: {C}\nx",
    "conventional comments": f"issue (blocking): {A}\n\nissue (blocking): {B}\n\nnitpick (non-blocking): {C}",
    "colours": f"## Findings\n- 🔴 {A}\n- 🔴 {B}\n- 🟡 {C}\n- ✅ The tests are thorough",
    "severity fields": f"## Finding 1: {A}\n**Severity:** Critical\n\n## Finding 2: {B}\n- Priority: P1\n\n"
    f"## Finding 3: {C}\n**File:** m.py | **Severity:** 🟢 Low",
    "severity in a small table": f"### F1. {A}\n| | |\n|---|---|\n| Severity | High |\n\n"
    f"### F2. {B}\n| | |\n|---|---|\n| **Severity** | High |\n\n### F3. {C}\n| Severity | Low |\n|---|---|",
    "headings that are only ids": f"### R1-M1\n- Severity: Major\n- Blocking: Yes\n- Problem: {A}\n"
    f"### Finding 2\n- Severity: High\n- Problem: {B}\n"
    f"### R1-M3\n- Severity: Major\n- Blocking: No\n- Problem: {C}",
    "a register before the details": f"## Summary\n| ID | Issue | Severity |\n|-|-|-|\n| R1 | {A} | P0 |\n"
    f"| R2 | {B} | P1 |\n| R3 | Vague metric name | P2 |\n## Issues\n### {C}\nRename it.",
    "signs as bullets": f"**Critical issues:**\n⚠️ {A}\n❌ {B}\n\n**Minor issues:**\n⚠️ {C}\n✅ Tests pass",
    "findings and recommendations": f"## Findings and recommendations\n- High: {A}\n## Major\n- {B}\n"
    f"## Minor\n- {C}",
    "records": f"Severity: High\nProblem: {A}\nFix: Commit first.\n\nSeverity: High\nProblem: {B}\n\n"
    f"Severity: Low\nProblem: {C}",
    "records that open with a file": f"## High\n\n- **File**: a.py\n  - **Issue**: {A}\n- **File**: b.py\n"
    f"  - **Issue**: {B}\n\n## Low\n\n- **File**: c.py\n- **Issue**: {C}",
    "a table": f"| # | Severity | Where | Issue |\n|---|---|---|---|\n| 1 | High | a.py | {A} |\n"
    f"| 2 | **Critical** | `a|b` | {B} |\n| 3 | Low | m.py | {C} |",
    "a table for each severity": f"## Blockers\n| File | Problem |\n|-|-|\n| a | {A} |\n| b | {B} |\n\n"
    f"## Minor\n| File | Problem |\n|-|-|\n| c | {C} |",
    "grouped by file": f"## Critical\n### cache.py\n- {A}\n- {B}\n## Minor\n### Naming\n- {C}",
    "grouped by topic": f"## 1. Correctness\n- **High:** {A}\n- The order of reads is fine\n\n"
    f"## 2. Operations\n- **High:** {B}\n- **Low:** {C}",
    "a paper review": f"## Summary\nThe paper caches prices.\n\n## Strengths\n1. Clear.\n\n## Weaknesses\n\n"
    f"### Major\n\n**W1. {A}.** Bad.\n\n**W2. {B}.** Bad.\n\n### Minor\n\n**W3. {C}.**\n\n## Questions\n"
    "1. Why?",
    "major and minor comments": f"Major Comments\n\n1. {A}.\n\n2. {B}.\n\nMinor Comments\n\n1. {C}.",
    "underlined headings": f"Critical\n--------\n* {A}\n* {B}\n\nMinor\n-----\n* {C}",
    "selected from a page": f"Critical Issues\n{A}\nA reader wins the race.\nFix: Commit first.\n{B}\n"
    "It hangs.\n"
    f"Minor Issues\n{C}\nRename it.\nStrengths\nThe tests are thorough\nSummary\nNearly there.",
    "selected sentences": f"1. Must fix\n{A}. A reader wins.\n{B}. It hangs.\n2. Nice to have\n{C}.\n"
    "Let me know if you want a patch.",
    "a selected table": f"ID\tSeverity\tFinding\n1\tHigh\t{A}\n2\tHigh\t{B}\n3\tLow\t{C}",
    "run into one line": f"Other issues: 1. Critical: {A}. 2. High: {B}. 3. Minor: {C}.",
    "bold ids, alone or leading": f"## Blockers\n**B1 {A}.**\n- a reader wins\n\n**B2 {B}.** It hangs.\n\n"
    f"## Advisories\n**S1 {C}.**\n- rename it",
    "tiers": f"## Tier 1: Essential\n- {A}\n- {B}\n## Style and minor observations\n- {C}",
    "a field within the line": f"1. **{A}** — Severity: High. Bad.\n2. **{B}** (priority: P0) Bad.\n"
    f"3. **{C}** — Severity: Low. Odd.",
    "a value below its label": f"## Findings\n### {A}\n**Severity**\nHigh\n### {B}\n**Severity**\n\nMajor\n"
    f"### {C}\n**Severity**\nLow",
    "impact as the only grade": f"## Findings\n### {A}\nImpact: High\n### {B}\nRisk: High\n"
    f"### {C}\nImpact: Low",
    "a table of impacts": f"| Finding | Impact |\n|-|-|\n| {A} | High |\n| {B} | High |\n| {C} | Low |",
    "only in the summary": f"## Summary\n\n### Critical\n- {A}\n- {B}\n\n## Suggestions\n- {C}",
    "only as recommendations": f"## Recommendations\n### High priority\n1. {A}\n2. {B}\n"
    f"### Low priority\n3. {C}",
}
CHINESE = {
    "sections": f"## 一、严重问题\n1、{甲}\n2、{乙}\n## 二、优点\n1、结构清晰\n## 三、改进建议\n1、{丙}",
    "tags": f"1. 【阻塞】{甲}\n2. 【高】{乙}\n3. 【非阻塞】{丙}",
    "fields": f"### 问题一：{甲}\n- **严重程度**：高\n### 问题二：{乙}\n- **严重程度**：致命\n"
    f"### 问题三：{丙}\n"
    "- **严重程度**：中",
    "a table": f"| 编号 | 问题 | 级别 |\n|-|-|-|\n| 1 | {甲} | P0 |\n| 2 | {乙} | 高危 |\n| 3 | {丙} | 低 |",
    "a paper review": f"**主要问题**\n\n（1）{甲}。\n\n（2）{乙}。\n\n**次要问题**\n\n（1）{丙}。",
    "selected from a page": f"必须修改\n{甲}。\n{乙}。\n建议修改\n{丙}。\n总结\n整体不错。",
}
CASES = [
    *(pytest.param(text, (A, B, C), id=name) for name, text in ENGLISH.items()),
    *(pytest.param(text, (甲, 乙, 丙), id=f"Chinese, {name}") for name, text in CHINESE.items()),
]
SAVED = {
    "as it is": lambda text: text,
    "with CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "from a terminal": lambda text: "\n".join(f"  {line}  " for line in text.split("\n")),
    "in a fence": lambda text: f"Sure, here it is:\n\n```markdown\n{text}\n```\n\nWant more detail?",
    "escaped": lambda text: re.sub(r"([*#\[\]])", r"\\\1", text),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize(("text", "titles"), CASES)
def test_each_layout_gives_the_same_three_findings(text, titles, save):
    findings = read_review(save(text)).findings

    assert [finding.kind for finding in findings] == ["blocking", "blocking", "suggestion"]
    assert all(title in finding.title for title, finding in zip(titles, findings, strict=True))
