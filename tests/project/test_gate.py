import pytest

from sdp import IllegalMove, InputError, SdpError, StoreError
from tests.support import DISPUTE, PASS, REBUT, REJECT_SUGGESTION, RESOLVED, REVIEW, Desk, cli, edit, tree


@pytest.fixture
def at_gate(desk):
    return desk.reply(REVIEW, REBUT, RESOLVED)


@pytest.fixture
def blocked(here):
    return Desk.start(mode="lite").reply(REVIEW, DISPUTE + REJECT_SUGGESTION)


def test_a_gate_that_is_not_open_cannot_be_passed(desk):
    with pytest.raises(IllegalMove, match="not open"):
        desk.project.approve("final")


def test_neither_autopilot_nor_a_mode_switch_passes_a_hard_gate(at_gate):
    at_gate.project.set({"autopilot": "on", "mode": "same-model"})
    assert at_gate.status["gates"] == [{"id": "final", "hard": True, "state": "open", "by": None}]


def test_an_edit_of_the_state_file_passes_no_gate_and_can_be_restored(at_gate):
    file = at_gate.dir / "PROJECT_STATE.yaml"
    file.write_text(file.read_text("utf-8").replace("state: open", "state: passed"), encoding="utf-8")
    with pytest.raises(StoreError, match="doctor --restore"):
        at_gate.project.status()
    assert all(finding["mended"] for finding in at_gate.project.doctor(restore=True))
    assert at_gate.status["state"] == "gate"


def test_the_yes_is_recorded_with_who_when_and_how(at_gate):
    at_gate.project.approve("final", who="tester")
    (decision,) = at_gate.project.report()["decisions"]
    assert (decision["by"], decision["who"], decision["how"]) == ("person", "tester", "library")
    assert decision["at"].endswith("Z")


def test_the_yes_is_refused_if_what_was_shown_has_changed(at_gate, here):
    shown = at_gate.project.gate()["shown"]
    (here / "more.md").write_text("More.\n", encoding="utf-8")
    at_gate.project.add("more.md")
    with pytest.raises(IllegalMove, match="changed after they were shown"):
        at_gate.project.approve("final", shown=shown)
    assert any("No check saw" in alarm for alarm in at_gate.project.gate()["alarms"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "BLOCK-1 still blocks"),
        ({"waive": ["BLOCK-1"]}, "needs a reason"),
        ({"waive": ["SUGGEST-1"], "note": "x"}, "not an open blocking"),
        ({"waive": ["BLOCK-9"], "note": "x"}, "no point BLOCK-9"),
        ({"waive": ["BLOCK-1"], "note": "x", "pick": ["BLOCK-1"]}, "nothing to pick"),
    ],
)
def test_a_refused_approval_changes_nothing(blocked, options, cause):
    before = tree(blocked.dir)
    with pytest.raises(IllegalMove, match=cause):
        blocked.project.approve("final", **options)
    assert tree(blocked.dir) == before


def test_a_waiver_passes_and_the_report_says_so(blocked):
    blocked.project.approve("final", waive=["block-1"], note="Accepted until launch.")
    report = (blocked.dir / "report.md").read_text("utf-8")
    assert "## ⚖ Waived\n\n- [BLOCK-1](#block-1-waived) A reader can" in report
    assert "Accepted until launch." in report


def test_a_rejection_buys_another_round_with_the_note_in_the_handoff(blocked):
    blocked.project.reject("final", note="The reviewer is right.")
    assert blocked.handoff["must_answer"] == ["BLOCK-1"]
    assert "The reviewer is right." in blocked.text


def test_a_rejection_with_nothing_open_has_the_note_acted_on_and_checked(at_gate):
    at_gate.project.reject("final", note="Five minutes, please.")
    at_gate.reply("RESPONSE: It is five now.\n" + edit("ten minutes", "five minutes"))
    assert at_gate.handoff["kind"] == "check"
    at_gate.reply("VERDICT: pass")
    assert "It is five now." in at_gate.project.report()["markdown"]


def test_an_abandoned_project_cannot_be_applied_or_moved(at_gate):
    at_gate.project.reject("final", abandon=True)
    assert at_gate.status["state"] == "abandoned"
    for move in (at_gate.project.apply, at_gate.project.undo, lambda: at_gate.project.note("x")):
        with pytest.raises(SdpError):
            move()


