"""With the clipboard, the person only pastes and copies."""

import pyperclip
import pytest

from tests.support import ANSWERS, BLOCK, DESIGN, PASS, REBUT, RESOLVED, REVIEW, Desk, tree
from tests.watch.person import Person, until, watching


@pytest.fixture
def person(monkeypatch):
    return Person.at_the_clipboard(monkeypatch)


def in_parts(here):
    (here / "cache.md").write_text(DESIGN + "One more line about the cache.\n" * 150, encoding="utf-8")
    desk = Desk.start(max_chars=3000)
    assert len(desk.handoff["part_paths"]) > 2
    return desk


def test_paste_and_copy_alone_lead_to_the_gate_and_a_repair_note_comes_the_same_way(desk, person):
    with watching(desk, person):
        for heading, reply in [
            ("# SDP Handoff: review", REVIEW.replace("QUESTION-1: Yes, for now.\n", "")),
            ("# SDP Repair", "QUESTION-1: Yes, for now."),
            ("# SDP Handoff: answer the review", REBUT),
            ("# SDP Handoff: check the fixes", RESOLVED),
        ]:
            assert heading in person.pastes()
            person.copies(desk.wrap(reply))
        until(lambda: desk.status["state"] == "gate")
    assert person.copied.empty()
    assert ["SAME chat" in line for line in person.said] == [False, True, False, False]


def test_a_reply_that_is_copied_at_once_is_taken(desk, person):
    def hear(line):
        if line.startswith("Copied"):
            person.text = desk.wrap(PASS)

    with watching(desk, person, on_message=hear):
        until(lambda: desk.project.status(peek=True)["state"] == "gate")


@pytest.mark.parametrize("ok", ["OK", "**OK**\n", "OK, send the next part.", "好的。"])
def test_each_copied_ok_brings_the_next_part(here, person, ok):
    desk = in_parts(here)
    count = len(desk.handoff["part_paths"])
    with watching(desk, person):
        for number in range(1, count + 1):
            assert f"part {number} of {count}" in person.pastes()
            person.copies(ok if number < count else desk.wrap(PASS))
        until(lambda: desk.status["state"] == "gate")


def test_a_refused_file_brings_the_repair_note_whichever_part_was_copied_last(here, person):
    desk = in_parts(here)
    with watching(desk, person):
        person.pastes()
        person.copies("OK")
        person.pastes()
        desk.drop(ANSWERS + BLOCK)
        assert person.pastes().startswith("# SDP Repair")


def test_a_handoff_that_changes_between_parts_starts_again(here, person):
    desk = in_parts(here)
    with watching(desk, person):
        person.pastes()
        person.copies("OK")
        person.pastes()
        desk.project.note("Keep the API.")
        again = person.pastes()
    assert "part 1 of" in again
    assert "Keep the API." in again


def test_other_text_is_neither_kept_nor_shown_nor_written_over(desk, person):
    before = tree(desk.dir)
    with watching(desk, person):
        handoff = person.pastes()
        for text in ("hunter2", handoff + "\n", "OK", PASS):
            person.copies(text)
    assert tree(desk.dir) == before
    assert (person.text, len(person.said)) == (PASS, 1)


def test_a_reply_to_another_handoff_is_named_and_not_kept(desk, person):
    before = tree(desk.dir)
    with watching(desk, person):
        person.pastes()
        person.copies(desk.wrap(PASS, {"id": "009-review-abcd"}))
    assert "009-review-abcd" in person.said[-1]
    assert tree(desk.dir) == before


def test_a_reply_that_was_copied_before_the_loop_began_is_taken(desk, person):
    person.text = desk.wrap(REVIEW)
    with watching(desk, person):
        assert "answer the review" in person.pastes()


def test_a_rejected_gate_brings_the_next_handoff(desk, person):
    desk.reply(REVIEW, REBUT, RESOLVED)
    with watching(desk, person):
        person.copies("nothing")
        assert person.copied.empty()
        desk.project.reject("final", note="Say who owns the cache.")
        assert "Say who owns the cache." in person.pastes()


def test_with_no_clipboard_the_files_are_named_once_and_still_work(desk, person):
    def missing():
        raise pyperclip.PyperclipException

    person.paste = missing
    with watching(desk, person):
        until(lambda: person.said)
        path = desk.handoff["path"]
        desk.drop(PASS)
        until(lambda: desk.project.status(peek=True)["state"] == "gate")
    assert sum("no clipboard" in line for line in person.said) == 1
    assert path.rpartition("dialogue")[2] in person.said[-1]


@pytest.mark.parametrize("action", ["copy", "paste"])
def test_a_busy_clipboard_is_waited_for(desk, person, action):
    refusals = []

    def busy(*text):
        refusals.append(action)
        raise pyperclip.PyperclipWindowsException.__new__(
            pyperclip.PyperclipWindowsException
        )  # on any system

    setattr(person, action, busy)
    with watching(desk, person):
        until(lambda: len(refusals) > 2)
        delattr(person, action)
        assert person.pastes() == desk.text
    assert sum("another program" in line for line in person.said) == 1
