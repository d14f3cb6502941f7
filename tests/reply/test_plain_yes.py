"""Rule 2: closing takes a plain yes, and the rest of the reply agrees with it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sdp
from sdp.model.request import Known
from sdp.registry import all_kinds
from tests.reply import samples as s
from tests.reply.samples import CHECKING, read, reply
from tests.reply.wordings import phrases, sentences
from tests.support import REBUT, RESOLVED, REVIEW, cli, unlinked

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)


def settling_words():
    """Each settling word of each flow, with a handoff that asks for just that, and its line's label."""
    for kind in all_kinds():
        bare = kind._replace(raises=(), fields=())
        for answers in kind.answers:
            asked = s.request(s.expect(bare, [Known("POINT-1", answers.kind, "The order is wrong")]))
            yield from ((asked, "POINT-1", word, answers.words) for word in answers.words if word.settles)
        for field in kind.fields:
            asked = s.request(s.expect(bare._replace(fields=(field,))))
            yield from ((asked, field.name, word, field.words) for word in field.words if word.settles)


settling = st.sampled_from(list(settling_words()))
signs = st.sampled_from([*"❌✗✘❎🚫⛔🔴🟡⚠❓⏳👎☐☒×¬", "[ ]", "( )"])


def judged(case, text):
    asked, label, word, _ = case
    edits = [s.EDIT] if asked.expects[0].kind.takes_work else []
    judgement = read(asked, reply(f"{label}: {text}", *edits))
    one = judgement.replies[0]
    if judgement.problems or word.word not in [*one.fields.values(), *(a.status for a in one.answers)]:
        return "refused"
    return "warned" if judgement.warnings else "plain"


def test_the_words_that_close_a_finding_or_pass_a_gate_all_settle():
    assert {"resolved", "withdrawn", "fixed", "accepted", "pass", "agree", "concede", "accept", "low"} <= {
        word.word for _, _, word, _ in settling_words()
    }


@seeded
@given(settling, signs, st.sampled_from(["{sign} {word}. ", "{word} {sign}. ", "{word}: {sign} "]), sentences)
def test_a_sign_other_than_a_tick_is_no_plain_yes(case, sign, form, reason):
    result = judged(case, form.format(sign=sign, word=case[2].word) + reason)
    assert result == "refused" or (result == "warned" and case[2].needs_reason)


@seeded
@given(settling, st.sampled_from(["{}, {}.", "{} ({}).", "{}: {}", "{}; {}", "{}，{}。"]), phrases(1, 9))
def test_a_word_with_a_clause_joined_to_it_is_no_plain_yes(case, form, clause):
    assert judged(case, form.format(case[2].word, clause)) != "plain"


@seeded
@given(st.sampled_from(["{}, {}.", "{} ({}).", "{}: {}"]), phrases(1, 2))
def test_a_qualifier_leaves_a_blocking_finding_open(form, qualifier):
    judgement = read(CHECKING, reply(f"BLOCK-1: {form.format('resolved', qualifier)}", "VERDICT: pass"))
    assert [problem.code for problem in judgement.problems] == ["ambiguous"]


@seeded
@given(settling, phrases(1, 4), st.sampled_from([". {}: {}.", ". {}. {}"]), st.integers(0, 3))
def test_another_status_further_on_is_no_plain_yes(case, words, form, pick):
    others = [word.word for word in case[3] if word != case[2]]
    assert judged(case, case[2].word + form.format(words, others[pick % len(others)])) != "plain"


@seeded
@given(settling, st.sampled_from(["{}. {}", "✅ **{}**. {}", "✔️ {}。{}", "`{}`! {}"]), sentences)
def test_a_word_that_stands_alone_costs_no_paste_and_no_warning(case, form, reason):
    assert judged(case, form.format(case[2].word, reason)) == "plain"


@seeded
@given(sentences, st.sampled_from(["resolved", "withdrawn"]), st.sampled_from(["revise", "reject", "修改"]))
def test_closing_everything_and_not_passing_is_a_warning(reason, word, verdict):
    (warning,) = read(CHECKING, reply(f"BLOCK-1: {word}. {reason}", f"VERDICT: {verdict}")).warnings
    assert "BLOCK-1" in warning


@pytest.mark.parametrize(
    "answer", ["❌ BLOCK-1: resolved", "- [ ] BLOCK-1: resolved", "BLOCK-1 (teilweise): resolved"]
)
def test_a_sign_or_a_tag_beside_the_id_is_a_warning(answer):
    assert read(CHECKING, reply(answer, "VERDICT: pass")).warnings


def test_a_chat_models_habits_cost_no_paste_and_no_warning():
    text = reply(
        "**BLOCK-1:** ✅ **Resolved** — the commit now comes first, as I asked.",
        "## Summary\n| Id | Finding | Status |\n|---|---|---|\n| BLOCK-1 | Cache race | ✅ Resolved |",
        "**VERDICT:** pass (no blocking findings)",
    )
    judgement = read(CHECKING, f"Sure!\n{text}Let me know if you want more.")
    assert (judgement.problems, judgement.warnings) == ([], [])


def test_the_warning_is_in_status_gate_and_report_and_goes_with_an_undo(desk):
    desk.reply(REVIEW, REBUT, RESOLVED.replace("pass", "revise"))
    project, said = desk.project, "though the reply closes BLOCK-1"

    for place in (desk.status["warnings"], project.gate()["alarms"], unlinked(project.report()["markdown"])):
        assert said in str(place)
    assert said in " ".join(cli("status").output.split())

    project.undo()
    assert said not in str(desk.reply(RESOLVED).status["warnings"])


def test_a_notice_reaches_the_gate_and_the_report_and_no_handoff(desk):
    desk.project.submit(desk.wrap(REVIEW) + "Der Anhang fehlt")
    assert "Der Anhang fehlt" not in desk.text
    desk.reply(REBUT, RESOLVED)

    assert "Der Anhang fehlt" in str(desk.project.gate()["remarks"])
    assert "Der Anhang fehlt" in desk.project.report()["markdown"]
    assert "Der Anhang fehlt" not in str(desk.status["warnings"])


@pytest.mark.parametrize(
    "text", ["❌ accepted", "accepted, zum Teil", "accepted (aber nur wenn es nichts kostet)"]
)
def test_a_person_is_asked_for_a_plain_word_too(desk, text):
    desk.reply(REVIEW)
    with pytest.raises(sdp.InputError, match="stands alone"):
        desk.project.answer("SUGGEST-1", text)


@seeded
@given(settling, st.sampled_from([*"❌✗🚫🔴👎😊", "⚠️"]), st.sampled_from(["", "Nein ", "まだ"]))
def test_a_sign_after_the_full_stop_is_a_warning_and_costs_no_paste(case, sign, words):
    assert judged(case, f"{case[2].word}. {words}{sign}\nIt is in the text.") == "warned"


def test_a_cheer_is_a_tick():
    judgement = read(CHECKING, reply("BLOCK-1: resolved. 🎉", "VERDICT: pass"))
    assert (judgement.problems, judgement.warnings) == ([], [])


@seeded
@given(st.sampled_from(["{}, {}.", "{} ({})", "{}（{}）"]), phrases(1, 3))
def test_a_qualifier_on_a_claimed_change_is_a_warning_and_costs_no_paste(form, words):
    answers = f"BLOCK-1: {form.format('fixed', words)}", f"SUGGEST-1: {form.format('accepted', words)}"
    judgement = read(s.REBUTTING, reply(*answers, s.EDIT))
    assert (judgement.problems, len(judgement.warnings)) == ([], 2)
