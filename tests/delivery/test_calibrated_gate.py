import pytest

from sdp import IllegalMove
from tests.delivery.scenes import DECK, LEAK, MEND, PASS, TERM, THREE, change, finding, work

REVISE = "VERDICT: revise"
FIXED = "BLOCK-1: fixed. It was 15.\n" + change("14 months", "15 months")
RESOLVED = "BLOCK-1: resolved. It adds up now.\n" + PASS
INTENT = "BLOCK-1: I will work the payback out again."


def test_three_rounds_each_have_their_focus_and_then_a_person_decides(audit):
    for focus in ("direction, tone", "completeness, compliance", "risk wording"):
        assert audit.text.count("\n- " + focus) == 1
        assert audit.at == "audit"
        audit.reply(PASS)
    assert audit.gate("audit") == {"id": "audit", "hard": True, "state": "open", "by": None}
    assert audit.approve().status["stage"] == "delivery"


def test_p2_alone_is_answered_and_goes_on_by_itself(audit):
    audit.reply(finding("P2") + PASS)
    assert audit.handoff["must_answer"] == ["SUGGEST-1"]
    audit.reply("SUGGEST-1: accepted. Rounded.\n" + change("14 months", "about a year"))
    assert "audit round 2" in audit.text
    assert "gate_opened" not in audit.events()


def test_p1_is_fixed_and_checked_and_then_a_person_looks(audit):
    assert audit.reply(finding("P1") + REVISE).at == "rebut"
    assert "priority: P1" in audit.text
    audit.project.set({"autopilot": True})
    assert audit.reply(FIXED, RESOLVED).at == "gate audit"
    assert "starts the next round" in audit.status["warnings"][0]
    assert "+A van pays back in 15 months." in audit.project.gate()["changes"]["diff"]
    assert "audit round 2" in audit.approve().text
    assert audit.gate("audit")["state"] == "ahead"
    assert audit.reply(PASS).at == "audit"


def test_p0_waits_for_a_yes_to_the_plan_before_anything_changes(audit):
    audit.reply(finding("P0") + finding("P1", 2) + REVISE)
    assert (audit.at, audit.handoff["must_answer"]) == ("fix-plan", ["BLOCK-1"])
    audit.project.set({"autopilot": True})
    audit.reply(INTENT)
    assert (audit.at, audit.status["version"]) == ("gate audit", 1)
    assert "--waive" not in " ".join(audit.status["next"])
    audit.approve(note="Keep the old figure in a footnote.")
    assert audit.handoff["must_answer"] == ["BLOCK-1", "BLOCK-2"]
    assert "approved your plan" in audit.text
    assert "in a footnote" in audit.text
    audit.reply("BLOCK-2: fixed. The same figure.\n" + FIXED, "BLOCK-2: resolved. So it is.\n" + RESOLVED)
    assert audit.at == "gate audit"


def test_an_edit_that_comes_with_the_plan_changes_nothing(audit):
    audit.reply(finding("P0") + REVISE).say(INTENT + "\n" + change("14 months", "15 months"))
    assert "14 months" in audit.project.work()["files"]["deck.md"]


def test_a_plan_that_is_sent_back_is_made_again(audit):
    audit.reply(finding("P0") + REVISE, INTENT).reject("Drop the figure instead.")
    assert audit.at == "fix-plan"
    assert "Drop the figure instead." in audit.text
    assert audit.reply("BLOCK-1: I will drop it.").approve().at == "rebut"


def test_a_p0_that_the_person_waives_costs_no_further_paste(audit):
    audit.reply(finding("P0") + REVISE, "BLOCK-1: The finding is wrong: the source says 14.")
    audit.approve(waive=["BLOCK-1"], note="It is 14.")
    assert "audit round 2" in audit.text


def test_the_yes_to_a_plan_does_not_let_an_unmended_p0_through(audit):
    audit.reply(finding("P0") + REVISE, INTENT).approve()
    audit.reply(FIXED, "BLOCK-1: unresolved. Still wrong.\n" + REVISE)
    with pytest.raises(IllegalMove, match="BLOCK-1 still blocks"):
        audit.approve()
    assert audit.reject().at == "rebut"


def test_a_p0_that_a_check_raises_needs_its_plan_too(audit):
    audit.reply(finding("P1") + REVISE, FIXED, "BLOCK-1: resolved. Yes.\n" + finding("P0", 2) + REVISE)
    assert audit.reject().at == "fix-plan"
    assert audit.reply("BLOCK-2: I will redo it.").approve().handoff["must_answer"] == ["BLOCK-2"]


def test_the_verdict_reject_goes_to_a_person_and_skips_no_plan(audit):
    assert audit.reply(finding("P0") + "VERDICT: reject").at == "gate audit"
    assert audit.reject().at == "fix-plan"


