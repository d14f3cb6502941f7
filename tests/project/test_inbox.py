import errno
from pathlib import Path

import pytest

import sdp
from sdp import IllegalMove, InputError, Project, StoreError
from tests.support import ANSWERS, BLOCK, FIX, REBUT, REJECT_SUGGESTION, RESOLVED, REVIEW, edit, tree


@pytest.mark.parametrize(
    "name",
    ["001-review.reply.md", "001-REVIEW.REPLY.MD", "001-review.reply.md.txt", "001-review.reply (1).md"],
)
def test_a_file_with_the_replys_name_needs_no_id(desk, name):
    (desk.dir / "dialogue" / name).write_text(REVIEW, encoding="utf-8")
    assert desk.handoff["kind"] == "rebut"


@pytest.mark.parametrize("name", ["Untitled.txt", "001-review.handoff.md"])
def test_a_file_with_an_open_id_needs_no_name(desk, name):
    desk.drop(REVIEW, name)
    assert (desk.handoff["kind"], desk.status["strays"]) == ("rebut", [])


def test_the_next_reply_saved_over_the_last_one_is_taken_and_both_are_kept(desk):
    first = desk.drop(REVIEW)
    sent = first.read_bytes()
    desk.drop(REBUT, first.name)
    assert desk.handoff["kind"] == "check"
    assert (desk.dir / "dialogue/judged/001-review.try-1.md").read_bytes() == sent


def test_editors_files_are_passed_over_and_other_strays_are_named(desk):
    for name in (".001-review.reply.md.swp", "001-review.reply.md~", "001-review.reply (conflicted copy).md"):
        desk.drop(REVIEW, name)
    (desk.dir / "dialogue/notes.md").write_text("Call the bank.", encoding="utf-8")
    assert desk.handoff["kind"] == "review"
    assert [Path(stray["path"]).name for stray in desk.status["strays"]] == [
        "001-review.reply (conflicted copy).md",
        "notes.md",
    ]


def test_a_copy_of_the_handoff_is_no_reply(desk):
    (desk.dir / "dialogue/copy.md").write_text(desk.text, encoding="utf-8")
    assert desk.handoff["problems"] == []
    assert not desk.project.is_reply(desk.text)
    assert desk.project.is_reply(desk.wrap(REVIEW))


def test_peek_and_validate_change_nothing(desk):
    reply = desk.drop(REVIEW).read_text("utf-8")
    before = tree(desk.dir)
    assert desk.project.status(peek=True)["handoffs"][0]["kind"] == "review"
    assert desk.project.validate(reply)["ok"]
    assert not desk.project.validate(BLOCK)["ok"]
    assert tree(desk.dir) == before


def test_taking_a_reply_in_twice_changes_nothing(desk):
    reply = desk.wrap(REVIEW)
    desk.project.submit(reply)
    before = tree(desk.dir)
    again = desk.project.submit(reply.replace("\n", "\r\n"))
    assert (again["ok"], again["already"]) == (True, True)
    assert (desk.status["taken"], tree(desk.dir)) == ([], before)


def test_a_refused_reply_moves_nothing_and_its_repair_is_merged(desk):
    desk.drop(REVIEW.replace("QUESTION-1: Yes, for now.\n", ""))
    handoff = desk.handoff
    assert [(p["code"], p["point"]) for p in handoff["problems"]] == [("unanswered", "QUESTION-1")]
    assert len(desk.status["points"]) == 3
    note = desk.project.next()
    assert (note["repair"], note["path"]) == (True, handoff["repair_path"])
    assert "QUESTION-1: <" in note["text"]
    assert "RISK-1" not in note["text"]

    desk.drop("QUESTION-1: One is enough.")

    assert desk.handoff["must_answer"] == ["BLOCK-1", "SUGGEST-1"]
    assert desk.point("QUESTION-1")["thread"][0]["text"] == "One is enough."


def test_a_repair_added_to_the_end_of_the_same_file_is_merged(desk):
    path = desk.drop(REVIEW.replace("QUESTION-1: Yes, for now.\n", ""))
    repair = desk.wrap("QUESTION-1: One is enough.")
    path.write_text(path.read_text("utf-8") + "\n" + repair, encoding="utf-8")
    assert desk.handoff["must_answer"] == ["BLOCK-1", "SUGGEST-1"]


def test_a_reply_saved_in_two_pieces_moves_nothing_until_it_is_whole(desk):
    whole, path = desk.wrap(REVIEW), Path(desk.handoff["reply_path"])
    path.write_text(whole[: whole.index("stale price")], encoding="utf-8")
    assert "cut_off" in [problem["code"] for problem in desk.handoff["problems"]]
    path.write_text(whole, encoding="utf-8")
    assert desk.handoff["must_answer"] == ["BLOCK-1", "SUGGEST-1"]
    assert desk.point("BLOCK-1")["title"] == "A reader can put a stale price back"


