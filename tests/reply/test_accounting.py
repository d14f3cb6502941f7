"""Rule 1: every line of a reply lands in a point, a field or a block, or a notice names it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sdp.flows.debate.kinds import ARGUE
from tests.reply import samples as s
from tests.reply.samples import CLEAN, REBUTTING, REVIEWING, accepted, codes, read, reply
from tests.reply.wordings import labels, names, sentences

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
SECOND_EDIT = "SDP-EDIT: cache.md\nten minutes\nSDP-WITH\none minute\nSDP-EDIT-END"
BLOCK = s.FINDINGS.rpartition("\n")[0]


def review(*lines, verdict="revise"):
    return reply(s.PLAIN_ANSWERS, *lines, f"VERDICT: {verdict}")


def landed(judgement):
    (one,) = judgement.replies
    texts = [a.text for a in one.answers] + [f"{p.title} {p.text} {p.quote}" for p in one.raised]
    return "\n".join([*texts, *one.fields.values(), *(f"{b.old} {b.text}" for b in one.blocks)])


def named_lines(judgement):
    lists = re.findall(r": lines? ([\d, -]+)", "\n".join(judgement.notices))
    spans = [span.strip().split("-") for found in lists for span in found.split(",")]
    return {line for span in spans for line in range(int(span[0]), int(span[-1]) + 1)}


@seeded
@given(
    st.sampled_from(CLEAN),
    st.integers(0, 20),
    st.sampled_from(["{}", "# {}", "- {}", "> {}", "**{}**", "{label}: {}", "| {label} | {} |"]),
    labels,
    sentences,
)
def test_a_line_put_anywhere_lands_or_is_named(clean, place, form, label, words):
    asked, text = clean
    lines = text.splitlines()
    place %= len(lines) + 1
    lines.insert(place, form.format(words, label=label))

    judgement = read(asked, "\n".join(lines))

    assert judgement.problems or words in landed(judgement) or place + 1 in named_lines(judgement)


@seeded
@given(
    st.sampled_from([BLOCK, s.FINDINGS, ""]),
    st.sampled_from(["{}: {}", "**{}: {}**", "### {} {}", "- {} — {}", "{}：{}"]),
    labels,
    sentences,
    st.sampled_from(["Quote Why Fix", "Quote Why", "Why Fix", "Quote Fix"]),
    st.sampled_from(["\n", "\n\n"]),
)
def test_a_group_of_parts_under_any_label_is_a_finding_or_is_put_in_question(
    above, form, label, title, parts, gap
):
    group = [form.format(label, title), *(f"{part}: The {part} of it." for part in parts.split())]

    judgement = read(REVIEWING, review(above, gap.join(group)))

    own = [point for point in judgement.replies[0].raised if title in point.title]
    if above == s.FINDINGS and not own:  # the parts may be those of the bare suggestion above
        assert any(title[:30] in warning for warning in judgement.warnings)
    else:
        assert own
        assert own[0].kind or "no_severity" in [problem.code for problem in judgement.problems]


@seeded
@given(sentences, st.sampled_from(["above", "after", "second draft", "continued"]))
def test_an_edit_outside_the_reply_is_kept_or_warned_of(words, where):
    other = SECOND_EDIT.replace("one minute", words)
    tries = {
        "above": [f"{other}\n{s.REBUTTED}"],
        "after": [s.REBUTTED + other],
        "second draft": [reply(s.STATUSES, other) + s.REBUTTED],
        "continued": [reply(s.STATUSES, other).replace("SDP-END", "SDP-EDIT: cache.md\ndel"), s.REBUTTED],
    }[where]

    judgement = read(REBUTTING, *tries)

    assert judgement.ok
    assert (words in landed(judgement)) == (where != "second draft")
    assert judgement.notices if where == "continued" else judgement.warnings


@pytest.mark.parametrize("second", [review(verdict="pass"), reply("VERDICT: pass")])
def test_a_second_draft_that_turns_the_verdict_is_a_warning(second):
    assert "from `revise` to `pass`" in read(REVIEWING, review() + second).warnings[0]


def test_a_second_draft_that_adds_a_finding_says_so():
    assert "adds BLOCK-1" in read(REVIEWING, review() + review(BLOCK)).notices[0]


def test_a_clean_reply_and_its_double_bring_no_notice():
    for asked, text in CLEAN:
        assert read(asked, text).notices == read(asked, text + text).notices == []


def test_text_beside_a_json_reply_is_named():
    judgement = read(s.CHECKING, '{"answers": {"BLOCK-1": "resolved"},\n"verdict": "pass"}\nAber Vorsicht')
    assert (judgement.ok, named_lines(judgement)) == (True, {3})


def test_an_unknown_id_with_no_known_parts_is_a_warning():
    judgement = read(REVIEWING, review(BLOCK, "BLOQUANT-2: Pas de canari\nPourquoi: Tout casse."))
    assert judgement.ok
    assert "BLOQUANT-2" in judgement.warnings[0]


@seeded
@given(sentences, names, names)
def test_a_group_whose_labels_are_all_translated_is_a_warning(title, quote, why):
    judgement = read(REVIEWING, review(BLOCK, title, *(f"{n.title()}: Text." for n in (quote, why))))
    assert title[:30] in judgement.warnings[0]


def test_a_recap_with_reasons_and_an_offer_to_look_for_faults_raise_nothing():
    table = "## Recap\n| Id | Severity | Why |\n|-|-|-|\n| BLOCK-1 | high | a race |"
    assert len(accepted(REVIEWING, review(BLOCK, table)).raised) == 1
    assert accepted(REVIEWING, review(verdict="pass") + "I can also look for a critical bug.").raised == []


def test_a_second_group_of_another_kinds_parts_is_a_point_of_that_kind():
    claims = [f"{id}: Claim {id}\nType: inference\nLevel: theoretical" for id in ("CLAIM-1", "THÈSE-2")]
    one = accepted(s.request(s.expect(ARGUE._replace(fields=()))), reply(*claims))
    assert [point.id for point in one.raised] == ["CLAIM-1", "CLAIM-2"]


@pytest.mark.parametrize(
    "more",
    [
        'Quote: "a"\nQuote: "b"\nWhy: They clash.\nFix: Drop one.',
        'Quote: "a"\nWhy: It clashes.\nQuote: "b"\nFix: Drop one.\nFix: Or both.',
        'It is in the parser.\nQuote: "a"\nWhy:\n- one\n- two\nFix: Thus.\n1. First\n2. Then',
        "Fix:\n```python\nBLOCK-9: x\nshow('SUGGEST-4')\n```",
        'Fix: Call `show("BLOCK-9")`, as for BLOCK-8.',
        "Why: It prints\n\n    BLOCK-9: x\n    run(BLOCK-8)",
    ],
)
def test_a_findings_own_quotes_lists_and_samples_cost_no_paste(more):
    judgement = read(REVIEWING, review("BLOCK-1: Ids clash", more))
    assert (judgement.problems, judgement.warnings, len(judgement.replies[0].raised)) == ([], [], 1)


@seeded
@given(st.sampled_from(["N/A; ", "None; ", "无；", "None. ", "N/A - "]), sentences, st.booleans())
def test_what_follows_none_is_asked_about_or_warned_of(none, words, passes):
    judgement = read(REVIEWING, review(f"BLOCK-1: {none}{words}", verdict="pass" if passes else "revise"))
    said = [*judgement.warnings, *(point.title for point in judgement.replies[0].raised)]
    assert any(words[:30] in text for text in said)


def test_the_finding_after_none_is_kept_once_it_has_a_severity():
    first = review("BLOCK-1: N/A; keys never expire")
    assert codes(REVIEWING, first) == ["no_severity BLOCK-1"]
    assert s.titles(accepted(REVIEWING, first, reply("BLOCK-1: Keys never expire"))) == [
        ("BLOCK-1", "Keys never expire")
    ]


@seeded
@given(sentences, st.sampled_from(["\n", "\n\n", "\nPLAN: Wait.\n"]))
def test_unlabelled_prose_for_a_missing_member_is_nobodys(words, gap):
    first, both = reply(s.STRICT + gap + words), reply(s.STRICT, s.OUTSIDE)

    judgement = read(s.PANEL, first, both)

    assert not read(s.PANEL, first).replies[0].fields
    assert judgement.ok
    assert words not in str(judgement.replies)
    assert any(words[:30] in notice for notice in judgement.notices)


PARTS = ["Quote: delete the key", "Why: A race.", "Fix: Commit first."]


@pytest.mark.parametrize("prefix", ["BLOCK", "SUGGEST"])
def test_a_further_reason_and_fix_with_no_title_is_a_finding_as_grave_as_the_one_above(prefix):
    one = accepted(REVIEWING, review(f"{prefix}-1: Stale", *PARTS, "Why: It is slow.", "Fix: Batch."))
    assert s.titles(one) == [(f"{prefix}-1", "Stale"), (f"{prefix}-2", "It is slow.")]


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("prefix", ["BLOCK", "SUGGEST"])
@pytest.mark.parametrize(
    "line",
    ["Severity: high", "严重程度：高", "Gravité : élevée", "File: a.py\nLine: 3\n**Важность:** высокая"],
)
def test_a_tag_with_one_word_is_no_point(prefix, place, line):
    judgement = read(REVIEWING, review(f"{prefix}-1: Stale", *PARTS[:place], line, *PARTS[place:]))
    assert (judgement.problems, judgement.warnings, len(judgement.replies[0].raised)) == ([], [], 1)


def test_a_one_word_title_that_may_block_is_named_under_a_suggestion():
    assert "Bloquant" in read(REVIEWING, review("SUGGEST-1: Rename", "Bloquant: Course", *PARTS)).notices[0]


@pytest.mark.parametrize(
    "parts",
    [
        "Why: A race.\nFix:\n方案1：先提交\n方案2：加锁",
        "Why: A race.\nFix: 方案1：先提交\n方案2：加锁",
        "Why: A race.\nFix: Два пути:\nВариант 1: так\nВариант 2: иначе",
        "Why: It is assumed.\nUTF-8: never checked\nFix: Check it.",
        "Why: A race.\nFix: Pin it.\nSHA-256: 9f86d081",
    ],
)
def test_a_line_that_a_part_claims_or_that_counts_no_points_is_named_without_a_warning(parts):
    judgement = read(REVIEWING, review("BLOCK-1: Stale", parts))
    assert (judgement.problems, judgement.warnings, len(judgement.replies[0].raised)) == ([], [], 1)
    assert "looks like a point" in judgement.notices[0]


def test_another_label_after_such_a_series_is_still_a_warning():
    parts = "Why: A race.\nFix:\n方案1：先提交\n方案2：加锁\nBLOQUANT-2: Pas de canari"
    (warning,) = read(REVIEWING, review("BLOCK-1: Stale", parts)).warnings
    assert "BLOQUANT-2" in warning