def test_a_withdrawn_p1_is_still_shown_to_a_person(audit):
    audit.reply(finding("P1") + REVISE, "BLOCK-1: disputed. The source says 14.")
    assert audit.reply("BLOCK-1: withdrawn. So it does.\n" + PASS).at == "gate audit"


def test_a_p1_in_the_last_round_needs_one_yes_and_not_two(audit):
    audit.reply(PASS, PASS, finding("P1") + REVISE, FIXED, RESOLVED)
    assert audit.approve().status["stage"] == "delivery"


def test_a_blocking_finding_with_no_priority_is_asked_for_one(audit):
    assert audit.refused("BLOCK-1: The payback is wrong\n" + REVISE) == ["missing_part"]
    assert "BLOCK-1 needs a Priority line" in audit.text
    audit.reply("BLOCK-1: The payback is wrong\nPriority: P0")
    assert (audit.at, audit.handoff["must_answer"]) == ("fix-plan", ["BLOCK-1"])


@pytest.mark.parametrize(
    ("written", "next"),
    [
        ("BLOCK-1 (P0): The payback is wrong", "fix-plan"),
        ("BLOCK-1: [P1] The payback is wrong", "rebut"),
        ("**BLOCK-1**: The payback is wrong\n- **Priority:** p0", "fix-plan"),
        ("BLOCK-1: 回本期有误\n优先级：Ｐ０", "fix-plan"),
        ("BLOCK-1: P0 revenue is wrong\nPriority: P1", "rebut"),
        ("SUGGEST-1: The payback is wrong\nPriority: P0", "fix-plan"),
    ],
)
def test_a_priority_is_read_as_models_write_it(audit, written, next):
    assert audit.reply(f"{written}\n{REVISE}").at == next


@pytest.mark.parametrize(
    "written", ["(P0): Wrong\nPriority: P1", ": Wrong\nPriority: P0 or P1", ": Wrong\nPriority: P2"]
)
def test_a_hedged_priority_is_never_guessed(audit, written):
    assert audit.refused(f"BLOCK-1 {written}\n{REVISE}") == ["missing_part"]


def test_a_fix_that_brings_a_term_is_sent_back_before_the_reviewer_sees_it(audit):
    audit.reply(finding("P1") + REVISE, "BLOCK-1: fixed. See.\n" + change("14 months", f"15, as in {TERM}"))
    assert (audit.handoff["seat"], audit.handoff["must_answer"]) == ("executor", ["BLOCK-2"])
    audit.reply(f"BLOCK-2: fixed. {TERM} is gone.\n" + change(f"15, as in {TERM}", "15 months"))
    assert audit.at == "audit-check"
    assert TERM not in audit.text
    assert "forbidden_terms_checked: true" in audit.text


def test_a_file_that_the_person_adds_is_scanned_before_the_reviewer_sees_it(audit, here):
    assert audit.at == "audit"
    (here / "deck.md").write_text(LEAK, encoding="utf-8")
    audit.project.add("deck.md")
    assert [handoff["seat"] for handoff in audit.status["handoffs"]] == ["executor"]
    assert "audit round 1" in audit.reply("BLOCK-1: fixed. It is gone.\n" + MEND).text


def test_a_term_that_is_added_during_a_round_costs_no_paste_and_is_found_before_the_gate(audit):
    handoff = audit.reply(finding("P1") + REVISE, FIXED).handoff["id"]
    audit.project.forbid(["van"])
    assert audit.handoff["id"] == handoff
    assert audit.reply(RESOLVED).project.gate()["blocking"] == ["BLOCK-2"]


def test_fewer_rounds_drop_no_focus(start_audit):
    audit = start_audit(audit_rounds=2).reply(PASS)
    assert "completeness, compliance" in audit.text
    assert "risk wording" in audit.text
    assert audit.reply(PASS).at == "gate audit"


def test_lite_has_one_audit_and_its_fixes_reach_the_person_unchecked(start_audit):
    audit = start_audit(mode="lite")
    assert all(focus in audit.text for focus in ("direction, tone", "completeness", "risk wording"))
    assert audit.reply(finding("P1") + REVISE, FIXED).at == "gate audit"
    assert audit.point("BLOCK-1")["flags"] == ["unchecked"]


def test_same_model_needs_five_findings_and_can_withdraw_its_own(start_audit):
    audit = start_audit(mode="same-model")
    assert audit.handoff["seat"] == "executor"
    assert audit.refused(finding("P1") + REVISE) == ["too_few_blocking"]
    audit.project.set({"min_blocking": 1})
    audit.reply("BLOCK-1: disputed. The source says 14.", "BLOCK-1: withdrawn. So it does.\n" + PASS)
    assert audit.point("BLOCK-1")["state"] == "withdrawn"


