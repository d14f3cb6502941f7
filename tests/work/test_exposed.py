import pytest

from sdp.model.work import Work
from sdp.work.read.exposed import exposed_points

THREE = [("risk", "Prices go stale."), ("question", "Is one region enough?"), ("focus", "The write order.")]


def points(text, name="design.md"):
    return exposed_points(Work({name: text}))


@pytest.mark.parametrize(
    "layout",
    [
        "## 🔴 Risks\n- {}\n## ❓ Open questions\n\n1. {}\n\n## 🔍 Review focus\n{}\n## Plan\n- No point.",
        "🔴 {}\n❓\ufe0f {}\n🔍 {}\n\nNot a point.",
        "- 🔴 **Risk 1:** {}\n- ❓ Question: {}\n- **🔍 Focus**: {}\n- Not a point.",
        "**🔴 Risks**\n- {}\n\n**❓ What I am unsure of:**\n\n{}\n\n🔍 Focus:\n{}\n\nNot a point.",
        "Risks 🔴\n---\n{}\n\n❓ Questions\n---\n{}\n\n### 3. 🔍 Where to look\n{}\n\n---\nNot a point.",
        "> 🔴 {}\n> ❓ {}\n> 🔍 {}",
        "## 🔴 风险\n1、{}\n## ❓ 开放问题\n（1）{}\n## 🔍 审查重点\n请看：\n- {}",
        "## 🔴 Risks\n| # | Risk |\n|---|---|\n| 1 | {} |\n\n### ❓ {}\n### 🔍 Focus: {}",
        "## 🔴 What could go wrong?\n- {}\n## ❓ Questions: for the reviewer\n- {}\n## 🔍 Focus\n- {}",
    ],
)
def test_each_layout_gives_the_same_points(layout):
    assert points(layout.format(*(text for _, text in THREE))) == THREE


def test_a_point_keeps_its_wrapped_and_nested_lines():
    text = "## 🔴 Risks\n- Prices go\n  stale.\n  - For ten minutes.\n- 缓存会\n  过期。\n- None\n"
    assert points(text) == [("risk", "Prices go stale. - For ten minutes."), ("risk", "缓存会过期。")]


def test_subheadings_are_points_with_their_text():
    text = "## 🔴 Risks\n### Stale prices\nTen minutes.\n### Cold start\n- Slow.\n"
    assert points(text) == [("risk", "Stale prices: Ten minutes."), ("risk", "Cold start: Slow.")]


def test_a_marked_heading_that_states_the_point_is_kept_with_its_text():
    assert points("### 🔴 Risk 1: Stale prices\nTen minutes.\n") == [("risk", "Stale prices: Ten minutes.")]


@pytest.mark.parametrize(
    "text",
    [
        "````md\n```\n🔴 In a fence.\n```\n````",
        "Example:\n\n    🔴 Indented code.",
        "<!--\n🔴 In a comment.\n-->",
        "We mark risks with 🔴 here.",
        "| service | state |\n|---|---|\n| 🔴 cache | down |",
        "## 🔴 Risks\nNone.\n## ❓ 问题\n暂无",
    ],
)
def test_a_mark_alone_makes_no_point(text):
    assert points(text) == []


def test_source_code_has_no_points():
    assert points("# 🔴 Prices go stale.\n", "a.py") == []
    assert points("# 🔴 Prices go stale.\n", "Makefile") == []


def test_in_a_diff_only_new_points_count():
    work = Work({"a.md": "🔴 Old.\n🔴 New.\n"}, base={"a.md": "🔴 Old.\n"})
    assert exposed_points(work) == [("risk", "New.")]