def test_a_file_that_is_still_growing_is_not_judged(desk, monkeypatch):
    whole, path = desk.wrap(REVIEW), Path(desk.handoff["reply_path"])
    path.write_text(whole[:60], encoding="utf-8")
    monkeypatch.setattr("sdp.intake.taking_in.SETTLE_SECONDS", 60)
    monkeypatch.setattr("time.sleep", lambda seconds: path.write_text(whole, encoding="utf-8"))
    assert desk.project.status()["taken"] == []
    assert desk.handoff["kind"] == "rebut"
    assert "reply_refused" not in desk.events()


def test_a_wrong_file_gets_no_repair_note_and_cancels_none(desk):
    Path(desk.handoff["reply_path"]).write_bytes(b"")
    assert (desk.handoff["problems"][0]["code"], desk.handoff["repair_path"]) == ("not_a_reply", None)
    desk.refused(ANSWERS + BLOCK)
    desk.project.submit(b"\x89PNG\r\n")
    assert "VERDICT: <" in desk.text


def test_only_the_bad_edit_is_asked_for_again(desk):
    desk.reply(REVIEW)
    assert desk.refused(REBUT + edit("nine minutes", "five minutes")) == ["bad_edit"]
    assert '"nine minutes"' in desk.text
    desk.reply(edit("ten minutes", "five minutes"))
    text = desk.project.work()["files"]["cache.md"]
    assert "five minutes" in text
    assert "commit, then delete" in text


def test_a_deleted_handoff_is_written_again(desk):
    text = desk.text
    Path(desk.handoff["path"]).unlink()
    assert desk.text == text


def test_undo_takes_back_the_last_reply_and_uses_no_number_twice(desk):
    desk.reply(REVIEW, REBUT)
    rebut = desk.dir / "dialogue/judged/002-rebut.try-1.md"
    assert "002-rebut" in desk.project.undo()
    assert (desk.handoff["kind"], desk.status["version"], desk.status["strays"]) == ("rebut", 1, [])
    assert desk.point("BLOCK-1")["state"] == "open"
    assert desk.project.submit(rebut.read_bytes())["ok"]
    assert (desk.handoff["id"][:9], desk.status["version"]) == ("003-check", 3)


def test_undo_closes_a_gate_that_the_reply_opened_and_never_crosses_a_decision(desk):
    desk.reply(REVIEW, REBUT, RESOLVED).project.undo()
    assert (desk.status["gates"][0]["state"], desk.handoff["kind"]) == ("ahead", "check")
    desk.reply(RESOLVED).project.reject("final", note="Again.")
    with pytest.raises(IllegalMove, match="never crosses"):
        desk.project.undo()


def test_a_setting_edited_by_hand_takes_effect_and_a_bad_one_names_its_line(desk):
    file = desk.dir / "PROJECT_STATE.yaml"
    file.write_text(file.read_text("utf-8").replace("mode: full", "mode: Lite", 1), encoding="utf-8")
    assert "[LITE MODE]" in desk.text
    text = file.read_text("utf-8").replace("mode: lite", "mode: cheap", 1)
    file.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match="mode cannot be 'cheap'") as caught:
        desk.project.status()
    assert text.splitlines()[caught.value.line - 1].strip() == "mode: cheap"
    desk.project.set({"mode": "full"})
    assert desk.status["mode"] == "full"


def test_a_note_reaches_the_open_handoff_and_a_reply_to_its_old_text_still_counts(desk):
    reply = desk.reply(REVIEW).wrap("BLOCK-1: fixed. Done so.\n" + REJECT_SUGGESTION + FIX)
    desk.project.note("Keep one database.")
    assert "Keep one database." in desk.text
    assert desk.project.submit(reply)["ok"]


@pytest.mark.parametrize("change", ["reply", "setting", "damage", "note", "handoff"])
def test_status_sees_each_kind_of_change(desk, change):
    before, file = desk.status, desk.dir / "PROJECT_STATE.yaml"
    if change == "damage":
        file.write_bytes(file.read_bytes().replace(b"Stale", b"Fresh"))
        with pytest.raises(StoreError):
            desk.project.status()
    elif change == "handoff":
        Path(before["handoffs"][0]["path"]).unlink()
        assert Path(desk.handoff["path"]).exists()
    else:
        {
            "reply": lambda: desk.drop(REVIEW),
            "setting": lambda: file.write_bytes(file.read_bytes().replace(b"mode: full", b"mode: lite", 1)),
            "note": lambda: Project(desk.dir).note("One database."),
        }[change]()
        assert desk.status["revision"] > before["revision"]


def test_next_gives_no_stale_handoff_while_its_reply_cannot_be_stored(desk, monkeypatch):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    desk.drop(REVIEW)
    monkeypatch.setattr("os.fsync", full)
    assert "Nothing more was taken in" in desk.status["warnings"][0]
    with pytest.raises(sdp.StoreError):
        desk.project.next()