def test_a_person_can_be_the_executor(start_audit, here):
    audit = start_audit(author="me").reply(finding("P0") + REVISE).approve()
    (here / "deck.md").write_text("# Summary\n\nIt pays back in 15 months.\n", encoding="utf-8")
    audit.project.answer("BLOCK-1", "fixed. It was 15.")
    assert audit.reply(RESOLVED).at == "gate audit"


def test_undo_takes_a_round_back(audit):
    audit.reply(PASS).project.undo()
    assert "audit round 1" in audit.text


def alarms(audit):
    return " ".join(audit.project.gate()["alarms"])


def written_again(audit):
    audit.reply(finding("P0") + finding("P2") + "VERDICT: reject").reject(back_to="execution")
    assert audit.handoff["must_answer"] == ["BLOCK-1", "SUGGEST-1"]
    assert "Fault 1 in the payback" in audit.text
    new = THREE + work("deck.md", DECK.replace("14", "15"))
    return audit.reply("BLOCK-1: fixed. It was 15.\nSUGGEST-1: rejected. It is round.\n" + new)


@pytest.mark.parametrize("settings", [{}, {"mode": "lite"}, {"lang": "zh"}])
def test_findings_go_back_with_the_work_and_the_next_audit_checks_them(start_audit, settings):
    audit = written_again(start_audit(**settings))
    assert (audit.at, audit.handoff["must_answer"][-1]) == ("audit-check", "BLOCK-1")
    assert audit.text.count("\n- direction, tone") + audit.text.count("\n- 方向、语气") == 1
    assert "It was 15." in audit.text
    assert audit.reply(RESOLVED).at == "gate audit"
    assert audit.point("BLOCK-1")["state"] == "resolved"
    assert len(audit.handoffs) == 3


def test_a_p0_that_the_new_version_still_has_cannot_pass_and_gets_its_plan(audit):
    still = "BLOCK-1: unresolved. It is 16.\n"
    assert written_again(audit).refused(still + PASS) == ["verdict_conflict"]
    assert audit.reply(still + REVISE).at == "fix-plan"


def test_an_audit_that_is_begun_again_judges_what_was_open(audit):
    audit.reply(finding("P0") + "VERDICT: reject").reject(back_to="audit")
    assert audit.handoff["must_answer"] == ["BLOCK-1"]
    assert "sent it back" not in alarms(audit.reply("BLOCK-1: withdrawn. It is 14.\n" + PASS))


def test_what_the_scan_found_goes_back_to_the_executor_and_not_to_the_reviewer(audit):
    audit.reply(PASS, PASS, PASS).project.forbid(["20,000"])
    assert "holds the forbidden term" in audit.reject(back_to="execution").text
    audit.write(DECK.replace("20,000", "little"))
    assert audit.at == "audit"
    assert "20,000" not in audit.text


@pytest.mark.parametrize("before", [0, 2])
def test_revise_with_no_finding_stops_and_the_round_can_be_done_again(audit, before):
    audit.reply(*[PASS] * before, "I could not review this.\n" + REVISE)
    assert "names no finding" in alarms(audit)
    assert audit.reject("The deck is attached.").at == "audit"
    assert f"audit round {before + 1}" in audit.text
    assert ("- direction, tone", "", "- risk wording")[before] in audit.text
    assert (
        alarms(audit.reply(*[PASS] * (3 - before)))
        == "Audit round 3 was the last. A yes here ends the audit."
    )


def test_a_person_can_count_a_round_that_named_no_finding(audit):
    assert "audit round 2" in audit.reply(REVISE).approve().text
    assert "audit round 3" in audit.reply(PASS).text


def test_the_gate_speaks_of_a_fix_only_where_there_was_one(audit):
    said = alarms(audit.reply(finding("P1") + "VERDICT: reject"))
    assert "fixed" not in said
    assert "--back-to execution" in said
    assert "found and fixed" in alarms(audit.reject().reply(FIXED, RESOLVED))


def test_a_note_counts_as_ignored_only_once_the_executor_could_change_the_work(audit):
    audit.reply(finding("P0") + REVISE, INTENT).reject("Drop it.").reply("BLOCK-1: I will drop it.")
    assert "sent it back" not in alarms(audit)
    dispute = ("BLOCK-1: disputed. The source says 14.", "BLOCK-1: unresolved. It says 15.\n" + REVISE)
    audit.approve().reply(*dispute).reject("Mend it.").reply(*dispute)
    assert "sent it back with the note: Mend it." in alarms(audit)


def test_same_model_answers_are_labelled_by_their_step(start_audit):
    audit = start_audit(mode="same-model", min_blocking=1)
    audit.reply("The whole deck reads as if it were written in haste.\n\n" + finding("P1") + REVISE)
    assert "(audit) The whole deck" in audit.text
    audit.reply(FIXED, "BLOCK-1: unresolved. It is 16.\n" + REVISE).reject()
    assert "(rebut) fixed" in audit.text
    assert "(audit-check) unresolved" in audit.text
    assert "(executor)" not in audit.text