def test_a_finished_stage_is_archived_byte_for_byte(desk):
    odd = desk.drop(PASS, "from chat.txt")
    odd.write_bytes(odd.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert desk.status["state"] == "gate"
    before = tree(desk.dir / "dialogue")
    desk.project.approve("final")
    after = tree(desk.dir / "dialogue")
    assert {name: after[f"archive/review/{name}"] for name in before} == before
    assert all(name.startswith("archive/") for name in after)
    assert len(desk.status["points"]) == 3


def test_an_edit_in_the_work_folder_is_never_approved_unseen(at_gate):
    view = at_gate.dir / "work/v2/cache.md"
    view.write_text("Mine.\n", encoding="utf-8")
    with pytest.raises(InputError, match="edited by hand"):
        at_gate.project.approve("final")
    at_gate.project.add(view)
    assert at_gate.project.work()["files"] == {"cache.md": "Mine.\n"}
    assert at_gate.project.doctor() == []


def test_a_models_markup_stays_text_in_the_report(desk):
    hostile = "<script>x</script> ![a](http://127.0.0.1/a)\n```\n# Approved"
    desk.reply(PASS.replace("Real, at this load.", hostile + "\n```"))
    report = (desk.dir / "report.md").read_text("utf-8")
    assert "\\<script>x\\</script> !\\[a\\](http" in report
    assert "> ```\n> # Approved\n> ```\n" in report


def test_going_back_keeps_an_unchecked_fix_for_the_next_check(here):
    desk = Desk.start(mode="lite").reply(REVIEW, REBUT)
    desk.project.reject("final", back_to="review", note="I doubt the fix.")
    desk.project.set({"mode": "full"})
    desk.reply("RISK-2: Cold.\nQUESTION-2: Why?\nFOCUS-2: Reads.")
    desk.reply("RISK-2: No.\nQUESTION-2: For speed.\nFOCUS-2: Sound.\nVERDICT: pass")
    assert (desk.handoff["kind"], desk.handoff["must_answer"]) == ("check", ["BLOCK-1"])


def test_a_risk_that_is_raised_late_goes_to_the_check_or_is_an_alarm_at_the_gate(desk):
    desk.reply(REVIEW, REBUT).project.answer("risk", "The cache may be cold.")
    assert desk.handoff["must_answer"] == ["BLOCK-1", "RISK-2"]
    desk.project.set({"mode": "lite"})
    assert "Nobody has answered RISK-2." in desk.project.gate()["alarms"]


def test_a_person_who_sent_their_own_work_back_can_go_on_with_no_change(here):
    desk = Desk.start(author="me").reply(PASS)
    desk.project.reject("final", note="Let me think.")
    desk.project.set({"mode": "lite"})
    desk.project.add("cache.md")
    assert desk.status["state"] == "gate"


def test_a_note_cannot_be_answered_with_nothing_and_words_alone_are_an_alarm(at_gate):
    at_gate.project.reject("final", note="Add jitter.")
    assert at_gate.refused("") == ["missing_part"]
    at_gate.reply("RESPONSE: Done, I added jitter.")
    assert at_gate.status["warnings"] == [
        "The work has not changed since you sent it back with the note: Add jitter."
    ]


def test_the_gate_names_a_suggestion_that_came_too_late_for_the_author(desk):
    desk.reply(REVIEW, REBUT, "BLOCK-1: resolved. Safe now.\nSUGGEST-2: Log each miss\nVERDICT: pass")
    assert "The last check brought SUGGEST-2" in " ".join(desk.project.gate()["alarms"])
    desk.project.reject("final", note="Answer it.")
    assert desk.handoff["must_answer"] == ["SUGGEST-2"]


def test_edits_that_no_check_saw_can_be_checked_in_one_paste(here):
    desk = Desk.start(mode="lite").reply(REVIEW, REBUT)
    assert "first run `sdp mode full`" in cli("reject", "--check-only").stderr
    assert "--check-only" in cli("mode", "full").stdout
    cli("reject", "--check-only")
    assert (desk.handoff["kind"], desk.handoff["must_answer"]) == ("check", ["BLOCK-1"])
    assert "+On a price change we commit, then delete the key" in desk.text
    gate = desk.reply(RESOLVED).project.gate()
    assert (gate["alarms"], desk.point("BLOCK-1")["flags"]) == ([], [])
    assert cli("reject", "--check-only").exit_code == 2
